"""What a painter is given and what it must do. It draws one kind of board, and knows no keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.game import Piece, Steps
from tui.boards.game_view import Size
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import STONES


class Scene(NamedTuple):
    """All that is to be seen. `pieces` may be those of a move that is half made, or being played out."""

    played: int  # how many moves lie before it
    pieces: Mapping[str, Piece]
    flipped: bool = False
    cursor: str | None = None
    chosen: Steps = ()
    offered: frozenset[str] = frozenset()  # what can be picked next
    route: Steps = ()  # the path of the move under the cursor
    doomed: Steps = ()  # what that move takes
    last: Steps = ()  # the path of the last move
    gone: Steps = ()  # what the last move took
    hint: Steps = ()
    landings: frozenset[str] = frozenset()  # in a race, where the piece in question can land
    hands: tuple[int, int] | None = None  # the pieces still to come, where no state has them
    numbered: bool = False  # the fields show their numbers

    def changed_since(self, other: "Scene") -> set[str]:
        """The fields whose piece or marks differ."""
        fields = {field for field, _ in self.pieces.items() ^ other.pieces.items()}
        for marks in ("chosen", "offered", "route", "doomed", "last", "gone", "hint"):
            fields |= set(getattr(self, marks)).symmetric_difference(getattr(other, marks))
        if self.last != other.last:  # its fields are numbered
            fields.update(self.last)
        return fields.union(filter(None, (self.cursor, other.cursor)))

    def mark(self, field: str) -> Colour | None:
        """The colour that marks a field, the most important first."""
        marks = (
            ((self.cursor,), colours.CURSOR),
            (self.doomed, colours.DOOMED),
            (self.chosen, colours.CHOSEN),
            (self.hint, colours.HINTED),
            (self.offered, colours.OFFERED),
            (self.last, colours.TRAIL),
        )
        return next((colour for fields, colour in marks if field in fields), None)


class Painter(ABC):
    """`sizes` go from the smallest to the largest, and a `scale` is an index into them."""

    sizes: Sequence[Size]
    can_flip = False
    choice_marks: tuple[Colour | None, Colour | None] = (colours.TRAIL, colours.HINTED)  # `last` and `hint`
    sideways_cost = 3.0  # of going up or down askew, against going straight

    @abstractmethod
    def spots(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        """Where each field lies on which the cursor can stand."""

    @abstractmethod
    def paint(self, canvas: Canvas, scene: Scene, scale: int) -> None: ...

    def samples(self) -> Mapping[str, Callable[[Canvas], object]]:
        """What draws each of its marks in one row, by the name of its explanation."""
        return {}

    def token(self, seat: int) -> tuple[str, Colour]:
        """A seat's piece in one cell of the side panel."""
        return STONES[seat].glyph, STONES[seat].colour

    def in_order(self, fields: Iterable[str], scene: Scene) -> list[str]:
        """The order in which Tab goes through fields: as one reads."""
        spots = self.spots(len(self.sizes) - 1, scene.flipped)
        return sorted(fields, key=lambda field: (spots[field].y, spots[field].x))

    def scale_for(self, width: int, height: int) -> int:
        fitting = [scale for scale, size in enumerate(self.sizes) if size[0] <= width and size[1] <= height]
        return max(fitting, default=0)
