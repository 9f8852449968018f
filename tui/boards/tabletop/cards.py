"""Memory's cards: backs and faces, each within its own place."""

from functools import cache

from tui.boards.tabletop.pictures import PALETTE, SIZES, picture
from tui.boards.tabletop.pixels import Squares, draw_squares
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

BLUE_BACK = (Colour("#2b4f9e", "blue", 25), Colour("#4a74c9", "bright_blue", 32))
GOLD_BACK = (Colour("#e0a423", "yellow", 178), Colour("#f9dc84", "bright_yellow", 222))
HINT_BACK = (colours.HINTED, Colour("#c3a3e6", "magenta", 183))
_ORNAMENT = Colour("#c9d9f7", "bright_white", 153)
FACE, PAIRED_FACE = Colour("#fdf9ee", "bright_white", 231), Colour("#fff0b3", "bright_white", 229)


@cache
def _diamond(reach: int) -> Squares:
    steps = range(-reach, reach + 1)
    rings = range(reach % 2, reach + 1, 2)
    return ["".join("#" if abs(x) + abs(y) in rings else "." for x in steps) for y in steps]


def draw_back(canvas: Canvas, rect: Rect, shades: tuple[Colour, Colour], brackets: str = "") -> None:
    """The lower half of the rectangle's last row is the gap to the next card."""
    (rim, field), full = shades, Rect(rect.x, rect.y, rect.width, rect.height - 1)
    x, y = rect.middle[0], rect.y + (rect.height - 1) // 2
    if canvas.terminal.blocks:
        canvas.fill(full, rim)
        canvas.text(rect.x, full.bottom, "▀" * rect.width, rim)
        canvas.text(rect.x + 1, rect.y, "▄" * (rect.width - 2), field)
        canvas.fill(Rect(rect.x + 1, rect.y + 1, rect.width - 2, full.height - 1), field)
        reach = max(0, min(rect.width, 2 * rect.height) // 2 - 2)
        draw_squares(
            canvas,
            x - reach,
            2 * rect.y + rect.height - 1 - reach,
            _diamond(reach),
            {"#": rim if brackets else _ORNAMENT},
        )
    else:
        weave = (" " if brackets else ":" if canvas.terminal.ascii_only else "░") * rect.width
        for row in range(rect.y, full.bottom):
            canvas.text(rect.x, row, weave, field, rim, marked=bool(brackets))
    if brackets:
        canvas.text(rect.x, y, brackets[0], colours.EBONY, bold=True)
        canvas.text(rect.right - 1, y, brackets[1], colours.EBONY, bold=True)


def holds_picture(width: int, height: int) -> bool:
    return min(width, 2 * height - 1) >= SIZES[0]


def draw_face(canvas: Canvas, rect: Rect, number: int, paper: Colour = FACE, sign: str = "") -> None:
    """It covers just what its back did. A card too small for its picture shows the `sign`."""
    canvas.fill(rect._replace(height=rect.height - canvas.terminal.blocks), paper, marked=True)
    if canvas.terminal.blocks:
        canvas.text(rect.x, rect.bottom - 1, "▀" * rect.width, paper)
    if not holds_picture(rect.width, rect.height):
        canvas.centre(rect._replace(y=rect.y + (rect.height - 1) // 2), sign, colours.EBONY, bold=True)
        return
    art = max(size for size in SIZES if size <= min(rect.width, 2 * rect.height - 1))
    top = 2 * rect.y + (2 * rect.height - 1 - art) // 2
    draw_squares(canvas, rect.x + (rect.width - art) // 2, top, picture(number, art), PALETTE)
