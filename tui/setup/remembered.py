"""What a new game starts from: the last players, and the dice and house rules that it was last played by."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from rules.computer.ladder import EVEN
from rules.entry import Entry
from rules.games.sheet import ZETTEL
from tui.model.seats import Dice, Seat, computer, name_key, read_seat
from tui.store.settings import Settings

_MOST_TITLES = 20


def remember_players(settings: Settings, seats: Sequence[Seat]) -> None:
    """A puzzle for one does not make the table forget its company."""
    names = [seat.name for seat in seats if not seat.is_free]
    if len(names) > 1:
        settings.set("players", names)


def usual_seats(settings: Settings, me: Seat, entry: Entry, count: int | None = None) -> list[Seat]:
    """Cut or filled up to `count`, or to the nearest number that the game takes.

    The first time, it is `me` against the computer.
    """
    seats = [me, computer(EVEN)]
    with suppress(ValueError, TypeError, AttributeError):  # the setting may be damaged
        seats = [read_seat(name, me.user or "") for name in settings.get("players", ())] or seats
    count = count or min(entry.players, key=lambda allowed: abs(allowed - len(seats)))
    if not any(seat.is_person for seat in seats[:count]):
        seats.sort(key=lambda seat: not seat.is_person)
    return [*seats, *[computer(EVEN)] * count][:count]


def remember_rules(settings: Settings, game: str, dice: Dice, options: Mapping[str, str]) -> None:
    """A free sheet with a title is remembered under that."""
    if title := options.get("title"):
        others = [each for each in remembered_sheets(settings) if name_key(each["title"]) != name_key(title)]
        settings.set("sheets", [dict(options), *others][:_MOST_TITLES])
    else:
        settings.set(f"setup.{game}", {"dice": dice, "options": options})


def remembered_sheets(settings: Settings) -> list[dict[str, str]]:
    """The options of each free sheet that had a title, the latest first."""
    with suppress(ValueError, TypeError, AttributeError):  # the setting may be damaged
        return [each for each in map(ZETTEL.resolve_options, settings.get("sheets", ())) if each["title"]]
    return []


def remembered_sheet(settings: Settings, title: str) -> dict[str, str] | None:
    return next(
        (each for each in remembered_sheets(settings) if name_key(each["title"]) == name_key(title)), None
    )


def usual_rules(settings: Settings, entry: Entry) -> tuple[Dice, dict[str, str]]:
    """The first time, as the rulebook recommends."""
    options = {name: option.recommended or option.default for name, option in entry.options.items()}
    with suppress(ValueError, TypeError, LookupError):  # there is none, or it is damaged
        last = settings.get(f"setup.{entry.id}")
        if last["dice"] in get_args(Dice):
            return last["dice"], entry.resolve_options(options | last["options"])
    return "program", options
