"""What a position of the mills is worth to the seat to move.

Room to move counts nearly as much as stones, and a mill that can be closed more than one that stands.
Against three that fly, only several such mills at once can win.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.fields import bits
from rules.games.mills.engine import NOWHERE, Mills, Move, Stones
from rules.games.mills.plans import MillsPlan

_STONE, _TURN = 100, 17
# While placing. An open row holds no rival, and a wasted pair has one on its third point.
_PLACING_TURN, _PLACING_STEP, _PLACING_READY, _CROSSING, _OPEN_ROW, _WASTED_PAIR = 35, 19, 15, 21, 8, -48
# While moving. No rival stands next to a sure gap, nor to a stone that is free to open its mill.
_STEP, _STEPS_DUE, _READY, _SURE, _DOUBLE, _OPENABLE = 22, 100, 37, 27, 76, 22
# Against three that fly. A pinned one has to stay in a gap.
_SIEGE_MILL, _SIEGE_PAIR, _SIEGE_READY, _SIEGE_DOUBLE, _PINNED = -10, 28, 30, 90, 43
_FLYING, _FLYING_AT_FEW, _FLYING_PAIR, _FEW = -29, 84, 56, 5
_UNSTOPPABLE, _LAST_STONE = 51, 1000  # the rival's mill that cannot be blocked
_LANE = 24  # bits for one board
LANES = sum(1 << _LANE * lane for lane in range(4))


class Stock(NamedTuple):
    """What one side's stones make, whatever else is on the board."""

    mills: int
    gaps: int
    ready: int  # the gaps that a step could fill
    double: int  # the same by a step out of a mill
    ways: int  # four boards in one number: the points next to at least one stone, to two, three and four
    rows: int  # a bit for each row that holds a stone
    crossings: int  # how many stand where four lines meet


@lru_cache(maxsize=1 << 15)
def stock_of(plan: MillsPlan, stones: int) -> Stock:
    mills, gaps, _ = plan.shape(stones)
    ready = double = ways = rows = 0
    for point in bits(stones):
        near = plan.neighbours[point]
        if near & gaps:
            closing = near & plan.shape(stones ^ 1 << point).gaps
            ready |= closing
            double |= closing if mills >> point & 1 else 0
        rows |= plan.row_bits[point]
        while near:
            near, ways = (near & ways) << _LANE, ways | near
    return Stock(mills, gaps, ready, double, ways, rows, (stones & plan.crossings).bit_count())


def closable(game: Mills, state: Stones, seat: int) -> int:
    """The free points on which a seat could close a mill with its next move."""
    stock = stock_of(game.plan, state.boards[seat])
    return game.free(state) & (stock.gaps if state.hands[seat] or game.may_jump(state, seat) else stock.ready)


def steps(game: Mills, state: Stones, seat: int) -> int:
    return (stock_of(game.plan, state.boards[seat]).ways & game.free(state) * LANES).bit_count()


class MillsJudge:
    def __init__(self, game: Mills) -> None:
        self._game = game
        self._plan = game.plan
        self._flyers = 3 if game.options.get("flying") == "on" else 0  # how many stones may fly

    def count(self, state: Stones) -> int:
        """As a beginner judges: by the stones alone."""
        return _STONE * (state.left(state.seat) - state.left(1 - state.seat))

    def evaluate(self, state: Stones) -> int:
        seat, boards, hands, _ = state
        own, other, hand, other_hand = boards[seat], boards[1 - seat], hands[seat], hands[1 - seat]
        stock, other_stock = stock_of(self._plan, own), stock_of(self._plan, other)
        mine, ready = self._strength(own, hand, stock, other, other_hand, other_stock)
        theirs, threats = self._strength(other, other_hand, other_stock, own, hand, stock)
        if threats and not ready:
            count = own.bit_count() + hand
            if threats & threats - 1 or not (hand or count == self._flyers or threats & stock.ways):
                theirs += _LAST_STONE if count == 3 else _UNSTOPPABLE
        return mine - theirs + (_PLACING_TURN if hand else _TURN)

    def _strength(
        self, stones: int, hand: int, stock: Stock, rivals: int, rivals_hand: int, rival: Stock
    ) -> tuple[int, int]:
        """With the points on which a mill can be closed."""
        mills, gaps, ready, double, ways, rows, crossings = stock
        free, count = self._plan.everything ^ stones ^ rivals, stones.bit_count() + hand
        room, worth = (ways & free * LANES).bit_count(), _STONE * count
        if hand:
            worth += _PLACING_STEP * room + _CROSSING * crossings
            worth += _OPEN_ROW * (rows & ~rival.rows).bit_count() + _WASTED_PAIR * (gaps & rivals).bit_count()
            return worth + _PLACING_READY * (ready & free).bit_count(), gaps & free
        against = rivals.bit_count() + rivals_hand
        if count == self._flyers:
            worth += _FLYING if against > _FEW else _FLYING_AT_FEW
            return worth + _FLYING_PAIR * (gaps & free).bit_count(), gaps & free
        if against == self._flyers:
            worth += _SIEGE_MILL * mills.bit_count() + _SIEGE_PAIR * gaps.bit_count()
            worth += _SIEGE_READY * (ready & free).bit_count() + _PINNED * (ready & rivals).bit_count()
            return worth + _SIEGE_DOUBLE * (double & free).bit_count(), ready & free
        worth += _STEP * room - _STEPS_DUE + _OPENABLE * (mills & ~rival.ways).bit_count()
        if ready := ready & free:
            worth += _READY * ready.bit_count() + _SURE * (ready & ~rival.ways).bit_count()
            worth += _DOUBLE * (double & free).bit_count()
        return worth, ready

    def captures(self, state: Stones) -> Sequence[Move]:
        """Past the depth a mill takes only the stone that is missed most."""
        game, (seat, boards, hands, _) = self._game, state
        if not closable(game, state, seat):
            return ()
        moves = [move for move in game.legal(state) if move.removed != NOWHERE]
        taker = boards[seat], hands[seat], stock_of(self._plan, boards[seat])

        def left(point: int) -> int:
            rest = boards[1 - seat] ^ 1 << point
            return self._strength(rest, hands[1 - seat], stock_of(self._plan, rest), *taker)[0]

        missed = min({move.removed for move in moves}, key=left, default=NOWHERE)
        return [move for move in moves if move.removed == missed]
