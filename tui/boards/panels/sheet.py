"""Draws any game's score sheet, on paper. It follows the latest row and the player whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.games.dice.engine import AnyDiceGame
from rules.sheet import Place
from tui.actions import Action, EditEntry, Leaf, PickRow, Press, RenameSeat
from tui.boards.cursor import WAYS
from tui.boards.panels.figures import figure, write_cell, write_working
from tui.boards.panels.names import name_lines
from tui.boards.panels.standings import paint_standings
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.table.indexes import sheet_of
from tui.table.player_view import PlayerView

_NARROWEST, _EASY, _WIDEST = 7, 11, 24  # of a player's column
_SHORTEST_LABEL = 13  # a longer one is cut rather than hide a player


class SheetColumns(NamedTuple):
    """The players in view, right of the labels. `leafed` is how far they are from the usual ones."""

    left: int
    width: int
    seats: range
    leafed: int
    totals: list[str]  # their labels


class _Lines(NamedTuple):
    """The rows of the screen that all columns share. From a `pitch` of 2, workings have their own."""

    names: int
    headings: list[list[str]]  # each seat's name, on one line or two
    body: Rect
    rows: range
    pitch: int
    leafed: int
    below: int  # rows that are out of view


class SheetPanel:
    def __init__(self, player: PlayerView[AnyDiceGame]) -> None:
        self._player = player
        self.sheet = sheet_of(player.match).after(player.shown)
        self._width = self._height = 0
        self._overview = False
        self._next_row: int | None = None
        self._free: Sequence[int] = ()
        self._down = self._across = 0  # how far the player has leafed away from the latest entry

    def follow(self) -> None:
        player = self._player
        self._down = self._across = 0
        self._overview &= player.now.result is None
        self.sheet = sheet_of(player.match).after(player.shown)

    def point_at(self, row: int | None, free: Sequence[int]) -> None:
        """Where rows are filled in any order: the one that is written next, and those that can be clicked."""
        self._down = self._down if row == self._next_row else 0
        self._next_row, self._free = row, free

    @property
    def cheers(self) -> bool:
        """Whether the last move wrote something to celebrate."""
        return any((cell := self.sheet.cell(place)) and cell.ink == "star" for place in self.sheet.latest)

    @property
    def _has_one_row(self) -> bool:
        return len(self.sheet.form.rows) == 1 and not self.sheet.form.goes_on

    @property
    def _can_leaf(self) -> bool:
        """Not while the panel is folded away."""
        return self._width > 0 and not self._has_one_row

    @property
    def hides_players(self) -> bool:
        return self._can_leaf and len(self._columns(self._width).seats) < len(self._player.names)

    @property
    def _winners(self) -> Sequence[int]:
        return self._player.now.result.winners if self._player.now.result else ()

    @property
    def _shows_totals(self) -> bool:
        """Winners too far apart for their columns to be seen together are shown by their totals first."""
        span = max(self._winners) - min(self._winners) if self._winners else 0
        return self._overview != (span >= len(self._columns(self._width).seats))

    def width_for_all(self) -> int:
        """What it takes to show every player, and all but the longest names."""
        if self._has_one_row:
            return 0
        names = min(_EASY, max(map(width_of, self._player.names)) + 1)
        return self._labels()[0] + len(self._player.names) * max(names, self._narrowest()) + 1

    def resize(self, width: int, height: int) -> None:
        if (width, height) != (self._width, self._height):
            self._width, self._height = width, height
            self._leaf(Leaf())

    def act(self, press: Press, *, with_arrows: bool) -> bool:
        """Leafs through the sheet, or shows the totals. False for a press that does neither."""
        if press is Action.TOTALS:
            self._overview = not self._overview
            return True
        if press in (Action.PAGE_UP, Action.PAGE_DOWN):
            page = max(1, self._lines(self._height, self._columns(self._width)).body.height - 1)
            press = Leaf(rows=-page if press is Action.PAGE_UP else page)
        elif with_arrows and press in WAYS:
            press = Leaf(players=WAYS[press][0], rows=WAYS[press][1])
        if isinstance(press, Leaf):
            self._leaf(press)
        return isinstance(press, Leaf)

    def _leaf(self, by: Leaf) -> None:
        """It stops at the sheet's edges, so that the first key the other way is seen to move it."""
        if self._can_leaf:
            self._down += by.rows
            self._across += by.players
            columns = self._columns(self._width)
            self._down, self._across = self._lines(self._height, columns).leafed, columns.leafed

    @property
    def shows_overview(self) -> bool:
        return self._overview

    def close_overview(self) -> bool:
        was_open, self._overview = self._overview, False
        return was_open

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PAPER)
        if self._has_one_row:
            paint_standings(canvas, self._player, self.sheet)
        elif self._shows_totals:
            paint_standings(canvas, self._player, None)
            canvas.link(canvas.area, Action.TOTALS)
        else:
            self._paint_columns(canvas)

    def _paint_columns(self, canvas: Canvas) -> None:
        game_words, columns = self._player.game_words, self._columns(canvas.width)
        left, width, seats, _, totals = columns
        layout = self._lines(canvas.height, columns)
        body = layout.body
        for number, seat in enumerate(seats):
            column = canvas.part(Rect(left + number * width, 0, width, canvas.height))
            self._paint_column(column, seat, layout)
            after_label = number == 0 and 1 + width_of(totals[0]) == left
            self._paint_totals(column, seat, body.bottom + 1, after_label=after_label)
        for number, row in enumerate(layout.rows):
            label = game_words.note("label", self.sheet.label(row)).rjust(2)
            y, is_next = body.y + number * layout.pitch, row == self._next_row
            canvas.text(
                1, y, fit(label, left - 1), colours.PRINT if is_next else colours.PENCIL, bold=is_next
            )
            if row in self._free:
                canvas.link(Rect(0, y, left, layout.pitch), PickRow(row))
        for y, label in enumerate(totals, body.bottom + 1):
            canvas.text(1, y, label, colours.PENCIL)
        for y, rule in ((body.y - 1, "─"), (body.bottom, "═")):
            canvas.text(1, y, rule * (canvas.width - 2), colours.RULED)
        if legend := self._player.legend():
            canvas.text(4, body.bottom, fit(f" {legend} ", canvas.width - 8), colours.PENCIL)
            canvas.link(Rect(4, body.bottom, width_of(legend) + 2), Action.TRAIL)
        for number, seat in enumerate(seats):
            self._paint_standing(canvas, left + (number + 1) * width - 1, width, seat, layout)
        canvas.link(Rect(0, body.bottom + 1, canvas.width, len(totals)), Action.TOTALS)
        for step, x, hidden in ((-1, 1, seats[0]), (1, canvas.width - 3, len(layout.headings) - seats.stop)):
            if hidden:
                canvas.text(x, body.bottom, f"◂{hidden}" if step < 0 else f"{hidden}▸", colours.RED_INK)
                canvas.link(Rect(x - 1, body.bottom - 1, 4, 2), Leaf(players=step))
        if layout.below:
            end = canvas.text(5, body.bottom, f" ▾{layout.below} ", colours.RED_INK)
            canvas.link(Rect(5, body.bottom, end - 5), Leaf(rows=1))

    def _labels(self) -> tuple[int, list[str]]:
        """The width of the margin, and the totals' labels."""
        player, note = self._player, self._player.game_words.note
        totals = [note("label", total.label) for total in player.game.totals(player.state)]
        return 1 + max(
            map(width_of, [*totals, *(note("label", row) for row in self.sheet.form.rows)])
        ), totals

    def _narrowest(self) -> int:
        state = self._player.state
        longest = max(len(str(score)) for score in state.scores)
        figures = (len(str(value)) for total in self._player.game.totals(state) for value in total.values)
        short_names = max(map(width_of, self._player.names)) < _NARROWEST - 1
        least = _NARROWEST - 1 if short_names else _NARROWEST
        return max(least, 5 * len(self.sheet.form.columns), min(max(longest + 3, max(figures) + 2), 14))

    def _columns(self, sheet_width: int) -> SheetColumns:
        """The winners; or the player whose turn it is, and the one before, who made the last entry."""
        seats, winners, (left, totals) = len(self._player.names), self._winners, self._labels()
        left = min(left, max(_SHORTEST_LABEL, sheet_width - 1 - seats * self._narrowest()))
        room = sheet_width - left - 1
        count = max(1, min(seats, room // self._narrowest()))
        middle = (min(winners) + max(winners) + 1) // 2 if winners else self._player.state.seat
        usual = max(0, min(middle - count // 2, seats - count))
        first = max(0, min(usual + self._across, seats - count))
        return SheetColumns(
            left, min(_WIDEST, room // count), range(first, first + count), first - usual, totals
        )

    def _lines(self, sheet_height: int, columns: SheetColumns) -> _Lines:
        form = self.sheet.form
        headings = name_lines(self._player.names, columns.width - 1)
        head = max(map(len, headings)) + 1 + (len(form.columns) > 1)
        margin = int(sheet_height >= 16)
        height = sheet_height - head - len(columns.totals) - 1 - 2 * margin
        rows = self.sheet.rows
        if form.goes_on and self._player.turn is not None:
            rows = max(rows, self._player.state.round + max(1, len(form.rows)))
        # A form is filled from the top, and a sheet that goes on is read at its end.
        usual = rows if form.goes_on else self.sheet.last_row + 3 - height
        if self._next_row is not None or (
            self._player.state.rota and form.goes_on and self._player.turn is not None
        ):
            usual = (self._player.state.round if self._next_row is None else self._next_row) + 3 - height
        usual = max(0, min(usual, rows - height))
        first = max(0, min(usual + self._down, rows - height))
        pitch = 2 if 2 * rows <= height + (len(form.printed) > 1) else 1
        if not form.goes_on and height > 20 and 3 * rows <= height:
            pitch += 1
        body = Rect(columns.left, margin + head, columns.width * len(columns.seats), height)
        shown = range(first, min(rows, first + height))
        return _Lines(margin, headings, body, shown, pitch, first - usual, rows - shown.stop)

    def _paint_column(self, canvas: Canvas, seat: int, layout: _Lines) -> None:
        player, parts = self._player, self.sheet.form.columns
        won = seat in self._winners
        if won or seat == player.turn:
            canvas.fill(canvas.area, colours.LIT_PAPER)
        sign = "★" if won else "▸" if seat == player.turn else ""
        lines, most = layout.headings[seat], max(map(len, layout.headings))
        for y, line in enumerate(lines, layout.names + most - len(lines)):
            start = canvas.right(
                canvas.width - (width_of(line) < canvas.width - 1), y, line, colours.PRINT, bold=True
            )
            if line is lines[0]:
                canvas.text(max(0, start - 2), y, sign, colours.PRINT, bold=True)
        canvas.link(Rect(0, layout.names, canvas.width, most), RenameSeat(seat))
        width = (canvas.width - 1) // len(parts)
        for number, part in enumerate(parts):
            column = canvas.part(
                Rect(canvas.width - 1 - (len(parts) - number) * width, 0, width, canvas.height)
            )
            self._paint_cells(column, Place(0, seat, number), layout)
            self._paint_marks(canvas, Place(0, seat, number), layout)
            if part:
                name = player.game_words(f"label.{part}")
                name = name if width_of(name) < width else player.game_words(f"label.{part}.short")
                column.right(width, layout.body.y - 2, name, _ink_of(part))

    def _paint_cells(self, canvas: Canvas, column: Place, layout: _Lines) -> None:
        sheet, game_words = self.sheet, self._player.game_words
        form_ink = _ink_of(sheet.form.columns[column.column])
        for number, row in enumerate(layout.rows):
            place, y = column._replace(row=row), layout.body.y + number * layout.pitch
            if column.seat == self._player.turn and row in self._free:
                canvas.right(
                    canvas.width, y, "▸ ___" if row == self._next_row else "·", colours.BLUE_INK, bold=True
                )
                canvas.link(Rect(0, y, canvas.width, layout.pitch), PickRow(row))
            if (cell := sheet.cell(place)) is None:
                continue
            start = write_cell(canvas, canvas.width, y, cell, latest=place in sheet.latest, form_ink=form_ink)
            write_working(canvas, y, game_words.note("working", cell.working), start, below=layout.pitch > 1)
            if (move := sheet.move_behind(place)) is not None:
                canvas.link(Rect(0, y, canvas.width, layout.pitch), EditEntry(move))

    def _paint_marks(self, canvas: Canvas, column: Place, layout: _Lines) -> None:
        """In the gap at the right of a player's column."""
        trail = self._player.table.trail
        for number, row in enumerate(layout.rows if trail.hands or trail.corrections else ()):
            if mark := self._player.mark(self.sheet.move_behind(column._replace(row=row))):
                canvas.text(
                    canvas.width - 1, layout.body.y + number * layout.pitch, mark, colours.RED_INK, bold=True
                )

    def _paint_totals(self, canvas: Canvas, seat: int, top: int, *, after_label: bool) -> None:
        """The leader's total is red, and has a star. It keeps clear of a label that ends just before it."""
        state, room = self._player.state, canvas.width - 1
        leads = seat in self._player.game.ahead(state)
        for number, total in enumerate(self._player.game.totals(state)):
            text = fit(
                figure(
                    total.values[seat],
                    total.shape,
                    room - 1 if leads else room,
                    plain=canvas.terminal.ascii_only,
                ),
                room,
            )
            ink = colours.PENCIL if number else colours.RED_INK if leads else colours.PRINT
            start = canvas.right(room, top + number, text, ink, bold=not number)
            if leads and not number and start:
                x = max(1 if after_label else 0, start - 2)
                canvas.text(min(x, start - 1), top, "★", ink)

    def _paint_standing(self, canvas: Canvas, end: int, width: int, seat: int, layout: _Lines) -> None:
        """The hat sits on its wearer's name. Any other standing is written into the rule below it."""
        state = self._player.state
        if layout.names and seat in self._player.game.hat(state):
            canvas.right(end, 0, "▂██▂" if canvas.terminal.blocks else "_##_", colours.RED_INK)
        elif standing := self._player.game.standing(state, seat):
            canvas.right(
                end, layout.body.y - 1, self._player.game_words.note("standing", standing), colours.RED_INK
            )
            return
        if absence := self._player.absence(seat):
            canvas.right(end, layout.body.y - 1, fit(absence, width - 1), colours.PENCIL)


def _ink_of(part: str) -> colours.Colour:
    return colours.RED_INK if part == "red" else colours.PRINT
