"""Large digits, for the door plate and for a number that is being typed."""

from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.sprites import draw_halves, enlarged

_WIDTH, _PITCH = 5, 7
_SQUARES = {
    "0": ".###. #...# #...# #...# #...# #...# .###.",
    "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    "2": ".###. #...# ....# ...#. ..#.. .#... #####",
    "3": ".###. #...# ....# ..##. ....# #...# .###.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": "..##. .#... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. .#... .#... .#...",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ...#. .##..",
    "-": "..... ..... ..... .#### ..... ..... .....",
    "_": "..... ..... ..... ..... ..... ..... #####",
}


def draw_numerals(canvas: Canvas, rect: Rect, text: str, ink: Colour) -> None:
    """In the middle of the rectangle; as plain text where large ones cannot be drawn. Its end is kept."""
    width = _PITCH * (len(text) - 1) + _WIDTH
    if not canvas.terminal.blocks or rect.height < 4 or width > rect.width or set(text) - set(_SQUARES):
        canvas.centre(rect.centred(rect.width, 1), text[2 - rect.width :], ink, bold=True)
        return
    zoom = 2 if rect.height >= 8 and rect.width >= 2 * width else 1
    left = rect.centred(zoom * width, 1).x
    top = 2 * rect.y + rect.height - 4 * zoom + (zoom > 1 or (rect.height % 2 == 0 and rect.height > 4))
    for at, character in enumerate(text):
        squares = enlarged(_SQUARES[character].split(), zoom)
        draw_halves(canvas, left + at * _PITCH * zoom, top, squares, {"#": ink})
