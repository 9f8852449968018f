"""The computer at the mills, and why it moves as it does."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.mills import solved
from rules.computer.mills.endings import best_moves, exact_value, tables_near
from rules.computer.mills.judge import MillsJudge, closable, steps
from rules.computer.mills.learned import LearnedJudge
from rules.computer.reasons import LINE, PIECE, among_the_others, gain_ahead
from rules.computer.search import WIN, Search, foreseen
from rules.games.mills.engine import NOWHERE, Mills, Move, Stones
from rules.games.mills.muehle import Muehle
from rules.notes import Note

_MARGIN, _VARIETY = 70, 4
_OPENING = 7  # with more stones in hand


def advise(game: Mills, state: Stones, context: SearchContext) -> Advice:
    if context.level == "hard" and not isinstance(game, Muehle):
        move, verdict = solved.best_move(game, state, context.rng)
        return Advice(move, verdict or _threat(game, state, move) or Note("keeps-draw"))
    if context.level == "hard" and (value := exact_value(game, state)) is not None:
        return _from_the_tables(game, state, context, value)
    search = searcher(game, state, context)
    move = search.best_move(state)
    why = search.verdict() or _plain_reason(game, state, search.expected(state, move, LINE), search.value)
    why = why or among_the_others(game, state, move, context, partial(searcher, game, state))
    return Advice(move, why or _purpose(game, state, move))


def _from_the_tables(game: Mills, state: Stones, context: SearchContext, value: int) -> Advice:
    """Where many moves keep a draw, a search that is blind to the tables picks the one that presses most."""
    moves = best_moves(game, state)
    if value:
        return Advice(context.rng.choice(moves), foreseen(WIN - abs(value), won=value > 0))
    move = searcher(game, state, context, tables=False).best_move(state, moves)
    return Advice(move, _threat(game, state, move) or Note("keeps-draw"))


def searcher(
    game: Mills, state: Stones, context: SearchContext, *, tables: bool = True
) -> Search[Stones, Move]:
    by_rules, large, hard = MillsJudge(game), isinstance(game, Muehle), context.level == "hard"
    # The network has learned with stones that fly.
    judge = LearnedJudge(game) if large and hard and game.options["flying"] == "on" else by_rules
    return Search(
        game,
        context,
        by_rules.count if context.level == "easy" else judge.evaluate,
        captures=judge.captures if large else None,
        exact=tables_near(game, state) if hard and tables else None,
        key=itemgetter(0, 1, 2),
        past=[(*position, state.hands) for position in state.seen],
        is_tactical=lambda move: move.removed != NOWHERE,
        margin=_MARGIN if large else 0,
        variety=_VARIETY if state.hands[state.seat] > _OPENING else 0,
    )


def reason(game: Mills, state: Stones, line: Sequence[Move], value: int) -> Note:
    """What the first move of an expected line of this value is good for."""
    return _plain_reason(game, state, line, value) or _purpose(game, state, line[0])


def _plain_reason(game: Mills, state: Stones, line: Sequence[Move], value: int) -> Note | None:
    threat = _threat(game, state, line[0])
    if threat and threat.code in ("closes-mill", "two-mills"):
        return threat
    in_hand = state.hands[state.seat] - state.hands[1 - state.seat]  # which the board does not show
    return gain_ahead(game, state, line, value - PIECE * in_hand) or threat


def _threat(game: Mills, state: Stones, move: Move) -> Note | None:
    seat, after = state.seat, game.apply(state, move)
    if game.plan.closes_row(after.boards[seat], move.target):
        return Note("closes-mill")
    if closable(game, state, 1 - seat) >> move.target & 1:
        return Note("blocks-mill")
    points = closable(game, after, seat)
    if not points & ~closable(game, state, seat):
        return None
    if points.bit_count() > 1:
        return Note("two-mills")
    opens = move.source != NOWHERE and game.plan.shape(state.boards[seat]).mills >> move.source & 1
    return Note("opens-mill" if opens else "threatens-mill")


def _purpose(game: Mills, state: Stones, move: Move) -> Note:
    seat, after = state.seat, game.apply(state, move)
    ways = (game.plan.neighbours[move.target] & game.free(after)).bit_count()
    if move.source == NOWHERE and ways > 2:
        return Note("many-ways", count=ways)
    if steps(game, after, 1 - seat) < steps(game, state, 1 - seat) and not game.may_jump(after, 1 - seat):
        return Note("hems-in")
    return Note("makes-room" if steps(game, after, seat) > steps(game, state, seat) else "waits")
