"""What waits for a guest of a room, and what they wait for."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.notes import RefusalError
from tui.model.game import DAY, StoredGame
from tui.model.seats import Seat
from tui.model.tournament import Tournament
from tui.store.guests import is_banned
from tui.store.inbox import games_to_visit, invitations_of, unread_by
from tui.store.talk import Channel, Message
from tui.store.tournaments import tournaments_since
from tui.table.host import Host


class Agenda(NamedTuple):
    """Only games with other guests. What has waited longest comes first."""

    due: list[StoredGame]
    invitations: list[StoredGame]
    unread: dict[Channel, list[Message]]
    ended: list[StoredGame]
    waiting: list[StoredGame]
    talked: list[StoredGame]  # none of these, but with unread chat
    tournaments: Sequence[Tournament] = ()  # that they are in, also if it has just ended
    tournament_invitations: Sequence[Tournament] = ()

    @classmethod
    def empty(cls) -> "Agenda":
        return cls([], [], {}, [], [], [])

    @property
    def games(self) -> dict[int, StoredGame]:
        return {
            game.id: game for game in (*self.due, *self.invitations, *self.ended, *self.waiting, *self.talked)
        }

    def calls(self, but: int | None = None) -> int:
        """How many things wait for the guest, apart from one game."""
        games = {Channel(game.id) for game in (*self.due, *self.invitations, *self.ended)}
        waiting = (games | self.unread.keys()) - ({Channel(but)} if but else set())
        return len(waiting) + len(self.tournament_invitations)

    def game_after(self, id: int | None) -> int | None:
        """The next table to go to. It wraps around, so that a hard move can be put off."""
        talked = [game for game in (*self.waiting, *self.talked) if Channel(game.id) in self.unread]
        ids = [game.id for game in (*self.due, *self.ended, *talked)]
        following = ids[ids.index(id) + 1 :] + ids[: ids.index(id)] if id in ids else ids
        return next(iter(following), None)


def due_user(seats: Sequence[Seat], turn: int | None) -> str | None:
    """The computer moves only while somebody looks, so its turn counts as that of the next guest."""
    in_turn = [] if turn is None else [*seats[turn:], *seats[:turn]]
    return next((seat.user for seat in in_turn if seat.is_person), None)


def _is_with_others(game: StoredGame) -> bool:
    """A whole tournament waits for a guest's game against the computer."""
    if game.terms.is_awaited_by_round:
        return any(seat.is_person for seat in game.seats)
    return len(game.owners) > 1 or any(seat.is_free for seat in game.seats)


def agenda_of(host: Host, user: str) -> Agenda:
    agenda, database = Agenda.empty(), host.database
    stored = [*games_to_visit(database, user), *invitations_of(database, user)]
    ids = {game.id for game in stored}
    for game in reversed(host.with_unsaved(stored, lambda game: game.id in ids or not game.over)):
        if user in game.invited:
            agenda.invitations.append(game)
        elif user in game.owners and _is_with_others(game):
            stood_in = any(seat.user == user and not seat.is_person for seat in game.seats)
            is_due = stood_in or due_user(game.seats, game.turn) == user
            (agenda.ended if game.over else agenda.due if is_due else agenda.waiting).append(game)
    unread, games = unread_by(database, user), agenda.games
    for id in {message.game for message in unread if message.game} - games.keys():
        with suppress(RefusalError):  # it is theirs no more
            agenda.talked.append(host.find(user, id))
    known = {None, *agenda.games}
    for message in unread:
        if message.game in known:
            agenda.unread.setdefault(message.channel, []).append(message)
    tournaments = [each for each in tournaments_since(database, time.time() - DAY) if user in each.users]
    return agenda._replace(
        tournaments=[each for each in tournaments if user not in each.invited],
        tournament_invitations=[
            each for each in tournaments if user in each.invited and not is_banned(database, each.organiser)
        ],
    )
