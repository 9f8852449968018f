"""Kniffel's block: all thirteen rows and the sums in 17 lines, with what each free row would bring."""

from collections.abc import Mapping

from rules.games.dice.kniffel import (
    BONUS,
    BONUS_FROM,
    LOWER,
    ROWS,
    UPPER,
    Kniffel,
    may_reach_bonus,
    upper_sum,
)
from rules.sheet import Place
from tui.actions import Action, EditEntry, Leaf, PickRow, RenameSeat
from tui.boards.panels.figures import write_cell
from tui.boards.panels.names import fit_names
from tui.boards.panels.sheet import SheetColumns, SheetPanel
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.table.player_view import PlayerView

ROW_KEYS = "123456abcdefg"
LEAST_HEIGHT = len(ROWS) + 4
_COLUMN = 6
_SUMS = ("upper-sum", "bonus")
_SPACES = ("rule-names", "rule-total", "rule-lower", "rule-upper", "top", "bottom")  # as the height allows
_UPPER_LINES = ("top", "names", "rule-names", *UPPER, "rule-upper", *_SUMS)
_LINES = (*_UPPER_LINES, "rule-lower", *LOWER, "rule-total", "total", "bottom")


class KniffelSheet(SheetPanel):
    """`offers` are the points that the free rows would bring, and `shows_keys` adds the key of each."""

    def __init__(self, player: PlayerView[Kniffel]) -> None:
        super().__init__(player)
        self._kniffel = player
        self.offers: Mapping[int, int] = {}
        self.shows_keys = False

    def _label(self, line: str) -> str:
        game_words = self._player.game_words
        return game_words.find(f"label.{line}.short") or game_words(f"label.{line}")

    def _labels(self) -> tuple[int, list[str]]:
        return 2 + max(width_of(self._label(line)) for line in (*ROWS, *_SUMS)), [self._label("total")]

    def _narrowest(self) -> int:
        return _COLUMN

    def least_width(self) -> int:
        return self._labels()[0] + 1 + _COLUMN * len(self._player.names)

    def _paint_columns(self, canvas: Canvas) -> None:
        spaces = _SPACES[: max(0, canvas.height - LEAST_HEIGHT)]
        shown = [line for line in _LINES if line in spaces or line not in _SPACES]
        is_airy = canvas.height >= len(shown) + len(ROWS)
        lines, y = {}, 0
        for line in shown:
            lines[line] = y
            y += 2 if is_airy and line in ROWS else 1
        # In a window that is too low, the row that is written next stays in view.
        scrolled = max(0, min(y - canvas.height, lines[ROWS[self._next_row or 0]] - canvas.height // 2))
        canvas = canvas.part(Rect(0, -scrolled, canvas.width, canvas.height + scrolled))
        columns = self._columns(canvas.width)
        names = fit_names(self._player.names, columns.width - 1)
        for number, seat in enumerate(columns.seats):
            column = canvas.part(Rect(columns.left + number * columns.width, 0, columns.width, canvas.height))
            self._paint_player(column, seat, names[seat], lines)
            if seat in self._winners or seat == self._player.turn:
                # Before a name that fills its column, the sign stands in the gap after the previous one.
                spare = columns.width - 1 - width_of(names[seat])
                x = columns.left + number * columns.width + (max(0, spare - 2) if spare else -1)
                canvas.text(
                    x, lines["names"], "★" if seat in self._winners else "▸", colours.PRINT, bold=True
                )
        for line, y in lines.items():
            if line.startswith("rule"):
                canvas.text(1, y, ("═" if line == "rule-total" else "─") * (canvas.width - 2), colours.RULED)
            elif line in ROWS:
                self._paint_label(canvas, y, ROWS.index(line), columns.left)
            elif line in (*_SUMS, "total"):
                canvas.text(1, y, self._label(line), colours.PRINT, bold=line == "total")
        self._paint_margins(canvas, columns, lines)

    def _paint_label(self, canvas: Canvas, y: int, row: int, width: int) -> None:
        is_next = row == self._next_row
        ink = colours.BLUE_INK if is_next else colours.PENCIL
        canvas.text(1, y, fit(self._label(ROWS[row]), width - 1), ink, bold=is_next)
        if is_next:
            canvas.text(0, y, "▸", ink, bold=True)
        if row in self._free:
            canvas.link(Rect(0, y, width), PickRow(row))

    def _paint_margins(self, canvas: Canvas, columns: SheetColumns, lines: Mapping[str, int]) -> None:
        """The ways to the players who are out of view, and the notes in the rules."""
        player, y = self._player, lines["names"]
        for step, x, hidden in ((-1, 1, columns.seats[0]), (1, 6, len(player.names) - columns.seats.stop)):
            if hidden:
                canvas.text(x, y, f"◂{hidden}" if step < 0 else f"{hidden}▸", colours.RED_INK, bold=True)
                canvas.link(Rect(x - 1, y, 5), Leaf(players=step))
        canvas.link(Rect(0, lines["total"], canvas.width), Action.TOTALS)
        if "rule-total" in lines and (legend := player.legend()):
            canvas.text(4, lines["rule-total"], fit(f" {legend} ", canvas.width - 8), colours.PENCIL)
            canvas.link(Rect(4, lines["rule-total"], width_of(legend) + 2), Action.TRAIL)
        for number, seat in enumerate(columns.seats if "rule-names" in lines else (), 1):
            note = player.game_words.note("standing", player.game.standing(player.state, seat))
            text = fit(note or player.absence(seat), columns.width - 1)
            canvas.right(
                columns.left + number * columns.width - 1, lines["rule-names"], text, colours.RED_INK
            )

    def _paint_player(self, canvas: Canvas, seat: int, name: str, lines: Mapping[str, int]) -> None:
        player, end = self._kniffel, canvas.width - 1
        if seat in self._winners or seat == player.turn:
            canvas.fill(canvas.area, colours.LIT_PAPER)
        canvas.right(end, lines["names"], name, colours.PRINT, bold=True)
        canvas.link(Rect(0, lines["names"], canvas.width), RenameSeat(seat))
        for row, line in enumerate(ROWS):
            self._paint_cell(canvas, Place(row, seat), lines[line])
        card, total = player.state.own.cards[seat], player.state.scores[seat]
        canvas.right(end, lines["upper-sum"], str(upper_sum(card)), colours.PRINT)
        if (missing := BONUS_FROM - upper_sum(card)) <= 0:
            canvas.right(end, lines["bonus"], f"+{BONUS}", colours.RED_INK, bold=True)
        else:
            canvas.right(
                end, lines["bonus"], f"(−{missing})" if may_reach_bonus(card) else "–", colours.PENCIL
            )
        leads = total > 0 and seat in player.game.ahead(player.state)
        ink = colours.RED_INK if leads else colours.PRINT
        canvas.right(end, lines["total"], f"★{total}" if leads else str(total), ink, bold=True)

    def _paint_cell(self, canvas: Canvas, place: Place, y: int) -> None:
        sheet, end, row = self.sheet, canvas.width - 1, place.row
        if cell := sheet.cell(place):
            shown = cell if cell.value else cell._replace(shape="dash")
            write_cell(canvas, end, y, shown, latest=place in sheet.latest, form_ink=colours.PRINT)
            move = sheet.move_behind(place)
            canvas.text(end, y, self._player.mark(move), colours.RED_INK, bold=True)
            canvas.link(Rect(0, y, canvas.width), None if move is None else EditEntry(move))
        elif place.seat == self._player.turn and row in self._free:
            line, points = Rect(max(0, end - _COLUMN + 1), y, _COLUMN), self.offers.get(row)
            if row == self._next_row:
                canvas.fill(line, colours.SELECTED, marked=True)
            ink = colours.CURSOR if points and row != self._next_row else colours.PENCIL
            text = "·" if points is None else str(points) if self.shows_keys else f"({points})"
            canvas.right(end, y, text, colours.PRINT if row == self._next_row else ink, bold=bool(points))
            if self.shows_keys:
                canvas.text(line.x, y, f"{ROW_KEYS[row]}:", colours.RED_INK, bold=True)
            canvas.link(Rect(0, y, canvas.width), PickRow(row))
