"""Memory's cards: their backs in rows, and faces that are lifted a little above them."""

from collections.abc import Sequence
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
    return ["".join(".#"[abs(x) + abs(y) in range(reach % 2, reach + 1, 2)] for x in steps) for y in steps]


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


def face_rects(cards: Sequence[Rect], table: Rect) -> list[Rect]:
    """Where the faces of one or two cards lie: over their places, on the table, and clear of each other."""
    if not cards:
        return []
    across, down = cards[0].width, cards[0].height
    # A face may reach over its neighbours, but never hides one.
    art = max(size for size in SIZES if size == SIZES[0] or (size + 3 <= 2 * across and size + 3 < 4 * down))
    width, height = max(across, art + 2), max(down, (art + 4) // 2)
    corners = [[card.x - (width - across) // 2, card.y - (height - down) // 2] for card in cards]
    sizes, limits = (width, height), ((table.x, table.right), (table.y, table.bottom))
    for corner in corners:
        corner[:] = [
            max(low, min(at, high - size))
            for at, size, (low, high) in zip(corner, sizes, limits, strict=True)
        ]
    # They may share a margin, and part the shorter way, so that each stays plainly over its place.
    overlaps = [size - 1 - abs(at[0] - at[-1]) for size, *at in zip(sizes, *corners, strict=True)]
    if len(corners) == 2 and min(overlaps) > 0:
        axis = int(cards[0].x == cards[1].x or (cards[0].y != cards[1].y and 2 * overlaps[1] < overlaps[0]))
        first, second = corners if cards[0][axis] < cards[1][axis] else corners[::-1]
        size, (low, high) = sizes[axis] - 1, limits[axis]
        middle = (first[axis] + second[axis] + size) // 2
        second[axis] = max(low + size, min(middle, high - sizes[axis]))
        first[axis] = second[axis] - size
    return [Rect(x, y, width, height) for x, y in corners]


def draw_face(canvas: Canvas, rect: Rect, number: int, paper: Colour = FACE) -> None:
    art = max(size for size in SIZES if size + 2 <= rect.width and size + 3 <= 2 * rect.height)
    canvas.fill(rect, paper, marked=True)
    draw_squares(
        canvas,
        rect.x + (rect.width - art) // 2,
        2 * rect.y + (2 * rect.height - 1 - art) // 2,
        picture(number, art),
        PALETTE,
    )
    if canvas.terminal.blocks and 2 * rect.height - art > 2:  # its shadow
        canvas.text(rect.x, rect.bottom - 1, "▄" * rect.width, colours.EBONY)
