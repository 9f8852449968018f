"""The seats, terms and options with which a table opens."""

from collections.abc import Sequence

from rules import Match
from rules.notes import SetupError
from tui.model.clock import takes_clock
from tui.model.seats import Seat, Terms, name_key


def terms_for(match: Match, seats: Sequence[Seat], terms: Terms) -> Terms:
    """Raises SetupError for dice, seats or a clock that the game lacks. A sheet without dice is always typed.

    A sheet that is typed is part of an evening of keeping score. A game that only follows one of a
    tournament is no part of that.
    """
    rules = match.rules
    if not (rules.has_computer or all(seat.is_person for seat in seats)):
        raise SetupError("no-computer", game=match.game)
    if terms.clock and not takes_clock(match.entry.family, rules):
        raise SetupError("no-clock")
    if rules.has_sheet and not rules.has_dice:
        terms = terms._replace(dice="sheet")
    elif terms.dice != "program" and not rules.has_dice:
        raise SetupError("no-dice", game=match.game)
    is_kept = terms.kept or (rules.has_sheet and terms.dice != "program")
    return terms._replace(dated="day", kept=is_kept, tournament="")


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
