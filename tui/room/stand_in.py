"""Handing the seat of a guest who stays away to the computer. It remains theirs, to take back."""

import math
import time

from rules.notes import Note, RefusalError
from tui.model.seats import computer
from tui.room.room import Room
from tui.table.proposals import StandIn
from tui.table.table import STAND_IN, Table

DAYS = (0, 1, 3, 7, 14)  # that can be agreed at the set-up; 0 is a live game


def missing_seats(table: Table, user: str) -> list[int]:
    """Those that this user might want the computer to play: free ones, and those of guests who are away."""
    if table.match.over or not (table.seating.seats_of(user) and table.match.rules.has_computer):
        return []
    if table.terms.tournament:
        return []
    absent = (n for n, seat in enumerate(table.seats) if seat.is_person and seat.user not in table.present)
    is_host = user == table.terms.owner  # who alone may withdraw an invitation
    return [n for n in absent if n not in table.match.gone and (is_host or not table.seats[n].invited)]


def _check_absence(room: Room, table: Table, number: int, owner: str) -> None:
    if table.terms.days:
        check_overdue(table, number)
    elif table.viewers.away_for(owner) <= room.limits.away_seconds:
        raise RefusalError("not-away", count=room.limits.away_seconds)


def check_overdue(table: Table, number: int) -> None:
    """The days of a slow game run from the last move. That time is stored, so they outlast a restart."""
    name = table.seats[number].name
    deadline = table.stored.deadline if table.stored and table.match.turn == number else None
    if deadline is None:
        raise RefusalError("not-their-turn", name=name)
    if (hours := math.ceil((deadline - time.time()) / 3600)) > 0:
        if hours > 24:
            raise RefusalError("days-left", name=name, count=math.ceil(hours / 24))
        raise RefusalError("hours-left", name=name, count=hours)


def _question_about(table: Table, number: int) -> StandIn | None:
    asked = table.proposals.open
    return asked if isinstance(asked, StandIn) and asked.seat == number else None


def check_hand_over(room: Room, table: Table, user: str, number: int) -> None:
    if number not in missing_seats(table, user):
        raise RefusalError("not-away", count=room.limits.away_seconds)
    seat, asked = table.seats[number], _question_about(table, number)
    if table.match.position is not None:
        room.check_no_help(table.match, user, table.stored)
    if seat.guest is None:
        return
    _check_absence(room, table, number, seat.guest)
    left = room.limits.away_seconds - (time.time() - asked.since) if asked else 0
    if left > 0 and seat.guest in room.guests:
        raise RefusalError("still-asking", name=seat.name, count=math.ceil(left))


def hand_over(room: Room, table: Table, user: str, number: int) -> None:
    """A guest who is elsewhere in the room is asked first, and has some time to answer."""
    check_hand_over(room, table, user, number)
    seat, game = table.seats[number], table.match.game
    if seat.guest is None:
        table.reseat(number, computer(STAND_IN))
    elif seat.guest in room.guests and not _question_about(table, number):
        table.proposals.ask(StandIn(user, frozenset([seat.guest]), number))
        line = Note("stand-in-asked", name=table.seating.name_of(user), game=game)
        room.news.send(seat.guest, line, None if seat.invited else table.id)  # an invitation is in the lobby
    else:
        table.stand_in(number)
        room.chat.note(table, user, "stand-in", seat.name)
        room.news.send(seat.guest, Note("stand-in", game=game), table.id)


def lent_seats(table: Table, user: str) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.user == user and not seat.is_person]


def take_back(table: Table, user: str) -> None:
    """Tells how much the computer has played meanwhile."""
    for number in lent_seats(table, user):
        table.reseat(number, table.seats[number]._replace(level=None))
        count, plies = 0, table.match.plies
        for index in reversed(range(len(plies))):
            if plies[index].seat == number and table.trail.by_computer(index):
                count += 1
            elif plies[index].seat == number and not table.match.rules.is_automatic(
                table.match.after(index).state
            ):
                break
        if count:
            table.announce("taken-back", seat=number, count=count)
