"""Keeps two people apart who have sat at one game, when two machines have given them one name."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, count
from typing import NamedTuple

from rules.players import LONGEST_NAME
from tui.model.people import Names
from tui.model.seats import player_key
from tui.store.game_rows import UNREADABLE, read_seats_text
from tui.store.people import names_in, write_person

_LineUp = dict[str, str]  # the name that was written down, by person


class Parted(NamedTuple):
    """One of two who were both called `shared` is called `name` now."""

    uid: str
    shared: str
    name: str


def part_namesakes(connection: sqlite3.Connection) -> list[Parted]:
    """The later rename or merge is taken back. Machines with the same games and people do the same."""
    names, parted = names_in(connection), list[Parted]()
    line_ups = list(_line_ups(connection)) if names.people else []
    for line_up in line_ups:
        while pair := _namesakes(line_up, names):
            stamps = {uid: names.people[uid].stamp for uid in pair if uid in names.people}
            uid = max(stamps, key=lambda uid: (names.people[uid].merged_into is not None, stamps[uid], uid))
            name = _free_name(line_up[uid], line_ups, names)
            parted.append(Parted(uid, names.name(uid, ""), name))
            write_person(connection, uid, name, stamp=max(stamps.values()) + 1)
            names = names_in(connection)
    return parted


def _line_ups(connection: sqlite3.Connection) -> Iterator[_LineUp]:
    for seats, persons in connection.execute("SELECT DISTINCT seats, persons FROM games ORDER BY 1, 2"):
        with suppress(*UNREADABLE):
            pairs = zip(json.loads(persons), read_seats_text(seats), strict=True)
            yield {uid: seat.name for uid, seat in pairs if uid}


def _namesakes(line_up: _LineUp, names: Names) -> tuple[str, str] | None:
    """Two who were written down under different names, and have one today."""
    for one, other in combinations(line_up, 2):
        today = {player_key(names.name(uid, line_up[uid])) for uid in (one, other)}
        if len(today) == 1 and player_key(line_up[one]) != player_key(line_up[other]):
            return one, other
    return None


def _free_name(wanted: str, line_ups: list[_LineUp], names: Names) -> str:
    """With a number, if somebody else has that name by now."""
    people = chain(*(each.items() for each in line_ups), ((uid, "") for uid in names.people))
    taken = {player_key(names.name(*person)) for person in people}
    numbered = (f"{wanted[: LONGEST_NAME - 3]} {number}" for number in count(2))
    return next(name for name in chain([wanted], numbered) if player_key(name) not in taken)
