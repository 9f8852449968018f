"""How the race games' colours and pieces look. Shape tells the colours apart as well."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.games.race.engine import Stack
from rules.games.race.plans import GOLD
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.terminal_style import TerminalStyle


class PieceColours(NamedTuple):
    """`ink` is written on `body`, `tint` colours the board, and `bright` is for the side panel."""

    glyph: str
    letter: str
    body: Colour
    ink: Colour
    tint: Colour
    bright: Colour


def _piece_colours(
    glyph: str, letter: str, ansi: str, *shades: tuple[str, int], ink: Colour = colours.IVORY
) -> PieceColours:
    body, tint, bright = shades
    solid = Colour(body[0], ansi, body[1])
    return PieceColours(
        glyph,
        letter,
        solid,
        ink,
        Colour(tint[0], "white", tint[1]),
        Colour(bright[0], f"bright_{ansi}", bright[1], solid),
    )


PIECE_COLOURS = (
    _piece_colours("●", "R", "red", ("#d22b2b", 160), ("#f3b9ae", 217), ("#ff6b60", 203)),
    _piece_colours("■", "B", "blue", ("#1f5fd0", 26), ("#b4cdf2", 153), ("#6ea3ff", 75)),
    _piece_colours("▲", "G", "green", ("#17803b", 28), ("#b5dcae", 151), ("#5fd38a", 78)),
    _piece_colours(
        "◆", "Y", "yellow", ("#d99400", 172), ("#f7dc84", 222), ("#f2c14e", 221), ink=colours.EBONY
    ),
    PieceColours("★", "*", Colour("#3b2a55", "magenta", 54), colours.CROWN, colours.LIT_PAPER, colours.GOLD),
)

DARK = Colour("#1b1716", "black", 233)

Cell = tuple[str, Colour, Colour | None]  # a sign, its ink, and its ground unless that is the field's


def glyph_of(colour: int, terminal: TerminalStyle) -> str:
    return PIECE_COLOURS[colour].letter if terminal.ascii_only else PIECE_COLOURS[colour].glyph


def prisoner_cells(hats: Sequence[int], terminal: TerminalStyle) -> list[Cell]:
    return [(glyph_of(hat, terminal), PIECE_COLOURS[hat].bright, DARK) for hat in hats]


def _cells(stack: Stack, flanks: str, terminal: TerminalStyle) -> list[Cell]:
    """The golden hat is a star on its owner's colour."""
    colouring = PIECE_COLOURS[stack.colour]
    cells: list[Cell] = [(flank, colouring.body, None) for flank in flanks]
    cells.insert(
        1, (glyph_of(GOLD if stack.golden else stack.colour, terminal), colouring.ink, colouring.body)
    )
    return cells + prisoner_cells(stack.under, terminal)


def draw_pieces(canvas: Canvas, room: Rect, middle: int, stacks: Sequence[Stack], kind: str) -> range:
    """Side by side, each with its catch. In little room they get slimmer, and `…` stands for the rest.

    Without a `kind` they are slim anyway. Returns the columns that they cover with more than a flank.
    """
    terminal = canvas.terminal
    flanks = "()" if not terminal.blocks else "▟▙" if kind == "hat" or room.height > 1 else "▐▌"
    for form in (flanks if kind else "", ""):
        cells = [cell for stack in stacks for cell in _cells(stack, form, terminal)]
        if len(cells) <= room.width:
            break
    else:
        cells[room.width - 1 :] = [("…" if terminal.blocks else "~", colours.IVORY, DARK)]
    y, left = room.bottom - 1, max(room.x, min(middle - (len(cells) - 1) // 2, room.right - len(cells)))
    for x, (sign, ink, ground) in enumerate(cells, left):
        free = ground not in (None, DARK)
        canvas.text(x, y, sign, ink, ground, bold=True, marked=ground is not DARK)
        if ground and free and room.height > 1 and terminal.blocks:
            canvas.text(x, y - 1, "▆" if kind == "hat" else "●", ground)
    return range(left + (cells[0][2] is None), left + len(cells) - (cells[-1][2] is None))
