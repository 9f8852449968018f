"""Why a move is good, from the lines that a search has found: what it wins or prevents, and when.

This is for the games of two sides in which pieces are taken, and a piece is worth about 100.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.computer.context import Budget, SearchContext
from rules.computer.search import WIN, Search
from rules.game import Game, Move, State
from rules.notes import Note

LINE = 10  # moves of an expected line that are looked at
PIECE = 100
_EQUAL = 10  # moves whose values differ by no more are equally good
_CLEARLY = 45  # a line is believed only if the values show so much of the piece that it wins or loses
_COMPARING = 0.2  # of the positions that finding the move took


class Balance(NamedTuple):
    """The mover is so many `pieces` better off, or worse, once `moves` of their own have been made."""

    pieces: int
    moves: int


def balance(game: Game[State, Move], state: State, line: Sequence[Move]) -> Balance:
    """At the last position of the line in which the side to move can take nothing."""
    seat, pieces, moves = game.turn(state), 0, 0
    running = found = Balance(0, 0)
    for move in line:
        is_own = game.turn(state) == seat
        moves += is_own
        if taken := len(game.taken(state, move)):
            pieces += taken if is_own else -taken
            running = Balance(pieces, moves)
        state = game.apply(state, move)
        is_quiet = game.result(state) or not any(game.taken(state, reply) for reply in game.choices(state))
        if is_quiet and pieces != found.pieces:
            found = running
    return found


def gain_ahead(game: Game[State, Move], state: State, line: Sequence[Move], value: int) -> Note | None:
    """The pieces that a line of this value wins after its first move."""
    pieces, moves = balance(game, state, line)
    owners = [piece.seat for piece in game.pieces(state).values()]
    lead = 2 * owners.count(game.turn(state)) - len(owners)
    if pieces > 0 and moves > 1 and value >= PIECE * (lead + pieces - 1) + _CLEARLY:
        return Note("gains-in", count=pieces, moves=moves)
    return None


def among_the_others(
    game: Game[State, Move],
    state: State,
    move: Move,
    context: SearchContext,
    searcher: Callable[[SearchContext], Search[State, Move]],
    *,
    pieces_count: bool = True,
) -> Note | None:
    """For a hint: what other moves would lose, or how many are as good. None if there is nothing to tell."""
    if not context.explains:
        return None
    search = searcher(context._replace(budget=Budget(nodes=int(_COMPARING * context.budget.spent))))
    values = search.values(state)
    if (own := values.pop(move, None)) is None or not values or max(values.values()) > own + 2 * _EQUAL:
        return None  # the point of the move lies deeper than this search
    if max(values.values()) < -WIN // 2 < own:
        return Note("others-lose-game")
    kept = balance(game, state, search.expected(state, move, LINE)).pieces
    losses = {
        other: loss
        for other, value in values.items()
        if pieces_count
        and value < own - _CLEARLY
        and (loss := balance(game, state, search.expected(state, other, LINE))).pieces < min(0, kept)
    }
    if len(losses) == len(values):
        return Note("others-lose")
    equal = 1 + sum(value >= own - _EQUAL for value in values.values())
    if not losses:
        return Note("all-equal" if equal > len(values) else "equal", count=equal) if equal > 1 else None
    # The loss that comes latest is the one that a learner would overlook.
    trap = max(losses, key=lambda other: (losses[other].moves, values[other]))
    if equal > 1:
        return Note("equal-but", count=equal, move=game.write(trap))
    return Note("avoids", move=game.write(trap), count=losses[trap].moves)
