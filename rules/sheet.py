"""A score sheet as data: a game describes it, one widget draws it, and each cell knows its moves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from rules.notes import Note

# plain: written; open: still being played; star: worth a cheer; struck: crossed out; printed: on the form
Ink = Literal["plain", "open", "star", "struck", "printed"]
# How a figure is drawn where it is not written in digits, or the mark that stands beside it.
Shape = Literal["", "dash", "tick", "matches", "dots", "dot", "rubbed"]


class Place(NamedTuple):
    row: int
    seat: int
    column: int = 0


class Cell(NamedTuple):
    """`working` tells how the figure came about."""

    value: int | None
    ink: Ink = "plain"
    working: Note | None = None
    shape: Shape = ""


class Form(NamedTuple):
    """The empty sheet.

    `rows` label the fixed rows. Where the sheet `goes_on`, numbered rounds follow, as many as are played.
    `columns` name the parts of one player's column, and `printed` holds cells by row and part.
    """

    rows: tuple[Note | None, ...] = ()
    columns: tuple[str, ...] = ("",)
    printed: Mapping[tuple[int, int], Cell] = {}
    goes_on: bool = False

    def label(self, row: int) -> Note | None:
        return self.rows[row] if row < len(self.rows) else Note("round", number=row + 1 - len(self.rows))


def rounds(count: int) -> tuple[Note, ...]:
    return tuple(Note("round", number=number) for number in range(1, count + 1))


class Total(NamedTuple):
    """A line at the foot of the sheet, with one number a seat."""

    label: Note
    values: tuple[int, ...]
    shape: Shape = ""


class Scorer(Protocol):
    def form(self) -> Form: ...

    def written(self, before: Any, move: Any, after: Any) -> Iterable[tuple[Place, Cell]]: ...


class Played(Protocol):
    @property
    def move(self) -> Any: ...

    @property
    def state(self) -> Any: ...


class _Step(NamedTuple):
    """A move, the cells that it wrote, and after it the rows in use and the row written last."""

    ply: Played
    places: list[Place]
    rows: int
    last_row: int


class Sheet:
    """The cells that a match's moves have filled. It follows them at a cost that does not grow."""

    def __init__(self, scorer: Scorer, start: Any) -> None:
        self.form = scorer.form()
        self._scorer = scorer
        self._start = start
        self._versions: dict[Place, list[tuple[int, Cell]]] = {}
        self._followed: list[_Step] = []

    @property
    def rows(self) -> int:
        """How many rows are in use."""
        return max(len(self.form.rows), self._followed[-1].rows if self._followed else 0)

    @property
    def latest(self) -> Sequence[Place]:
        """The cells that the last move wrote."""
        return self._followed[-1].places if self._followed else ()

    @property
    def last_row(self) -> int:
        """The row that was written last, however many moves ago."""
        return self._followed[-1].last_row if self._followed else 0

    def label(self, row: int) -> Note | None:
        return self.form.label(row)

    def cell(self, place: Place) -> Cell | None:
        versions = self._versions.get(place)
        return versions[-1][1] if versions else self.form.printed.get((place.row, place.column))

    def table(self, seats: int) -> list[list[Cell | None]]:
        """Every row, with each seat's cells side by side."""
        parts = range(len(self.form.columns))
        return [
            [self.cell(Place(row, seat, part)) for seat in range(seats) for part in parts]
            for row in range(self.rows)
        ]

    def moves_behind(self, place: Place) -> list[int]:
        """The indexes of the moves that wrote this cell."""
        return [index for index, _ in self._versions.get(place, ())]

    def follow(self, plies: Sequence[Played]) -> None:
        """Catches up with new, undone and corrected moves."""
        followed = self._followed
        while followed and (len(followed) > len(plies) or followed[-1].ply is not plies[len(followed) - 1]):
            for place in followed.pop().places:
                self._versions[place].pop()
        for index in range(len(followed), len(plies)):
            ply, before = plies[index], plies[index - 1].state if index else self._start
            cells = {} if ply.move is None else dict(self._scorer.written(before, ply.move, ply.state))
            for place, cell in cells.items():
                self._versions.setdefault(place, []).append((index, cell))
            rows = [place.row for place in cells] or [self.last_row]
            followed.append(_Step(ply, list(cells), max(self.rows, max(rows) + bool(cells)), rows[-1]))
