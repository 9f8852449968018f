"""The computer at the mills: stones count most, then room to move and mills that can be closed."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from rules.computer import mills_solved
from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.fields import bits
from rules.games.mills.engine import NOWHERE, Mills, Move, Stones
from rules.games.mills.muehle import Muehle
from rules.games.mills.plans import Plan
from rules.notes import Note

_STONE, _MILL, _PAIR, _READY = 100, 4, 6, 14
_UNSTOPPABLE, _LAST_STONE = 55, 1000  # the rival's mill that cannot be blocked
_ROOM = (-90, -50, -28, -14, -4, *range(4, 200, 6))  # by the number of steps that can be made
_WAY_WHILE_PLACING = 6
_FLYING = 30  # in place of the room
_LANE = 24  # bits for one board
_LANES = sum(1 << _LANE * lane for lane in range(4))


def advise(game: Mills, state: Stones, thought: Thought) -> Advice:
    if thought.level == "hard" and not isinstance(game, Muehle):
        move, verdict = mills_solved.best_move(game, state, thought.whim)
        reason = verdict or _threat(game, state, move) or Note("keeps-draw")
        return Advice(move, reason)
    judge = _Judge(game)
    search = Search(
        game,
        thought,
        judge.evaluate,
        captures=judge.captures if isinstance(game, Muehle) else None,
        key=itemgetter(0, 1, 2),
        past=[(*position, state.hands) for position in state.seen],
        loud=lambda move: move.removed != NOWHERE,
    )
    move = search.best_move(state)
    return Advice(move, search.verdict() or _threat(game, state, move) or _purpose(game, state, move))


@lru_cache(maxsize=1 << 16)
def _stock(plan: Plan, stones: int) -> tuple[int, int, int, int]:
    """The mills' worth, the gaps, those that a step could fill, and the ways.

    The ways are four boards in one number: the points next to at least one stone, to two, three and four.
    """
    mills, gaps, _ = plan.shape(stones)
    ready = ways = 0
    for point in bits(stones):
        near = plan.neighbours[point]
        ready |= near & plan.shape(stones ^ 1 << point).gaps if near & gaps else 0
        while near:
            near, ways = (near & ways) << _LANE, ways | near
    return _MILL * mills.bit_count(), gaps, ready, ways


def _closable(game: Mills, state: Stones, seat: int) -> int:
    """The free points on which a seat could close a mill with its next move."""
    _, gaps, ready, _ = _stock(game.plan, state.boards[seat])
    return game.free(state) & (gaps if state.hands[seat] or game.may_jump(state, seat) else ready)


def _steps(game: Mills, state: Stones, seat: int) -> int:
    return (_stock(game.plan, state.boards[seat])[3] & game.free(state) * _LANES).bit_count()


class _Judge:
    def __init__(self, game: Mills) -> None:
        self._game = game
        self._plan = game.plan
        self._flying = game.options.get("flying") == "on"

    def evaluate(self, state: Stones) -> int:
        seat, boards, hands, _ = state
        own, other = boards[seat], boards[1 - seat]
        free = self._plan.everything ^ own ^ other
        mine, ready = self._strength(own, hands[seat], free)
        theirs, threats = self._strength(other, hands[1 - seat], free)
        if threats and not ready:
            count = own.bit_count() + hands[seat]
            goes_anywhere = hands[seat] or (count == 3 and self._flying)
            if threats & threats - 1 or not (goes_anywhere or threats & self._plan.shape(own).near):
                theirs += _LAST_STONE if count == 3 else _UNSTOPPABLE
        return mine - theirs

    def _strength(self, stones: int, hand: int, free: int) -> tuple[int, int]:
        """With the points on which a mill can be closed."""
        worth, gaps, ready, ways = _stock(self._plan, stones)
        count, steps = stones.bit_count() + hand, (ways & free * _LANES).bit_count()
        if hand:
            worth += _WAY_WHILE_PLACING * steps
            ready = gaps
        elif count == 3 and self._flying:
            worth += _FLYING
            ready = gaps
        else:
            worth += _ROOM[steps]
        ready &= free
        return worth + _STONE * count + _PAIR * (gaps & free).bit_count() + _READY * ready.bit_count(), ready

    def captures(self, state: Stones) -> Sequence[Move]:
        """Past the depth a mill takes only the stone that is missed most."""
        game = self._game
        if not _closable(game, state, state.seat):
            return ()
        moves = [move for move in game.legal(state) if move.removed != NOWHERE]
        other, hand, free = state.boards[1 - state.seat], state.hands[1 - state.seat], game.free(state)
        left = {
            point: self._strength(other ^ 1 << point, hand, free | 1 << point)[0]
            for point in {move.removed for move in moves}
        }
        missed = min(left, key=left.__getitem__, default=NOWHERE)
        return [move for move in moves if move.removed == missed]


def _threat(game: Mills, state: Stones, move: Move) -> Note | None:
    seat, after = state.seat, game.apply(state, move)
    if game.plan.closes_row(after.boards[seat], move.target):
        return Note("closes-mill")
    if _closable(game, state, 1 - seat) >> move.target & 1:
        return Note("blocks-mill")
    closable = _closable(game, after, seat)
    if not closable & ~_closable(game, state, seat):
        return None
    if closable.bit_count() > 1:
        return Note("two-mills")
    opens = move.source != NOWHERE and game.plan.shape(state.boards[seat]).mills >> move.source & 1
    return Note("opens-mill" if opens else "threatens-mill")


def _purpose(game: Mills, state: Stones, move: Move) -> Note:
    seat, after = state.seat, game.apply(state, move)
    ways = (game.plan.neighbours[move.target] & game.free(after)).bit_count()
    if move.source == NOWHERE and ways > 2:
        return Note("many-ways", count=ways)
    if _steps(game, after, 1 - seat) < _steps(game, state, 1 - seat) and not game.may_jump(after, 1 - seat):
        return Note("hems-in")
    return Note("makes-room" if _steps(game, after, seat) > _steps(game, state, seat) else "waits")
