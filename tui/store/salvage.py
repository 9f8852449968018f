"""Reads the rows that SQLite can still read of a damaged file."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from tui.store.connection import connect_as_is
from tui.store.errors import STORE_ERRORS

_GAP = 2000  # numbers that are tried beyond the last row that could be read
# The first column of these is a whole number by which their rows can be looked up.
_KEYS = {"moves": "game", "visits": "game", "questions": "game", "unread": "message"}


class Salvage:
    """`failed` has the tables of which some part could not be read."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.failed: set[str] = set()

    def _read(self, table: str, rest: str = "", *values: object) -> Iterator[sqlite3.Row]:
        try:
            yield from self._connection.execute(f"SELECT * FROM {table} NOT INDEXED {rest}", values)
        except STORE_ERRORS:
            self.failed.add(table)

    def rows(self, table: str) -> list[sqlite3.Row]:
        """A scan ends at a damaged page, but the rows behind it can be looked up one by one."""
        rows = list(self._read(table))
        if table not in self.failed:
            return rows
        if table == "settings":
            return rows + list(self._read(table, "ORDER BY 1 DESC, 2 DESC"))
        key, last = _KEYS.get(table, "rowid"), 0
        rows += self._read(table, f"ORDER BY {key} DESC")
        for number in count(1):
            if found := list(self._read(table, f"WHERE {key} = ?", number)):
                rows += found
                last = number
            elif number > last + _GAP:
                break
        return rows


@contextmanager
def salvage(path: Path) -> Iterator[Salvage]:
    """Works on a copy, so that the file stays as it is. A row may be found more than once."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        copy.touch()
        for ending in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
        with closing(connect_as_is(copy)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # one damaged definition spoils no other table
            yield Salvage(connection)
