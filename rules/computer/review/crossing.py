"""The review of the crossing games: a search on the small board, and the way to go on the Halma board."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from rules.computer import crossing
from rules.computer.context import SearchContext
from rules.computer.review.appraisal import Appraiser, Chances, shares
from rules.computer.review.outlook import OutlookAppraiser
from rules.computer.review.searching import SearchAppraiser
from rules.computer.search import Search
from rules.fields import bits
from rules.games.crossing.courses import CHESSBOARD, CORNER, HALMA_DRAUGHTS, PYRAMID, SMUGGLERS
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.notes import Note

_STEPS_A_MOVE = 3.2  # of the way to go, for a good player
_FEW_PEGS, _STEPS_OF_FEW = 6, 1.8  # so few make only short ladders
_SPREAD = 0.9  # a lead may still change by so many moves, times the square root of the moves to go
_SPREAD_OF_FEW = 1.3  # with few pegs, one lucky ladder decides more
_FOLLOWING = 4  # a seat's best next moves, after each of which one more is tried


class _Curve(NamedTuple):
    """In the search's units: the `scale` of a lead, and the worth of the turn and of the first seat."""

    scale: int
    tempo: int
    first: int = 0


# In the last two, a jam at the end decides more games than a lead does.
_CURVES = {
    CHESSBOARD: _Curve(145, 10),
    SMUGGLERS: _Curve(165, 10),
    HALMA_DRAUGHTS: _Curve(130, 25, first=55),
    PYRAMID: _Curve(700, 40, first=-100),
    CORNER: _Curve(1200, 25),
}


class _SmallBoard(SearchAppraiser[Crowd, Move]):
    game: Crossing

    def __init__(self, game: Crossing) -> None:
        super().__init__(game)
        self._curve = _CURVES[game.course]
        self.scale = self._curve.scale

    def chance(self, state: Crowd, value: int) -> float:
        return super().chance(state, value + (-self._curve.first if state.seat else self._curve.first))

    def searcher(self, state: Crowd, context: SearchContext) -> Search[Crowd, Move]:
        return crossing.searcher(self.game, context, tempo=self._curve.tempo)

    def reason(self, state: Crowd, line: Sequence[Move], value: int, context: SearchContext) -> Note:
        return crossing.reason(self.game, state, line[0])


class _HalmaBoard(OutlookAppraiser[Crowd, Move]):
    """Alone, the rival is a good player who keeps an even pace."""

    game: Crossing
    limits = (0.04, 0.08, 0.16)
    deepens = True
    pace = 6_500

    def __init__(self, game: Crossing) -> None:
        super().__init__(game)
        self._tables = [crossing.cost_tables(game, seat) for seat in range(game.seats)]
        self._at_target = [
            sum(plain[field] for field in bits(lane.target))
            for lane, (plain, _) in zip(game.lanes, self._tables, strict=True)
        ]
        start = game.start()
        has_few = start.boards[0].bit_count() <= _FEW_PEGS
        steps, self._spread = (_STEPS_OF_FEW, _SPREAD_OF_FEW) if has_few else (_STEPS_A_MOVE, _SPREAD)
        self._all_moves = start.to_go[0] / steps
        self._cost_per_move = self._cost(start, 0) / self._all_moves

    def _cost(self, state: Crowd, seat: int) -> int:
        tables, fields = self._tables[seat], bits(state.boards[seat])
        return sum(tables[state.marked >> field & 1][field] for field in fields) - self._at_target[seat]

    def _gains(self, state: Crowd, seat: int) -> list[tuple[int, Move]]:
        tables, moves = self._tables[seat], self.game.legal(state._replace(seat=seat))
        costs = (tables[state.marked >> move.source & 1] for move in moves)
        gains = [
            (cost[move.source] - cost[move.target], move) for cost, move in zip(costs, moves, strict=True)
        ]
        return sorted(gains, reverse=True)[:_FOLLOWING]

    def _moves_to_go(self, state: Crowd, seat: int) -> float:
        """Its next two moves count as they could be made now, so that a chain of hops is worth something."""
        own, gains = state._replace(seat=seat), [0]
        for gain, move in self._gains(own, seat):
            gains.append(
                gain + max((then for then, _ in self._gains(self.game.apply(own, move), seat)), default=0)
            )
        return (self._cost(state, seat) - max(gains)) / self._cost_per_move + 2

    def estimate(self, state: Crowd, seat: int) -> Chances:
        seats = self.game.seats
        to_go = [
            self._moves_to_go(state, each) + (each - state.seat) % seats / seats for each in range(seats)
        ]
        spread = self._spread * sqrt(max(1, min(to_go)))
        if seats == 1:
            to_go.append(self._all_moves - state.moves)
        return shares([-moves for moves in to_go], spread)[:seats]

    def candidates(self, state: Crowd, context: SearchContext) -> Sequence[Move]:
        return [crossing.advise(self.game, state, context).move]

    def reason(self, state: Crowd, move: Move, context: SearchContext) -> Note:
        return crossing.reason(self.game, state, move)


def appraiser_for(game: Crossing) -> Appraiser[Crowd, Move]:
    return _SmallBoard(game) if game.grid.size == 8 else _HalmaBoard(game)
