"""Small pictures made of quarter or half blocks. A cell has two colours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
CLEAR = "."

Pixels = Sequence[str]


class Sprite(NamedTuple):
    """`pictures` go from the smallest to the largest. `plain` is for terminals without blocks."""

    palette: Mapping[str, Colour]
    pictures: Sequence[Pixels]
    plain: Sequence[str]


def draw_pixels(canvas: Canvas, rect: Rect, pixels: Pixels, palette: Mapping[str, Colour]) -> None:
    """In the middle of the rectangle. A third colour in one cell is drawn as the second."""
    place = rect.centred(len(pixels[0]) // 2, len(pixels) // 2)
    for y in range(place.height):
        for x in range(place.width):
            four = pixels[2 * y][2 * x : 2 * x + 2] + pixels[2 * y + 1][2 * x : 2 * x + 2]
            under = CLEAR if CLEAR in four else four[0]
            over = next((pixel for pixel in four if pixel != under), under)
            if over != CLEAR:
                glyph = QUARTERS[sum(1 << at for at, pixel in enumerate(four) if pixel != under)]
                canvas.text(place.x + x, place.y + y, glyph, palette[over], palette.get(under))


def draw_sprite(canvas: Canvas, rect: Rect, sprite: Sprite, ink: Colour, ground: Colour) -> None:
    """The largest picture that fits; else the plain one, in `ink` on `ground`."""
    fitting = [pixels for pixels in sprite.pictures if len(pixels) <= 2 * rect.height]
    if fitting and canvas.terminal.blocks:
        draw_pixels(canvas, rect, fitting[-1], sprite.palette)
        return
    rows = sprite.plain[1:] if rect.height > 1 else sprite.plain[:1]
    place = rect.centred(len(rows[0]), len(rows))
    for y, row in enumerate(rows, place.y):
        canvas.text(place.x, y, row, ink, ground, bold=True)


def draw_halves(
    canvas: Canvas, left: int, top: int, rows: Sequence[str], palette: Mapping[str, Colour]
) -> None:
    """Squares, two to a cell. `top` counts half rows, and a letter that is not in the palette is clear."""
    for down, row in enumerate(rows, top):
        for x, letter in enumerate(row, left):
            if letter in palette:
                canvas.half(x, down // 2, palette[letter], upper=down % 2 == 0)


def enlarged(rows: Sequence[str], zoom: int) -> list[str]:
    return ["".join(square * zoom for square in row) for row in rows for _ in range(zoom)]
