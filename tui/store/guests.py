"""Whose each name in a room is.

A claim is kept among its guest's settings, and once more in a file of its own. Damage to either leaves it
standing. A claim ends only by being freed, which leaves a note. So does a trigger, if it is deleted in SQL.
"""

import json
import logging
import os
import re
import sqlite3
import time
import zlib
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from rules.notes import RefusalError
from tui.store.database import Database
from tui.store.files import make_private
from tui.store.rescue import set_aside_files
from tui.store.stored_game import LATEST_TIME

FILE_NAME = "claims"

log = logging.getLogger("spielkiste")

_TRIGGER = """CREATE TRIGGER IF NOT EXISTS note_freed_name AFTER DELETE ON settings WHEN old.name = 'claim'
    BEGIN REPLACE INTO settings VALUES (old.owner, 'freed', old.value); END"""


class Claim(NamedTuple):
    """The SHA-256 of a public key or of a rejoin code, and of the keys of further `devices`."""

    kind: Literal["key", "code"]
    digest: str
    devices: tuple[str, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.digest, *self.devices) if self.kind == "key" else self.devices


class Guest(NamedTuple):
    """`visit` is when they last came or left; None if that was before rooms noted it."""

    user: str
    name: str
    visit: float | None
    games: int
    unfinished: int
    banned: bool


_UNREADABLE = Claim("key", "unreadable")  # no key fits it, so the name waits for the host to free it


class Claims:
    """`on_hold` while the games file has been damaged and there is no copy to tell which names were lost."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._path = database.folder / FILE_NAME if database.folder else None
        self._copy: dict[str, Claim] = {}
        self._has_copy = self._read_copy()
        self._generation = self._version = -1
        database.check()
        self._reconcile()
        if self.on_hold:
            log.warning(
                "names may have been lost with the damaged games file, so the room takes no new ones "
                "until you move these out of %s: %s",
                database.folder,
                ", ".join(path.name for path in set_aside_files(database.path)),
            )

    @property
    def on_hold(self) -> bool:
        return not self._has_copy and self._path is not None and bool(set_aside_files(self._database.path))

    def __len__(self) -> int:
        count: int = self._database.rows("SELECT count(*) FROM settings WHERE name = 'claim'")[0][0]
        return count

    def catch_up(self) -> None:
        """After the games file was rescued or written again."""
        if self._generation != self._database.generation:
            self._reconcile()

    def follow_others(self) -> bool:
        """Whether another process has written to the games file since the last call."""
        version: int = self._database.rows("PRAGMA data_version")[0][0]
        if changed := version != self._version or self._generation != self._database.generation:
            self._version = version
            if (
                self._database.rows("SELECT 1 FROM settings WHERE name = 'freed' LIMIT 1")
                and not self.on_hold
            ):
                self._reconcile()
            self.catch_up()
        return changed

    def free(self, user: str) -> None:
        """The note outweighs any copy that still has the claim."""

        def change(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM settings WHERE owner = ? AND name = 'claim'", (user,))
            connection.execute("INSERT OR IGNORE INTO settings VALUES (?, 'freed', 'true')", (user,))

        if not self._database.write(change):
            raise RefusalError("not-saved")
        self._copy.pop(user, None)
        self._write_copy()

    def find(self, user: str) -> Claim | None:
        rows = dict(map(tuple, self._database.rows("SELECT name, value FROM settings WHERE owner = ?", user)))
        self.catch_up()
        if "freed" in rows and "claim" not in rows:
            return None
        return self._copy.get(user) or (_read_claim(rows["claim"]) if "claim" in rows else None)

    def add(self, user: str, claim: Claim) -> None:
        """A name that cannot be kept safe is not given out."""
        if self.on_hold and user not in self._copy:
            log.warning("the new name %a is refused, since names may have been lost", user)
            raise RefusalError("names-on-hold")
        if not self._database.write(lambda connection: _store(connection, {user: claim})):
            log.warning("the new name %a is refused, since it cannot be saved", user)
            raise RefusalError("name-not-saved")
        self._copy[user] = claim
        self._write_copy()

    def _reconcile(self) -> None:
        """Each of the two gets what only the other has."""
        database = self._database
        rows = database.rows("SELECT owner, name, value FROM settings WHERE name IN ('claim', 'freed')")
        self._generation = database.generation
        stored = {user: _read_claim(value) for user, name, value in rows if name == "claim"}
        freed = {user for user, name, _ in rows if name == "freed"} - stored.keys()
        readable = {user: claim for user, claim in stored.items() if claim != _UNREADABLE}
        claims = {user: claim for user, claim in (readable | self._copy).items() if user not in freed}
        self._copy = {user: claim for user, claim in claims.items() if isinstance(user, str)}
        missing = {user: claim for user, claim in self._copy.items() if stored.get(user) != claim}
        if missing:
            log.warning("claims to names restored from their copy: %s", ", ".join(map(ascii, missing)))
        for user in stored.keys() - self._copy.keys():
            log.warning("the claim to the name %a is damaged; nobody gets the name until it is freed", user)
        saved = database.write(lambda connection: _store(connection, missing))
        database.settle(self, None if saved else self._reconcile)
        self._write_copy()

    def _read_copy(self) -> bool:
        """Whether it is there, and whole. Each line has a checksum."""
        try:
            lines = self._path.read_bytes().splitlines() if self._path else []
        except OSError:
            return False
        for line in lines:
            checksum, _, text = line.partition(b" ")
            if checksum == b"%08x" % zlib.crc32(text):
                user, *claim = json.loads(text)
                self._copy[user] = _read_claim(json.dumps(claim))
        return len(self._copy) == len(lines)

    def _write_copy(self) -> None:
        if self._path is None or self.on_hold:
            return
        texts = [json.dumps([user, *claim]).encode() for user, claim in self._copy.items()]
        draft = self._path.with_suffix(f".new-{os.getpid()}")  # the host's command writes it too
        try:
            make_private(draft)
            with draft.open("wb") as file:
                file.writelines(b"%08x %s\n" % (zlib.crc32(text), text) for text in texts)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            log.warning("the copy of the claims to names cannot be written: %s", error.strerror)
            with suppress(OSError):
                draft.unlink()
            self._has_copy = False
            self._database.settle(self, self._reconcile)
        else:
            self._has_copy = True


def list_guests(database: Database) -> list[Guest]:
    """All whose name is claimed or banned, by name."""
    settings: dict[str, dict[str, object]] = defaultdict(dict)
    query = "SELECT * FROM settings WHERE name IN ('claim', 'name', 'visit', 'banned') ORDER BY owner"
    for user, name, value in database.rows(query):
        settings[str(user)][name] = None
        with suppress(ValueError, TypeError):  # the setting may be damaged
            settings[str(user)][name] = json.loads(value)
    query = "SELECT owner, count(*), sum(NOT over) FROM owners JOIN games ON id = owners.game GROUP BY owner"
    counts = {user: (games, unfinished) for user, games, unfinished in database.rows(query)}
    guests = []
    for user, own in settings.items():
        name, visit, banned = own.get("name"), own.get("visit"), own.get("banned") is True
        visit = visit if isinstance(visit, float) and 0 < visit < LATEST_TIME else None
        if "claim" in own or banned:
            guests.append(
                Guest(user, name if isinstance(name, str) else user, visit, *counts.get(user, (0, 0)), banned)
            )
    return guests


def note_guest(database: Database, user: str, name: str) -> None:
    rows = [(user, "visit", json.dumps(time.time())), (user, "name", json.dumps(name))]
    saved = database.write(
        lambda connection: connection.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)
    )
    database.settle((user, "visit"), None if saved else partial(note_guest, database, user, name))


def is_banned(database: Database, user: str) -> bool:
    return bool(
        database.rows("SELECT 1 FROM settings WHERE owner = ? AND name = 'banned' AND value = 'true'", user)
    )


def set_banned(database: Database, user: str, banned: bool) -> None:
    """An unbanned name keeps its row, so that an imported backup does not ban it again."""
    row = (user, json.dumps(banned))
    if not database.write(
        lambda connection: connection.execute("REPLACE INTO settings VALUES (?, 'banned', ?)", row)
    ):
        raise RefusalError("not-saved")


def _read_claim(value: object) -> Claim:
    with suppress(ValueError, TypeError):
        claim = Claim(*json.loads(str(value)))
        digests = (claim.digest, *claim.devices)
        if claim.kind in ("key", "code") and all(re.fullmatch("[0-9a-f]{64}", each) for each in digests):
            return claim._replace(devices=digests[1:])
    return _UNREADABLE


def _store(connection: sqlite3.Connection, claims: dict[str, Claim]) -> None:
    connection.execute(_TRIGGER)
    for user, claim in claims.items():
        connection.execute("REPLACE INTO settings VALUES (?, 'claim', ?)", (user, json.dumps(claim)))
        connection.execute("DELETE FROM settings WHERE owner = ? AND name = 'freed'", (user,))
