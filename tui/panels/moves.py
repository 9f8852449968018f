"""The moves so far. A click on one shows the position after it."""

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.paint.shapes import draw_heading, draw_token
from tui.panels.players import Token
from tui.table.sitting import Sitting


def worded(sitting: Sitting, move: str) -> str:
    """A record's few English words, such as `pass`, in the user's language."""
    word, _, field = move.partition(" ")
    return (word.isalpha() and sitting.about.find(f"written.{word}", field=field)) or move


def _shortened(move: str, width: int) -> str:
    """A long capture keeps both its ends."""
    start, *between, end = move.split("x") if move.count("x") > 1 else (move, "")
    return fit(f"{start}x…x{end}" if between and len(move) > width else move, width)


class MoveList:
    """A round a row for two players, and else a move a row."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._paired = len(sitting.table.seats) == 2
        self._version = -1
        self._rows: list[dict[int, int]] = []  # each from a seat to the index of its move

    def _follow(self) -> None:
        match, rows = self._sitting.match, list[dict[int, int]]()
        for index, ply in enumerate(match.plies):
            if ply.seat is None or ply.throws > match.after(index).throws:
                continue
            if not (self._paired and rows and max(rows[-1]) < ply.seat):
                rows.append({})
            rows[-1][ply.seat] = index
        self._rows, self._version = rows, self._sitting.table.version

    def paint(self, canvas: Canvas, token: Token) -> None:
        sitting = self._sitting
        if self._version != sitting.table.version:
            self._follow()
        if canvas.height < 2:
            return
        draw_heading(canvas, 0, 0, canvas.width, sitting.words("panel.moves"))
        room, end = canvas.height - 1, len(self._rows)
        while end > room > 0 and min(self._rows[end - 1 - room // 2].values()) >= sitting.shown:
            end -= 1
        left = len(str(len(self._rows))) + 1
        width = min((canvas.width - left) // 2, 14) if self._paired else canvas.width - left - 2
        for y, number in enumerate(range(max(0, end - room), end), 1):
            canvas.right(left - 1, y, str(number + 1), colours.FAINT)
            for seat, index in self._rows[number].items():
                x = left + seat * width if self._paired else draw_token(canvas, left, y, *token(seat)) + 1
                latest = index == sitting.shown - 1
                text = _shortened(
                    worded(sitting, sitting.match.plies[index].text), width - (self._paired and not seat)
                )
                canvas.text(x, y, text, colours.TEXT if latest else colours.MUTED, bold=latest)
                canvas.link(Rect(x, y, width), "look-at", index + 1)
