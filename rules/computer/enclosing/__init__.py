"""The computer at Blockade and Wolf und Schafe, where room to move is what counts."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from statistics import fmean

from rules.computer.context import Advice, SearchContext
from rules.computer.enclosing.solved import wolf_wins
from rules.computer.reasons import LINE, among_the_others, gain_ahead
from rules.computer.search import Search
from rules.games.enclosing.blockade import Blockade, BlockadeState, beside, shut_in
from rules.games.enclosing.wolf_und_schafe import SHEEP, WOLF, Pasture, WolfUndSchafe, rear_row
from rules.grid import DIAGONAL, grid_of
from rules.notes import Note
from rules.stepping import Step

_PIECE, _LAST_BREATH, _FREE_FIELD = 100, 12, 2
_OPEN_WAY, _STEP_TO_GO, _RAGGED = 600, 30, 8
_VARIETY = 4 * _FREE_FIELD  # of the first move
_CHASE_DEPTHS = {"easy": 2, "medium": 6, "hard": 12}
_EDGE = grid_of(8).rim


def advise(game: Blockade | WolfUndSchafe, state: BlockadeState | Pasture, context: SearchContext) -> Advice:
    if isinstance(game, Blockade) and isinstance(state, BlockadeState):
        return _at_blockade(game, state, context)
    assert isinstance(game, WolfUndSchafe) and isinstance(state, Pasture)
    return _at_the_chase(game, state, context)


def _at_blockade(game: Blockade, state: BlockadeState, context: SearchContext) -> Advice:
    search = searcher(game, context, _VARIETY if state.sides == game.start().sides else 0)
    move = search.best_move(state)
    if game.taken(state, move):
        return Advice(move, reason(game, state, move))
    why = search.verdict() or gain_ahead(game, state, search.expected(state, move, LINE), search.value)
    why = why or among_the_others(game, state, move, context, partial(searcher, game))
    return Advice(move, why or reason(game, state, move))


def searcher(game: Blockade, context: SearchContext, variety: int = 0) -> Search[BlockadeState, Step]:
    def captures(board: BlockadeState) -> list[Step]:
        """Steps onto a group's last free field."""
        own, other, free = board.sides[board.seat], board.sides[1 - board.seat], board.free
        last = 0
        for _, breaths in _groups(other, free):
            if not breaths & breaths - 1:
                last |= breaths
        steps = game.steps_of(beside(last) & own, DIAGONAL, last) if last else []
        return [step for step in steps if shut_in(other, free ^ 1 << step.source ^ 1 << step.target)]

    return Search(game, context, _blockade, captures=captures, key=itemgetter(0, 1), variety=variety)


def reason(game: Blockade, state: BlockadeState, move: Step) -> Note:
    after, seat = game.apply(state, move), state.seat
    if removed := len(game.taken(state, move)):
        return Note("takes", count=removed)
    own, other = (
        _room(after.sides[side], after.free) - _room(state.sides[side], state.free)
        for side in (seat, 1 - seat)
    )
    return Note("waits" if own <= 0 <= other else "makes-room" if own > -other else "hems-in")


def _at_the_chase(game: WolfUndSchafe, state: Pasture, context: SearchContext) -> Advice:
    """`hard` knows which moves win, and searches among them for the quickest."""

    def wins(now: Pasture, move: Step) -> bool:
        return wolf_wins(game.apply(now, move)) == (now.seat == WOLF)

    def traps(move: Step) -> float:
        after = game.apply(state, move)
        if game.result(after) or after.seat == state.seat:
            return 0
        return fmean(not wins(after, reply) for reply in game.legal(after))

    moves = game.legal(state)
    search = Search(game, context, _chase, depths=_CHASE_DEPTHS)
    if context.level != "hard":
        return Advice(search.best_move(state), Note("seeks-gap" if state.seat == WOLF else "closes-ranks"))
    if winning := [move for move in moves if wins(state, move)]:
        move = search.best_move(state, winning)
        if game.result(game.apply(state, move)):
            return Advice(move, Note("wins"))
        keeps = "only-win" if len(winning) == 1 else "gets-through" if state.seat == WOLF else "line-holds"
        return Advice(move, search.verdict() or Note(keeps))
    most = max(map(traps, moves))
    move = search.best_move(state, [move for move in moves if traps(move) == most])
    return Advice(move, Note("sets-trap" if most else "seeks-gap" if state.seat == WOLF else "holds-out"))


def _blockade(state: BlockadeState) -> int:
    free = state.free
    return _room(state.sides[state.seat], free) - _room(state.sides[1 - state.seat], free)


def _groups(pieces: int, free: int) -> Iterator[tuple[int, int]]:
    """Each group, and the free fields next to it."""
    while pieces:
        group, near, joined = 0, 0, pieces & -pieces
        while joined:
            group |= joined
            near |= beside(joined)
            joined = near & pieces & ~group
        pieces ^= group
        yield group, near & free


def _room(pieces: int, free: int) -> int:
    value = _PIECE * pieces.bit_count() - (pieces & _EDGE).bit_count()
    for group, near in _groups(pieces, free):
        breaths = near.bit_count()
        value += _FREE_FIELD * breaths - _LAST_BREATH * max(3 - breaths, 0) * group.bit_count()
    return value


def _chase(state: Pasture) -> int:
    """The sheep want an unbroken line that leaves the wolf little room; the wolf wants a gap in it."""
    rear = rear_row(state.sheep)
    through = (1 << 8 * (rear + 1)) - 1
    roamed = front = state.wolf
    steps = 0
    while front and not front & through:
        front = beside(front) & ~(state.sheep | roamed)
        roamed |= front
        steps += 1
    for_wolf = _RAGGED * ((state.sheep.bit_length() - 1) // 8 - rear) - rear_row(state.wolf)
    for_wolf += _OPEN_WAY - _STEP_TO_GO * steps if front else roamed.bit_count()
    return -for_wolf if state.seat == SHEEP else for_wolf
