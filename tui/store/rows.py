"""Reads and writes the rows that carry a checksum. SQLite itself does not notice a changed value."""

import sqlite3
import time
from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from typing import Any, Protocol
from zlib import crc32

from tui.store.errors import DamagedFileError
from tui.store.schema import CHECKED_TABLES

Row = dict[str, Any]

_GETTERS = {table: itemgetter(*columns) for table, columns in CHECKED_TABLES.items()}

SECOND = 1_000_000  # times are stored in microseconds


class RowReader(Protocol):
    """What a query needs of the `Database`, for the modules that it imports itself."""

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]: ...

    def checked_rows(self, query: str, *values: object) -> list[sqlite3.Row]: ...


def stored_time(seconds: float) -> int:
    return round(seconds * SECOND)


def now() -> int:
    return stored_time(time.time())


def checksum(values: tuple[object, ...]) -> int:
    return crc32(("%s\x1f" * len(values) % values).encode())


def is_intact(row: sqlite3.Row) -> bool:
    """The row must have been selected with `*`."""
    intact: bool = row[-1] == checksum(row[1:-1])
    return intact


def as_dict(row: sqlite3.Row) -> Row:
    return dict(zip(row.keys(), row[:], strict=True))


def select_rows(connection: sqlite3.Connection, table: str, where: str = "1", *values: object) -> list[Row]:
    """Raises DamagedFileError, so that a damaged row never gets a new checksum."""
    rows = connection.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()
    if not all(map(is_intact, rows)):
        raise DamagedFileError
    return list(map(as_dict, rows))


def find_row(connection: sqlite3.Connection, table: str, uid: str | None) -> Row | None:
    return next(iter(select_rows(connection, table, "uid = ?", uid)), None)


def _values(table: str, row: Mapping[str, Any]) -> tuple[Any, ...]:
    """As SQLite will give them back."""
    values: tuple[Any, ...] = _GETTERS[table](row)
    if bool in map(type, values):
        return tuple(int(value) if isinstance(value, bool) else value for value in values)
    return values


@cache
def _insertion(table: str) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * (len(CHECKED_TABLES[table]) + 2))})"


def insert_checked(connection: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> Row:
    """Returns the row with its `id`, which is a new one if it had none."""
    values = _values(table, row)
    cursor = connection.execute(_insertion(table), (row.get("id"), *values, checksum(values)))
    return {**row, "id": cursor.lastrowid}


def update_checked(connection: sqlite3.Connection, table: str, row: Row, changes: Mapping[str, Any]) -> Row:
    """`row` is what is stored now. Only the columns that differ are written. Returns the new row."""
    changes = {name: value for name, value in changes.items() if row[name] != value}
    if not changes:
        return row
    changed = row | changes
    settings = ", ".join(f'"{name}" = ?' for name in changes)
    connection.execute(
        f"UPDATE {table} SET {settings}, checksum = ? WHERE id = ?",
        (*changes.values(), checksum(_values(table, changed)), row["id"]),
    )
    return changed
