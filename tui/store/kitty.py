"""The table of fines, payments and expenses. A deleted entry keeps its row, so that the deletion travels."""

import sqlite3
from datetime import date

from tui.model.ids import new_uid
from tui.model.kitty import KittyEntry
from tui.store.database import Database
from tui.store.people import names_in, read_names
from tui.store.rows import SECOND, find_row, insert_checked, select_rows, stored_time, update_checked
from tui.store.versions import stamp_after


def _select(database: Database, where: str, value: object) -> list[KittyEntry]:
    """The oldest first."""
    rows = database.checked_rows(f"SELECT * FROM kitty WHERE {where} ORDER BY made, uid", value)
    if not rows:
        return []
    query = f"SELECT * FROM evenings WHERE uid IN (SELECT evening_uid FROM kitty WHERE {where})"
    evenings = {row["uid"]: row for row in database.checked_rows(query, value)}
    names, entries = read_names(database), []
    for row in rows:
        if row["deleted"]:
            continue
        evening = evenings.get(row["evening_uid"])
        entries.append(
            KittyEntry(
                uid=row["uid"],
                owner=row["owner"],
                group=(evening or row)["group"],
                kind=row["kind"],
                name=names.name(row["person"], row["name"]),
                amount=row["amount"],
                note=row["note"],
                date=date.fromisoformat((evening or row)["date"]),
                made=row["made"] / SECOND,
                evening=evening["id"] if evening else None,
            )
        )
    return entries


def entries_of(database: Database, owner: str) -> list[KittyEntry]:
    """Of all the owner's groups."""
    return _select(database, "owner = ?", owner)


def fines_of(database: Database, evening_uid: str) -> list[KittyEntry]:
    return _select(database, "evening_uid = ?", evening_uid)


def people_in_kitty(database: Database, owner: str) -> list[tuple[str, str]]:
    """Their ids, and the names under which they were written down."""
    rows = database.checked_rows("SELECT * FROM kitty WHERE owner = ? AND NOT deleted", owner)
    return [(row["person"], row["name"]) for row in rows if row["person"]]


def write_entry(connection: sqlite3.Connection, entry: KittyEntry) -> None:
    """Adds it, or corrects the one that has its uid."""
    evenings = select_rows(connection, "evenings", "id = ?", entry.evening)
    columns = {
        "owner": entry.owner,
        "group": entry.group,
        "evening_uid": evenings[0]["uid"] if evenings else None,
        "kind": entry.kind,
        "person": entry.name and names_in(connection).identify(entry.owner, entry.name),
        "name": entry.name,
        "amount": entry.amount,
        "note": entry.note,
        "date": entry.date.isoformat(),
        "made": stored_time(entry.made),
        "deleted": 0,
    }
    if row := find_row(connection, "kitty", entry.uid):
        update_checked(connection, "kitty", row, columns | {"stamp": stamp_after(row["stamp"])})
    else:
        insert_checked(connection, "kitty", columns | {"uid": new_uid(), "stamp": stamp_after(0)})


def delete_entry(connection: sqlite3.Connection, uid: str) -> None:
    if row := find_row(connection, "kitty", uid):
        update_checked(connection, "kitty", row, {"deleted": 1, "stamp": stamp_after(row["stamp"])})
