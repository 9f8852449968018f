"""Solves Mühle's endings against three stones, for `rules.computer.mills.endings`.

All positions start as draws, and take the value of their best move until nothing changes. A value is
`_WON` less the moves to the end, and negative for a loss. An array has a row for each triple, and a column
for each set of the rival's stones.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from rules.computer.mills.endings import least_image, triples
from rules.computer.mills.symmetry import SYMMETRIES
from rules.fields import bits
from rules.games.mills.plans import LARGE

Values = NDArray[np.int8]
Sets = NDArray[np.int64]

_WON = 120
_NO_MOVE = -_WON


@cache
def _sets(count: int) -> Sets:
    return np.array(sorted(sum(1 << point for point in points) for points in combinations(range(24), count)))


def _columns(sets: Sets, count: int) -> Sets:
    return np.searchsorted(_sets(count), sets)


@cache
def _mirrored(count: int, way: int) -> Sets:
    """The column of each set's image."""
    images = np.zeros_like(_sets(count))
    for point, image in enumerate(SYMMETRIES[way]):
        images |= (_sets(count) >> point & 1) << image
    return _columns(images, count)


def _row(values: Values, three: int, count: int) -> Values:
    """The values for any three stones. Only one triple of each set of mirror images has a row."""
    image, way = least_image(three)
    return np.asarray(values[triples()[image]].take(_mirrored(count, way)))


def _in_mills(sets: Sets) -> Sets:
    return np.asarray(np.bitwise_or.reduce([np.where(sets & row == row, row, 0) for row in LARGE.rows]))


def _one_move_earlier(values: Values) -> Values:
    """The values for the other side, with the end one move further off."""
    return np.sign(values) - values


class _Ending:
    def __init__(self, count: int, fewer: Values | None) -> None:
        """`fewer` is the solved ending with one stone less, and the rival of the three to move."""
        self._count, self._sets = count, _sets(count)
        self._triples = np.array(list(triples()))
        self._after_mill = self._best_removal(fewer)
        self._takes = (self._sets != _in_mills(self._sets)) | (count == 3)
        self._steps = list(self._list_steps())

    def _best_removal(self, fewer: Values | None) -> Values:
        """What closing a mill is worth to the three, by where they then stand."""
        shape = len(self._triples), len(self._sets)
        if fewer is None:  # the rival is left with two stones
            return np.full(shape, _WON - 1, np.int8)
        best = np.full(shape, _NO_MOVE, np.int8)
        loose = self._sets ^ _in_mills(self._sets)
        for point in range(24):
            columns = np.flatnonzero(loose >> point & 1)
            after = fewer[:, _columns(self._sets[columns] ^ 1 << point, self._count - 1)]
            best[:, columns] = np.maximum(best[:, columns], _one_move_earlier(after))
        return best

    def _list_steps(self) -> Iterator[tuple[int, Sets, Sets, NDArray[np.bool_]]]:
        """The target, the columns before and after, and whether it closes a mill."""
        for source in range(24):
            for target in bits(LARGE.neighbours[source]):
                before = np.flatnonzero(self._sets & (1 << source | 1 << target) == 1 << source)
                after = self._sets[before] ^ (1 << source | 1 << target)
                yield target, before, _columns(after, self._count), _in_mills(after) >> target & 1 == 1

    def three_to_move(self, others: Values) -> Values:
        arrived = _one_move_earlier(others)
        for three, row in triples().items():
            if three in LARGE.rows:
                arrived[row] = np.where(self._takes, self._after_mill[row], arrived[row])
            arrived[row, self._sets & three != 0] = _NO_MOVE
        values = np.full_like(others, _NO_MOVE)
        landed = cache(lambda three: _row(arrived, three, self._count))
        for three, row in triples().items():
            for source in bits(three):
                for target in bits(LARGE.everything ^ three):
                    np.maximum(values[row], landed(three ^ 1 << source | 1 << target), out=values[row])
        return values

    def others_to_move(self, three: Values) -> Values:
        arrived = np.ascontiguousarray(_one_move_earlier(three).T)
        values = np.full_like(arrived, _NO_MOVE)
        for target, before, after, closes in self._steps:
            found = arrived[after]
            found[closes] = _WON - 1
            found[:, self._triples >> target & 1 == 1] = _NO_MOVE
            values[before] = np.maximum(values[before], found)
        return np.ascontiguousarray(values.T)

    def solve(self) -> tuple[Values, Values]:
        possible = self._triples[:, None] & self._sets == 0
        others = np.zeros(possible.shape, np.int8)
        while True:
            three = self.three_to_move(others) * possible
            before = others
            others = self._swapped(three) if self._count == 3 else self.others_to_move(three)
            others *= possible
            if np.array_equal(before, others):
                return others, three

    def _swapped(self, values: Values) -> Values:
        """Three against three: the same positions, with the rows' stones as the columns'."""
        every = np.array([_row(values, int(three), 3) for three in self._sets])
        return np.ascontiguousarray(every[:, _columns(self._triples, 3)].T)

    def stored(self, values: Values) -> bytes:
        kept = values[self._triples[:, None] & self._sets == 0]
        return np.where(kept, _WON + 1 - abs(kept), 0).astype(np.uint8).tobytes()


def tables(most: int) -> Iterator[tuple[int, bytes]]:
    """For three stones, and so on up to `most`."""
    others = None
    for count in range(3, most + 1):
        ending = _Ending(count, others)
        others, three = ending.solve()
        yield count, ending.stored(others) + (ending.stored(three) if count > 3 else b"")
