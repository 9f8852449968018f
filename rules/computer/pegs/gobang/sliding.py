"""Gobang once the pegs run out: a row is worth as much as other pegs are near enough to complete it."""

from collections.abc import Sequence
from functools import cache

from rules.computer.pegs.gobang.lines import Rows, lines_of
from rules.fields import bits
from rules.grid import EVERY_WAY, grid_of
from rules.stepping import Step

_FAR = 5  # steps, for a peg that is more than three away
_BY_MOVES = (0, 260, 120, 60, 32, 18, 10, 6, 4, 2, 1)  # a row's worth, by the moves that it needs
_OUTRUNS = 5  # times as much, if no rival can get in its way in time
_NEARNESS = (9, 4, 2, 1)  # by the steps to a gap
_WON = 20_000


class Sliding:
    def __init__(self, size: int) -> None:
        grid, self._lines = grid_of(size), lines_of(size)
        self._rings = []  # by field: those within one step, two and three
        for field in range(size * size):
            rings = [grid.around(1 << field, EVERY_WAY)]
            for _ in range(2):
                rings.append(rings[-1] | grid.around(rings[-1], EVERY_WAY))
            self._rings.append(rings)
        self._nearness = [
            {on: _NEARNESS[grid.steps_between(field, on)] for on in bits(rings[-1])}
            for field, rings in enumerate(self._rings)
        ]

    def steps(self, field: int, pegs: int) -> int:
        """From the nearest of these pegs."""
        one, two, three = self._rings[field]
        return 1 if one & pegs else 2 if two & pegs else 3 if three & pegs else _FAR

    def worth(self, rows: Rows, own: int, hand: int, other: int, other_hand: int, *, to_move: bool) -> int:
        worth, steps = 0, self.steps
        for start in bits(rows.threes | rows.fours):
            window = self._lines.windows[start]
            spare, moves, outruns = own & ~window, 0, not other_hand
            gaps = sorted((steps(gap, other), steps(gap, spare)) for gap in bits(window & ~own))
            for place, (blocked_in, filled_in) in enumerate(gaps):
                moves += 1 if place < hand else filled_in
                outruns = outruns and moves < blocked_in + to_move
            if to_move and moves == 1:
                return _WON
            worth += _BY_MOVES[moves] * (_OUTRUNS if outruns else 1)
        return worth

    def gaps(self, rows: Rows, own: int, other_rows: Rows, other: int) -> list[tuple[int, int, int]]:
        """The gaps that matter: each with its weight, and the pegs of the seat to move that have to stay."""
        found = []
        for windows, pegs in ((rows.threes | rows.fours, own), (other_rows.threes | other_rows.fours, other)):
            for start in bits(windows):
                window = self._lines.windows[start]
                gaps = list(bits(window & ~pegs))
                weight = _BY_MOVES[sum(self.steps(gap, pegs & ~window) for gap in gaps)]
                found += [(gap, weight, window & own) for gap in gaps]
        return found

    def gain(self, move: Step, gaps: Sequence[tuple[int, int, int]], pegs: int) -> int:
        """How much nearer a slide comes to these gaps, and to the other pegs."""
        source, target = move
        gain = (self._rings[target][1] & pegs).bit_count() - (self._rings[source][1] & pegs).bit_count()
        for gap, weight, staying in gaps:
            if staying >> source & 1 and target != gap:
                gain -= weight
            elif not staying >> source & 1:
                nearness = self._nearness[gap]
                gain += weight * (nearness.get(target, 0) - nearness.get(source, 0)) // 4
        return gain


@cache
def sliding_on(size: int) -> Sliding:
    return Sliding(size)
