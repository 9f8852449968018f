"""Stones, dice, buttons and headings. Each has a plain form for terminals without blocks or colours."""

from functools import cache
from typing import NamedTuple

from tui.actions import Press
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of, wrap
from tui.paint.colours import Colour

_ACROSS, _DOWN = 4, 8  # a cell is twice as high as wide, so these samples are square
_SAMPLES = [(x, y) for y in range(_DOWN) for x in range(_ACROSS)]
_BLOCKS = {
    glyph: frozenset((x, y) for x, y in _SAMPLES if bits >> (x // 2 + y // 4 * 2) & 1)
    for bits, glyph in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
} | {
    glyph: frozenset((x, y) for x, y in _SAMPLES if y >= top)
    for glyph, top in (("▂", 6), ("▃", 5), ("▅", 3), ("▆", 2))
}
# There are no upper eighths in common fonts: these are the lower ones, with ink and ground swapped.
_UPSIDE_DOWN = {"^": "▆", "~": "▅", "T": "▂"}
_BLOCKS |= {mark: frozenset(_SAMPLES) - _BLOCKS[glyph] for mark, glyph in _UPSIDE_DOWN.items()}
_DRAWN_BY_HAND = {(4, 2): ("▗▆▆▖", "▝TT▘"), (5, 3): (" ▂▄▂ ", "▐███▌", " ^▀^ ")}

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a grid of three by three
DIE_SIZES = ((7, 3), (9, 5), (14, 8))


class Stone(NamedTuple):
    """`glyph` is the stone in one cell. Without blocks it has a top, a middle, a bottom and a flat form."""

    colour: Colour
    engraving: Colour
    glyph: str
    in_lines: tuple[str, str, str, str]
    in_ascii: tuple[str, str, str, str]


WHITE_STONE = Stone(
    colours.IVORY,
    Colour("#cdbb96", "white", 187),
    "○",
    ("╭─╮", "│ │", "╰─╯", "( )"),
    ("/-\\", "| |", "\\-/", "( )"),
)
BLACK_STONE = Stone(
    colours.EBONY,
    Colour("#5a4c4a", "bright_black", 239),
    "●",
    ("▟█▙", "███", "▜█▛", "▐█▌"),
    ("/#\\", "|#|", "\\#/", "(#)"),
)
STONES = (WHITE_STONE, BLACK_STONE)


@cache
def _disc(width: int, height: int) -> tuple[str, ...]:
    """For each cell, the block that comes closest to a circle."""
    if (width, height) in _DRAWN_BY_HAND:
        return _DRAWN_BY_HAND[width, height]
    radius = min(width * _ACROSS, height * _DOWN) / 2 - 1.9

    def block(column: int, row: int) -> str:
        left, top = (column - width / 2) * _ACROSS + 0.5, (row - height / 2) * _DOWN + 0.5
        inside = {(x, y) for x, y in _SAMPLES if (left + x) ** 2 + (top + y) ** 2 <= radius**2}
        return min(_BLOCKS, key=lambda glyph: len(_BLOCKS[glyph] ^ inside))

    return tuple("".join(block(column, row) for column in range(width)) for row in range(height))


def draw_disc(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    """Needs `terminal.blocks`."""
    for y, row in enumerate(_disc(rect.width, rect.height), rect.y):
        _draw_blocks(canvas, rect.x, y, row, colour)


def _draw_blocks(canvas: Canvas, left: int, y: int, row: str, colour: Colour) -> None:
    for x, glyph in enumerate(row, left):
        cell = canvas.at(x, y)
        if cell is None or glyph == " ":
            continue
        if glyph == "█":
            canvas.text(x, y, " ", colour, colour)
        elif cell[0] in "▀▂▃▄▅▆" and glyph in "▀^~▂▃▄":  # two stones meet in one cell, which has two colours
            if glyph in "▀▄":
                canvas.half(x, y, colour, upper=glyph == "▀")
        elif glyph in _UPSIDE_DOWN:
            canvas.text(x, y, _UPSIDE_DOWN[glyph], cell[2], colour)
        else:
            canvas.text(x, y, glyph, colour)


def draw_stone(canvas: Canvas, rect: Rect, stone: Stone) -> None:
    terminal, (x, y) = canvas.terminal, rect.middle
    if rect.height == 1:
        glyph = "●" if terminal.blocks else stone.glyph
        canvas.text(rect.x + (rect.width - 1) // 2, y, glyph, stone.colour, bold=True)
    elif terminal.blocks:
        draw_disc(canvas, rect, stone.colour)
        if rect.width % 2 and rect.height % 2:
            canvas.text(x, y, "○", stone.engraving)
    else:
        ink = colours.EBONY if stone.colour is colours.IVORY else colours.IVORY
        top, side, bottom, low = (
            row[0] + row[1] * (rect.width - 2) + row[2]
            for row in (stone.in_ascii if terminal.ascii_only else stone.in_lines)
        )
        rows = [top, *[side] * (rect.height - 2), bottom]
        if rect.height == 3 and rect.width <= 5:
            rows = ["", low, ""]  # as low as its neighbours need it to be
        for y, row in enumerate(rows, rect.y):
            canvas.text(rect.x, y, row, ink, stone.colour)


def draw_token(canvas: Canvas, x: int, y: int, glyphs: str, colour: Colour) -> int:
    """Pieces in a panel. White and black stones lie on wood, as no one ground of the themes shows both."""
    if colour not in (colours.IVORY, colours.EBONY):
        return canvas.text(x, y, glyphs, colour)
    return canvas.text(
        x, y, glyphs.replace("○", "●") if canvas.terminal.blocks else glyphs, colour, colours.WOOD
    )


def draw_brackets(canvas: Canvas, rect: Rect, pair: str = "[]", ink: Colour = colours.IVORY) -> None:
    """The cursor's shape, or another pair of signs, at the corners of a rectangle. Dark beside white."""
    beside = canvas.at(rect.x + 1, rect.middle[1])
    if ink is colours.IVORY and beside and (beside[2] is ink or (beside[1] is ink and beside[0] in "▂▆")):
        ink = colours.EBONY
    tall = pair == "[]" and rect.height > 1 and not canvas.terminal.ascii_only
    for y, signs in ((rect.y, "┏┓" if tall else pair), (rect.bottom - 1, "┗┛" if tall else pair)):
        canvas.text(rect.x, y, signs[0], ink, bold=True, marked=pair == "[]")
        canvas.text(rect.right - 1, y, signs[1], ink, bold=True, marked=pair == "[]")


def draw_die(
    canvas: Canvas, rect: Rect, face: int | None, body: Colour = colours.IVORY, pips: Colour = colours.EBONY
) -> None:
    """In one of `DIE_SIZES`. Without a face it is blank, for a throw that is still to be typed."""
    terminal = canvas.terminal
    if terminal.blocks and rect.height > 3:
        _rounded(canvas, rect, body)
    else:
        margin = int(rect.height > 3)  # or dice in two rows would run together
        plain = rect.inset(margin if rect.height < 8 else 0, margin)
        canvas.fill(plain._replace(height=plain.height | 1), body, marked=True)  # odd, for the middle pip
    for row, column in (divmod(int(place), 3) for place in _PIPS.get(face or 0, "")):
        large = Rect(rect.x + 1 + 4 * column, rect.y + 1 + 2 * row, 4, 2)
        if rect.height < 8:
            x, y = rect.middle[0] + 2 * (column - 1), rect.middle[1] + row - 1
            canvas.text(x, y, "O" if terminal.ascii_only else "●", pips, bold=True)
        elif terminal.blocks:
            draw_disc(canvas, large, pips)
        else:
            canvas.text(large.x + 1, large.y + 1, "()", pips, bold=True)


def _rounded(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    """A square with its corners off, half a row in from the top and the bottom of the rectangle."""
    canvas.fill(rect.inset(0, 1), colour)
    _draw_blocks(canvas, rect.x, rect.y, "▂" + "▄" * (rect.width - 2) + "▂", colour)
    _draw_blocks(canvas, rect.x, rect.bottom - 1, "^" + "▀" * (rect.width - 2) + "^", colour)


class PaintedButton(NamedTuple):
    label: str
    press: Press
    current: bool = False


def draw_button(
    canvas: Canvas,
    x: int,
    y: int,
    label: str,
    *,
    current: bool,
    ground: Colour = colours.RAISED,
    ink: Colour = colours.TEXT,
) -> Rect:
    ink, ground = (colours.ON_SELECTED, colours.SELECTED) if current else (ink, ground)
    text = f" {label} " if canvas.terminal.colourful else f"[{label}]"
    canvas.text(x, y, text, ink, ground, bold=current, marked=current)
    return Rect(x, y, width_of(text))


def draw_heading(canvas: Canvas, x: int, y: int, width: int, text: str) -> None:
    end = canvas.text(x, y, text + " ", colours.MUTED)
    canvas.text(end, y, "─" * (x + width - end), colours.FAINT)


def draw_message(canvas: Canvas, text: str, ink: Colour) -> None:
    """In the middle, in the place of whatever was there."""
    canvas.fill(canvas.area, colours.BACKDROP)
    lines = wrap(text, min(50, canvas.width - 2))
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(Rect(0, y, canvas.width), line, ink)
