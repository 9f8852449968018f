"""The computer at Tippy. A peg beside one of its own colour, or on the edge, is safe; it hunts the others."""

from collections import Counter
from collections.abc import Iterator

from rules.computer.context import Advice, SearchContext
from rules.computer.multiplayer import best_in_round
from rules.computer.search import Search
from rules.fields import bits
from rules.games.pegs.tippy import PEGS, SIZE, Points, Tippy
from rules.grid import NOWHERE, STRAIGHT, neighbours
from rules.notes import Note
from rules.stepping import Step

_CAPTURE = 100
_DANGER = (1, 45, 14, 5, 2)  # to a lone peg, by its free neighbours; with none it is safe for now
_MIDDLE = SIZE * SIZE // 2
_CENTRED, _SCATTERED = 0.12, 0.01  # the pull of the middle, where nothing else matters
_BRANCHES = 8
_DEPTHS = {"medium": 2, "hard": 12}
_RECKLESS = 0.6  # how often `easy` attacks and forgets its own pegs


def advise(game: Tippy, state: Points, context: SearchContext) -> Advice:
    pull = _SCATTERED if context.level == "easy" else _CENTRED
    taste = [
        context.rng.random() - pull * game.grid.steps_between(point, _MIDDLE) for point in range(SIZE**2)
    ]
    reckless = context.level == "easy" and context.overlooks(_RECKLESS)

    def promising(points: Points) -> list[Step]:
        urges = _urges(game, points, reckless)
        free = bits(game.playing ^ sum(points.boards))
        best = sorted(free, key=lambda point: urges[point] + taste[point], reverse=True)
        return [Step(NOWHERE, point) for point in best[:_BRANCHES]]

    def evaluate(points: Points) -> int:
        danger = sum(
            _danger(game, points, seat, free) * (-1 if seat == points.seat else 2)
            for seat, free in _lone_pegs(points)
        )
        return 2 * _CAPTURE * game.scores(points)[points.seat] + danger

    def worths(points: Points) -> list[int]:
        worth = [_CAPTURE * score for score in game.scores(points)]
        for seat, free in _lone_pegs(points):
            worth[seat] -= _danger(game, points, seat, free)
        return worth

    if context.level == "easy":
        move = promising(state)[0]
    elif game.seats > 2:
        move = best_in_round(game, state, context, promising, worths)
    else:
        move = Search(game, context, evaluate, promising=promising, depths=_DEPTHS).best_move(state)
    return Advice(move, reason(game, state, move))


def reason(game: Tippy, state: Points, move: Step) -> Note:
    if fallen := game.enclosed(state, move.target):
        return Note("takes", count=fallen.bit_count())
    beside = {seat for seat, free in _lone_pegs(state) if free >> move.target & 1}
    if state.seat in beside:
        return Note("pairs-up")
    if beside:
        return Note("surrounds")
    near = neighbours(SIZE, STRAIGHT)[move.target]
    safe = near & state.boards[state.seat] or near.bit_count() < len(STRAIGHT)
    return Note("peg-safe" if safe else "peg-waits")


def _danger(game: Tippy, state: Points, seat: int, free: int) -> int:
    """None once the rivals have too few pegs left to close the ring."""
    rivals = PEGS * game.seats - state.placed - game.in_hand(state, seat)
    return _DANGER[free.bit_count()] if free.bit_count() <= rivals else 0


def _lone_pegs(state: Points) -> Iterator[tuple[int, int]]:
    """For each peg that could be enclosed: its seat, and the free points next to it."""
    near, taken = neighbours(SIZE, STRAIGHT), sum(state.boards)
    for seat, board in enumerate(state.boards):
        for peg in bits(board):
            if not near[peg] & board and near[peg].bit_count() == len(STRAIGHT):
                yield seat, near[peg] & ~taken


def _urges(game: Tippy, state: Points, reckless: bool) -> Counter[int]:
    urges = Counter[int]()
    for seat, free in _lone_pegs(state):
        left = free.bit_count()
        if seat != state.seat:
            urge = _CAPTURE if left == 1 else _DANGER[left - 1] // 2
        else:
            urge = 0 if reckless else _DANGER[left] + 2
        urges.update(dict.fromkeys(bits(free), urge))
    own, taken = state.boards[state.seat], sum(state.boards)
    for point in bits(0 if reckless else game.grid.around(taken ^ own, STRAIGHT) & ~taken):
        near = neighbours(SIZE, STRAIGHT)[point]
        if not near & own and near.bit_count() == len(STRAIGHT):
            urges[point] -= _DANGER[(near & ~taken).bit_count()]
    return urges
