"""Who is offered for a new game: the last players, and the first time one person against the computer."""

from collections.abc import Sequence

from rules.entry import Entry
from tui.screens.session import UserProfile
from tui.store.seats import Seat, computer, read_seat
from tui.store.settings import Settings
from tui.text.words import Words


def remember(settings: Settings, seats: Sequence[Seat]) -> None:
    """A puzzle for one does not make the table forget its company."""
    names = [seat.name for seat in seats if not seat.is_free]
    if len(names) > 1:
        settings.set("players", names)


def usual_seats(
    settings: Settings, profile: UserProfile, words: Words, entry: Entry, count: int | None = None
) -> list[Seat]:
    """Cut or filled up to `count`, or to the nearest number that the game takes."""
    first_time = [profile.name or words("seat.player", number=1), "cpu:easy"]
    try:
        seats = [read_seat(name, profile.user) for name in settings.get("players") or first_time]
    except (ValueError, TypeError, AttributeError):  # the setting is damaged
        seats = [read_seat(name, profile.user) for name in first_time]
    count = count or min(entry.players, key=lambda allowed: abs(allowed - len(seats)))
    if not any(seat.is_person for seat in seats[:count]):
        seats.sort(key=lambda seat: not seat.is_person)
    return [*seats, *[computer("easy")] * count][:count]
