"""Keeps one stored game up with its match."""

import sqlite3
import time
from collections.abc import Sequence
from itertools import count

from rules import Match
from rules.match import Ply
from tui.store.database import Database
from tui.store.evenings import LONGEST_BREAK, drop_if_empty, enter_evening, keep_running
from tui.store.games import list_games
from tui.store.seats import Seat, Terms
from tui.store.stored_game import StoredGame, insert_row, stored_form, write_people
from tui.store.trail import Trail

_spare_ids = count(-time.time_ns(), -1)  # none that an earlier run has used
_FIXED = ("id", "started", "evening", "counts", "settles", "tied", "wins_before")  # no move changes these


class GameSaver:
    """Writes only what has changed. What cannot be written waits in the database's `unsaved`.

    It never writes over moves that it has not seen. If another copy of the app has played on, or the end of
    the stored game could not be replayed, this match goes on as a new stored game.

    `latest` is the game as it is or will be stored. Until its first row is written, its id is negative.
    """

    def __init__(self, database: Database, match: Match, stored: StoredGame | None = None) -> None:
        self._database = database
        self._match = match
        self._stored = stored if stored and stored.moves == len(match.plies) else None
        self._written: list[Ply] = list(match.plies) if self._stored else []
        self._generation = database.generation
        self.latest = stored
        self.ids = {stored.id} if stored else set()  # all that it has been known by
        self.parted = False
        self.stechen: tuple[StoredGame, Sequence[int]] | None = (
            None  # the game and seats whose tie it settles
        )
        self.trail = Trail(stored.trail if stored else "")
        self.wins_before: Sequence[int] = stored.wins_before if stored else ()
        self.evening: int | None = None  # that a new game belongs to, if not its owner's running one
        self.counts = True  # whether a new game does, in the standings
        self._was_finished = bool(self._stored and self._stored.over)

    @property
    def id(self) -> int | None:
        return self.latest.id if self.latest else None

    @property
    def is_behind(self) -> bool:
        return self in self._database.unsaved

    def save(self, seats: Sequence[Seat], terms: Terms) -> None:
        match, stored, now = self._match, self._stored, time.time()
        old = self.latest if self.latest and (stored or self.latest.id < 0) else None
        id = old.id if old else next(_spare_ids)
        if not old:
            self.ids = {id}
        self.latest = stored_form(match, seats, terms, now)._replace(
            id=id,
            revision=stored.revision + 1 if stored else 1,
            evening=self.evening,
            trail=self.trail.text(len(match.plies)),
            wins_before=self.wins_before,
            counts=self.counts,
        )
        if old:
            kept = {name: getattr(old, name) for name in _FIXED}
            changed = old.changed if self._stays_put(old, seats, now) else now
            self.latest = self.latest._replace(changed=changed, **kept)
        elif self.stechen:
            game, tied = self.stechen
            self.latest = self.latest._replace(evening=game.evening, settles=game.id, tied=list(tied))
        self._write()

    def _stays_put(self, old: StoredGame, seats: Sequence[Seat], now: float) -> bool:
        """Correcting a finished game, or renaming on an old one, does not make it the latest."""
        same_moves = self._written[-1:] == list(self._match.plies[-1:])
        same_users = [seat.user for seat in seats] == [seat.user for seat in old.seats]
        return self._was_finished or (now - old.changed > LONGEST_BREAK and same_moves and same_users)

    def save_after_damage(self) -> None:
        """The new file may lack moves that this match still has."""
        if self._stored and self._generation != self._database.generation:
            self._write()

    def _write(self) -> None:
        assert self.latest
        game, plies, written = self.latest, self._match.plies, self._written
        same = min(len(written), len(plies))
        while same and written[same - 1] is not plies[same - 1]:
            same -= 1
        id, evening, parted = game.id, game.evening, False

        def change(connection: sqlite3.Connection) -> None:
            nonlocal id, evening, parted
            id, evening, parted = self._write_head(connection, game)
            keep_running(connection, evening, game.changed)
            first = same if id == game.id and self._generation == self._database.generation else 0
            connection.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (id, first))
            new = ((id, number, plies[number].text) for number in range(first, len(plies)))
            connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", new)
            before = self._stored
            if not (first and before and (before.owners, before.invited) == (game.owners, game.invited)):
                write_people(connection, id, game)

        if not self._database.write(change):
            self._database.settle(self, self._write)
            return
        self.latest = self._stored = game._replace(id=id, evening=evening)
        self.ids.add(id)
        if parted:
            self.ids.remove(game.id)  # that is the other copy's game now
            self.parted = True
        self._generation = self._database.generation
        written[same:] = plies[same:]
        self._database.settle(self, None)

    def _write_head(self, connection: sqlite3.Connection, game: StoredGame) -> tuple[int, int | None, bool]:
        """Its id and evening, and whether another copy of the app has played on under the old id."""
        parted = False
        if stored := self._stored:
            row = {name: value for name, value in game.row().items() if name not in _FIXED}
            settings = ", ".join(f"{name} = ?" for name in row)
            same_game = "id = ? AND started = ?"
            update = f"UPDATE games SET {settings} WHERE {same_game} AND revision <= ?"
            if connection.execute(
                update, (*row.values(), stored.id, stored.started, stored.revision)
            ).rowcount:
                return stored.id, game.evening, False
            others = connection.execute(f"SELECT 1 FROM games WHERE {same_game}", (stored.id, stored.started))
            parted = bool(others.fetchall())
        evening = enter_evening(connection, game)
        return insert_row(connection, "games", game.row() | {"id": None, "evening": evening}), evening, parted

    def games_like_it(self, owner: str) -> list[StoredGame]:
        return list_games(self._database, owner, game=self._match.game)

    def discard(self) -> None:
        """Forgets a game that was left before it began."""
        stored, query = self._stored, "DELETE FROM games WHERE id = ? AND started = ? AND revision = ?"

        def change(connection: sqlite3.Connection) -> None:
            assert stored
            connection.execute(query, (stored.id, stored.started, stored.revision))
            drop_if_empty(connection, stored.evening)

        if stored:
            self._database.write(change)
        self.forget()

    def forget(self) -> None:
        """Its row is gone. A further move would store it as a new game."""
        self.ids = set()
        self.latest = self._stored = None
        self._database.settle(self, None)
