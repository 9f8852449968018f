"""What a game does to a player's rung on the ladder of `cpu:even`."""

from collections.abc import Sequence

from rules.computer.ladder import EVEN, climbed
from tui.model.game import StoredGame
from tui.model.seats import Seat


def even_seats(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.level == EVEN]


def rung_after(game: StoredGame, seat: int) -> int:
    """0 where the game did not count for that seat."""
    rung = game.terms.rung_of(seat) if game.over and game.position is None else 0
    return rung and climbed(rung, seat, even_seats(game.seats), game.winners, game.losers)
