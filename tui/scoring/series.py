"""The running score: how often each has won one kind of game among the same people."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tui.model.seats import Seat, player_key
from tui.scoring.outcome import Outcome

Rival = tuple[str | None, str]


def rivals_of(seats: Sequence[Seat]) -> list[Rival]:
    """Oma at Anna's keyboard is not the guest Oma."""
    return [(seat.guest, player_key(seat.name)) for seat in seats]


def wins_by_seat(seats: Sequence[Seat], outcomes: Iterable[Outcome]) -> list[int]:
    """In those of the games that just these people played. Empty where they cannot be told apart."""
    rivals, wins = rivals_of(seats), Counter[Rival]()
    if len(rivals) < 2 or len(set(rivals)) < len(rivals):
        return []
    for outcome in outcomes:
        if outcome.counted and set(there := rivals_of(outcome.game.seats)) == set(rivals):
            wins.update(there[seat] for seat in outcome.winners)
    return [wins[rival] for rival in rivals]
