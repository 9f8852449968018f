"""Opens the file, brings its tables up to date, and copes with one that cannot be used."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.notes import Note

FILE_NAME = "spielkiste.db"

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

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PATIENCE = 3.0  # seconds to wait for another copy of the app that is writing


class _NewerFileError(Exception):
    pass


def home() -> Path:
    if chosen := os.environ.get("SPIELKISTE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("spielkiste", appauthor=False)


def trouble_of(error: Exception) -> Note:
    """Why something could not be stored."""
    causes = {sqlite3.SQLITE_FULL: "disk-full", sqlite3.SQLITE_BUSY: "busy"}
    causes |= dict.fromkeys(_DAMAGED, "damaged")
    causes |= dict.fromkeys((sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN), "read-only")
    if isinstance(error, OSError):
        return Note("no-folder", reason=error.strerror)
    return Note(causes.get(_primary_code(error), "cannot-write"))


def _primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


class Database:
    """Always usable. Where the file is not, it lives in memory, `lasting` is false and `trouble` says why."""

    def __init__(self, folder: Path | None) -> None:
        self.trouble: Note | None = None
        self.lasting = True
        if folder is None:
            self.connection = _connect(":memory:")
            return
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.connection = self._open()
        except _NewerFileError:
            self.trouble, self.lasting = Note("newer-file"), False
            self.connection = _connect(":memory:")
        except (OSError, sqlite3.Error) as error:
            self.trouble, self.lasting = trouble_of(error), False
            self.connection = self._copy_to_memory()

    def _open(self) -> sqlite3.Connection:
        try:
            return _connect(self.path)
        except sqlite3.DatabaseError as error:
            if _primary_code(error) not in _DAMAGED:
                raise
        self._set_aside()
        return _connect(self.path)

    def _set_aside(self) -> None:
        aside = self.path.with_name(f"{FILE_NAME}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
        while aside.exists():
            aside = aside.with_name(aside.name + "+")
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        self.trouble = Note("set-aside", file=aside.name)

    def _copy_to_memory(self) -> sqlite3.Connection:
        """Old games can be read and played on even where nothing can be written."""
        for how in ("mode=ro", "immutable=1"):
            memory = sqlite3.connect(":memory:", isolation_level=None)
            with suppress(sqlite3.Error, _NewerFileError):
                source = sqlite3.connect(f"{self.path.absolute().as_uri()}?{how}", uri=True)
                try:
                    source.execute("SELECT count(*) FROM sqlite_master")  # a backup would wait for ever
                    source.backup(memory)
                finally:
                    source.close()
                return _prepare(memory)
            memory.close()
        return _connect(":memory:")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Damage that shows only now is met as it would have been on opening."""
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if _primary_code(error) not in _DAMAGED:
                raise
        self.connection.close()
        try:
            self._set_aside()
            self.connection = _connect(self.path)
        except (OSError, sqlite3.Error) as error:
            self.trouble, self.lasting = trouble_of(error), False
            self.connection = _connect(":memory:")
        return self.connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Raises sqlite3.Error, and has then written nothing."""
        with _transaction(self.connection):
            yield self.connection

    def close(self) -> None:
        self.connection.close()


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    try:
        return _prepare(connection)
    except BaseException:
        connection.close()  # Windows cannot rename an open file
        raise


def _prepare(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.row_factory = sqlite3.Row
    if _version(connection) < len(MIGRATIONS):
        _use_wal(connection)
        with _transaction(connection):
            for step in MIGRATIONS[_version(connection) :]:  # another copy may have been quicker
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise _NewerFileError
    return version


def _use_wal(connection: sqlite3.Connection) -> None:
    """This change does not wait by itself for another copy that starts at the same moment."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
