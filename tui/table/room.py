"""A host with guests: who is here, which tables are open, and the chat."""

import asyncio
import contextvars
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules import IllegalMove
from rules.notes import RefusalError
from tui.store.database import Database
from tui.store.games import find_shared, list_opened, list_shared
from tui.store.seats import Seat, Terms, name_key
from tui.store.stored_game import StoredGame
from tui.table.host import Host
from tui.table.limits import Limits, RateCounter
from tui.table.table import Table, Viewer
from tui.table.thinker import Thinker
from tui.text.plain import without_controls

_MOST_RESTING = 200
_LOCK_SECONDS = 0.06  # all guests wait meanwhile
_TOLD_AT_ONCE = 2  # each of them paints before anybody else gets a turn


class OpenTable(NamedTuple):
    id: int
    game: str
    seats: tuple[Seat, ...]
    terms: Terms
    present: frozenset[str]

    @property
    def has_free_seat(self) -> bool:
        return any(seat.is_free for seat in self.seats)


class Room(Host):
    """`guests` maps each user who is connected to their name."""

    def __init__(self, database: Database, thinker: Thinker, limits: Limits | None = None) -> None:
        super().__init__(database, thinker)
        database.wait_at_most(_LOCK_SECONDS)
        self.limits = limits or Limits()
        self.guests: dict[str, str] = {}
        self.viewers: list[Viewer] = []
        self._chatted = RateCounter(self.limits.chat_seconds)
        self._animated = RateCounter(1)
        self._open: list[OpenTable] | None = None
        self._untold: dict[Viewer, None] = {}  # in the order in which they have waited
        self._telling: asyncio.Task[None] | None = None

    def tell(self) -> None:
        """Somebody has come, gone, sat down or finished."""
        self._open = None
        self._untold |= dict.fromkeys(self.viewers)
        if self._untold and self._telling is None:
            self._telling = asyncio.create_task(self._tell_in_turns(), context=contextvars.Context())

    async def _tell_in_turns(self) -> None:
        try:
            while self._untold:
                for viewer in list(self._untold)[:_TOLD_AT_ONCE]:
                    del self._untold[viewer]
                    if viewer in self.viewers:
                        viewer()
                await asyncio.sleep(0.001)
        finally:
            self._telling = None

    def allows_animation(self) -> bool:
        """To play a move out costs more than the move, and a busy room cannot do it for all."""
        if allowed := self._animated.count("") < self.limits.animations:
            self._animated.add("")
        return allowed

    def find_table(self, id: int) -> StoredGame:
        """Whoever's it is."""
        return self._at_table(id) or find_shared(self.database, self._saved_as.get(id, id))

    def open_tables(self) -> list[OpenTable]:
        """Unfinished games that somebody is at, or that wait for somebody. Free seats come first."""
        if self._open is None:
            tables = {
                stored.id: OpenTable(stored.id, stored.game, stored.seats, stored.terms, frozenset())
                for stored in list_shared(self.database, _MOST_RESTING)
                if len({seat.user for seat in stored.seats if seat.is_person}) > 1
            }
            for table in self.tables:
                id, present = table.id, frozenset(table.present)
                if table.match.over:
                    tables.pop(id or 0, None)  # the file may not know yet
                elif id is not None:
                    tables[id] = OpenTable(id, table.match.game, tuple(table.seats), table.terms, present)
            self._open = sorted(
                tables.values(), key=lambda table: (not table.has_free_seat, not table.present)
            )
        return self._open

    def approve(self, seats: Sequence[Seat], terms: Terms) -> Terms:
        stored = list_opened(self.database, terms.owner)
        opened = self._with_unsaved(stored, lambda game: game.terms.owner == terms.owner and not game.over)
        if len(opened) >= self.limits.tables:
            raise RefusalError("too-many-tables", most=self.limits.tables)
        return super().approve(seats, terms)._replace(shared=True)

    def take_seat(self, table: Table, user: str) -> None:
        free = [number for number, seat in enumerate(table.seats) if seat.is_free]
        if not free or table.match.over:
            raise RefusalError("no-free-seat")
        taken = {name_key(seat.name) for seat in table.seats}
        names = (self.guests[user], *(f"{self.guests[user][:21]} {number}" for number in range(2, 11)))
        table.reseat(free[0], Seat(next(name for name in names if name_key(name) not in taken), user=user))

    def say(self, table: Table, user: str, text: str, seen: int) -> None:
        """`seen` is how many moves the speaker has seen."""
        limits, match = self.limits, table.match
        if len(text) > limits.chat_length:
            raise RefusalError("chat-too-long", most=limits.chat_length)
        if self._chatted.count(user) >= limits.chat_lines:
            raise RefusalError("chat-too-fast", most=limits.chat_lines, seconds=limits.chat_seconds)
        self._chatted.add(user)
        table.chat.append((self.guests[user], without_controls(text)))
        # In a game of silence this is speaking. Whoever keeps a sheet for several is none of them.
        seats = table.seats_of(user)
        if not match.over and len(seats) == 1 and (move := match.rules.asides(match.state).get(seats[0])):
            with suppress(IllegalMove):  # too late to count: the line is still said
                table.submit(user, seats[0], seen, match.rules.write(move))
        table.tell()
