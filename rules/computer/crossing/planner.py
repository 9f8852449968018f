"""Ladders on the Halma board: a beam search over a seat's own next moves, as if the rivals stood still.

A peg costs much more the farther behind it is, so none is left behind. A formation is better the more of its
pegs can hop forward at once. The weights were tuned for the fewest moves in Halma solo.
"""

import heapq
from contextlib import suppress
from functools import cache
from math import dist

from rules.computer.context import OutOfBudgetError, SearchContext
from rules.fields import bits
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move

_BEHIND = (1.3, 1.0, 0.05)  # times the way to go, its square and its cube
_ASTRAY = (1.25, 0.053)  # times the way to go and the distance from the diagonal, or its square
_AT_HOME, _HOME_DEPTH = 13, 23  # for the square of the way to go beyond that depth
_ASIDE, _OUTSIDE, _MARKED, _TRESPASS = 4, 16, 2, 60
_CAN_HOP, _LONELY, _STUCK, _REAR, _WRONG_COLOUR = 44, 16, 37, 50, 15
_DETOUR = 8  # the most that a move may add to the cost
_BRANCHES, _SHORTLIST = 16, 3  # moves of a plan; formations looked at for each one kept
_HASTE = 0.12  # how much it counts for each rival that progress comes early, before they have moved
_MEDIUM = ((2, 4),)  # depth and width
_HARD = ((1, 8), (2, 8), (3, 14), (4, 30), (5, 60), (6, 120), (7, 250))
_ALONE = ((2, 6), (6, 12), (16, 20), (70, 30), (70, 90), (70, 270))

_Plan = tuple[
    float, float, int, int, Move | None
]  # its rank, its change in cost, own pegs, marked, first move


@cache
def _costs(lane: Lane, marked: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """What it costs to stand on each field, for a plain peg and for the marked one."""
    places, deepest = lane.grid.places, lane.ahead[lane.corner]
    right, up = lane.heading
    diagonal = sum(column * right - row * up for column, row in places) / len(places)
    plain, special = [], []
    for field, (column, row) in enumerate(places):
        behind, astray = abs(deepest - lane.ahead[field]), abs(column * right - row * up - diagonal)
        cost = sum(weight * behind**power for power, weight in enumerate(_BEHIND, 1))
        cost += behind * (_ASTRAY[0] * astray + _ASTRAY[1] * astray**2)
        cost += _AT_HOME * max(behind - _HOME_DEPTH, 0) ** 2
        aside = min(dist(places[field], places[aim]) for aim in bits(lane.target))
        outside = _OUTSIDE if aside else 0
        plain.append(round(cost + _ASIDE * aside + outside))
        special.append(round(_MARKED * (cost + _OUTSIDE * dist(places[field], places[lane.corner]))))
    if marked:
        plain[lane.corner] = _TRESPASS
    return tuple(plain), tuple(special)


class _Formation:
    """What pegs cost by how they stand to one another."""

    def __init__(self, lane: Lane) -> None:
        grid, (right, up) = lane.grid, lane.heading
        self._outside = grid.everything ^ lane.target
        self._inner = [grid.shifted(grid.everything, (side, 0)) for side in (1, -1)]
        self._size = grid.size
        self._hops = []  # boards are shifted up first, so that every direction is a shift down
        self._lift = 2 * grid.size + 2
        for way in ((right, 0), (0, up), (right, up)):
            back, step = (-way[0], -way[1]), way[1] * grid.size + way[0]
            room = grid.shifted(grid.shifted(grid.everything, back), back)
            self._hops.append((self._lift + step, self._lift + 2 * step, room))
        levels = sorted(set(lane.ahead))
        self._rears = [sum(1 << on for on, ahead in enumerate(lane.ahead) if ahead <= top) for top in levels]
        self._rears += self._rears[-1:] * 2
        # A hop keeps a peg on one of four lattices, so a peg too many on one of them costs a step.
        lattices = [
            sum(1 << on for on, (column, row) in enumerate(grid.places) if column % 2 + row % 2 * 2 == kind)
            for kind in range(4)
        ]
        self._lattices = [(lattice, (lattice & lane.target).bit_count()) for lattice in lattices]

    def cost(self, own: int, taken: int) -> int:
        rear = 0
        while not own & self._rears[rear]:
            rear += 1
        walkers, lifted, hoppers = own & self._outside, taken << self._lift, 0
        for over, onto, room in self._hops:
            hoppers |= room & lifted >> over & ~(lifted >> onto)
        beside = (taken & self._inner[0]) >> 1 | (taken & self._inner[1]) << 1
        beside |= (beside | taken) << self._size | (beside | taken) >> self._size
        cost = _LONELY * (walkers & ~beside).bit_count() - _CAN_HOP * (walkers & hoppers).bit_count()
        cost += _STUCK * (walkers & ~hoppers & self._rears[rear + 2]).bit_count() - _REAR * rear
        for lattice, wanted in self._lattices:
            cost += _WRONG_COLOUR * abs((own & lattice).bit_count() - wanted)
        return cost


_formation_of = cache(_Formation)


class Planner:
    def __init__(self, game: Crossing, state: Crowd, context: SearchContext) -> None:
        self._game, self._seat, self._context = game, state.seat, context
        self._lane = game.lanes[state.seat]
        self._own = state.boards[state.seat]
        self._marked = state.marked & self._own
        self._rivals = state.taken ^ self._own
        self._tables = _costs(self._lane, game.course.marked)
        self._worth_going = _worth_going(self._lane, game.course.marked)
        self._formation = _formation_of(self._lane)
        self._haste = _HASTE * game.seats if game.seats > 1 else 0
        self.to_go: int | None = None  # the moves of the best plan, if it fills the camp

    def best_move(self, best: Move) -> Move:
        beams = _MEDIUM if self._context.level == "medium" else _HARD if self._game.seats > 1 else _ALONE
        with suppress(OutOfBudgetError):
            for depth, width in beams:
                move, length = self._beam(self.to_go - 1 if self.to_go else depth, width)
                if move and (length or not self.to_go):
                    best, self.to_go = move, length
        return best

    def _beam(self, depth: int, width: int) -> tuple[Move | None, int | None]:
        """The first move of the best plan, and its length if it fills the camp."""
        plans: list[_Plan] = [(0, 0, self._own, self._marked, None)]
        target, rivals, formation = self._lane.target, self._rivals, self._formation.cost
        for length in range(1, depth + 1):
            longer: dict[tuple[int, int], _Plan] = {}
            for rank, cost, own, marked, first in plans:
                self._context.budget.spend()
                rank += self._haste * cost
                for change, source, landing in self._moves(own, marked):
                    both = 1 << source | 1 << landing
                    after = (own ^ both, marked ^ both if marked & both else marked)
                    move, taken = first or Move(source, landing), after[0] | rivals
                    if taken & target == target and self._game.has_arrived(
                        self._seat, after[0], taken, after[1]
                    ):
                        return move, length
                    if after not in longer or rank + change < longer[after][0]:
                        longer[after] = (rank + change, cost + change, *after, move)
            shortlist = heapq.nsmallest(_SHORTLIST * width, longer.values())
            shortlist.sort(key=lambda plan: plan[0] + formation(plan[2], plan[2] | rivals))
            plans = shortlist[:width] or plans
        return plans[0][-1], None

    def _moves(self, own: int, marked: int) -> list[tuple[int, int, int]]:
        taken, reach, moves = own | self._rivals, self._lane.reach, []
        for source in bits(own):
            kind = marked >> source & 1
            costs = self._tables[kind]
            targets = reach(source, taken, taken) & self._worth_going[kind][source]
            while targets:
                target = targets.bit_length() - 1
                targets ^= 1 << target
                moves.append((costs[target] - costs[source], source, target))
        moves.sort()
        return moves[:_BRANCHES]


@cache
def _worth_going(lane: Lane, marked: bool) -> tuple[tuple[int, ...], ...]:
    """For each kind of peg and each field, the fields that cost less or little more."""
    return tuple(
        tuple(sum(1 << on for on, there in enumerate(costs) if there <= here + _DETOUR) for here in costs)
        for costs in _costs(lane, marked)
    )
