"""The table of evenings, and the evening that a new game belongs to."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from tui.model.evening import LONGEST_BREAK, Evening, blank_evening, kept_evening
from tui.model.people import Names
from tui.model.seats import Terms, player_key
from tui.store.people import names_in, read_names
from tui.store.rows import (
    SECOND,
    Row,
    RowReader,
    find_row,
    insert_checked,
    select_rows,
    stored_time,
    update_checked,
)
from tui.store.versions import Fields, stamped

EVENING_FIELDS: Fields = {
    name: (name,) for name in ("date", "group", "counting", "stake", "dues", "people", "closed")
}

_ACTIVE_LAG = 60  # seconds by which `active` may lag, so that most moves need not write it
_PAGE = 100

_GAMES = "SELECT 1 FROM games WHERE games.evening = evenings.id"
# The user, who is the query's first value, sat in it or opened one of its games.
_PLAYED = (
    f"EXISTS ({_GAMES} AND EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owners.owner = ?1))"
)


def evening_row(evening: Evening, names: Names, *, here: bool) -> Row:
    people = [(names.identify(evening.owner, name), name) for name in evening.people]
    return evening._asdict() | {
        "id": evening.id or None,
        "started": stored_time(evening.started),
        "active": stored_time(evening.active),
        "date": evening.date.isoformat(),
        "people": json.dumps(people),
        "stamps": "{}",
        "here": here,
    }


def _read_evening(row: Mapping[str, Any] | sqlite3.Row, names: Names) -> Evening:
    people = [names.name(uid, name) for uid, name in json.loads(row["people"])]
    return Evening(
        id=row["id"],
        uid=row["uid"],
        owner=row["owner"],
        started=row["started"] / SECOND,
        active=row["active"] / SECOND,
        date=date.fromisoformat(row["date"]),
        group=row["group"],
        counting=row["counting"],
        stake=row["stake"],
        dues=row["dues"],
        people=tuple(dict.fromkeys(people)),
        closed=bool(row["closed"]),
        kept=bool(row["kept"]),
        by_hand=bool(row["by_hand"]),
    )


def _select(database: RowReader, where: str, *values: object) -> list[Evening]:
    rows = database.checked_rows(f"SELECT * FROM evenings WHERE {where}", *values)
    names = read_names(database)
    return [_read_evening(row, names) for row in rows]


def _first(evenings: Iterable[Evening]) -> Evening | None:
    return next(iter(evenings), None)


def evening_by_id(database: RowReader, id: int | None) -> Evening | None:
    return _first(_select(database, "id = ?", id))


def evening_of_user(database: RowReader, user: str, id: int) -> Evening | None:
    return _first(_select(database, f"id = ?2 AND (owner = ?1 OR {_PLAYED})", user, id))


def running_evenings(database: RowReader, owner: str, when: float) -> list[Evening]:
    """Those that a new game could join: a kept one first. An imported evening is not among them."""
    span = stored_time(when - LONGEST_BREAK), stored_time(when + LONGEST_BREAK)
    where = "owner = ? AND active BETWEEN ? AND ? AND here AND NOT closed"
    return _select(database, f"{where} ORDER BY kept DESC, active DESC, id DESC", owner, *span)


def last_kept(database: RowReader, owner: str) -> Evening | None:
    """The latest whose details were chosen. An imported one counts only for the group last kept here."""
    where = "owner = ?1 AND kept AND by_hand"
    group = f'(SELECT "group" FROM evenings WHERE {where} AND here ORDER BY active DESC LIMIT 1)'
    latest = f'{where} AND "group" = coalesce({group}, "group") ORDER BY active DESC LIMIT 1'
    return _first(_select(database, latest, owner))


def kept_evenings(database: RowReader, owner: str, group: str, most: int) -> list[Evening]:
    """The latest of a group that have games."""
    where = f'owner = ?1 AND "group" = ?2 AND kept AND {_PLAYED} ORDER BY date DESC, started DESC LIMIT ?3'
    return _select(database, where, owner, group, most)


def evening_pages(database: RowReader, user: str, first: date, last: date) -> Iterator[list[Evening]]:
    """Those in which the user played, the oldest first."""
    where = f"""date BETWEEN ?2 AND ?3 AND (date, started, uid) > (?2, ?4, ?5) AND {_PLAYED}
        ORDER BY date, started, uid LIMIT {_PAGE}"""
    day, started, uid = first, -(2**62), ""
    while page := _select(database, where, user, day.isoformat(), last.isoformat(), started, uid):
        yield page
        day, started, uid = page[-1].date, stored_time(page[-1].started), page[-1].uid


def groups_of(database: RowReader, user: str) -> list[str]:
    """The names of the groups in which the user played, the latest first."""
    query = f"""SELECT "group" FROM evenings WHERE "group" != '' AND {_PLAYED}
        GROUP BY "group" ORDER BY max(date) DESC"""
    groups: dict[str, str] = {}
    for (group,) in database.rows(query, user):
        groups.setdefault(player_key(str(group)), str(group))
    return list(groups.values())


def evening_for(database: RowReader, terms: Terms, when: float) -> Evening:
    """The evening that a game on these terms belongs to if it begins then. It may not be stored yet.

    A kept game never joins an evening without the keeper's group and stake. In a room no other game joins a
    kept evening, where all would see it and have to pay for it.
    """
    running = running_evenings(database, terms.owner, when)
    if not terms.kept:
        joinable = (each for each in running if not (each.kept and terms.shared))
        return _first(joinable) or blank_evening(terms.owner, when)
    if running and running[0].kept:
        return running[0]
    last = last_kept(database, terms.owner)
    if running and last is None and not terms.shared:
        return running[0]
    return kept_evening(terms.owner, when, last)


def enter_evening(connection: sqlite3.Connection, evening: Evening, *, kept: bool, has_sheet: bool) -> Row:
    """Stores the evening of a new game if need be. Where nobody has chosen, the last pays at a sheet."""
    row = find_row(connection, "evenings", evening.uid) or _insert(connection, evening)
    changes: Row = {"kept": int(kept or row["kept"])}
    if has_sheet and not row["by_hand"]:
        changes["counting"] = "last"
    return update_checked(connection, "evenings", row, stamped(row, EVENING_FIELDS, changes))


def _insert(connection: sqlite3.Connection, evening: Evening) -> Row:
    """A new kept evening ends the one before."""
    if evening.kept:
        since = stored_time(evening.started - LONGEST_BREAK)
        where = "owner = ? AND active >= ? AND here AND NOT closed AND kept"
        for row in select_rows(connection, "evenings", where, evening.owner, since):
            update_checked(connection, "evenings", row, stamped(row, EVENING_FIELDS, {"closed": 1}))
    row = evening_row(evening._replace(id=0), names_in(connection), here=True)
    return insert_checked(connection, "evenings", row)


def change_evening(
    connection: sqlite3.Connection, evening: Evening, fields: Iterable[str], when: float
) -> int:
    """Writes only these fields, since another copy of the app may have changed others. Returns its id."""
    row = find_row(connection, "evenings", evening.uid) or _insert(connection, evening)
    wanted = evening_row(evening, names_in(connection), here=True)
    changes = {name: wanted[name] for name in fields}
    if changes.get("closed") is False:  # whoever goes on with an imported evening does so here
        changes["here"] = 1
    update_checked(connection, "evenings", row, stamped(row, EVENING_FIELDS, changes))
    keep_running(connection, row["id"], when)
    return int(row["id"])


def keep_running(connection: sqlite3.Connection, id: int, when: float) -> None:
    """An evening that is over stays over, whatever is done to its games."""
    span = stored_time(when - LONGEST_BREAK), stored_time(when - _ACTIVE_LAG)
    for row in select_rows(
        connection, "evenings", "id = ? AND active BETWEEN ? AND ? AND NOT closed", id, *span
    ):
        update_checked(connection, "evenings", row, {"active": stored_time(when)})


def drop_if_unused(connection: sqlite3.Connection, id: int) -> None:
    """An evening that only a game began goes with its last game."""
    fines = "SELECT 1 FROM kitty WHERE evening_uid = evenings.uid"
    where = f"id = ? AND NOT EXISTS ({_GAMES}) AND NOT EXISTS ({fines})"
    for row in select_rows(connection, "evenings", where, id):
        if not row["by_hand"] or (row["stamps"], row["people"]) == ("{}", "[]"):
            connection.execute("DELETE FROM evenings WHERE id = ?", (id,))
