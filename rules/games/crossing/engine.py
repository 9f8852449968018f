"""Steps and chains of hops, on either board."""

from functools import cache

from rules.fields import bits
from rules.games.crossing.courses import Course
from rules.grid import Way, Ways, grid_of, leaps, neighbours


class Lane:
    """One seat's way across the board: its camps, its directions, and how far each field is from the aim."""

    def __init__(self, course: Course, home: str, quarters: int) -> None:
        grid = self.grid = grid_of(course.size)
        self.home = grid.turned(grid.board(home), quarters)
        self.target = grid.turned(self.home)
        self.ways = tuple(_turned(way, quarters) for way in course.ways)
        self.neighbours = neighbours(grid.size, self.ways)
        self._leaps = _leap_bits(grid.size, self.ways)
        right, up = self.heading = _turned(course.heading, quarters)
        self.ahead = tuple(column * right + row * up for column, row in grid.places)
        self.corner = max(bits(self.target), key=self.ahead.__getitem__)
        fields = range(len(grid.names))
        self.to_go = tuple(
            min(grid.steps_between(field, aim) for aim in bits(self.target)) for field in fields
        )

    def rank(self, field: int) -> tuple[int, int]:
        """Sorts the farthest forward first, and among equals the nearest to the target."""
        return -self.ahead[field], self.to_go[field]

    def reach(self, field: int, taken: int, hurdles: int) -> int:
        """Where a piece can get to in one move, hopping over `hurdles`."""
        closed, landings = taken, [field]
        for at in landings:
            for over, onto, landing in self._leaps[at]:
                if hurdles & over and not closed & onto:
                    closed |= onto
                    landings.append(landing)
        return (closed | self.neighbours[field]) & ~taken

    def hops(self, field: int, taken: int, hurdles: int) -> list[int]:
        """The fields that are one hop away."""
        return [landing for over, onto, landing in self._leaps[field] if hurdles & over and not taken & onto]

    def path(self, source: int, target: int, taken: int, hurdles: int) -> tuple[int, ...]:
        """The step, or the shortest chain of hops."""
        paths: list[tuple[int, ...]] = [(source,)]
        for path in paths:
            for landing in self.hops(path[-1], taken, hurdles):
                if landing == target:
                    return (*path, target)
                taken |= 1 << landing
                paths.append((*path, landing))
        return (source, target)


@cache
def _leap_bits(size: int, ways: Ways) -> tuple[tuple[tuple[int, int, int], ...], ...]:
    """For each field and hop: the bits of the hurdle and of the landing, and the landing."""
    bit = [1 << field for field in range(size * size)]
    return tuple(tuple((bit[over], bit[onto], onto) for over, onto in hops) for hops in leaps(size, ways))


@cache
def lane_of(course: Course, home: str, quarters: int) -> Lane:
    return Lane(course, home, quarters)


def _turned(way: Way, quarters: int) -> Way:
    right, up = way
    for _ in range(quarters):
        right, up = up, -right
    return right, up
