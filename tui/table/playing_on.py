"""New games that begin with the moves of another: from an earlier position, from a review, or from a file."""

from collections.abc import Mapping, Sequence

from rules import Match
from rules.notes import Note, RefusalError
from tui.model.seats import LOCAL, Seat, Terms, computer, name_key, seat_in_record
from tui.scoring.ladder import even_seats
from tui.store.saver import GameSaver
from tui.table.host import Host
from tui.table.lineup import terms_for
from tui.table.table import STAND_IN, Table


def play_on(host: Host, table: Table, moves: int, *first: str) -> Table:
    """A new game from after so many moves, and any `first` ones. The old one stays as it is.

    If that has its result, or does not count, the new one counts in no standings.
    """
    if table.match.holds_secrets:  # the copy could be given up, which shows them
        raise RefusalError("no-undo-after-look")
    if table.terms.tournament and not table.match.over:
        raise RefusalError("no-hints")
    match = table.match.until(moves)
    for move in first:
        match.play(move)
    match.seed, seats = None, table.seats[: len(match.players)]
    host.check_computer_may_play(match, seats, table.terms.owner)
    terms = host.approve(seats, terms_for(match, seats, table.terms._replace(kept=False)))
    terms, counts = host.on_todays_rungs(match.game, seats, terms), table.storage.counts
    following = _table_to_play_on(host, match, seats, terms, counts=counts and not table.match.over)
    following.trail.hands = {at: hand for at, hand in table.trail.hands.items() if at < moves}
    following.trail.noted |= table.trail.noted
    following.storage.readings.left = table.storage.readings.left[:moves]
    following.save_and_notify()
    return following


def try_again(host: Host, table: Table, match: Match, user: str) -> Table:
    """An exercise from the end of `match`, a beginning of that table's. It is stored once it goes on.

    The user takes the seat that is to move, and the computer those of the other people.
    """
    seats = [seat._replace(level=seat.level or STAND_IN, user=None) for seat in table.seats]
    for number in even_seats(seats[: len(match.starters)]):  # an exercise is not on the ladder
        seats[number] = computer(STAND_IN)
        match.rename(number, seats[number].name)
    mover = match.turn or 0
    own = [mover] if table.seats[mover].is_person else table.seating.seats_of(user)
    for number in own:
        seats[number] = Seat(seats[number].name, user=user)
    match.seed, seats = None, seats[: len(match.players)]
    host.check_computer_may_play(match, seats, user)
    terms = host.approve(seats, Terms(owner=user, private=True))
    following = _table_to_play_on(host, match, seats, terms, counts=False)
    following.notice = Note("trying-again")
    return following


def open_match(
    host: Host, match: Match, user: str, comments: Mapping[int, str], *, foreign: bool = False
) -> Table:
    """One from a file, all of whose people sit at this user's keyboard. It is stored if it goes on.

    A `foreign` one is of another program, and counts for nobody.
    """
    first, *others = match.starters
    if len(others) == 1 and name_key(first) == name_key(others[0]) and seat_in_record(first).is_person:
        match.rename(1, f"{others[0][:21]} 2")  # files often call both sides alike
    seats = [seat_in_record(name, user) for name in match.players]
    host.check_computer_may_play(match, seats, user)
    terms = terms_for(match, seats, Terms(owner=user, private=user != LOCAL))
    terms = host.approve(seats, terms) if terms.private else terms
    table = _table_to_play_on(host, match, seats, terms, counts=not (foreign or match.over))
    table.is_from_file, table.comments = True, dict(comments)
    return table


def _table_to_play_on(
    host: Host, match: Match, seats: Sequence[Seat], terms: Terms, *, counts: bool
) -> Table:
    saver = GameSaver(host.database, match)
    saver.trail.noted.add("played-on")
    if not counts:
        saver.begin_uncounted()
    return host.add_table(match, seats, terms, saver)
