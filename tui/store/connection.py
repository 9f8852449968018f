"""Connections to a games file, and how its format is told."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from operator import methodcaller
from pathlib import Path

from tui.store.schema import MIGRATIONS

FORMAT = len(MIGRATIONS)


def connect_as_is(path: Path) -> sqlite3.Connection:
    """To a file that must be there already. It is neither upgraded nor checked."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    return configure(sqlite3.connect(address, uri=True, isolation_level=None))


def configure(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.row_factory = sqlite3.Row
    connection.text_factory = methodcaller("decode", "utf-8", "replace")  # a bad byte spoils one row only
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def strict_text(connection: sqlite3.Connection) -> Iterator[None]:
    """Reads much faster. It is for rows with checksums, in which a bad byte is damage anyway."""
    lenient, connection.text_factory = connection.text_factory, str
    try:
        yield
    finally:
        connection.text_factory = lenient


def has_sound_pages(connection: sqlite3.Connection) -> bool:
    verdict: str = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    return verdict == "ok"


def run_steps(connection: sqlite3.Connection, start: int, end: int) -> None:
    """Makes the tables of format `end` from those of format `start`."""
    for step in MIGRATIONS[start:end]:
        for statement in step:
            connection.execute(statement)


def format_of(connection: sqlite3.Connection) -> int:
    """The version whose tables it has, or 0. A `.dump` does not carry the number."""
    found = definitions(connection)
    return next((n for n in range(FORMAT, 0, -1) if found >= _expected_definitions(n)), 0)


def definitions(connection: sqlite3.Connection) -> set[str]:
    return {"".join(str(sql).split()) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}


@cache
def _expected_definitions(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as connection:
        run_steps(connection, 0, version)
        return definitions(connection)
