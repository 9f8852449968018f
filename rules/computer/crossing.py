"""The computer at the crossing games.

It looks for the moves that bring its pieces furthest, which is what builds ladders. That alone can leave a
last piece wandering; so when the way to go has stopped falling, each piece is sent to a field of its own.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import cache
from math import dist

from rules.computer.crossing_homing import can_still_fill, homing_move
from rules.computer.search import Search
from rules.computer.thought import Advice, OutOfBudgetError, Thought
from rules.fields import bits
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.notes import Note

_PATIENCE = 3  # rounds without a new low
_BEHIND, _ASIDE, _OUTSIDE, _MARKED, _TRESPASS = 10, 8, 10, 2, 60
_LAGGING = {16: 0.25, 8: 0.5}  # by the size of the board
_WALLED_IN = 4  # the same where pieces only go forward, and one left at home may never get out
_CORNERED = 60  # a home field with one way out
_BEAMS = {"medium": ((2, 6),), "hard": ((2, 6), (3, 12), (4, 30), (5, 60), (6, 120), (7, 300), (8, 1000))}
_BRANCHES = 14
_HASTE = 0.12  # how much it counts that progress comes early, before the rivals have moved
_WANDERING = 0.4  # how often `easy` overlooks the best move


def advise(game: Crossing, state: Crowd, thought: Thought) -> Advice:
    moves = can_still_fill(game, state, game.legal(state))
    idle = (state.moves - state.lowered[state.seat]) // game.seats
    move = _winning(game, state, moves)
    if move is None and (idle >= _PATIENCE or _marked_is_shut_out(game, state)):
        move = homing_move(game, state, moves, thought.whim)
    elif move is None and thought.level == "easy":
        ranked = _by_gain(game, state, moves, thought)
        move = thought.whim.choice(ranked[:5]) if thought.whim.random() < _WANDERING else ranked[0]
    elif move is None and game.grid.size == 8:
        move = _duel(game, state, _by_gain(game, state, moves, thought), thought)
    elif move is None:
        move = _Planner(game, state, thought).best_move(_by_gain(game, state, moves, thought)[0])
    return Advice(move, _reason(game, state, move))


def _reason(game: Crossing, state: Crowd, move: Move) -> Note | None:
    target, hops = game.lanes[state.seat].target, len(game.path(state, move)) - 1
    if hops > 1:
        return Note("long-chain", count=hops)
    return Note("arrives") if target >> move.target & 1 and not target >> move.source & 1 else None


def _winning(game: Crossing, state: Crowd, moves: Sequence[Move]) -> Move | None:
    for move in moves:
        after = game.apply(state, move)
        if game.has_arrived(state.seat, after.boards[state.seat], after.taken, after.marked):
            return move
    return None


def _marked_is_shut_out(game: Crossing, state: Crowd) -> bool:
    """Whether the camp is filling up while the marked peg has not reached its corner."""
    lane, own = game.lanes[state.seat], state.boards[state.seat]
    if not game.course.marked or (state.taken ^ own & ~state.marked) >> lane.corner & 1:
        return False
    return 2 * (own & lane.target).bit_count() > lane.target.bit_count()


@cache
def _costs(lane: Lane) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """What it costs to stand on each field, for a plain piece and for the marked one."""
    places, deepest = lane.grid.places, lane.ahead[lane.corner]
    lagging = _WALLED_IN if len(lane.ways) == 2 else _LAGGING[lane.grid.size]
    plain, marked = [], []
    for field, place in enumerate(places):
        behind = abs(deepest - lane.ahead[field])
        aside = min(dist(place, places[aim]) for aim in bits(lane.target))
        cost = _BEHIND * behind + lagging * behind**2
        if lane.home >> field & 1 and lane.neighbours[field].bit_count() == 1:
            cost += _CORNERED
        plain.append(round(cost + _ASIDE * aside + _OUTSIDE * bool(aside)))
        marked.append(round(_MARKED * (cost + _ASIDE * dist(place, places[lane.corner]))))
    return tuple(plain), tuple(marked)


def _tables(game: Crossing, seat: int) -> tuple[Sequence[int], Sequence[int]]:
    plain, marked = _costs(game.lanes[seat])
    if not game.course.marked:
        return plain, marked
    corner = game.lanes[seat].corner
    return (*plain[:corner], _TRESPASS, *plain[corner + 1 :]), marked


def _by_gain(
    game: Crossing, state: Crowd, moves: Sequence[Move], thought: Thought | None = None
) -> list[Move]:
    tables, ranked = _tables(game, state.seat), list(moves)
    if thought:
        thought.whim.shuffle(ranked)

    def loss(move: Move) -> int:
        costs = tables[state.marked >> move.source & 1]
        return costs[move.target] - costs[move.source]

    return sorted(ranked, key=loss)


def _duel(game: Crossing, state: Crowd, moves: Sequence[Move], thought: Thought) -> Move:
    """On the small board the rival is close, and every piece that moves opens or closes a hop."""
    costs = [_costs(lane)[0] for lane in game.lanes]

    def evaluate(crowd: Crowd) -> int:
        white, black = (sum(map(costs[seat].__getitem__, bits(crowd.boards[seat]))) for seat in (0, 1))
        return white - black if crowd.seat else black - white

    def promising(crowd: Crowd) -> list[Move]:
        return _by_gain(game, crowd, game.legal(crowd))[:_BRANCHES]

    depths = {"medium": 3, "hard": 30}
    search = Search(game, thought, evaluate, promising=promising, key=lambda crowd: crowd[:2], depths=depths)
    return search.best_move(state, moves)


_Plan = tuple[float, int, int, int, Move | None]  # its rank, its change in cost, own pegs, marked, first move


class _Planner:
    """A beam search over the seat's own next moves, as if the rivals stood still."""

    def __init__(self, game: Crossing, state: Crowd, thought: Thought) -> None:
        self._game, self._seat, self._thought = game, state.seat, thought
        self._lane = game.lanes[state.seat]
        self._own = state.boards[state.seat]
        self._marked = state.marked & self._own
        self._rivals = state.taken ^ self._own
        self._tables = _tables(game, state.seat)
        self._haste = _HASTE * game.seats

    def best_move(self, best: Move) -> Move:
        try:
            for depth, width in _BEAMS[self._thought.level]:
                best = self._beam(depth, width) or best
        except OutOfBudgetError:
            pass
        return best

    def _beam(self, depth: int, width: int) -> Move | None:
        plans: list[_Plan] = [(0, 0, self._own, self._marked, None)]
        for _ in range(depth):
            longer: dict[tuple[int, int], _Plan] = {}
            for rank, cost, own, marked, first in plans:
                self._thought.budget.spend()
                for change, source, target in heapq.nsmallest(_BRANCHES, self._moves(own, marked)):
                    both = 1 << source | 1 << target
                    after = (own ^ both, marked ^ both if marked & both else marked)
                    move = first or Move(source, target)
                    if self._game.has_arrived(self._seat, after[0], after[0] | self._rivals, after[1]):
                        return move
                    ranked = rank + change + self._haste * cost + self._thought.whim.random()
                    if after not in longer or ranked < longer[after][0]:
                        longer[after] = (ranked, cost + change, *after, move)
            plans = heapq.nsmallest(width, longer.values()) or plans
        return plans[0][-1]

    def _moves(self, own: int, marked: int) -> Iterator[tuple[int, int, int]]:
        taken = own | self._rivals
        for source in bits(own):
            costs = self._tables[marked >> source & 1]
            here = costs[source]
            for target in bits(self._lane.reach(source, taken, taken)):
                yield costs[target] - here, source, target
