"""The table of people who have been renamed or merged."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from tui.model.people import Names, Person
from tui.model.seats import player_key
from tui.store.rows import RowReader, find_row, insert_checked, select_rows, update_checked
from tui.store.versions import stamp_after


def read_names(database: RowReader) -> Names:
    return _names_from(database.checked_rows("SELECT * FROM people"))


def names_in(connection: sqlite3.Connection) -> Names:
    return _names_from(select_rows(connection, "people"))


def _names_from(rows: Iterable[Mapping[str, Any] | sqlite3.Row]) -> Names:
    return _names(
        *((row["uid"], row["name"], row["merged_into"], row["former"], row["stamp"]) for row in rows)
    )


@lru_cache(maxsize=4)
def _names(*rows: tuple[str, str, str | None, str, int]) -> Names:
    """The same object for as long as nobody is renamed, so that what is worked out with it can be cached."""
    return Names(
        Person(uid, name, into, json.loads(former), stamp) for uid, name, into, former, stamp in rows
    )


def write_person(connection: sqlite3.Connection, uid: str, name: str, *, stamp: int) -> None:
    """Makes somebody who has been renamed or merged a person of their own, under this name."""
    row = find_row(connection, "people", uid)
    assert row
    update_checked(connection, "people", row, {"name": name, "merged_into": None, "stamp": stamp})


def rename_people(
    connection: sqlite3.Connection, old: Mapping[str, str], new: str, into: Collection[str]
) -> None:
    """`old` has the present name of each person to rename. They become one, also with the people `into`."""
    survivor, *others = [*sorted(into), *sorted(old.keys() - set(into))]
    for uid in (survivor, *others):
        row = find_row(connection, "people", uid)
        former = set(json.loads(row["former"]) if row else ())
        former |= {player_key(old.get(uid, new))} - {player_key(new)}
        columns = {
            "name": new,
            "merged_into": None if uid == survivor else survivor,
            "former": json.dumps(sorted(former)),
            "stamp": stamp_after(row["stamp"] if row else 0),
        }
        if row:
            update_checked(connection, "people", row, columns)
        else:
            insert_checked(connection, "people", columns | {"uid": uid})
