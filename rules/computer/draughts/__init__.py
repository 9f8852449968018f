"""The computer at the capturing games, and why it moves as it does."""

from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter, itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.draughts.judge import DraughtsJudge
from rules.computer.draughts.learned import LearnedJudge, counts_steps
from rules.computer.draughts.quick import QuickSearch
from rules.computer.search import Search
from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS, GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.notes import Note

_MARGIN = 70
_VARIETY = 5  # until a piece is taken
_TOLD = 8  # moves of the expected line in which a hint looks for a gain


def advise(game: Draughts, state: Board, context: SearchContext) -> Advice:
    search = searcher(game, state, context)
    # The first move is the best of a random half, so that no level has one opening only.
    firsts = game.legal(state) if state == game.start() else ()
    move = search.best_move(state, context.rng.sample(firsts, (len(firsts) + 1) // 2))
    return Advice(move, search.verdict() or reason(game, state, *search.expected(state, move, _TOLD)))


def searcher(game: Draughts, state: Board, context: SearchContext) -> Search[Board, Move]:
    def captures(board: Board) -> Sequence[Move]:
        due = board.huffable or game.can_capture(board)
        return [move for move in game.choices(board) if move.captured] if due else ()

    variety = 0 if game.lost(state, 0) or game.lost(state, 1) else _VARIETY
    if context.level == "hard" and not (game.huffing or counts_steps(game.variant)):
        return QuickSearch(game, state, context, variety)
    judge = LearnedJudge(game) if context.level == "hard" else DraughtsJudge(game, context.level)
    return Search(
        game,
        context,
        judge.evaluate,
        None if game.huffing else game.can_capture,
        captures=captures if game.huffing else None,
        variety=variety,
        key=itemgetter(0, 1, 2, 3, 5),
        past=[(*position, 0, state.reserves) for position in state.seen],
        margin=0 if game.variant.losing_wins else _MARGIN,
        is_tactical=attrgetter("captured") if game.huffing else None,
    )


def reason(game: Draughts, state: Board, move: Move, *expected: Move) -> Note:
    """What the move is good for, given the moves that are expected to follow."""
    if game.variant.losing_wins:
        gives = game.can_capture(game.apply(state, move))
        return Note("gives-away" if gives else "least-harm" if move.captured else "keeps-choice")
    line = list(accumulate(expected, game.apply, initial=game.apply(state, move)))
    return _gain(game, state, move, line) or _purpose(game, state, move)


def _gain(game: Draughts, state: Board, move: Move, line: Sequence[Board]) -> Note | None:
    seat = state.seat
    if move.captured:
        return Note("huffs") if len(move.path) == 1 else Note("takes", count=move.captured.bit_count())
    if len(move.path) > 1 and FAR_ROWS[seat] >> move.path[-1] & 1 and not state.kings >> move.path[0] & 1:
        return Note("crowns")
    if not game.can_capture(line[0]):
        return None
    quiet = next((board for board in line if not game.can_capture(board)), state)
    given, taken = (game.lost(quiet, side) - game.lost(state, side) for side in (seat, 1 - seat))
    if taken > given > 0:
        return Note("sacrifice", given=given, count=taken)
    return Note("exchange") if taken == given > 0 else Note("least-loss")


def _purpose(game: Draughts, state: Board, move: Move) -> Note:
    """Of a move after which the rival has nothing to capture."""
    seat, after = state.seat, game.apply(state, move)
    if len(move.path) == 1:
        return Note("enters")
    if game.can_capture(state._replace(seat=1 - seat)):
        return Note("saves")
    if game.can_capture(after._replace(seat=seat)):
        return Note("threatens")
    source, target = move.path
    if not state.kings >> source & 1:
        return Note("advances" if source // 8 != target // 8 else "waits")
    before, now = (
        min((GRID.steps_between(field, rival) for rival in bits(state.sides[1 - seat])), default=0)
        for field in move.path
    )
    return Note("closes-in" if now < before else "king-safe")
