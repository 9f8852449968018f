"""Keeps one stored game up with its match."""

import sqlite3
import time
from collections.abc import Sequence
from itertools import count

from rules import Match
from rules.match import Ply
from tui.store.database import Database
from tui.store.games import list_games
from tui.store.seats import Seat, Terms
from tui.store.stored_game import StoredGame

_spare_ids = count(-time.time_ns(), -1)  # none that an earlier run has used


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

    @property
    def id(self) -> int | None:
        return self.latest.id if self.latest else None

    @property
    def is_behind(self) -> bool:
        return self in self._database.unsaved

    def save(self, seats: Sequence[Seat], terms: Terms) -> None:
        match, stored, now = self._match, self._stored, time.time()
        if self.latest and (stored or self.latest.id < 0):
            id, started = self.latest.id, self.latest.started
        else:
            id, started = next(_spare_ids), now
            self.ids = {id}
        self.latest = StoredGame(
            id=id,
            game=match.game,
            seats=tuple(seats),
            options=match.options,
            seed=match.seed,
            position=match.position,
            terms=terms,
            moves=len(match.plies),
            over=match.over,
            winners=match.winners,
            losers=match.losers,
            scores=match.scores,
            revision=stored.revision + 1 if stored else 1,
            started=started,
            changed=now,
        )
        self._write()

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
        id, parted = game.id, False

        def change(connection: sqlite3.Connection) -> None:
            nonlocal id, parted
            id, parted = self._write_head(connection, game)
            first = same if id == game.id and self._generation == self._database.generation else 0
            connection.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (id, first))
            new = ((id, number, plies[number].text) for number in range(first, len(plies)))
            connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", new)
            owners = ((id, owner) for owner in game.owners)
            connection.executemany("INSERT OR IGNORE INTO owners VALUES (?, ?)", owners)

        if not self._database.write(change):
            self._database.settle(self, self._write)
            return
        self.latest = self._stored = game._replace(id=id)
        self.ids.add(id)
        if parted:
            self.ids.remove(game.id)  # that is the other copy's game now
            self.parted = True
        self._generation = self._database.generation
        written[same:] = plies[same:]
        self._database.settle(self, None)

    def _write_head(self, connection: sqlite3.Connection, game: StoredGame) -> tuple[int, bool]:
        """The id that it got, and whether another copy of the app has played on under the old one."""
        row, parted = game.row(), False
        del row["id"]
        if stored := self._stored:
            settings = ", ".join(f"{name} = ?" for name in row)
            same_game = "id = ? AND started = ?"
            update = f"UPDATE games SET {settings} WHERE {same_game} AND revision <= ?"
            if connection.execute(
                update, (*row.values(), stored.id, stored.started, stored.revision)
            ).rowcount:
                return stored.id, False
            others = connection.execute(f"SELECT 1 FROM games WHERE {same_game}", (stored.id, stored.started))
            parted = bool(others.fetchall())
        insert = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return connection.execute(insert, tuple(row.values())).lastrowid or 0, parted

    def games_like_it(self, owner: str) -> list[StoredGame]:
        return list_games(self._database, owner, game=self._match.game)

    def discard(self) -> None:
        """Forgets a game that was left before it began."""
        stored, query = self._stored, "DELETE FROM games WHERE id = ? AND started = ? AND revision = ?"
        if stored:
            self._database.write(
                lambda connection: connection.execute(query, (stored.id, stored.started, stored.revision))
            )
        self.latest = self._stored = None
        self._database.settle(self, None)
