"""Makes a new games file from the last snapshot and from all that can be read of a damaged one."""

import os
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rules.notes import Note
from tui.model.evening import blank_evening
from tui.model.people import Names
from tui.store.connection import run_steps, transaction
from tui.store.copies import copy_to, snapshot_of
from tui.store.evenings import EVENING_FIELDS, evening_row
from tui.store.files import replacing
from tui.store.game_rows import NO_GAME, UNREADABLE, insert_game, read_terms
from tui.store.merge_settings import merge_settings
from tui.store.moves import follows
from tui.store.opening import connect, prepare
from tui.store.rows import SECOND, Row, find_row, insert_checked, is_intact
from tui.store.salvage import Salvage, salvage
from tui.store.schema import CHECKED_TABLES
from tui.store.versions import is_deleted, write_stamps

_OLD_FORMATS = {15: 1, 24: 2}  # by the number of columns that a game has

_Moves = dict[tuple[int, int], list[sqlite3.Row]]  # by the game's id and the move's number


class Rescued(NamedTuple):
    """A database in memory. Of `partial` games the later moves are missing."""

    connection: sqlite3.Connection
    whole: int
    partial: int
    lost_rows: bool  # so that something may be as the snapshot has it, or missing
    snapshot_time: float | None

    def news(self, file: str) -> Note:
        details = {"file": file, "count": self.whole, "partial": self.partial}
        if self.lost_rows and self.snapshot_time is not None:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.snapshot_time))
            return Note("rescued-from-snapshot", time=when, file=file, count=self.whole + self.partial)
        if not (self.whole or self.partial):
            return Note("none-rescued", **details)
        return Note("rescued-in-part" if self.partial or self.lost_rows else "rescued", **details)


def rescue(path: Path) -> Rescued:
    with salvage(path) as damaged, salvage(snapshot_of(path)) as snapshot:
        games = damaged.rows("games")
        if games and (version := _OLD_FORMATS.get(len(games[0]))):
            return _rescue_old_format(damaged, version)
        taken = snapshot_of(path).stat().st_mtime if snapshot.rows("home") else None
        return _Rescue(damaged, snapshot).run(taken)


def _insert_all(connection: sqlite3.Connection, table: str, rows: Iterable[sqlite3.Row]) -> None:
    """Of two rows with one key the first stays. A row that does not fit is left out."""
    for row in rows:
        with suppress(sqlite3.Error):
            connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row))


def _rescue_old_format(damaged: Salvage, version: int) -> Rescued:
    """It has neither checksums nor a snapshot."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    run_steps(connection, 0, version)
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if table != "sqlite_sequence":
            _insert_all(connection, table, damaged.rows(table))
    prepare(connection)
    query = "SELECT moves = (SELECT count(*) FROM moves WHERE moves.game = games.id) FROM games"
    wholes = [whole for (whole,) in connection.execute(query)]
    return Rescued(connection, sum(wholes), wholes.count(0), "games" in damaged.failed, None)


class _Rescue:
    """A row of the damaged file is later than the snapshot's, and is taken if its checksum holds.

    It goes by the rows alone, so it also keeps a game that this release does not know.
    """

    def __init__(self, damaged: Salvage, snapshot: Salvage) -> None:
        self._damaged = damaged
        self._snapshot = snapshot
        self._new = connect(":memory:")
        self._lost_rows = False

    def run(self, snapshot_time: float | None) -> Rescued:
        new = self._new
        with transaction(new):
            self._keep_numbering()
            for table in ("evenings", "people", "kitty", "tournaments", "rulings", "deletions"):
                for row in self._rows(table):
                    self._insert(table, row)
            wholes = self._rescue_games()
            self._rescue_the_rest()
        return Rescued(new, sum(wholes), wholes.count(False), self._lost_rows, snapshot_time)

    def _keep_numbering(self) -> None:
        """No number is given out twice."""
        highest: dict[str, int] = {}
        for table, number in [
            *self._snapshot.rows("sqlite_sequence"),
            *self._damaged.rows("sqlite_sequence"),
        ]:
            if table in CHECKED_TABLES and isinstance(number, int) and number < 2**40:
                highest[table] = max(number, highest.get(table, 0))
        self._new.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest.items())

    def _intact(self, source: Salvage, table: str) -> dict[str, Row]:
        columns = ["id", *CHECKED_TABLES[table], "checksum"]  # the file's own names for them may be damaged
        rows = source.rows(table)
        intact = [dict(zip(columns, row, strict=False)) for row in rows if is_intact(row)]
        self._lost_rows |= source is self._damaged and (len(intact) < len(rows) or table in source.failed)
        return {row["uid"]: row for row in intact}

    def _rows(self, table: str) -> list[Row]:
        earlier, later = self._intact(self._snapshot, table), self._intact(self._damaged, table)
        for uid in earlier.keys() & later.keys():
            later[uid]["id"] = earlier[uid]["id"]  # no checksum covers it
        return list((earlier | later).values())

    def _free_id(self, table: str, row: Row) -> int | None:
        taken = self._new.execute(f"SELECT 1 FROM {table} WHERE id = ?", (row["id"],)).fetchone()
        return None if taken or not 0 < row["id"] < 2**40 else int(row["id"])

    def _insert(self, table: str, row: Row) -> Row:
        return insert_checked(self._new, table, row | {"id": self._free_id(table, row)})

    def _rescue_games(self) -> list[bool]:
        """For each, whether it has all its moves."""
        moves: _Moves = defaultdict(list)
        for move in [*self._damaged.rows("moves"), *self._snapshot.rows("moves")]:
            moves[move[0], move[1]].append(move)
        wholes = []
        for row in sorted(self._rows("games"), key=lambda row: row["settles"] is not None):
            settled = find_row(self._new, "games", row["settles_uid"])
            if is_deleted(row, find_row(self._new, "deletions", row["uid"])):
                continue
            links = {
                "id": self._free_id("games", row),
                "evening": self._evening_of(row),
                "settles": settled["id"] if settled else row["settles"] and NO_GAME,
            }
            texts = _chain(moves, row)
            insert_game(self._new, row | links, texts)
            wholes.append(len(texts) == row["moves"])
        return wholes

    def _evening_of(self, game: Row) -> int:
        """One that is lost is made again without its details, which any backup of it will bring."""
        if not (row := find_row(self._new, "evenings", game["evening_uid"])):
            evening = blank_evening("", game["started"] / SECOND)._replace(id=game["evening"])
            with suppress(*UNREADABLE):
                terms = read_terms(game["terms"])
                counting = "last" if terms.kept else evening.counting
                evening = evening._replace(owner=terms.owner, kept=terms.kept, counting=counting)
            row = evening_row(
                evening._replace(uid=game["evening_uid"], stake=game["stake"]), Names(), here=False
            )
            row = self._insert("evenings", row | {"stamps": write_stamps(dict.fromkeys(EVENING_FIELDS, -1))})
            self._lost_rows = True
        return int(row["id"])

    def _rescue_the_rest(self) -> None:
        """These tables have no checksums. The snapshot fills in where one could not be read to its end."""
        damaged, new = self._damaged, self._new
        for table in ("settings", "messages", "unread", "visits", "questions"):
            _insert_all(new, table, damaged.rows(table))
            if table in damaged.failed and table != "settings":
                _insert_all(new, table, self._snapshot.rows(table))
        if "settings" in damaged.failed:
            merge_settings(new, self._snapshot.rows("settings"))
        for home in [*damaged.rows("home"), *self._snapshot.rows("home")][-1:]:
            new.execute("UPDATE home SET uid = ?", (str(home[0]),))


def _chain(moves: _Moves, game: Row) -> list[str]:
    """The game's moves, for as long as one of the two files has the next."""
    texts, before = list[str](), 0
    for number in range(game["moves"]):
        if not (
            row := next((row for row in moves[game["id"], number] if follows(row, number, before)), None)
        ):
            break
        texts.append(row[2])
        before = row[3]
    # With another fingerprint the last came from the snapshot, and has been corrected since.
    return texts[:-1] if len(texts) == game["moves"] and before != game["fingerprint"] else texts


def write_file(source: sqlite3.Connection, path: Path) -> Path | None:
    """Puts a copy of `source` at `path`, and returns where the file that was there is kept."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with replacing(path) as draft:
        copy_to(source, draft).close()
        aside = _set_aside(path) if path.exists() else None
        for ending in ("-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
    return aside


def set_aside_files(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.damaged-*[0-9]"))


def _set_aside(path: Path) -> Path:
    stamp = f"{path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (Path(f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            try:
                os.link(f"{path}{ending}", f"{aside}{ending}")
            except OSError:  # not every file system has links
                shutil.copy(f"{path}{ending}", f"{aside}{ending}")
    return aside
