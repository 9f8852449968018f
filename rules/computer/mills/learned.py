"""What a position of Mühle is worth to the seat to move, by its network.

Beside the stones, the network is told where each side could close a mill, and a few counts.
"""

from collections.abc import Sequence
from functools import cache

from rules.computer.mills.judge import LANES, Stock, closable, stock_of
from rules.computer.network import Sums, network_for
from rules.games.mills.engine import NOWHERE, Mills, Move, Stones
from rules.games.mills.plans import LARGE

_SURE, _DOUBLE, _OPENABLE, _BLOCKED, _READY, _ROOM = 30, 33, 36, 43, 48, 10  # the first bit of each count


@cache
def _sums() -> tuple[Sums, ...]:
    """For one's own stones and the rival's, then for the gaps of both, and for their counts."""
    return tuple(network_for("muehle").sums(word) for word in range(6))


class LearnedJudge:
    def __init__(self, game: Mills) -> None:
        self._game = game
        self._value, self._sums = network_for("muehle").value, _sums()

    def evaluate(self, state: Stones) -> int:
        seat, boards, hands, _ = state
        return self._value(self.total(boards[seat], hands[seat], boards[1 - seat], hands[1 - seat]))

    def total(self, own: int, hand: int, other: int, other_hand: int) -> int:
        stock, rival, free = stock_of(LARGE, own), stock_of(LARGE, other), LARGE.everything ^ own ^ other
        stones, other_stones, gaps, other_gaps, counts, other_counts = self._sums
        total = stones[own] + other_stones[other]
        total += counts[_counts(stock, hand, other, rival, free)]
        total += other_counts[_counts(rival, other_hand, own, stock, free)]
        if open_gaps := free & (stock.gaps if hand or own.bit_count() == 3 else stock.ready):
            total += gaps[open_gaps]
        if open_gaps := free & (rival.gaps if other_hand or other.bit_count() == 3 else rival.ready):
            total += other_gaps[open_gaps]
        return total

    def captures(self, state: Stones) -> Sequence[Move]:
        """Past the depth only the mill is closed that looks best."""
        game = self._game
        if not closable(game, state, state.seat):
            return ()
        moves = [move for move in game.legal(state) if move.removed != NOWHERE]
        return moves and [min(moves, key=lambda move: self.evaluate(game.apply(state, move)))]


def _counts(stock: Stock, hand: int, rivals: int, rival: Stock, free: int) -> int:
    mills, gaps, ready, double, ways, _, _ = stock
    room, far = (ways & free * LANES).bit_count(), ~rival.ways
    word = 1 << hand | 1 << _ROOM + (room if room < 19 else 19)
    if not (gaps or mills):
        return word | 1 << _SURE | 1 << _DOUBLE | 1 << _OPENABLE | 1 << _BLOCKED | 1 << _READY
    return (
        word
        | 1 << _SURE + min((ready & free & far).bit_count(), 2)
        | 1 << _DOUBLE + min((double & free).bit_count(), 2)
        | 1 << _OPENABLE + min((mills & far).bit_count(), 6)
        | 1 << _BLOCKED + min((gaps & rivals).bit_count(), 4)
        | 1 << _READY + min(ready.bit_count(), 3)
    )
