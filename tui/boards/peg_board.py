"""The pale board of the Halma box, with pegs in four colours and shapes."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from rules.fields import column_and_row
from rules.game import Piece
from rules.grid import GridGame
from tui.actions import PickField
from tui.boards.animals import ANIMALS, draw_animal
from tui.boards.grid import GridPainter
from tui.boards.painter import Scene
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import draw_brackets, draw_disc
from tui.paint.sprites import CLEAR, draw_pixels


class Peg(NamedTuple):
    """`colour` is for the board and `bright` for dark grounds. Its goal is `tint`, or `pale` where lit."""

    glyph: str
    colour: Colour
    bright: Colour
    tint: Colour
    pale: Colour


def _peg(glyph: str, ansi: str, *shades: tuple[str, int]) -> Peg:
    solid, bright, tint, pale = shades
    colour = Colour(solid[0], ansi, solid[1])
    return Peg(
        glyph,
        colour,
        Colour(bright[0], f"bright_{ansi}", bright[1], colour),
        Colour(tint[0], "bright_white", tint[1]),
        Colour(pale[0], "bright_white", pale[1]),
    )


PEGS = (
    _peg("●", "red", ("#d32525", 160), ("#ff6f66", 203), ("#f0b5a6", 217), ("#ffe6df", 224)),
    _peg("■", "blue", ("#1a5bd0", 26), ("#6ea3ff", 75), ("#b0c9f2", 153), ("#e4eeff", 195)),
    _peg("▲", "green", ("#14803c", 28), ("#5fd283", 78), ("#b5daad", 151), ("#e6f7e0", 194)),
    _peg("◆", "magenta", ("#8a2bb8", 91), ("#d99bf7", 177), ("#ddbfee", 182), ("#f6e9ff", 225)),
)

_LIGHT, _DARK = Colour("#eadcbb", "white", 230), Colour("#dfcda3", "white", 187)
_LINE = Colour("#ab9668", "bright_black", 137)
_TARGET, _ON_TARGET = Colour("#8fd19e", "bright_cyan", 114), Colour("#14532d", "black", 22)
_MOVABLE = Colour("#fffaf0", "bright_white", 231)
_CHOSEN = Colour("#f5c04a", "bright_yellow", 220)
_TRAIL = Colour("#b4c0cf", "bright_white", 146)
_LANDED = Colour("#ff9d1f", "bright_yellow", 208)  # beside a tile, the trail's own colour would be lost
_HINTED = Colour("#ffe680", "bright_yellow", 228)
_DOOMED = Colour("#f59c8a", "bright_red", 210)
_CURSOR = Colour("#17402c", "black", 22)
_FEW_FIELDS, _FEW_PEGS = 40, 8  # to mark more than these would say nothing: nearly all are on offer then


@cache
def _shape(glyph: str, rows: int) -> tuple[str, ...]:
    """A square, a triangle or a diamond, in the pixels of a field that is so many rows high."""
    high = 2 * rows
    inner = max(3, high - 2)
    if glyph == "◆":
        widths = [min(4 * min(row, high - 1 - row) + 2, 2 * high - 2) for row in range(high)]
    else:
        widths = [0, *(2 * (row + 1 if glyph == "▲" else inner) for row in range(inner)), 0][:high]
    return tuple(("#" * width).center(2 * high, CLEAR) for width in widths)


def _draw_peg(canvas: Canvas, rect: Rect, glyph: str, colour: Colour) -> None:
    if rect.height == 1:
        canvas.text(rect.x + (rect.width - 1) // 2, rect.y, glyph, colour, bold=True)
    elif not canvas.terminal.blocks:
        for y in range(rect.y + (rect.height > 3), rect.bottom - (rect.height > 3)):
            canvas.text(rect.x + 1, y, glyph * (rect.width - 2), colour, bold=True)
    elif glyph == "◆" and rect.height == 2:  # of so few pixels it would be a cross, so it is a sign
        canvas.text(rect.x, rect.y, "▗▄▄▖", colour)
        canvas.text(rect.x, rect.y + 1, "▐  ▌", colour)
        canvas.text(rect.x + 1, rect.y + 1, "◆◆", colours.IVORY, colour, bold=True)
    elif glyph == "●":
        draw_disc(canvas, rect, colour)
    else:
        draw_pixels(canvas, rect, _shape(glyph, rect.height), {"#": colour})


def _draw_tile(canvas: Canvas, rect: Rect, peg: Peg) -> None:
    """In a field of one row a bare sign would be tiny, so it stands on a block of its colour."""
    x = rect.x + (rect.width - 1) // 2
    canvas.text(x, rect.y, peg.glyph, colours.IVORY, peg.colour, bold=True)
    if canvas.terminal.blocks:
        canvas.text(x + 1, rect.y, "▌", peg.colour)
        if x > rect.x:
            canvas.text(x - 1, rect.y, "▐", peg.colour)


def _draw_marked(canvas: Canvas, rect: Rect, peg: Peg) -> None:
    """Pale on its own colour, between stars."""
    canvas.fill(rect, peg.colour, marked=True)
    _draw_peg(canvas, rect, peg.glyph, colours.IVORY)
    if rect.width == 2:
        canvas.text(rect.x + 1, rect.y, "*", colours.IVORY, bold=True)
    elif rect.height > 1 and canvas.terminal.blocks:
        sign = "◆★" if peg.glyph == "◆" and rect.height == 2 else "★★"
        canvas.text(rect.middle[0] - 1, rect.middle[1], sign, peg.colour, colours.IVORY, bold=True)
    else:
        draw_brackets(canvas, rect, "()" if canvas.terminal.ascii_only else "**")


class PegPainter(GridPainter):
    """`camps` say whose colour a field has, and `aims` whose pegs have to get there."""

    choice_marks = (_TRAIL, _HINTED)

    def __init__(self, game: GridGame[Any, Any]) -> None:
        side = game.grid.size
        super().__init__(side, [(2, 1), (3, 1), (4, 2), (6, 3), (8, 4), (10, 5)])
        self._game = game
        self.camps: dict[str, int] = {}
        self.aims: dict[str, int] = {}
        self._topless = side > 18  # it fits 24 rows only without the top of its frame
        # A narrow frame on the right lets the Halma board fit the picker's preview.
        self.sizes = [(width - 1, height - self._topless) for width, height in self.sizes]

    def layout(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        layout = super().layout(scale, flipped)
        return (
            {field: rect._replace(y=rect.y - 1) for field, rect in layout.items()}
            if self._topless
            else layout
        )

    def token(self, seat: int) -> tuple[str, Colour]:
        peg = PEGS[self._game.colour(seat)]
        return peg.glyph, peg.bright

    def ground(self, field: str) -> Colour:
        if field in self.camps:
            return PEGS[self.camps[field]].tint
        return _DARK if self.is_dark(field) else _LIGHT

    def paint(self, canvas: Canvas, scene: Scene, scale: int) -> None:
        few = _FEW_PEGS if scene.offered <= scene.pieces.keys() else _FEW_FIELDS
        super().paint(
            canvas, scene._replace(offered=frozenset()) if len(scene.offered) > few else scene, scale
        )
        if scene.cursor:
            rect = self.spots(scale, scene.flipped)[scene.cursor]
            if rect.width == 2:  # the brackets need a column of the field before
                rect = Rect(rect.x - 1, rect.y, 3)
                canvas.fill(rect._replace(width=1), _CURSOR)
                canvas.link(rect, PickField(scene.cursor))
            draw_brackets(canvas, rect)

    def samples(self) -> Mapping[str, Callable[[Canvas], object]]:
        plain = next(field for field in self.spots(0, flipped=False) if field not in self.camps)
        scenes = {
            "target": (plain, Scene(0, {}, offered=frozenset([plain]))),
            "left": (plain, Scene(0, {}, last=(plain, ""))),
            "hop": (plain, Scene(0, {}, last=("", plain, ""))),
            "landed": (plain, Scene(0, {plain: Piece(0, "peg")}, last=(plain,))),
            "taken": (plain, Scene(0, {}, gone=(plain,))),
        }
        if self.aims and all(self.camps[field] == seat for field, seat in self.aims.items()):
            scenes["goal"] = (next(iter(self.aims)), Scene(0, {}))
        return {
            name: partial(self.draw_field, rect=Rect(0, 0, 3), field=field, scene=scene)
            for name, (field, scene) in scenes.items()
        }

    def _mark(self, field: str, scene: Scene) -> Colour | None:
        marks = (
            ((scene.cursor,), _CURSOR),
            (scene.doomed, _DOOMED),
            (scene.chosen, _CHOSEN),
            (scene.hint, _HINTED),
            (scene.offered if field not in scene.pieces else (), _TARGET),
            (scene.last, _TRAIL),
        )
        return next((colour for fields, colour in marks if field in fields), None)

    def draw_field(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        piece, mark = scene.pieces.get(field), self._mark(field, scene)
        canvas.fill(rect, mark or self.ground(field), marked=field in scene.chosen or field in scene.hint)
        if piece is None:
            self.draw_empty(canvas, rect, field, scene)
            return
        if mark is _TRAIL and rect.height == 1:
            canvas.fill(rect, _LANDED)
        if field in scene.offered and not mark:
            canvas.fill(rect, PEGS[self.camps[field]].pale if field in self.camps else _MOVABLE)
        self.draw_piece(canvas, rect, piece, lit=field == scene.cursor)
        if not canvas.terminal.colourful and (field in scene.offered or field in scene.doomed):
            canvas.text(rect.x, rect.y, "x" if field in scene.doomed else ">")

    def draw_empty(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        if sign := self.sign(field, scene, shaded=canvas.terminal.depth in ("truecolor", "256")):
            left, top = rect.x + (rect.width - 1) // 2, rect.y + (rect.height - 1) // 2
            ink = colours.IVORY if field == scene.cursor else sign[1]
            doubled = rect.width % 2 == 0 and rect.height > 1 and not sign[0].isdecimal()
            canvas.text(left, top, sign[0] * 2 if doubled else sign[0], ink, bold=True)

    def sign(self, field: str, scene: Scene, *, shaded: bool) -> tuple[str, Colour] | None:
        """What an empty field shows, so that no mark rests on colour. Few colours leave fields unshaded."""
        if field in scene.offered:
            return "+", _ON_TARGET
        if field in scene.route:
            return "•", colours.EBONY
        if field in scene.gone:
            return "×", colours.EBONY
        if field in scene.last:
            hop = scene.last.index(field)
            return str(hop) if hop else "~", colours.EBONY
        if field in self.aims and not shaded:
            return ":", PEGS[self.aims[field]].colour
        return None if shaded else ("·", _LINE)

    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece, *, lit: bool = False) -> None:
        if piece.kind in ANIMALS:
            draw_animal(canvas, rect, piece.kind)
            return
        peg = PEGS[piece.seat]
        if piece.kind == "marked":
            _draw_marked(canvas, rect, peg)
        elif rect.height == 1 and canvas.terminal.colourful:
            _draw_tile(canvas, rect, peg)
        elif lit:
            _draw_peg(canvas, rect, peg.glyph, peg.tint if canvas.terminal.light else peg.bright)
        else:
            _draw_peg(canvas, rect, peg.glyph, peg.colour)


class LinedPainter(PegPainter):
    """Pegs stand on the crossings of lines."""

    can_flip = False

    def ground(self, field: str) -> Colour:
        return _LIGHT

    def draw_field(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        super().draw_field(canvas, rect, field, scene)
        if field != scene.cursor and rect.height == 1 and field in scene.pieces:
            for x in range(rect.x, rect.right):
                if (cell := canvas.at(x, rect.y)) and cell[0] == " " and canvas.terminal.blocks:
                    canvas.text(x, rect.y, self._line_at(field, x - self._crossing(rect)[0], 0), _LINE)

    def _crossing(self, rect: Rect) -> tuple[int, int]:
        return rect.x + (rect.width - 1) // 2, rect.y + (rect.height - 1) // 2

    def _line_at(self, field: str, right: int, down: int) -> str:
        """The piece of line that lies so far from the field's crossing."""
        column, row = column_and_row(field)
        across = 0 if column == 0 else 2 if column == self.side - 1 else 1
        up = 0 if row == self.side - 1 else 2 if row == 0 else 1
        if right and down:
            return " "
        if right:
            return " " if across == (0 if right < 0 else 2) else "─"
        if down:
            return " " if up == (0 if down < 0 else 2) else "│"
        return ("┌┬┐", "├┼┤", "└┴┘")[up][across]

    def draw_empty(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        if not canvas.terminal.blocks or self.sign(field, scene, shaded=True):
            super().draw_empty(canvas, rect, field, scene)
            if not self.sign(field, scene, shaded=True):
                canvas.text(*self._crossing(rect), "·", _LINE)
            return
        left, top = self._crossing(rect)
        for y in range(rect.y, rect.bottom):
            row = "".join(self._line_at(field, x - left, y - top) for x in range(rect.x, rect.right))
            canvas.text(rect.x, y, row, _LINE)
