"""The guests of a tournament: inviting, accepting and declining, and claiming an overdue game."""

import time
from collections.abc import Collection
from functools import partial

from rules.notes import Note, RefusalError
from tui.history.tournaments import Tournaments
from tui.model.seats import Seat
from tui.model.tournament import FEWEST_PLAYERS, Tournament, check_players
from tui.room.room import Room
from tui.room.stand_in import check_overdue
from tui.store.guests import banned_users
from tui.store.tournaments import tournaments_since, write_tournament, write_withdrawal
from tui.table.table import Table


def check_limits(room: Room, organiser: str, guests: Collection[str], *, is_new: bool) -> None:
    running, limits = tournaments_since(room.database, time.time()), room.limits
    if is_new and sum(each.organiser == organiser for each in running) >= limits.tournaments:
        raise RefusalError("too-many-tournaments", most=limits.tournaments)
    for guest in guests:
        room.check_not_refused(organiser, guest)
        if sum(guest in each.users for each in running) >= limits.tournaments_entered:
            name = room.people.name(guest)
            raise RefusalError("too-many-tournaments-for", name=name, most=limits.tournaments_entered)


def tell_invited(room: Room, tournament: Tournament, guests: Collection[str]) -> None:
    for guest in guests:
        name = room.people.name(tournament.organiser)
        room.news.send(guest, Note("tournament-invited", name=name, game=tournament.game))


def _save(room: Room, before: Tournament, after: Tournament) -> None:
    check_players(after.players, complete=after.begun)
    room.database.write_for(partial(write_tournament, tournament=after))
    for user in before.users - after.users:
        room.news.invalidate(user)
    room.director.advance(after.uid)


def _not_begun(room: Room, uid: str, user: str) -> Tournament:
    if (tournament := Tournaments(room, user).find(uid)).begun:
        raise RefusalError("tournament-begun")
    return tournament


def invite(room: Room, uid: str, user: str, guest: str) -> None:
    Tournaments(room, user).check_organises(tournament := _not_begun(room, uid, user))
    check_limits(room, user, [guest], is_new=False)
    _save(room, tournament, tournament._replace(players=(*tournament.players, Seat(room.people.name(guest)))))
    tell_invited(room, tournament, [guest])


def accept(room: Room, uid: str, user: str) -> None:
    """The last to accept starts the tournament."""
    tournament = _not_begun(room, uid, user)
    if room.people.is_banned(tournament.organiser):
        raise RefusalError("banned", name=room.people.name(tournament.organiser))
    players = tuple(seat._replace(user=user) if seat.invited == user else seat for seat in tournament.players)
    is_complete = tournament.invited == {user} and len(players) >= FEWEST_PLAYERS
    _save(room, tournament, tournament._replace(players=players, begun=is_complete))


def decline(room: Room, uid: str, user: str) -> None:
    """Also for a guest who had accepted. The organiser then decides whether to begin without them."""
    tournament = _not_begun(room, uid, user)
    players = tuple(seat for seat in tournament.players if seat.guest != user)
    _save(room, tournament, tournament._replace(players=players))
    room.chat.notify(user, tournament.organiser, "tournament-declined", tournament.game)


def begin(room: Room, uid: str, user: str) -> None:
    """Without those who have not answered."""
    Tournaments(room, user).check_organises(tournament := _not_begun(room, uid, user))
    players = tuple(seat for seat in tournament.players if not seat.is_free)
    _save(room, tournament, tournament._replace(players=players, begun=True))


def withdraw_banned_players(room: Room) -> None:
    """Or the others would wait for good. The organiser can bring them back once they are unbanned."""
    banned = set(banned_users(room.database))
    for tournament in tournaments_since(room.database, time.time()) if banned else ():
        players = [number for number, seat in enumerate(tournament.players) if seat.guest in banned]
        if players and not tournament.begun:
            staying = tuple(seat for seat in tournament.players if seat.guest not in banned)
            _save(room, tournament, tournament._replace(players=staying))
        elif players := [player for player in players if player not in tournament.withdrawn]:
            for player in players:
                change = partial(write_withdrawal, uid=tournament.uid, player=player, withdrawn=True)
                room.database.write_for(change)
            room.director.advance(tournament.uid)


def check_claim(table: Table, user: str) -> None:
    """No computer stands in at a tournament. Whoever lets the days pass can lose on time instead."""
    turn = table.match.turn
    is_slow = table.terms.tournament and table.terms.days and table.seating.seats_of(user)
    if not is_slow or turn is None or table.seats[turn].user in (user, None):
        raise RefusalError("nothing-to-claim")
    check_overdue(table, turn)


def claim(table: Table, user: str) -> None:
    check_claim(table, user)
    table.time_out()
