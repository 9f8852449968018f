"""A watcher of a sheet asks its keeper for a seat."""

from rules.notes import RefusalError
from tui.table.proposals import Join, TakeOver
from tui.table.table import Table


def check_may_ask(table: Table, user: str, name: str) -> int:
    """Returns the seat that they would get."""
    if (seat := table.permissions.seat_to_ask_for(user, name)) is None:
        raise RefusalError("no-free-seat")
    if table.terms.owner not in table.present:
        raise RefusalError("keeper-away", name=table.seating.name_of(table.terms.owner))
    if table.asked_to_play.get(user) == table.version:
        raise RefusalError("asked-already")
    if table.proposals.open:
        raise RefusalError("question-open")
    return seat


def ask_to_play(table: Table, user: str, name: str) -> None:
    seat = check_may_ask(table, user, name)
    table.asked_to_play[user] = table.version
    kind = TakeOver if seat < len(table.seats) else Join
    table.proposals.ask(kind(user, frozenset([table.terms.owner]), seat, name))
