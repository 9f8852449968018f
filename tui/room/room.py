"""A host with guests: who is here, which tables are open, and who may sit or look where."""

import asyncio
import contextvars
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import NamedTuple

from rules import IllegalMove
from rules.notes import Note, RefusalError
from tui.model.game import StoredGame
from tui.model.seats import FREE_SEAT, Seat, Terms, name_key
from tui.room.chat import Chat
from tui.room.limits import Limits, RateCounter
from tui.room.money_news import MoneyNews
from tui.room.names import Account
from tui.room.news import News, TableNews
from tui.room.open_files import OpenFiles
from tui.room.people import People, is_reserved
from tui.scoring.cross_table import CrossTable, Fixture
from tui.store.database import Database
from tui.store.evenings import evening_of_user
from tui.store.games import find_shared, list_shared
from tui.store.inbox import invitations_of, messages_at, moves_seen
from tui.store.talk import Channel, note_visit
from tui.table.host import Host
from tui.table.rematch import next_game
from tui.table.table import Table
from tui.table.viewers import Absences, Viewer
from tui.thinking.thinker import Thinker

_MOST_FREE, _MOST_IDLE = 30, 8  # of the tables that nobody is at, so many of the latest are listed
_LOCK_SECONDS = 0.06  # to wait for another process that writes; all guests wait meanwhile
_NOTIFIED_AT_ONCE = 2  # viewers; each of them repaints before any other task runs


class OpenTable(NamedTuple):
    id: int
    game: str
    seats: tuple[Seat, ...]
    terms: Terms
    present: frozenset[str]

    @property
    def has_free_seat(self) -> bool:
        return FREE_SEAT in self.seats and not self.terms.private


class Room(Host):
    """`guests` maps each user who is connected to their name, and `accounts` to their account."""

    def __init__(self, database: Database, thinker: Thinker, limits: Limits | None = None) -> None:
        super().__init__(database, thinker)
        database.wait_at_most(_LOCK_SECONDS)
        self.limits = limits or Limits()
        self.guests: dict[str, str] = {}
        self.accounts: dict[str, Account] = {}
        self.viewers: list[Viewer] = []
        self.people = People(database, self.guests)
        self.news = News()
        self.open_files = OpenFiles()
        self.chat = Chat(database, self.limits, self.people, self.news, self.refresh_lobbies)
        self._money_news = MoneyNews(self, self.chat)
        self._absences: dict[int, Absences] = {}  # of the running games whose tables are cleared away
        self._animated = RateCounter(1)
        self._open: list[OpenTable] | None = None
        self._to_notify: dict[Viewer, None] = {}  # in the order in which they have waited
        self._notifying: asyncio.Task[None] | None = None

    def refresh_lobbies(self) -> None:
        """Has every lobby shown again, since somebody has come, gone, sat down or finished."""
        self._open = None
        self._to_notify |= dict.fromkeys(self.viewers)
        if self._to_notify and self._notifying is None:
            self._notifying = asyncio.create_task(self._notify_in_batches(), context=contextvars.Context())

    async def _notify_in_batches(self) -> None:
        try:
            while self._to_notify:
                for viewer in list(self._to_notify)[:_NOTIFIED_AT_ONCE]:
                    del self._to_notify[viewer]
                    if viewer in self.viewers:
                        viewer()
                await asyncio.sleep(0.001)
        finally:
            self._notifying = None

    def allows_animation(self) -> bool:
        """An animation costs more than its move, so a busy room shows only some."""
        if allowed := self._animated.count("") < self.limits.animations:
            self._animated.add("")
        return allowed

    # Tables

    def _find(self, id: int) -> StoredGame:
        return self._at_table(id) or find_shared(self.database, self._saved_as.get(id, id))

    def find_table(self, id: int, user: str) -> StoredGame:
        """Anybody's table. A private one is refused to outsiders as if it did not exist.

        Whoever sat in a kept evening is no outsider to any of its games.
        """
        stored = self._find(id)
        is_outsider = stored.terms.private and user not in stored.owners
        if is_outsider and stored.terms.kept and stored.evening:
            is_outsider = evening_of_user(self.database, user, stored.evening) is None
        if is_outsider:
            raise RefusalError("no-such-stored-game", id=id)
        return stored

    def find_invitation(self, id: int, user: str) -> StoredGame:
        with suppress(RefusalError):
            if user in (stored := self._find(id)).invited:
                return stored
        self.news.invalidate(user)
        raise RefusalError("invitation-gone")

    def prepare_table(self, table: Table) -> None:
        if table.id:
            table.chat = messages_at(self.database, Channel(table.id))
            table.viewers.absences = self._absences.pop(table.id, table.viewers.absences)
        table.on_change = TableNews(self.news, table, is_new=table.id is None)
        table.on_delete = self._tell_of_deletion

    def after_result(self, table: Table) -> None:
        super().after_result(table)
        if self.viewers and not table.watched:
            self.refresh_lobbies()

    def tell_of_tournament(self, standing: CrossTable, opened: Sequence[Fixture], *, ends: bool) -> None:
        tournament = standing.tournament
        for user in tournament.users:
            if ends and not tournament.is_at_one_keyboard:
                self.news.send(user, Note("tournament-over", game=tournament.game))
            self.news.invalidate(user)
        for fixture in opened:
            sides = [tournament.players[player] for player in fixture.pairing.sides]
            for seat, other in (sides, sides[::-1]):
                if seat.user is not None and fixture.game:
                    code = "round" if other.is_person else "round-against-computer"
                    if name_key(seat.name) != seat.user:  # somebody else at this guest's keyboard
                        code += "-of-other"
                    line = Note(code, number=fixture.pairing.round, name=other.name, player=seat.name)
                    self.news.send(seat.user, line, fixture.game.id)
        if opened and self.viewers:
            self.refresh_lobbies()

    def _tell_of_deletion(self, table: Table, user: str) -> None:
        for guest in table.present - {user}:
            with suppress(RefusalError):  # the disk does not answer
                self.chat.notify(user, guest, "deleted", table.match.game)
        for guest in table.others(user):
            self.news.invalidate(guest)
        self.refresh_lobbies()

    def release(self, table: Table, *, keep: bool = False) -> None:
        super().release(table, keep=keep or any(seat.invited for seat in table.seats))
        has_guests = len({seat.guest for seat in table.seats} - {None}) > 1
        if table.released and table.id and has_guests and not table.match.over:
            self._absences[table.id] = table.viewers.absences

    def put_back(self, table: Table) -> None:
        """A pasted game to which its guest returns. It was cleared away if they were gone meanwhile."""
        if table not in self.tables:
            self.tables.append(table)

    def changing_evening(self, id: int | None) -> AbstractContextManager[object]:
        return self._money_news.changing_evening(id)

    def open_tables(self) -> list[OpenTable]:
        """Unfinished games that somebody is at, or that wait for somebody. Free seats come first.

        The private ones are among them, and must not be shown.
        """
        if self._open is None:
            free = list_shared(self.database, _MOST_FREE, free=True)
            tables = {
                stored.id: OpenTable(stored.id, stored.game, stored.seats, stored.terms, frozenset())
                for stored in [*free, *list_shared(self.database, _MOST_IDLE)]
                if len({seat.guest for seat in stored.seats if seat.is_person}) > 1
            }
            for table in self.tables:
                id, present = table.id, frozenset(table.present)
                if table.match.over:
                    tables.pop(id or 0, None)  # the file may not know yet
                elif id is not None:
                    tables[id] = OpenTable(id, table.match.game, tuple(table.seats), table.terms, present)
            listed = [table for table in tables.values() if not self.people.is_banned(table.terms.owner)]
            self._open = sorted(listed, key=lambda table: (not table.has_free_seat, not table.present))
        return self._open

    def next_to_watch(self, table: Table, user: str) -> Table | None:
        """For a watcher of a finished game: the latest of its evening that somebody is at."""
        ended = table.stored if table.match.over else None
        if not (ended and ended.evening) or user in ended.owners:
            return None
        for other in reversed(self.tables):
            stored = other.stored
            if stored and stored.evening == ended.evening and not (other.match.over or other.terms.private):
                return other
        return None

    def approve(self, seats: Sequence[Seat], terms: Terms) -> Terms:
        host, games = terms.owner, self.games(terms.owner, unfinished=True)
        if sum(game.terms.owner == host for game in games) >= self.limits.tables:
            raise RefusalError("too-many-tables", most=self.limits.tables)
        self._check_games_limit(host)
        terms = super().approve(seats, terms)._replace(shared=True)
        for guest in {seat.user for seat in seats if seat.user is not None} - {host}:
            self.check_not_refused(host, guest)
        self.check_invitations(host, [seat.invited for seat in seats if seat.invited])
        return terms

    def _check_games_limit(self, user: str) -> None:
        if len(self.games(user, unfinished=True)) >= self.limits.games:
            raise RefusalError("too-many-tables", most=self.limits.games)

    def check_not_refused(self, user: str, other: str) -> None:
        if self.people.is_banned(other):
            raise RefusalError("banned", name=self.people.name(other))
        if self.people.refuses(other, user):
            raise RefusalError("refuses-you", name=self.people.name(other))

    def check_name(self, user: str, name: str, *, kept: bool = False) -> None:
        """The keeper of an evening may write any guest's name on the sheet."""
        if is_reserved(name):
            raise RefusalError("name-reserved", name=name)
        if not kept and self.people.belongs_to_another(name, user):
            raise RefusalError("name-of-guest", name=name)

    def check_invitations(self, host: str, guests: Sequence[str]) -> None:
        most, games = self.limits.invitations, self.games(host, unfinished=True) if guests else []
        if len(guests) + sum(len(game.invited) for game in games if game.terms.owner == host) > most:
            raise RefusalError("too-many-invitations", most=most)
        for guest in guests:
            self.check_not_refused(host, guest)
            if len(invitations_of(self.database, guest)) >= most:
                raise RefusalError("too-many-for-them", name=self.people.name(guest), most=most)

    # Seats

    def seat_for(self, table: Table, user: str) -> int | None:
        """The seat that this user could take: the one that they are invited to, or else one for anybody."""
        if table.match.over or any(seat.user == user for seat in table.seats):
            return None
        invited = [number for number, seat in enumerate(table.seats) if seat.invited == user]
        free = [number for number, seat in enumerate(table.seats) if seat == FREE_SEAT]
        open_seats = invited if table.terms.private else invited + free
        return open_seats[0] if open_seats and not self.people.is_banned(table.terms.owner) else None

    def take_seat(self, table: Table, user: str) -> None:
        if (number := self.seat_for(table, user)) is None:
            raise RefusalError("no-free-seat")
        self.check_not_refused(user, host := table.terms.owner)
        self._check_games_limit(user)
        taken = {name_key(seat.name) for at, seat in enumerate(table.seats) if at != number}
        names = (self.guests[user], *(f"{self.guests[user][:21]} {count}" for count in range(2, 11)))
        table.reseat(number, Seat(next(name for name in names if name_key(name) not in taken), user=user))
        if host not in (user, *table.present):
            self.news.send(host, Note("joined", name=self.guests[user], game=table.match.game), table.id)

    def seats_after(self, table: Table, seats: Sequence[Seat], user: str) -> Sequence[Seat]:
        """Guests who have left the table are invited, unless a sheet's keeper types for them."""
        users = [seat.user for seat in seats]
        gone = table.others(user) - table.present if table.terms.dice == "program" else frozenset()
        once = {each: Seat(self.people.name(each)) for each in gone if users.count(each) == 1}
        return [once.get(seat.user or "", seat) for seat in seats]

    def waiting_games(self, user: str) -> list[StoredGame]:
        return [*invitations_of(self.database, user), *super().waiting_games(user)]

    def point_to_next_game(self, table: Table, user: str) -> None:
        """For a guest who comes to a finished table, which may have been cleared away since they left."""
        if not table.match.over or table.terms.tournament:
            return
        game = next_game(self, table, user) or self._next_of_evening(table, user)
        if game and not game.over:
            table.rematch, table.followers = game.id, {seat.guest for seat in game.seats}
            code = "rematch" if game.is_rematch else "next-stechen" if game.settles else "next-game"
            table.announce(code, name=self.people.name(game.terms.owner), game=game.game)

    def _next_of_evening(self, table: Table, user: str) -> StoredGame | None:
        if (ended := table.stored) and table.permissions.is_keepers_guest(user) and table.others(user):
            for game in self.waiting_games(user):
                if game.evening == ended.evening and game.id > ended.id:
                    return game
        return None

    def seat_if_invited(self, table: Table, user: str) -> Table:
        if any(seat.invited == user for seat in table.seats):
            self.take_seat(table, user)
        return table

    # Visits and talk

    def moves_seen(self, table: Table, user: str) -> int:
        """At this user's last visit. If that was cut off by a crash, they have seen at least their own."""
        plies = table.match.plies
        if table.clock and not table.match.over:  # to play them back would cost the user time
            return len(plies)
        if table.id is None or not (table.others(user) and user in (table.terms.owner, *table.others(""))):
            return len(plies)
        seen = moves_seen(self.database, table.id, user)
        if seen is None and table.match.over:
            return len(plies)
        unseen = range(len(plies), min(seen or 0, len(plies)), -1)
        own = (n for n in unseen if table.seating.hand_of(n - 1) == user and plies[n - 1].move is not None)
        return next(own, unseen.stop)

    def note_visit(self, table: Table, user: str, seen: int | None = None) -> None:
        """Stores that a guest has `seen` so many moves of a game with others, or else all of them."""
        guests = {table.terms.owner, *(seat.user for seat in table.seats if seat.user or seat.is_free)}
        if table.id and user in guests and len(guests) > 1:
            played = len(table.match.plies)
            seen = played if seen is None else min(seen, played)
            moves = None if table.match.over and seen == played else seen
            with suppress(RefusalError):  # the disk does not answer
                if moves != moves_seen(self.database, table.id, user):
                    self.database.write(partial(note_visit, game=table.id, guest=user, moves=moves))
        self.news.invalidate(user)

    def say(self, table: Table, user: str, text: str, seen: int) -> None:
        """`seen` is how many moves the speaker has seen."""
        self.chat.say(table, user, text)
        # In a game of silence this is speaking. Whoever keeps a sheet for several is none of them.
        match, seats = table.match, table.seating.seats_of(user)
        if not match.over and len(seats) == 1 and (move := match.rules.asides(match.state).get(seats[0])):
            with suppress(IllegalMove):  # too late to count: the line is still said
                table.submit(user, seats[0], seen, match.rules.write(move))
