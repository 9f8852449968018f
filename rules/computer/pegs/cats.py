"""The computer at Katzen und Mäuse. Cats go for loose mice; mice cover one another and close in."""

from operator import itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.pegs.cage import FAR, cage, grown, steps_to_close
from rules.computer.search import Search
from rules.fields import bits
from rules.games.pegs.katzen_und_maeuse import CATS, MICE, PASS, TOO_FEW, Chase, KatzenUndMaeuse, jumps, prey
from rules.grid import EVERY_WAY, LINES, grid_of, neighbours, opposite
from rules.notes import Note
from rules.stepping import Step

_MOUSE, _LOOSE, _ROOM, _STALKING, _CLOSING_IN = 200, 6, 6, 8, 1
_CAGE_STEP, _CAGE_GAP = 4, 8
_NEARLY = 6  # fields by which a cage shrinks when a cat steps to the edge
_BRANCHES, _CLOSING_BRANCHES = 14, 8
_DEPTHS = {"easy": 2, "medium": 3, "hard": 20}
_GRID = grid_of(16)


def advise(game: KatzenUndMaeuse, state: Chase, context: SearchContext) -> Advice:
    if state.hand:
        return Advice(_place(game, state, context), Note("mice-cover"))
    closing = state.seat == MICE and context.level == "hard" and _can_close(state)
    move = (_closing_in if closing else searcher)(game, state, context).best_move(state)
    return Advice(move, reason(game, state, move))


def searcher(game: KatzenUndMaeuse, state: Chase, context: SearchContext) -> Search[Chase, Step]:
    def promising(chase: Chase) -> list[Step]:
        moves = list(game.legal(chase))
        if chase.seat == CATS:
            return moves
        cats = list(bits(chase.cats))
        threats = sum({prey(jump) | 1 << jump.target for jump in jumps(chase.cats, chase.mice, chase.free)})

        def calm(move: Step) -> int:
            urgent = bool(threats & (1 << move.source | 1 << move.target))
            away, to = (min(_GRID.steps_between(field, cat) for cat in cats) for field in move)
            return -100 * urgent + 3 * (to - away) + min(away, 4)

        context.rng.shuffle(moves)
        return sorted(moves, key=calm)[: 3 * _BRANCHES if chase is state else _BRANCHES]

    def pending(chase: Chase) -> bool:
        return chase.jumper != 0

    return Search(
        game,
        context,
        _evaluate,
        pending,
        captures=lambda chase: jumps(chase.cats, chase.mice, chase.free) if chase.seat == CATS else (),
        promising=promising,
        key=itemgetter(0, 1, 2, 4),
        past=[(*position, 0) for position in state.seen],
        depths=_DEPTHS,
    )


def _can_close(state: Chase) -> bool:
    """Whether the mice are enough to shut the cats in where they stand, or one step from there."""
    return cage(state.cats).bit_count() <= state.mice.bit_count() + _NEARLY


def _closing_in(game: KatzenUndMaeuse, state: Chase, context: SearchContext) -> Search[Chase, Step]:
    """The mice try the steps that do most for the cage, and those that save a mouse."""

    def evaluate(chase: Chase) -> int:
        _, cats, mice = chase[:3]
        value = _MOUSE * (mice.bit_count() - TOO_FEW) - _CAGE_STEP * steps_to_close(cats, mice)
        value -= _CAGE_GAP * (cage(cats) & ~mice).bit_count() + _ROOM * (grown(cats) & ~mice).bit_count()
        return value if chase.seat == MICE else -value

    def captures(chase: Chase) -> list[Step]:
        return jumps(chase.cats, chase.mice, chase.free) if chase.seat == CATS else []

    def promising(chase: Chase) -> list[Step]:
        moves = list(game.legal(chase))
        if chase.seat == CATS:
            return moves
        fields = cage(chase.cats)
        nearness = [fields & chase.free]
        for _ in range(FAR):
            nearness.append(grown(nearness[-1]))
        threats = sum({prey(jump) | 1 << jump.target for jump in jumps(chase.cats, chase.mice, chase.free)})

        def delay(move: Step) -> int:
            away, to = (sum(not ring >> field & 1 for ring in nearness) for field in move)
            urgent = bool(threats & (1 << move.source | 1 << move.target))
            return -100 * urgent + 4 * (to - away) + to + 3 * (fields >> move.source & 1)

        context.rng.shuffle(moves)
        return sorted(moves, key=delay)[: 3 * _BRANCHES if chase is state else _CLOSING_BRANCHES]

    return Search(
        game,
        context,
        evaluate,
        captures=captures,
        promising=promising,
        key=itemgetter(0, 1, 2, 4),
        past=[(*position, 0) for position in state.seen],
    )


def reason(game: KatzenUndMaeuse, state: Chase, move: Step) -> Note:
    after = game.apply(state, move)
    if (result := game.result(after)) and state.seat in result.winners:
        return Note("wins")
    if move == PASS:
        return Note("stops-jumping")
    if prey(move):
        return Note("takes", count=1)
    before, now = (len(jumps(chase.cats, chase.mice, chase.free)) for chase in (state, after))
    if state.seat == CATS:
        return Note("threatens-mouse" if now > before else "stalks")
    return Note("saves-mouse" if now < before else "least-loss" if now else "mice-safe")


def _loose(mice: int, free: int) -> int:
    """The mice that a cat could jump, if it stood in the right place."""
    loose = 0
    for way, back in zip(LINES, opposite(LINES), strict=True):
        loose |= _GRID.shifted(free, way) & _GRID.shifted(free, back)
    return mice & loose


def _evaluate(state: Chase) -> int:
    free, near = state.free, neighbours(_GRID.size, EVERY_WAY)
    loose = _loose(state.mice, free | state.cats)
    for_cats = _LOOSE * loose.bit_count() - _MOUSE * state.mice.bit_count()
    for cat in bits(state.cats):
        for_cats += _ROOM * (near[cat] & free).bit_count()
        for_cats -= _STALKING * min((_GRID.steps_between(cat, mouse) for mouse in bits(loose)), default=0)
    ring = state.cats
    for _ in range(8):
        ring |= _GRID.shifted(ring, (1, 0)) | _GRID.shifted(ring, (-1, 0))
        ring |= _GRID.shifted(ring, (0, 1)) | _GRID.shifted(ring, (0, -1))
        for_cats -= _CLOSING_IN * (ring & state.mice).bit_count()
    return -for_cats if state.seat == MICE else for_cats


def _place(game: KatzenUndMaeuse, state: Chase, context: SearchContext) -> Step:
    """A beginner scatters the mice. Better is a block against the edge, where each covers the next."""
    if context.level == "easy" or not state.mice:
        moves = game.scatter(state._replace(hand=1 if context.level == "easy" else 150), context.rng)
        return max(moves, key=lambda move: _GRID.steps_between(move.target, state.cats.bit_length() - 1))
    near = neighbours(_GRID.size, EVERY_WAY)

    def exposure(move: Step) -> float:
        mice, free = state.mice | 1 << move.target, state.free ^ 1 << move.target
        risk = 5 * len(jumps(state.cats, mice, free)) + _loose(mice, free).bit_count()
        return risk - (near[move.target] & mice).bit_count() + context.rng.random()

    return min(game.legal(state), key=exposure)
