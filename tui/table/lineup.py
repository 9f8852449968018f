"""What a new game starts from: the last players, and the dice and house rules that it was last played by."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from rules import Match
from rules.computer.ladder import EVEN
from rules.entry import Entry
from rules.games.sheet import ZETTEL
from rules.notes import SetupError
from tui.store.seats import Dice, Seat, Terms, computer, name_key, read_seat
from tui.store.settings import Settings

_MOST_TITLES = 20


def terms_for(match: Match, seats: Sequence[Seat], terms: Terms) -> Terms:
    """Raises SetupError for dice or seats that the game lacks. A sheet without dice is always typed."""
    rules = match.rules
    if not (rules.has_computer or all(seat.is_person for seat in seats)):
        raise SetupError("no-computer", game=match.game)
    if rules.has_sheet and not rules.has_dice:
        return terms._replace(dice="sheet")
    if terms.dice != "program" and not rules.has_dice:
        raise SetupError("no-dice", game=match.game)
    return terms


def listed_options(match: Match) -> dict[str, str]:
    """For a new game like this one, which ends as the box says even if this one came from a file."""
    return {name: value for name, value in match.options.items() if name in match.entry.options}


def rematch_seats(match: Match, seats: Sequence[Seat], newcomers: Sequence[Seat]) -> list[Seat]:
    """The next one starts. Who has left stays away and who has waited sits last, where that fits."""
    seats = [
        seat if seat.user is None else seat._replace(level=None) for seat in seats
    ]  # no more standing in
    in_turn = [*range(1, len(seats)), 0]
    staying = [seats[number] for number in in_turn if number not in match.gone]
    there = {name_key(seat.name) for seat in staying}
    wanted = staying + [seat for seat in newcomers if name_key(seat.name) not in there]
    for each in (wanted, staying):
        if len(each) in match.entry.players and any(seat.is_person for seat in each):
            return each
    return [seats[number] for number in in_turn]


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
        return [each for each in map(ZETTEL.settle, settings.get("sheets", ())) if each["title"]]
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
            return last["dice"], entry.settle(options | last["options"])
    return "program", options
