"""Tells which of two copies of something is the later, in the same way on every machine.

A *stamp* is the time of a change. It is later than the stamp that it replaces, even if a clock is wrong.
A game's *version* has the last stamp of each run of the program that changed it. One version covers another
if it knows all of the other's changes. If neither covers the other, both copies were changed.
"""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from tui.store.rows import Row, now

Version = dict[str, int]
Fields = Mapping[str, Sequence[str]]  # the columns that change together, by the name of their stamp

_INHERITED = "="


def new_writer() -> str:
    return secrets.token_hex(4)


def stamp_after(stamp: int) -> int:
    return max(now(), stamp + 1)


def read_stamps(text: str) -> dict[str, int]:
    stamps: dict[str, int] = json.loads(text)
    return stamps


def write_stamps(stamps: Mapping[str, int]) -> str:
    return json.dumps(stamps, sort_keys=True, separators=(",", ":"))


def latest(version: Version) -> int:
    return max(version.values(), default=0)


def advanced(text: str, writer: str, after: int = 0) -> str:
    """The version that follows a change by `writer`."""
    version = read_stamps(text)
    return write_stamps(version | {writer: stamp_after(max(after, latest(version)))})


def inherited(fingerprint: int) -> str:
    """Stands for the writer of a game whose past is unknown, as after an upgrade or from a record."""
    return f"{_INHERITED}{fingerprint:x}"


def is_inherited(version: Version) -> bool:
    return all(writer.startswith(_INHERITED) for writer in version)


def covers(one: Version, other: Version) -> bool:
    return all(one.get(writer, -1) >= stamp for writer, stamp in other.items())


def joined(one: Version, other: Version) -> Version:
    return one | {writer: stamp for writer, stamp in other.items() if stamp > one.get(writer, -1)}


def is_deleted(game: Row, deletion: Row | None) -> bool:
    """A game that was played on after its deletion is back."""
    return deletion is not None and deletion["stamp"] >= latest(read_stamps(game["version"]))


def stamped(row: Row, fields: Fields, changes: Mapping[str, Any]) -> Row:
    """The changes, with a new stamp for each field that they really change."""
    stamps = read_stamps(row["stamps"])
    for field, columns in fields.items():
        if any(name in changes and changes[name] != row[name] for name in columns):
            stamps[field] = stamp_after(stamps.get(field, 0))
    return {**changes, "stamps": write_stamps(stamps)}


def later_fields(ours: Row, theirs: Row, fields: Fields) -> Row:
    """The changes that give our row the later of each field. Between equal stamps the value decides."""
    our_stamps, their_stamps = read_stamps(ours["stamps"]), read_stamps(theirs["stamps"])
    changes: Row = {}
    for field, columns in fields.items():
        our, their = ([row[name] for name in columns] for row in (ours, theirs))
        if (their_stamps.get(field, 0), their) > (our_stamps.get(field, 0), our):
            changes.update(zip(columns, their, strict=True))
            our_stamps[field] = their_stamps.get(field, 0)
    return changes | {"stamps": write_stamps({name: stamp for name, stamp in our_stamps.items() if stamp})}
