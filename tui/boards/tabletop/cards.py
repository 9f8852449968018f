"""Memory's cards: backs and faces."""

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


def face_places(backs: Sequence[Rect], table: Rect) -> list[Rect]:
    """Where one or two turned cards lie, counted in half rows.

    One that is too small for a picture grows over the gaps around it. Two of those make room for each other.
    """
    least = SIZES[0]
    faces = [Rect(back.x, 2 * back.y, back.width, 2 * back.height - 1) for back in backs]
    faces = [face.centred(max(face.width, least), max(face.height, least)) for face in faces]
    columns = _apart([face.x for face in faces], 0, table.x, table.right - least)
    rows = _apart([face.y for face in faces], 0, 2 * table.y, 2 * table.bottom - least)
    if len(faces) == 2 and abs(columns[0] - columns[1]) < least and abs(rows[0] - rows[1]) < least:
        if backs[0].x != backs[1].x:
            columns = _apart([face.x for face in faces], least, table.x, table.right - least)
        else:
            rows = _apart([face.y for face in faces], least, 2 * table.y, 2 * table.bottom - least)
    return [face._replace(x=x, y=y) for face, x, y in zip(faces, columns, rows, strict=True)]


def _apart(starts: Sequence[int], distance: int, first: int, last: int) -> list[int]:
    """Each from `first` to `last`. Two of them are put at the `distance`, if one is given."""
    if not distance:
        return [max(first, min(start, last)) for start in starts]
    low = max(first, min((sum(starts) - distance) // 2, last - distance))
    return [low, low + distance] if starts[0] < starts[1] else [low + distance, low]


def whole_cells(face: Rect) -> Rect:
    """The cells that a face fills to both halves."""
    top = (face.y + 1) // 2
    return face._replace(y=top, height=face.bottom // 2 - top)


def draw_face(canvas: Canvas, face: Rect, number: int, paper: Colour = FACE) -> None:
    """`face` is counted in half rows."""
    if canvas.terminal.blocks:
        canvas.fill(whole_cells(face), paper, marked=True)
    else:
        canvas.fill(
            face._replace(y=face.y // 2, height=(face.bottom + 1) // 2 - face.y // 2), paper, marked=True
        )
    art = max(size for size in SIZES if size <= min(face.width, face.height))
    left, top = face.x + (face.width - art) // 2, face.y + (face.height - art) // 2
    rows = ["." * face.width] * face.height
    for y, row in enumerate(picture(number, art), top - face.y):
        rows[y] = ("." * (left - face.x) + row).ljust(face.width, ".")
    draw_squares(canvas, face.x, face.y, rows, {**PALETTE, ".": paper} if canvas.terminal.blocks else PALETTE)
