"""Where pieces only go forward, a move can leave a field that none will reach, or wall a piece in for good.

The computer keeps to the moves after which a camp can still be filled, so that its games do not jam.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from rules.fields import bits
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.grid import opposite

_EFFORT = 150  # positions after each move in which to find a way


def can_still_fill(
    game: Crossing, state: Crowd, moves: Sequence[Move], ranked: Callable[[Crowd], Sequence[Move]]
) -> Sequence[Move]:
    """The moves that are known not to jam, or else all; of these, those that leave fewest pieces out."""
    lane, finish = game.lanes[state.seat], _Finish(game, ranked)

    def harm(after: Crowd) -> tuple[bool, int]:
        left_out = stranded(lane, after.boards[state.seat]) + _walled_in(game, after).bit_count()
        return not finish.is_found(after), left_out

    harms = {move: harm(game.apply(state, move)) for move in moves}
    least = min(harms.values())
    return [move for move in harms if harms[move] == least]


class _Finish:
    """Looks for moves of both sides that lead to a full camp, depth first."""

    def __init__(self, game: Crossing, ranked: Callable[[Crowd], Sequence[Move]]) -> None:
        self._game, self._ranked = game, ranked
        self._known: dict[tuple[int, tuple[int, ...]], bool] = {}
        self._effort = 0

    def is_found(self, state: Crowd) -> bool:
        self._effort = _EFFORT
        return self._leads_on(state)

    def _leads_on(self, state: Crowd) -> bool:
        game, key = self._game, state[:2]
        if key in self._known or self._effort <= 0:
            return self._known.get(key, False)
        self._effort -= 1
        found = not all(state.to_go) or (
            not all(map(stranded, game.lanes, state.boards))
            and not _walled_in(game, state)
            and any(self._leads_on(game.apply(state, move)) for move in self._ranked(state))
        )
        if found or self._effort > 0:
            self._known[key] = found
        return found


@lru_cache(maxsize=1 << 15)
def stranded(lane: Lane, pieces: int) -> int:
    """How many are left over when as many as possible have a target field of their own within reach."""
    holders: dict[int, int] = {}
    asked: set[int] = set()

    def settles(piece: int) -> bool:
        for spot in bits(in_reach(lane, piece) & lane.target):
            if spot not in asked:
                asked.add(spot)
                if spot not in holders or settles(holders[spot]):
                    holders[spot] = piece
                    return True
        return False

    for piece in sorted(bits(pieces), key=lane.rank):
        asked.clear()
        settles(piece)
    return pieces.bit_count() - len(holders)


def _walled_in(game: Crossing, state: Crowd) -> int:
    """The pieces short of their target that stay when all that could ever move have gone."""
    short = sum(board & ~lane.target for lane, board in zip(game.lanes, state.boards, strict=True))
    staying, before, shifted = state.taken, 0, game.grid.shifted
    while staying != before and staying & short:
        before, free = staying, game.grid.everything ^ staying
        for lane, board in zip(game.lanes, state.boards, strict=True):
            for back in opposite(lane.ways):
                steppers = shifted(free, back)
                staying &= ~(board & (steppers | shifted(steppers & game.hurdles(board, before), back)))
    return staying & short


@cache
def in_reach(lane: Lane, field: int) -> int:
    """The fields that a piece could walk to on an empty board."""
    reached = front = 1 << field
    while front:
        front = lane.grid.around(front, lane.ways) & ~reached
        reached |= front
    return reached
