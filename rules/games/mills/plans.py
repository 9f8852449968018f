"""The boards: points, the lines between them, and the rows that make a mill."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.fields import bits


class MillShape(NamedTuple):
    """What one side's stones make, whatever else is on the board."""

    mills: int  # the stones that stand in a full row
    gaps: int  # the third points of the rows that hold two
    near: int  # the points next to a stone


class MillsPlan:
    """`rows` are lines of three that count; `links` join two points and make no row."""

    def __init__(self, rows: str, links: str = "") -> None:
        triples = [row.split() for row in rows.split(",")]
        self.points = tuple(sorted({point for triple in triples for point in triple}))
        self.numbers = {point: number for number, point in enumerate(self.points)}
        self.everything = (1 << len(self.points)) - 1
        lines = triples + [link.split() for link in links.split(",") if link]
        self.links = tuple(pair for line in lines for pair in pairwise(line))
        self.rows = tuple(self._board(triple) for triple in triples)
        self.rows_through = tuple(
            tuple(row for row in self.rows if row >> number & 1) for number in range(len(self.points))
        )
        self.neighbours = tuple(
            self._board([other for link in self.links if point in link for other in link if other != point])
            for point in self.points
        )
        self.row_bits = tuple(sum(1 << self.rows.index(row) for row in rows) for rows in self.rows_through)
        self.crossings = sum(1 << point for point, near in enumerate(self.neighbours) if near.bit_count() > 3)
        self.shape = lru_cache(maxsize=1 << 16)(self._shape)  # a search meets the same stones again and again

    def _board(self, points: list[str]) -> int:
        return sum(1 << self.numbers[point] for point in points)

    def _shape(self, stones: int) -> MillShape:
        mills = gaps = near = 0
        for row in self.rows:
            missing = row & ~stones
            if not missing:
                mills |= row
            elif not missing & missing - 1:
                gaps |= missing
        for point in bits(stones):
            near |= self.neighbours[point]
        return MillShape(mills, gaps, near)

    def closes_row(self, stones: int, point: int) -> bool:
        return any(stones & row == row for row in self.rows_through[point])


LARGE = MillsPlan(
    "a1 d1 g1, b2 d2 f2, c3 d3 e3, a4 b4 c4, e4 f4 g4, c5 d5 e5, b6 d6 f6, a7 d7 g7,"
    "a1 a4 a7, b2 b4 b6, c3 c4 c5, d1 d2 d3, d5 d6 d7, e3 e4 e5, f2 f4 f6, g1 g4 g7"
)

_GRID = "a1 b1 c1, a2 b2 c2, a3 b3 c3, a1 a2 a3, b1 b2 b3, c1 c2 c3"
SMALL = {
    "diagonals": MillsPlan(_GRID + ", a1 b2 c3, a3 b2 c1"),
    "plain": MillsPlan(_GRID),
    "diamond": MillsPlan(_GRID, links="a2 b3, b3 c2, c2 b1, b1 a2"),
}
