"""Large digits, for the door plate and for a number that is being typed."""

from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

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
    """In the middle of the rectangle; as plain text where there are no blocks or not four rows."""
    if not canvas.look.blocks or rect.height < 4:
        canvas.centre(rect.centred(rect.width, 1), " ".join(text), ink, bold=True)
        return
    left = rect.centred(_PITCH * (len(text) - 1) + _WIDTH, 1).x
    top = 2 * rect.y + rect.height - 4 + (rect.height % 2 == 0 and rect.height > 4)
    for at, character in enumerate(text):
        for down, row in enumerate(_SQUARES[character].split(), top):
            for across, square in enumerate(row, left + at * _PITCH):
                if square == "#":
                    canvas.half(across, down // 2, ink, upper=down % 2 == 0)
