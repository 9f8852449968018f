"""The computer at the race games.

`easy` likes a catch and a long stride, but sees no danger and is often careless. `medium` weighs each move
by the chance of being caught. `hard` also plays through every face of the next throw.
"""

from rules.computer.context import Advice, OutOfBudgetError, SearchContext
from rules.computer.race.odds import dangers, strengths
from rules.games.race.engine import AnyRace, AnyState
from rules.games.race.fang_den_hut import FangDenHut
from rules.games.race.moves import BLOCK, ENTER, PASS, Move
from rules.games.race.pachisi import Pachisi
from rules.notes import Note

_WIN = 10_000.0
_CARELESS = {"easy": 0.35, "medium": 0.08, "hard": 0.0}
_CANDIDATES = 4  # the moves that `hard` looks at more closely
_LEADER = 0.7  # of several rivals, the one in the lead matters this much


def advise(game: AnyRace, state: AnyState, context: SearchContext) -> Advice:
    side, moves = game.side_of(state.seat), list(game.legal(state))
    context.rng.shuffle(moves)
    values = {
        move: _lead(game, game.apply(state, move), side, wary=context.level != "easy") for move in moves
    }
    moves.sort(key=values.__getitem__, reverse=True)
    best = moves[0]
    if values[best] < _WIN and context.overlooks(_CARELESS[context.level]):
        best = context.rng.choice([move for move in moves if move != PASS])
    elif values[best] < _WIN and context.level == "hard":
        try:
            best = max(moves[:_CANDIDATES], key=lambda move: worth(game, state, move, context))
        except OutOfBudgetError:
            best = moves[0]
    return Advice(best, reason(game, state, best))


def worth(game: AnyRace, state: AnyState, move: Move, context: SearchContext) -> float:
    """What `hard` thinks of a move: the lead after it, and after the next throw."""
    side, after = game.side_of(state.seat), game.apply(state, move)
    return _lead(game, after, side) + _after_throw(game, after, side, context)


def _lead(game: AnyRace, state: AnyState, side: int, *, wary: bool = True) -> float:
    """How far the side is ahead of its rivals."""
    if result := game.result(state):
        return 0 if not result.winners else _WIN if game.sides()[side][0] in result.winners else -_WIN
    rivals = strengths(game, state, side, wary=wary)
    own = rivals.pop(side)
    return own - _LEADER * max(rivals) - (1 - _LEADER) * sum(rivals) / len(rivals)


def _after_throw(game: AnyRace, state: AnyState, side: int, context: SearchContext) -> float:
    """The side's lead on average, once the next throw has been played as its thrower likes best."""
    if game.result(state) or not game.is_chance(state):
        return _lead(game, state, side)
    total, thrower = 0.0, game.side_of(state.seat)
    for throw, _ in game.outcomes(state):
        thrown = game.apply(state, throw)
        replies = [game.apply(thrown, move) for move in game.legal(thrown)] or [thrown]
        for _ in replies:
            context.budget.spend()
        total += _lead(game, max(replies, key=lambda reply: _lead(game, reply, thrower)), side)
    return total / 6


def reason(game: AnyRace, state: AnyState, move: Move) -> Note:
    after = game.apply(state, move)
    result = game.result(after)
    if result and state.seat in result.winners:
        return Note("wins")
    if move == PASS:
        return Note("stay")
    if move.word == BLOCK:
        return Note("holds-up")
    if gain := _gain(game, state, move, after):
        return gain
    target, stack = move.path[-1], state.pieces[move.piece]
    before = dangers(game, state)[move.piece]
    now = max(risk for s, risk in zip(after.pieces, dangers(game, after), strict=True) if s.field == target)
    if now < before:
        return Note("escapes", before=round(100 * before), risk=round(100 * now))
    if target in game.plan.benches:
        return Note("bench")
    if now:
        return Note("risk", risk=round(100 * now))
    if move.word == ENTER:
        return Note("comes-in")
    return Note("hunts" if isinstance(game, FangDenHut) and not stack.under else "safe")


def _gain(game: AnyRace, state: AnyState, move: Move, after: AnyState) -> Note | None:
    target = move.path[-1]
    if prey := game.prey(state, move):
        return Note("catches", count=sum(1 + len(rival.under) for rival in prey))
    if target in game.plan.homes:
        return Note("brings-home")
    if target in game.barricades(state):
        return Note("lifts")
    if target in game.plan.goal_fields:
        return Note("goal")
    if isinstance(game, Pachisi) and target in game.blockades(after):
        return Note("blockade")
    return None
