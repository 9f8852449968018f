"""Square boards, and what the games on them share.

A field is a number, counted along the rows from `a1`. A set of fields is a bitboard.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from rules.fields import bits, field_name
from rules.game import Game, Move, Result, State, Steps
from rules.notes import Note

Way = tuple[int, int]  # columns to the right, and rows up
Ways = tuple[Way, ...]

FORWARD: Ways = ((-1, 1), (1, 1))
BACKWARD: Ways = ((-1, -1), (1, -1))
SIDEWAYS: Ways = ((-1, 0), (1, 0))
AHEAD: Ways = ((0, 1),)
DIAGONAL = FORWARD + BACKWARD
STRAIGHT: Ways = (*AHEAD, *SIDEWAYS, (0, -1))
EVERY_WAY = DIAGONAL + STRAIGHT
LINES: Ways = ((1, 0), (0, 1), (1, 1), (-1, 1))  # one of each two opposite ways

NOWHERE = -1


def opposite(ways: Ways) -> Ways:
    return tuple((-right, -up) for right, up in ways)


class Grid:
    def __init__(self, size: int) -> None:
        self.size = size
        self.places = tuple((field % size, field // size) for field in range(size * size))
        self.names = tuple(field_name(*place) for place in self.places)
        self.numbers: Mapping[str, int] = {name: field for field, name in enumerate(self.names)}
        self.everything = (1 << size * size) - 1
        self.dark = sum(1 << field for field, place in enumerate(self.places) if sum(place) % 2 == 0)
        first_column = sum(1 << row * size for row in range(size))
        self.rim = self.rows(1, size) | first_column | first_column << size - 1
        self._inside = {-1: self.everything ^ first_column, 1: self.everything ^ first_column << size - 1}

    def board(self, names: str) -> int:
        """The fields with these names, which stand between spaces."""
        return sum(1 << self.numbers[name] for name in names.split())

    def named(self, board: int) -> Steps:
        return tuple(self.names[field] for field in bits(board))

    def numbered(self, board: int) -> dict[str, int]:
        return {self.names[field]: field for field in bits(board)}

    def rows(self, *rows: int) -> int:
        """Counted from 1, as on the board's edge."""
        return sum((1 << self.size) - 1 << (row - 1) * self.size for row in rows)

    def turned(self, board: int, quarters: int = 2) -> int:
        """The fields after so many quarter turns of the board, clockwise."""
        for _ in range(quarters):
            places = (self.places[field] for field in bits(board))
            board = sum(1 << (self.size - 1 - column) * self.size + row for column, row in places)
        return board

    def ray(self, field: int, way: Way) -> Iterator[int]:
        """The fields that lie this way from a field, nearest first."""
        column, row = self.places[field]
        while 0 <= (column := column + way[0]) < self.size and 0 <= (row := row + way[1]) < self.size:
            yield row * self.size + column

    def shifted(self, board: int, way: Way) -> int:
        """Every field one step this way; what leaves the board is gone."""
        right, up = way
        if right:
            board &= self._inside[right]
        by = up * self.size + right
        return board << by & self.everything if by > 0 else board >> -by

    def around(self, board: int, ways: Iterable[Way]) -> int:
        near = 0
        for way in ways:
            near |= self.shifted(board, way)
        return near

    def steps_between(self, one: int, other: int) -> int:
        """On an empty board, in all eight directions."""
        (column, row), (to_column, to_row) = self.places[one], self.places[other]
        return max(abs(column - to_column), abs(row - to_row))


@cache
def grid_of(size: int) -> Grid:
    return Grid(size)


@cache
def neighbours(size: int, ways: Ways) -> tuple[int, ...]:
    """For each field, those that are one step away."""
    grid = grid_of(size)
    return tuple(grid.around(1 << field, ways) for field in range(size * size))


@cache
def leaps(size: int, ways: Ways) -> tuple[tuple[tuple[int, int], ...], ...]:
    """For each field, every neighbour that has a field behind it, and that field."""
    grid = grid_of(size)
    rays = ([tuple(grid.ray(field, way)) for way in ways] for field in range(size * size))
    return tuple(tuple((ray[0], ray[1]) for ray in from_field if len(ray) > 1) for from_field in rays)


class GridGame(Game[State, Move]):
    """A game on a square board. `playing` are the fields on which pieces may stand."""

    grid: Grid
    playing: int

    def facing(self, seat: int) -> int:
        """By how many quarter turns, clockwise from row 1 or `a1`, the seat sits round the board."""
        return 2 * seat if self.seats == 2 else seat

    def colour(self, seat: int) -> int:
        """The seat whose pieces this seat plays: its own, unless partners share theirs."""
        return seat

    def victory(self, reason: Note, *winners: int) -> Result:
        """Where two sides play, the other one has lost."""
        others = tuple(seat for seat in range(self.seats) if seat not in winners)
        return Result(reason, winners, others if len(self.sides()) == 2 else ())

    def off_the_board(self, steps: Steps) -> Note | None:
        for field in steps:
            if field not in self.grid.numbers:
                return Note("no-such-field", field=field)
        return None

    def placing_obstacle(self, state: State, steps: Steps) -> Note | None:
        if off := self.off_the_board(steps):
            return off
        if len(steps) > 1:
            return Note("place-only")
        return Note("field-taken", field=steps[0]) if steps[0] in self.pieces(state) else None

    def piece_obstacle(self, state: State, steps: Steps) -> Note | None:
        """Why the first field holds nothing that the player could move."""
        if off := self.off_the_board(steps):
            return off
        piece = self.pieces(state).get(steps[0])
        if piece is None:
            return Note("no-piece-there", field=steps[0])
        if piece.seat != self.colour(self.turn(state)):
            return Note("not-your-piece", field=steps[0])
        return None

    def moving_obstacle(self, state: State, steps: Steps) -> Note | None:
        """What stops a move in any game. How its pieces go, each game says itself."""
        if wrong := self.piece_obstacle(state, steps):
            return wrong
        if not self.choices(state, steps[:1]):
            return Note("piece-blocked", field=steps[0])
        if len(steps) == 1:
            return Note("target-missing", field=steps[0])
        if steps[-1] in self.pieces(state):
            return Note("field-taken", field=steps[-1])
        return None
