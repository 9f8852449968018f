"""Draws any game's score sheet, on paper. It follows the latest row and the player whose turn it is."""

from collections.abc import Sequence

from rules.games.dice.engine import AnyDiceGame
from rules.sheet import Cell, Place, Sheet, Total
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.table.sitting import Sitting

_INKS = {
    "plain": colours.BLUE_INK,
    "open": colours.PENCIL,
    "star": colours.RED_INK,
    "struck": colours.RULED,
    "printed": colours.PRINT,
}
_NARROWEST, _WIDEST = 7, 18  # of a player's column


class SheetPanel:
    def __init__(self, sitting: Sitting, game: AnyDiceGame) -> None:
        self._sitting = sitting
        self._game = game
        self.sheet = Sheet(game, sitting.match.after(0).state)

    def follow(self) -> None:
        sitting = self._sitting
        self.sheet.follow(
            sitting.match.plies if sitting.looking_at is None else sitting.match.plies[: sitting.shown]
        )

    @property
    def cheers(self) -> bool:
        """Whether the last move wrote something to celebrate."""
        return any((cell := self.sheet.cell(place)) and cell.ink == "star" for place in self.sheet.latest)

    def paint(self, canvas: Canvas) -> None:
        sitting, form = self._sitting, self.sheet.form
        canvas.fill(canvas.area, colours.PAPER)
        totals = self._game.totals(sitting.state)
        labels = [sitting.about.note("label", total.label) for total in totals]
        left = 2 + max(map(width_of, labels))
        head = 2 + (len(form.columns) > 1)
        padding = int(canvas.height >= head + len(form.rows) + len(totals) + 3)
        body = Rect(left, padding + head, canvas.width - left - 1, 0)
        body = body._replace(height=canvas.height - body.y - len(totals) - 1 - padding)
        seats = self._seats_in_view(body.width)
        width = min(_WIDEST, body.width // len(seats))
        rows = self._rows_in_view(body.height)
        pitch = 2 if form.rows and 2 * len(form.rows) - 1 <= body.height else 1
        lines = {row: body.y + number * pitch for number, row in enumerate(rows)}
        for number, seat in enumerate(seats):
            column = canvas.part(Rect(left + number * width, 0, width, canvas.height))
            self._paint_column(column, seat, padding, lines)
            self._paint_totals(column, seat, body.bottom + 1, totals)
        for row, y in lines.items():
            canvas.text(1, y, sitting.about.note("label", self.sheet.label(row)).rjust(2), colours.PENCIL)
        for y, label in enumerate(labels, body.bottom + 1):
            canvas.text(1, y, label, colours.PENCIL)
        canvas.text(1, body.y - 1, "─" * (canvas.width - 2), colours.RULED)
        canvas.text(1, body.bottom, "═" * (canvas.width - 2), colours.RULED)
        canvas.text(left - 2, padding, "◂" * (seats[0] > 0), colours.PENCIL)
        canvas.text(canvas.width - 1, padding, "▸" * (seats[-1] < self._game.seats - 1), colours.PENCIL)

    def _seats_in_view(self, width: int) -> range:
        narrowest = max(_NARROWEST, 5 * len(self.sheet.form.columns))
        count = max(1, min(self._game.seats, width // narrowest))
        first = max(0, min(self._sitting.state.seat - count // 2, self._game.seats - count))
        return range(first, first + count)

    def _rows_in_view(self, height: int) -> range:
        rows = self.sheet.rows
        if not self.sheet.form.rows and self._sitting.turn is not None:
            rows = max(rows, self._sitting.state.round + 1)
        latest = self.sheet.latest[-1].row if self.sheet.form.rows and self.sheet.latest else rows
        first = max(0, min(latest - height // 2, rows - height))
        return range(first, min(rows, first + height))

    def _paint_column(self, canvas: Canvas, seat: int, top: int, lines: dict[int, int]) -> None:
        sitting, parts = self._sitting, self.sheet.form.columns
        won = sitting.now.result is not None and seat in sitting.now.result.winners
        if won or seat == sitting.turn:
            canvas.fill(canvas.area, colours.LIT_PAPER)
        sign = "★ " if won else "▸ " if seat == sitting.turn else ""
        sign = sign if width_of(sign + sitting.names[seat]) < canvas.width else sign.strip()
        canvas.right(
            canvas.width - 1, top, fit(sign + sitting.names[seat], canvas.width - 1), colours.PRINT, bold=True
        )
        width = (canvas.width - 1) // len(parts)
        for column, part in enumerate(parts):
            end = canvas.width - 1 - (len(parts) - 1 - column) * width
            ink = colours.RED_INK if part == "red" else colours.PRINT
            if part:
                name = sitting.about(f"label.{part}")
                canvas.right(
                    end,
                    top + 1,
                    name if width_of(name) < width else sitting.about(f"label.{part}.short"),
                    ink,
                )
            for row, y in lines.items():
                place = Place(row, seat, column)
                if cell := self.sheet.cell(place):
                    text, latest = _figure(cell), place in self.sheet.latest
                    shade = (
                        ink
                        if cell.ink == "printed"
                        else colours.BLUE_INK
                        if latest and cell.ink == "struck"
                        else _INKS[cell.ink]
                    )
                    canvas.text(
                        end - width_of(text),
                        y,
                        text,
                        shade,
                        bold=latest or cell.ink in ("star", "printed"),
                        strike=cell.ink == "struck",
                    )
                if moves := self.sheet.moves_behind(place):
                    canvas.link(Rect(end - width, y, width + 1), "edit", moves[-1])

    def _paint_totals(self, canvas: Canvas, seat: int, top: int, totals: Sequence[Total]) -> None:
        for number, total in enumerate(totals):
            ink = colours.PENCIL if number else colours.PRINT
            canvas.right(canvas.width - 1, top + number, str(total.values[seat]), ink, bold=not number)


def _figure(cell: Cell) -> str:
    """Each kind of ink has a shape too, for terminals without colours or struck type."""
    figure = "–" if cell.value is None else str(cell.value)
    return {"open": "({})", "star": "★ {}", "struck": "×{}"}.get(cell.ink, "{}").format(figure)
