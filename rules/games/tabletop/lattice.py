"""The places on which matches can lie, and the outlines that they can form. A figure is a bitboard."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from rules.fields import bits, field_name

Point = tuple[int, int]

# Counter-clockwise. On the triangular lattice each row sits half a match further right than the one below.
_SQUARE = ((1, 0), (0, 1), (-1, 0), (0, -1))
_TRIANGULAR = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Outline(NamedTuple):
    matches: int
    inside: int
    sides: tuple[int, ...]  # their lengths, shortest first


class Lattice:
    """`ends` are each place's two points, the lower first. A standing match has only its foot."""

    def __init__(self, columns: int, rows: int, *, triangular: bool = False, standing: bool = False) -> None:
        self.columns, self.rows, self.triangular = columns, rows, triangular
        self._directions = _TRIANGULAR if triangular else _SQUARE
        self.points = [(column, row) for row in range(rows) for column in range(columns)]
        self.ends: list[tuple[Point, ...]] = [
            ((x, y), (x + right, y + up))
            for x, y in self.points
            for right, up in self._directions[: len(self._directions) // 2]
            if (x + right, y + up) in self.points
        ]
        self.ends += [(point,) for point in self.points if standing]
        self.names = [_name(ends) for ends in self.ends]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.everything = (1 << len(self.names)) - 1
        self._bits = {frozenset(ends): 1 << number for number, ends in enumerate(self.ends)}

    def figure(self, names: str) -> int:
        return sum(1 << self.numbers[name] for name in names.split())

    def copies(self, figure: int, *, mirror: bool) -> Iterator[int]:
        """The figure wherever it fits on the field, and with `mirror` flipped left to right as well."""
        shifts = product(range(-self.columns, 2 * self.columns), range(-self.rows, self.rows))
        for (right, up), sign in product(shifts, (1, -1) if mirror else (1,)):
            places = [frozenset((sign * x + right, y + up) for x, y in self.ends[n]) for n in bits(figure)]
            if all(place in self._bits for place in places):
                yield sum(self._bits[place] for place in places)

    def outlines(self, shape: str) -> Iterator[Outline]:
        """Every square, triangle or quadrilateral that fits on the field, of every size."""
        corners = 3 if shape == "triangle" else 4
        for directions in combinations(self._directions, corners):
            for sides in product(range(1, max(self.columns, self.rows)), repeat=corners):
                steps = [step for step, length in zip(directions, sides, strict=True) for _ in range(length)]
                closed = not any(map(sum, zip(*steps, strict=True)))
                if closed and (shape != "square" or len(set(sides)) == 1):
                    yield from self._placed(steps, tuple(sorted(sides)))
        if shape == "triangle":
            for ends in self.ends:
                legs = [self._bits.get(frozenset([end]), 0) for end in ends]
                if len(ends) == 2 and all(legs):
                    yield Outline(self._bits[frozenset(ends)] + sum(legs), 0, (1, 1, 1))

    def _placed(self, steps: Sequence[Point], sides: tuple[int, ...]) -> Iterator[Outline]:
        for start in self.points:
            walk = [start]
            for right, up in steps:
                walk.append((walk[-1][0] + right, walk[-1][1] + up))
            edges = list(pairwise(walk))
            if all(frozenset(edge) in self._bits for edge in edges):
                inside = sum(1 << n for n, ends in enumerate(self.ends) if _lies_inside(ends, edges))
                yield Outline(sum(self._bits[frozenset(edge)] for edge in edges), inside, sides)


def _lies_inside(ends: tuple[Point, ...], edges: Sequence[tuple[Point, Point]]) -> bool:
    """Whether the match's middle is left of every edge. All lengths are doubled, to stay whole."""
    x, y = ends[0][0] + ends[-1][0], ends[0][1] + ends[-1][1]
    return all((bx - ax) * (y - 2 * ay) > (by - ay) * (x - 2 * ax) for (ax, ay), (bx, by) in edges)


def _name(ends: tuple[Point, ...]) -> str:
    """A lying match is called by its two ends, and a standing one by its foot."""
    if len(ends) == 1:
        return field_name(*ends[0]) + "up"
    return "".join(field_name(*end) for end in ends)
