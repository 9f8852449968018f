"""A score sheet as data: a game describes it, one widget draws it, and each cell knows its moves."""

import copy
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, Self

from rules.company import Change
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


class SheetForm(NamedTuple):
    """The empty sheet.

    `rows` label the fixed rows. Where the sheet `goes_on`, numbered rounds follow, as many as are played.
    `columns` name the parts of one player's column, and `printed` holds cells by row and part.
    `subtotals` has the labels of the totals that belong under a row, and not at the foot.
    """

    rows: tuple[Note | None, ...] = ()
    columns: tuple[str, ...] = ("",)
    printed: Mapping[tuple[int, int], Cell] = {}
    goes_on: bool = False
    subtotals: Mapping[int, tuple[Note, ...]] = {}

    def label(self, row: int) -> Note | None:
        return self.rows[row] if row < len(self.rows) else Note("round", number=row + 1 - len(self.rows))


def rounds(count: int) -> tuple[Note, ...]:
    return tuple(Note("round", number=number) for number in range(1, count + 1))


class Total(NamedTuple):
    """A line at the foot of the sheet, with one number a seat.

    One that `names_cells` can head a sheet of a single row, since its label suits those figures too.
    """

    label: Note
    values: tuple[int, ...]
    shape: Shape = ""
    names_cells: bool = False


class Scorer(Protocol):
    def form(self) -> SheetForm: ...

    def written(self, before: Any, move: Any, after: Any) -> Iterable[tuple[Place, Cell]]: ...

    def rewritten(self, before: Any, after: Any) -> Iterable[tuple[Place, Cell | None]]: ...


class Played(Protocol):
    @property
    def move(self) -> Any: ...

    @property
    def change(self) -> Change | None: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def state(self) -> Any: ...


class _Step(NamedTuple):
    """A move, the cells that it wrote, and after it the rows in use and the row written last."""

    ply: Played
    places: list[Place]
    rows: int
    last_row: int


class _Version(NamedTuple):
    """A cell as move number `move` left it. `own` is the last move so far by the cell's own player."""

    move: int
    cell: Cell | None
    own: int | None


class Sheet:
    """The cells that a match's moves have filled. It follows them at a cost that does not grow."""

    def __init__(self, scorer: Scorer, start: Any) -> None:
        self.form = scorer.form()
        self._scorer = scorer
        self._start = start
        self._versions: dict[Place, list[_Version]] = {}
        self._followed: list[_Step] = []
        self._until: int | None = None

    def after(self, moves: int) -> Self:
        """The sheet as it stood after so many moves. It shares this one's cells, so it costs nothing."""
        earlier = copy.copy(self)
        earlier._until = moves
        return earlier

    @property
    def _moves(self) -> int:
        return len(self._followed) if self._until is None else min(self._until, len(self._followed))

    @property
    def _last(self) -> _Step | None:
        return self._followed[self._moves - 1] if self._moves else None

    def _version(self, place: Place) -> _Version | None:
        versions = self._versions.get(place, ())
        count = bisect_left(versions, self._moves, key=lambda version: version.move)
        return versions[count - 1] if count else None

    @property
    def rows(self) -> int:
        """How many rows are in use."""
        return max(len(self.form.rows), self._last.rows if self._last else 0)

    @property
    def latest(self) -> Sequence[Place]:
        """The cells that the last move wrote."""
        return self._last.places if self._last else ()

    @property
    def last_row(self) -> int:
        """The row that was written last, however many moves ago."""
        return self._last.last_row if self._last else 0

    def label(self, row: int) -> Note | None:
        return self.form.label(row)

    def cell(self, place: Place) -> Cell | None:
        version = self._version(place)
        return version.cell if version else self.form.printed.get((place.row, place.column))

    def table(self, seats: int) -> list[list[Cell | None]]:
        """Every row, with each seat's cells side by side."""
        parts = range(len(self.form.columns))
        return [
            [self.cell(Place(row, seat, part)) for seat in range(seats) for part in parts]
            for row in range(self.rows)
        ]

    def move_behind(self, place: Place) -> int | None:
        """The index of the last move that wrote this cell: its own player's, if there is one."""
        version = self._version(place)
        if version is None:
            return None
        return version.move if version.own is None else version.own

    def follow(self, plies: Sequence[Played]) -> None:
        """Catches up with new, undone and corrected moves."""
        followed = self._followed
        while followed and (len(followed) > len(plies) or followed[-1].ply is not plies[len(followed) - 1]):
            for place in followed.pop().places:
                self._versions[place].pop()
        for index in range(len(followed), len(plies)):
            ply, before = plies[index], plies[index - 1].state if index else self._start
            cells: dict[Place, Cell | None] = {}
            if ply.move is not None:
                cells.update(self._scorer.written(before, ply.move, ply.state))
            elif ply.change and ply.change.word == "leave":
                cells.update(self._scorer.rewritten(before, ply.state))
            for place, cell in cells.items():
                versions = self._versions.setdefault(place, [])
                own = versions[-1].own if versions else None
                versions.append(_Version(index, cell, index if ply.seat == place.seat else own))
            rows = [place.row for place in cells] or [self.last_row]
            needed = max(rows) + 1 if cells else self.last_row
            followed.append(_Step(ply, list(cells), max(self.rows, needed), rows[-1]))
