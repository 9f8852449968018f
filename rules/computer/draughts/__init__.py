"""The computer at the capturing games, and why it moves as it does."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from operator import attrgetter, itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.draughts.judge import DraughtsJudge
from rules.computer.draughts.learned import LearnedJudge, counts_steps
from rules.computer.draughts.quick import QuickSearch
from rules.computer.reasons import LINE, among_the_others, gain_ahead
from rules.computer.search import Search
from rules.fields import bits
from rules.games.draughts.engine import FAR_ROWS, GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.notes import Note

_MARGIN = 70
_VARIETY = 5  # until a piece is taken
_SOON = 5  # moves of both sides, within which a crown is worth a word


def advise(game: Draughts, state: Board, context: SearchContext) -> Advice:
    search = searcher(game, state, context)
    # The first move is the best of a random half, so that no level has one opening only.
    firsts = game.legal(state) if state == game.start() else ()
    move = search.best_move(state, context.rng.sample(firsts, (len(firsts) + 1) // 2))
    line = search.expected(state, move, LINE)
    why = search.verdict() or _plain_reason(game, state, line, search.value)
    why = why or among_the_others(
        game, state, move, context, partial(searcher, game, state), pieces_count=not game.variant.losing_wins
    )
    return Advice(move, why or _purpose(game, state, move))


def has_quick_search(game: Draughts) -> bool:
    return not (game.huffing or counts_steps(game.variant))


def searcher(game: Draughts, state: Board, context: SearchContext) -> Search[Board, Move]:
    def captures(board: Board) -> Sequence[Move]:
        due = board.huffable or game.can_capture(board)
        return [move for move in game.choices(board) if move.captured] if due else ()

    variety = 0 if game.lost(state, 0) or game.lost(state, 1) else _VARIETY
    if context.level == "hard" and has_quick_search(game):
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


def reason(game: Draughts, state: Board, line: Sequence[Move], value: int) -> Note:
    """What the first move of an expected line of this value is good for."""
    return _plain_reason(game, state, line, value) or _purpose(game, state, line[0])


def _plain_reason(game: Draughts, state: Board, line: Sequence[Move], value: int) -> Note | None:
    """What the move or its line wins, offers or stops."""
    seat, move = state.seat, line[0]
    boards = list(accumulate(line, game.apply, initial=state))
    is_offer = game.can_capture(boards[1])
    if game.variant.losing_wins:
        return Note("gives-away") if is_offer else Note("least-harm") if move.captured else None
    if move.captured:
        return Note("huffs") if len(move.path) == 1 else Note("takes", count=move.captured.bit_count())
    if _crowns(state, move):
        return Note("crowns")
    quiet = next((board for board in boards[1:] if not game.can_capture(board)), state)
    given, taken = (game.lost(quiet, side) - game.lost(state, side) for side in (seat, 1 - seat))
    if taken > given > 0:
        return Note("sacrifice", given=given, count=taken)
    if gain := gain_ahead(game, state, line, value):
        return gain
    if is_offer:
        return Note("exchange") if taken == given > 0 else Note("least-loss")
    if game.can_capture(state._replace(seat=1 - seat)):
        return Note("saves")
    return _run_for_the_crown(boards, line[:_SOON])


def _crowns(state: Board, move: Move) -> bool:
    source, target = move.path[0], move.path[-1]
    return len(move.path) > 1 and bool(FAR_ROWS[state.seat] >> target & 1 and not state.kings >> source & 1)


def _run_for_the_crown(boards: Sequence[Board], line: Sequence[Move]) -> Note | None:
    """If the line crowns the man that makes its first move, and the rival does not take it on the way."""
    seat, field, moves = boards[0].seat, line[0].path[0], 0
    for board, move in zip(boards, line, strict=False):
        if move.captured >> field & 1:
            return None
        moves += board.seat == seat
        if board.seat == seat and move.path[0] == field:
            if _crowns(board, move):
                return Note("crowns-in", count=moves)
            field = move.path[-1]
    return None


def _purpose(game: Draughts, state: Board, move: Move) -> Note:
    """Of a move after which the rival has nothing to capture."""
    seat, after = state.seat, game.apply(state, move)
    if game.variant.losing_wins:
        return Note("keeps-choice")
    if len(move.path) == 1:
        return Note("enters")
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
