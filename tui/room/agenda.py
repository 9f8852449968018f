"""What waits for a guest of a room, and what they wait for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.model.seats import Seat
from tui.store.inbox import games_to_visit, invitations_of, unread_by
from tui.store.talk import Channel, Message
from tui.table.host import Host


class Agenda(NamedTuple):
    """Only games with other guests. What has waited longest comes first."""

    due: list[StoredGame]
    invitations: list[StoredGame]
    unread: dict[Channel, list[Message]]
    ended: list[StoredGame]
    waiting: list[StoredGame]
    talked: list[StoredGame]  # none of these, but with unread chat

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
        return len((games | self.unread.keys()) - ({Channel(but)} if but else set()))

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


def agenda_of(host: Host, user: str) -> Agenda:
    agenda, database = Agenda.empty(), host.database
    stored = [*games_to_visit(database, user), *invitations_of(database, user)]
    ids = {game.id for game in stored}
    for game in reversed(host.with_unsaved(stored, lambda game: game.id in ids or not game.over)):
        if user in game.invited:
            agenda.invitations.append(game)
        elif user in game.owners and (len(game.owners) > 1 or any(seat.is_free for seat in game.seats)):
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
    return agenda
