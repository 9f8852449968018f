"""The tables of each format version, and how a connection is brought up to the latest."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from tui.store.errors import DamagedFileError, NewerFileError, primary_code
from tui.store.upgrade import adopt_strays, keep_copy, strays

ENDED_AGAINST_EVEN = """over AND instr(seats, '"level": "even"')"""
HAS_FREE_SEAT = """over = 0 AND instr(seats, '{"name": "?", "level": null, "user": null')"""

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
    (
        """CREATE TABLE evenings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner TEXT NOT NULL,
            date TEXT NOT NULL,
            "group" TEXT NOT NULL,
            counting TEXT NOT NULL,
            stake INTEGER NOT NULL,
            people TEXT NOT NULL,
            closed INTEGER NOT NULL,
            by_hand INTEGER NOT NULL,
            started REAL NOT NULL,
            active REAL NOT NULL
        )""",
        "CREATE INDEX evenings_by_date ON evenings (date)",
        "CREATE INDEX evenings_by_owner ON evenings (owner, by_hand, active)",
        "ALTER TABLE games ADD COLUMN evening INTEGER",
        "ALTER TABLE games ADD COLUMN places TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN joined INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE games ADD COLUMN settles INTEGER",
        "ALTER TABLE games ADD COLUMN tied TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN turn INTEGER",
        "ALTER TABLE games ADD COLUMN trail TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN wins_before TEXT NOT NULL DEFAULT '[]'",
        "CREATE INDEX games_by_evening ON games (evening)",
        f"CREATE INDEX games_with_free_seat ON games (changed) WHERE {HAS_FREE_SEAT}",
        f"CREATE INDEX games_against_even ON games (game, changed) WHERE {ENDED_AGAINST_EVEN}",
        "CREATE INDEX owners_by_owner ON owners (owner)",
        """CREATE TABLE invitations (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID""",
        "CREATE INDEX invitations_by_guest ON invitations (guest)",
        """CREATE TABLE visits (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            moves INTEGER NOT NULL,
            time REAL NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID""",
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY,
            game INTEGER REFERENCES games ON DELETE CASCADE,
            pair TEXT NOT NULL,
            sender TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            note TEXT NOT NULL,
            said REAL NOT NULL
        )""",
        "CREATE INDEX messages_by_place ON messages (game, pair)",
        """CREATE TABLE unread (
            message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            guest TEXT NOT NULL,
            since REAL NOT NULL,
            PRIMARY KEY (message, guest)
        ) WITHOUT ROWID""",
        "CREATE INDEX unread_by_guest ON unread (guest)",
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
            _version(connection)  # another copy may have been quicker, even a newer one
            _upgrade(connection)
    if _format(connection) != len(MIGRATIONS):
        raise DamagedFileError
    if strays(connection):  # an older release was still running
        with transaction(connection):
            adopt_strays(connection)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _upgrade(connection: sqlite3.Connection) -> None:
    """All in the caller's one transaction, so a crash leaves the old format whole."""
    version = _format(connection)
    if not version and _definitions(connection):
        raise DamagedFileError
    if 0 < version < len(MIGRATIONS):
        if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise DamagedFileError
        if file := connection.execute("PRAGMA database_list").fetchone()["file"]:
            keep_copy(Path(file), version)
    _run(connection, MIGRATIONS[version:])
    adopt_strays(connection)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _run(connection: sqlite3.Connection, steps: Sequence[Sequence[str]]) -> None:
    for step in steps:
        for statement in step:
            connection.execute(statement)


def _format(connection: sqlite3.Connection) -> int:
    """The version whose tables it has, or 0. A `.dump` does not carry the number."""
    found = _definitions(connection)
    return next((n for n in range(len(MIGRATIONS), 0, -1) if found >= _expected_definitions(n)), 0)


def _definitions(connection: sqlite3.Connection) -> set[str]:
    return {"".join(str(sql).split()) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}


@cache
def _expected_definitions(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as connection:
        _run(connection, MIGRATIONS[:version])
        return _definitions(connection)


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if 0 <= version <= len(MIGRATIONS):
        return version
    # Our own tables, under our own number but for one bit, are not from a later release.
    ours = _format(connection)
    if version < 0 or (ours and (version ^ ours).bit_count() == 1 and version > len(MIGRATIONS) + 8):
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
