"""The computer must not help with a game that is played without hints, whichever table it is asked at."""

from collections.abc import Callable, Iterable

from rules import Match
from rules.notes import RefusalError
from tui.model.game import StoredGame


def check_no_help(
    match: Match,
    stored: StoredGame | None,
    unfinished: Iterable[StoredGame],
    replay: Callable[[StoredGame], Match | None],
) -> None:
    """Refuses if the computer's view of `match` would help in one of a user's `unfinished` games.

    `stored` is the game of `match`, if it has one. `replay` may give None for a game that is too long.
    """
    for game in unfinished:
        if game.terms.hints or game.game != match.game or (stored and stored.id == game.id):
            continue
        if len({seat.guest for seat in game.seats} - {None}) < 2:
            continue  # there is nobody to be unfair to
        if stored and match.over and stored.changed < game.started:
            continue
        running = replay(game)
        if running and not (running.plies or running.position):
            continue
        # A position can be mirrored, or set up with one idle piece elsewhere, so none is compared.
        if match.position is not None and (stored is None or stored.started >= game.started):
            raise RefusalError("set-up-while-running", game=game.game)
        if running is None or _passes_through(match, running):
            raise RefusalError("review-of-running-game")


def _passes_through(match: Match, running: Match) -> bool:
    now = _position(running, len(running.plies))
    return any(_position(match, moves) == now for moves in range(len(match.plies) + 1))


def _position(match: Match, moves: int) -> object:
    """On a board it is only what can be seen. The state also holds counters of how it came about."""
    rules, state = match.rules, match.after(moves).state
    return (rules.turn(state), rules.pieces(state)) if rules.piece_kinds() else state
