"""Pictures of square pixels, two to a cell."""

from collections.abc import Mapping, Sequence

from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.paint.colours import Colour

Squares = Sequence[str]  # a letter of a palette for each pixel, and `.` for none


def doubled(squares: Squares) -> Squares:
    """Twice the size, with the steps of its slopes smoothed (the Scale2x rule)."""

    def at(x: int, y: int) -> str:
        return squares[y][x] if 0 <= y < len(squares) and 0 <= x < len(squares[y]) else "."

    def quarter(x: int, y: int, right: int, down: int) -> str:
        beside, over = at(x + right, y), at(x, y + down)
        corner = beside == over and beside != at(x, y - down) and over != at(x - right, y)
        return beside if corner else at(x, y)

    return [
        "".join(quarter(x, y, right, down) for x in range(len(row)) for right in (-1, 1))
        for y, row in enumerate(squares)
        for down in (-1, 1)
    ]


def draw_squares(canvas: Canvas, x: int, top: int, squares: Squares, palette: Mapping[str, Colour]) -> None:
    """`top` counts half rows. Without colours or blocks it is a silhouette."""
    rows = [" " * len(squares[0])] * (top % 2) + list(squares)
    rows += [" " * len(squares[0])] * (len(rows) % 2)
    top_half, bottom_half, whole = '"o#' if canvas.terminal.ascii_only else "▀▄█"
    for y, (uppers, lowers) in enumerate(zip(rows[::2], rows[1::2], strict=True), top // 2):
        for column, pair in enumerate(zip(uppers, lowers, strict=True), x):
            upper, lower = map(palette.get, pair)
            if not (upper or lower):
                continue
            if not canvas.terminal.blocks:
                half = top_half if upper else bottom_half
                canvas.text(column, y, whole if upper and lower else half, upper or lower or colours.TEXT)
            elif upper and lower:
                canvas.text(column, y, " " if upper is lower else "▀", upper, lower)
            else:
                canvas.half(column, y, upper or lower or colours.TEXT, upper=bool(upper))
