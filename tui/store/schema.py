"""The tables of each format version, and how a connection is brought up to the latest."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from tui.store.errors import DamagedFileError, NewerFileError, primary_code

# One list of statements for each `user_version`. Released steps never change; add a new one.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            seats TEXT NOT NULL,
            options TEXT NOT NULL,
            seed TEXT,
            position TEXT,
            terms TEXT NOT NULL,
            moves INTEGER NOT NULL,
            over INTEGER NOT NULL,
            winners TEXT NOT NULL,
            losers TEXT NOT NULL,
            scores TEXT NOT NULL,
            revision INTEGER NOT NULL,
            started REAL NOT NULL,
            changed REAL NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (changed)",
        "CREATE INDEX games_by_state ON games (over, changed)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE owners (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            owner TEXT NOT NULL,
            PRIMARY KEY (game, owner)
        ) WITHOUT ROWID""",
        """CREATE TABLE settings (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID""",
    ),
)

_PATIENCE = 3.0  # seconds to wait for another copy of the app that starts at the same moment


def connect(path: Path | str) -> sqlite3.Connection:
    """Raises what `errors.py` tells apart."""
    connection = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    try:
        return prepare(connection)
    except BaseException:
        connection.close()  # Windows cannot rename an open file
        raise


def prepare(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")  # a bad byte spoils one row only
    if _version(connection) < len(MIGRATIONS):
        _use_wal(connection)
        with transaction(connection):
            version = _version(connection)  # another copy may have been quicker
            if version == 0 and _definitions(connection):
                version = 1  # a `.dump` does not carry the version
            _migrate(connection, version)
    if not _definitions(connection) >= _expected_definitions():
        raise DamagedFileError
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _definitions(connection: sqlite3.Connection) -> set[str]:
    return {"".join(str(sql).split()) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}


@cache
def _expected_definitions() -> set[str]:
    with closing(sqlite3.connect(":memory:")) as connection:
        _migrate(connection, 0)
        return _definitions(connection)


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if 0 <= version <= len(MIGRATIONS):
        return version
    # Our own tables, under our own number but for one bit, are not from a later release.
    flipped = (version ^ len(MIGRATIONS)).bit_count() == 1 and version > len(MIGRATIONS) + 8
    if version < 0 or (flipped and _definitions(connection) >= _expected_definitions()):
        raise DamagedFileError
    raise NewerFileError


def _use_wal(connection: sqlite3.Connection) -> None:
    """This change does not wait by itself for another copy that starts at the same moment."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
