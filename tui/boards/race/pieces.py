"""How the race games' colours and pieces look. Shape tells the colours apart as well."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.games.race.engine import Stack
from rules.games.race.plans import GOLD
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.terminal_style import TerminalStyle


class Livery(NamedTuple):
    """`ink` is written on `body`, `tint` colours the board, and `bright` is for the side panel."""

    glyph: str
    letter: str
    body: Colour
    ink: Colour
    tint: Colour
    bright: Colour


def _livery(
    glyph: str, letter: str, ansi: str, *shades: tuple[str, int], ink: Colour = colours.IVORY
) -> Livery:
    body, tint, bright = shades
    solid = Colour(body[0], ansi, body[1])
    return Livery(
        glyph,
        letter,
        solid,
        ink,
        Colour(tint[0], "white", tint[1]),
        Colour(bright[0], f"bright_{ansi}", bright[1], solid),
    )


LIVERIES = (
    _livery("●", "R", "red", ("#d22b2b", 160), ("#f3b9ae", 217), ("#ff6b60", 203)),
    _livery("■", "B", "blue", ("#1f5fd0", 26), ("#b4cdf2", 153), ("#6ea3ff", 75)),
    _livery("▲", "G", "green", ("#17803b", 28), ("#b5dcae", 151), ("#5fd38a", 78)),
    _livery("◆", "Y", "yellow", ("#d99400", 172), ("#f7dc84", 222), ("#f2c14e", 221), ink=colours.EBONY),
    Livery("★", "*", Colour("#3b2a55", "magenta", 54), colours.CROWN, colours.LIT_PAPER, colours.GOLD),
)

DARK, MORTAR = Colour("#352a27", "black", 235), Colour("#a8968c", "white", 246)
_GILT = Colour("#f0b000", "bright_yellow", 214)

# By the columns and rows that they need, smallest first. `o` is where the colour's glyph goes.
_SPRITES = {
    "hat": (("▟o▙",), (" ▄ ", "▟o▙"), (" ▗█▖ ", "▗█o█▖"), ("   ▄   ", "  ▟█▙  ", " ▟█o█▙ ")),
    "man": (("█o█",), (" ● ", "▟o▙"), ("   ▄   ", "  ▝█▘  ", " ▗█o█▖ ")),
}


def glyph_of(colour: int, terminal: TerminalStyle) -> str:
    return LIVERIES[colour].letter if terminal.ascii_only else LIVERIES[colour].glyph


def draw_chip(canvas: Canvas, x: int, y: int, stack: Stack) -> None:
    """A piece in one cell. The golden hat is a star on its owner's colour."""
    livery = LIVERIES[stack.colour]
    glyph = glyph_of(GOLD if stack.golden else stack.colour, canvas.terminal)
    canvas.text(x, y, glyph, livery.ink, livery.body, bold=True)


def draw_peg(canvas: Canvas, x: int, y: int, stack: Stack, kind: str, *, headroom: bool) -> None:
    """A piece that is one column wide."""
    draw_chip(canvas, x, y, stack)
    if headroom and canvas.terminal.blocks:
        canvas.text(x, y - 1, "▄" if kind == "hat" else "●", LIVERIES[stack.colour].body)


def draw_piece(canvas: Canvas, rect: Rect, stack: Stack, kind: str) -> None:
    """One piece on its field, with the number of hats under it, and a star if the golden one is."""
    livery, (x, y) = LIVERIES[stack.colour], rect.middle
    rows = y - rect.y + 1
    sprite: Sequence[str] = ("█o█",)
    if canvas.terminal.blocks:
        sprite = [each for each in _SPRITES[kind] if len(each) <= rows and len(each[0]) <= rect.width][-1]
    for row, line in enumerate(sprite, y + 1 - len(sprite)):
        body = _GILT if stack.colour == GOLD or (stack.golden and row < y) else livery.body
        for column, glyph in enumerate(line, x - len(line) // 2):
            if glyph == "█":
                canvas.text(column, row, " ", body, body)
            elif glyph != " ":
                canvas.text(column, row, glyph, body)
    draw_chip(canvas, x, y, stack)
    if stack.under:
        _draw_count(canvas, *((x, y + 1) if rect.width == 3 and y + 1 < rect.bottom else (x + 1, y)), stack)
    if GOLD in stack.under:
        at = (x - 1, y + 1) if rect.width == 3 and y + 1 < rect.bottom else (x - 1, y)
        canvas.text(*at, glyph_of(GOLD, canvas.terminal), colours.CROWN, colours.EBONY, bold=True)


def _draw_count(canvas: Canvas, x: int, y: int, stack: Stack) -> None:
    canvas.text(x, y, str(len(stack.under)), colours.IVORY, colours.EBONY, bold=True)


def draw_crowd(canvas: Canvas, rect: Rect, stacks: Sequence[Stack], kind: str) -> None:
    """Pieces that share a field stand side by side, one of each colour first. `+` stands for the rest."""
    first = {stack.colour: stack for stack in reversed(stacks)}
    ordered = sorted(stacks, key=lambda stack: stack is not first[stack.colour])
    (x, y), room = rect.middle, 3 if rect.width < 7 else 5
    shown = ordered if len(ordered) <= room else ordered[: room - 1]
    columns = (
        (x - 1, x + 1) if len(shown) == len(ordered) == 2 else range(x - min(len(ordered), room) // 2, x + 3)
    )
    for column, stack in zip(columns, shown, strict=False):
        draw_peg(canvas, column, y, stack, kind, headroom=y > rect.y)
        if stack.under and y > rect.y:
            _draw_count(canvas, column, y - 1, stack)
        elif stack.under and len(ordered) == 2:
            _draw_count(canvas, column + 1, y, stack)
    if len(shown) < len(ordered):
        canvas.text(columns[len(shown)], y, "+", colours.IVORY, colours.EBONY, bold=True)
