"""What a game does to a player's rung on the ladder of `cpu:even`."""

from collections.abc import Sequence, Set

from rules.computer.ladder import EVEN, climbed
from tui.model.game import StoredGame
from tui.model.seats import Seat, Terms
from tui.model.trail import Aid


def even_seats(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.level == EVEN]


def is_on_ladder(aids: Set[Aid]) -> bool:
    """Whether a game with these aids can move anybody."""
    return aids <= {"hint", "undo"}


def bar_to_climbing(aids: Set[Aid], terms: Terms) -> Aid | None:
    """What keeps a win from leading up. With real dice an undo only mends a slip in typing."""
    if "hint" in aids:
        return "hint"
    return "undo" if "undo" in aids and terms.dice == "program" else None


def rung_after(game: StoredGame, seat: int) -> int:
    """0 where the game did not count for that seat."""
    rung, aids = game.terms.rung_of(seat), game.aids
    if not (rung and game.over and is_on_ladder(aids)):
        return 0
    reached = climbed(rung, seat, even_seats(game.seats), game.winners, game.losers)
    return min(rung, reached) if bar_to_climbing(aids, game.terms) else reached
