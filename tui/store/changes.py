"""Changes to stored games that are no move: deleting, discounting, a new stake, another person in a seat."""

import json
import sqlite3
import time
from collections.abc import Iterable

from tui.model.evening import Evening
from tui.model.seats import player_key
from tui.store.evenings import EVENING_FIELDS, change_evening, drop_if_unused
from tui.store.game_rows import GAME_FIELDS, named_seats, read_terms, seat_columns, write_users
from tui.store.people import names_in
from tui.store.rows import Row, find_row, insert_checked, select_rows, update_checked
from tui.store.versions import advanced, joined, latest, read_stamps, stamp_after, stamped, write_stamps


def delete_game(connection: sqlite3.Connection, uid: str) -> None:
    """With its Stechen. A note stays of each, so that neither a backup nor a rescue brings it back."""
    if row := find_row(connection, "games", uid):
        for each in [*select_rows(connection, "games", "settles = ?", row["id"]), row]:
            stamp = stamp_after(latest(read_stamps(each["version"])))
            note_deletion(connection, {"uid": each["uid"], "version": each["version"], "stamp": stamp})
        remove_game(connection, row)
        drop_if_unused(connection, row["evening"])


def remove_game(connection: sqlite3.Connection, row: Row) -> None:
    connection.execute("DELETE FROM games WHERE id = ?1 OR settles = ?1", (row["id"],))


def note_deletion(connection: sqlite3.Connection, deletion: Row) -> Row:
    """Returns all that is now known of the game's deletions."""
    if not (known := find_row(connection, "deletions", deletion["uid"])):
        return insert_checked(connection, "deletions", deletion | {"id": None})
    version = joined(read_stamps(known["version"]), read_stamps(deletion["version"]))
    changes = {"version": write_stamps(version), "stamp": max(known["stamp"], deletion["stamp"])}
    return update_checked(connection, "deletions", known, changes)


def set_counts(connection: sqlite3.Connection, uid: str, *, counts: bool) -> None:
    if row := find_row(connection, "games", uid):
        update_checked(connection, "games", row, stamped(row, GAME_FIELDS, {"counts": int(counts)}))


def save_evening(
    connection: sqlite3.Connection, evening: Evening, fields: Iterable[str], *, restake: bool
) -> int:
    """Returns its id. With `restake`, all its games get its stake."""
    id = change_evening(connection, evening, fields, time.time())
    for row in select_rows(connection, "games", "evening = ?", id) if restake else ():
        update_checked(connection, "games", row, stamped(row, GAME_FIELDS, {"stake": evening.stake}))
    return id


def rename_in_evening(connection: sqlite3.Connection, evening: int, old: str, new: str, writer: str) -> None:
    """Whoever sat or was fined there as `old` was really `new`. Other evenings keep their people.

    If the two names sat at one game they are two people, and nothing is changed.
    """
    names, key = names_in(connection), player_key(old)
    games = select_rows(connection, "games", "evening = ?", evening)
    for row in games:
        keys = [player_key(seat.name) for seat in named_seats(names, row["seats"], row["persons"])]
        if key != player_key(new) and key in keys and player_key(new) in keys:
            return
    for row in select_rows(connection, "evenings", "id = ?", evening):
        newcomer = [names.identify(row["owner"], new), new]
        people = [
            newcomer if player_key(names.name(*each)) == key else each for each in json.loads(row["people"])
        ]
        update_checked(
            connection, "evenings", row, stamped(row, EVENING_FIELDS, {"people": json.dumps(people)})
        )
    for row in games:
        seats, terms = list(named_seats(names, row["seats"], row["persons"])), read_terms(row["terms"])
        persons = json.loads(row["persons"])
        for number, seat in enumerate(seats):
            if seat.user is not None and player_key(seat.name) == key:
                seats[number] = seat._replace(name=new)
                persons[number] = names.persons(seats, terms)[number]
                changes = seat_columns(seats, persons, terms, over=row["over"])
                changes["version"] = advanced(row["version"], writer)
                write_users(connection, update_checked(connection, "games", row, changes))
                break
    where = "evening_uid = (SELECT uid FROM evenings WHERE id = ?)"
    for row in select_rows(connection, "kitty", where, evening):
        if player_key(names.name(row["person"], row["name"])) == key:
            changes = {"person": names.identify(row["owner"], new), "name": new}
            update_checked(connection, "kitty", row, changes | {"stamp": stamp_after(row["stamp"])})
