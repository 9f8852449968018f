"""What a race board points out: the cursor, the pieces that can move, and where they would land."""

from collections.abc import Collection
from typing import NamedTuple

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

_NEAR, _FAR = Colour("#8fd49c", "bright_green", 114), Colour("#d3ebc4", "bright_cyan", 194)
_MOVABLE = Colour("#ffd75e", "bright_yellow", 221)
TRAIL = Colour("#cfdcea", "cyan", 189)


class Marks(NamedTuple):
    cursor: str | None = None
    chosen: Collection[str] = ()
    movable: Collection[str] = ()
    near: Collection[str] = ()  # where the piece at the cursor, or the chosen one, can land
    far: Collection[str] = ()  # where the others can
    turns: Collection[str] = ()  # where the golden hat can reverse
    doomed: Collection[str] = ()
    route: Collection[str] = ()
    last: Collection[str] = ()
    hint: Collection[str] = ()

    def ground(self, field: str) -> Colour | None:
        grounds = (
            ((self.cursor,), colours.CURSOR),
            (self.hint, colours.HINTED),
            (self.chosen, colours.CHOSEN),
            (self.doomed, colours.DOOMED),
            (self.near, _NEAR),
            (self.movable, _MOVABLE),
            (self.far, _FAR),
            (self.turns, _FAR),
            (self.last, TRAIL),
        )
        return next((colour for fields, colour in grounds if field in fields), None)

    def brackets(self, field: str) -> str:
        """What stands beside a field's pieces, so that no mark rests on colour alone."""
        pairs = (((self.cursor,), "[]"), (self.doomed, "××"), (self.chosen, "»«"), (self.movable, "▸◂"))
        landing = field in self.near or field in self.far
        return next((pair for fields, pair in pairs if field in fields), "++" if landing else "")

    def draw_brackets(self, canvas: Canvas, rect: Rect, field: str, *, clear: bool = False) -> None:
        """At both ends of the rectangle's middle row, or `clear` of that row in its corners."""
        pair, ground = self.brackets(field), self.ground(field)
        if pair and ground:
            ink = colours.EBONY if ground in (_MOVABLE, _NEAR, _FAR, colours.CHOSEN) else colours.IVORY
            for y in (rect.y, rect.bottom - 1) if clear else (rect.middle[1],):
                canvas.text(rect.x, y, pair[0], ink, ground, bold=True, marked=pair == "[]")
                canvas.text(rect.right - 1, y, pair[1], ink, ground, bold=True, marked=pair == "[]")
