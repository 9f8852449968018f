"""Seats that nobody has taken, or whose guest is banned: inviting, declining, withdrawing and closing."""

from collections.abc import Sequence
from contextlib import suppress

from rules.notes import Note, RefusalError
from tui.model.game import StoredGame
from tui.model.seats import FREE_SEAT, Seat, Terms
from tui.room.people import refused_in
from tui.room.room import Room
from tui.store.guests import banned_users
from tui.store.inbox import invitations_of, unread_by
from tui.store.settings import Settings
from tui.table.table import Table


def _check_host(table: Table, user: str) -> None:
    if user != table.terms.owner:
        raise RefusalError("only-the-host", name=table.seating.name_of(table.terms.owner))


def _seat_of(table: Table, guest: str) -> int:
    for number, seat in enumerate(table.seats):
        if seat.invited == guest and not table.match.over:
            return number
    raise RefusalError("invitation-gone")


def _end_invitation(table: Table, guest: str) -> None:
    """A column that the keeper of a sheet has begun to fill stays, under its name."""
    number = _seat_of(table, guest)
    is_begun = table.seating.is_shared_sheet and any(ply.seat == number for ply in table.match.plies)
    table.reseat(number, table.seats[number]._replace(user=table.terms.owner) if is_begun else FREE_SEAT)


def invite(room: Room, table: Table, user: str, guest: str) -> None:
    _check_host(table, user)
    if FREE_SEAT not in table.seats or table.match.over:
        raise RefusalError("no-free-seat")
    seat = Seat(room.people.name(guest))
    if any(each.guest == guest for each in table.seats):
        raise RefusalError("name-twice", name=seat.name)
    room.check_invitations(user, [guest])
    table.reseat(table.seats.index(FREE_SEAT), seat)
    table.viewers.absences.begin(guest)
    room.refresh_lobbies()


def withdraw(room: Room, table: Table, user: str, guest: str) -> None:
    _check_host(table, user)
    _end_invitation(table, guest)
    room.news.send(guest, Note("withdrawn", name=room.people.name(user), game=table.match.game))
    room.refresh_lobbies()


def decline(room: Room, id: int, user: str) -> None:
    table = room.resume(room.find_invitation(id, user))
    try:
        _end_invitation(table, user)
        room.chat.note(table, user, "declined")
    finally:
        room.release(table, keep=True)
        room.refresh_lobbies()


def stand_up(room: Room, table: Table, user: str) -> None:
    """While the game still waits for somebody, a guest may go without losing it."""
    if not table.seating.awaited:
        raise RefusalError("all-seated")
    room.chat.note(table, user, "stood-up")
    for number, seat in enumerate(table.seats):
        if seat.user == user:
            table.reseat(number, FREE_SEAT)
    room.refresh_lobbies()


def may_close_after_ban(room: Room, seats: Sequence[Seat], terms: Terms, user: str) -> bool:
    """Whether this user may close an unfinished game because a guest in it is banned.

    Any of its players may. With real dice only the keeper may, unless the keeper is the one who is banned.
    """
    players = {terms.owner, *(seat.user for seat in seats if seat.user is not None)}
    if not terms.shared or user not in players or terms.tournament:  # there the organiser rules
        return False
    if terms.dice != "program" and user != terms.owner:
        return room.people.is_banned(terms.owner)
    return any(map(room.people.is_banned, players - {user}))


def may_close(room: Room, table: Table, user: str) -> bool:
    if table.match.over:
        return False
    is_awaiting = user == table.terms.owner and bool(table.seating.awaited)
    return is_awaiting or may_close_after_ban(room, table.seats, table.terms, user)


def close_game(room: Room, id: int, user: str) -> None:
    """As `close_table`, from the lobby."""
    table = room.resume(room.find_table(id, user))
    try:
        close_table(room, table, user)
    finally:
        room.release(table, keep=True)


def close_table(room: Room, table: Table, user: str) -> None:
    """Deletes a game that waits for a free seat or a banned guest. It has no result."""
    if not may_close(room, table, user):
        _check_host(table, user)
        raise RefusalError("all-seated")
    game, name = table.match.game, room.people.name(user)
    table.close(discard=True)
    for guest in table.others(user):
        with suppress(RefusalError):
            room.chat.write(user, guest, game, "closed")
    for guest in filter(None, (seat.invited for seat in table.seats)):
        room.news.send(guest, Note("withdrawn", name=name, game=game))
    for guest in {user, *table.others(user)}:
        room.news.invalidate(guest)
    room.release(table)
    room.refresh_lobbies()


def withdraw_banned(room: Room) -> None:
    """Withdraws all invitations from and to banned guests, their open tables and their unread messages."""
    for user in banned_users(room.database):
        own = [game for game in room.games(user, unfinished=True) if game.terms.owner == user]
        for game in [*invitations_of(room.database, user), *filter(_has_open_seats, own)]:
            with suppress(RefusalError):  # a finished or damaged game must not hold up the others
                table = room.resume(game)
                try:
                    _withdraw_at(room, table, user)
                finally:
                    room.release(table, keep=True)
        room.chat.withdraw_unread(user, room.tables)
    room.refresh_lobbies()


def _has_open_seats(game: StoredGame) -> bool:
    return any(seat.is_free for seat in game.seats)


def _withdraw_at(room: Room, table: Table, banned: str) -> None:
    """A table at which others sit, or a sheet with entries, is kept. The room offers its seats to nobody."""
    invited = [seat.invited for seat in table.seats if seat.invited]
    has_entries = table.terms.dice != "program" and bool(table.match.plies)
    if banned != table.terms.owner:
        _end_invitation(table, banned)
        room.chat.note(table, banned, "banned")
    elif table.seating.awaited and not (table.others(banned) or has_entries):
        close_table(room, table, banned)
    else:
        for guest in invited:
            withdraw(room, table, banned, guest)


def set_refusing(room: Room, settings: Settings, user: str, other: str, *, refusing: bool) -> None:
    """What the other has sent already is declined, and counts as read."""
    refused = refused_in(settings)
    settings.set("refused", sorted(refused | {other} if refusing else refused - {other}))
    if refusing:
        for game in invitations_of(room.database, user):
            if game.terms.owner == other:
                decline(room, game.id, user)
        room.chat.read(user, [each for each in unread_by(room.database, user) if each.sender == other])
