"""Opens a games file, and brings it up to today's format."""

import sqlite3
import time
from pathlib import Path

from tui.store.connection import (
    FORMAT,
    configure,
    definitions,
    format_of,
    has_sound_pages,
    run_steps,
    transaction,
)
from tui.store.errors import DamagedFileError, NewerFileError, primary_code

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
    configure(connection)
    version = _version(connection)
    _use_wal(connection)
    connection.execute("PRAGMA synchronous = FULL")
    if version < FORMAT:
        with transaction(connection):
            _version(connection)  # another copy of the app may have been quicker, even a newer one
            _upgrade(connection)
    if format_of(connection) != FORMAT:
        raise DamagedFileError
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _upgrade(connection: sqlite3.Connection) -> None:
    """All in the caller's one transaction, so a crash leaves the old format whole."""
    version = format_of(connection)
    if not version and definitions(connection):
        raise DamagedFileError
    if not version:
        run_steps(connection, 0, FORMAT)
    elif version < FORMAT:
        from tui.store.upgrade import keep_copy, read_format_2, write_format_3

        if not has_sound_pages(connection):
            raise DamagedFileError
        if file := connection.execute("PRAGMA database_list").fetchone()["file"]:
            keep_copy(Path(file), version)
        run_steps(connection, version, 2)
        old = read_format_2(connection)
        run_steps(connection, 2, 3)
        write_format_3(connection, old)
    connection.execute("INSERT INTO home SELECT hex(randomblob(12)) WHERE NOT EXISTS (SELECT 1 FROM home)")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if 0 <= version <= FORMAT:
        return version
    # Our own tables, under our own number but for one bit, are not from a later release.
    ours = format_of(connection)
    if version < 0 or (ours and (version ^ ours).bit_count() == 1 and version > FORMAT + 8):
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
