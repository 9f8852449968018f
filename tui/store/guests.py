"""Stores whose each name in a room is, when its guest last came, and whether they are banned.

A claim is kept in its guest's settings, and again in a file of its own, so that it survives damage to either.
It is never deleted, only replaced by a later revision. An old copy or backup therefore cannot bring back a
key, a browser or a code that was taken away.
"""

import json
import logging
import re
import sqlite3
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from rules.notes import RefusalError
from tui.model.game import LATEST_TIME
from tui.store.database import Database
from tui.store.files import replacing
from tui.store.rescue import set_aside_files

FILE_NAME = "claims"

log = logging.getLogger("spielkiste")

_DIGEST = re.compile("[0-9a-f]{64}")
_NO_OWNER = "0" * 64


class Device(NamedTuple):
    """An SSH key or a browser that opens a name. `digest` is the SHA-256 of the key or the cookie.

    `label` says what a browser is. Its `password_proof` shows that it knew the room's password.
    """

    kind: Literal["key", "browser"]
    digest: str
    label: str = ""
    added: float = 0.0  # 0 if it is not known
    password_proof: str = ""


class Claim(NamedTuple):
    """All that opens a name. `id` stays the same until the host frees the name.

    `code` is the SHA-256 of the rejoin code, if there is one, or of the host's one-time code while `freed`.
    """

    id: str
    code: str = ""
    devices: tuple[Device, ...] = ()
    freed: bool = False
    revision: int = 0  # 0 as version 0.1 stored it

    @property
    def keys(self) -> list[str]:
        return [device.digest for device in self.devices if device.kind == "key"]


class Guest(NamedTuple):
    """`visit` is when they last came or left; None if that is not known."""

    user: str
    name: str
    visit: float | None
    games: int
    unfinished: int
    banned: bool


_UNREADABLE = Claim("unreadable", revision=-1)  # nothing opens it, until the host frees the name


class Claims:
    """The claims of all names. Another process may change them at any time."""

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
        """Whether the games file was damaged, and there is no copy to tell which names were lost."""
        return not self._has_copy and self._path is not None and bool(set_aside_files(self._database.path))

    def __len__(self) -> int:
        count: int = self._database.rows("SELECT count(*) FROM settings WHERE name = 'claim'")[0][0]
        return count

    def catch_up(self) -> None:
        """Restores what the games file has lost, if it was rescued or written again."""
        if self._generation != self._database.generation:
            self._reconcile()

    def follow_others(self) -> bool:
        """Takes in what other processes have written since the last call. Returns whether there was any."""
        version: int = self._database.rows("PRAGMA data_version")[0][0]
        if changed := version != self._version or self._generation != self._database.generation:
            self._version = version
            self._reconcile()
        return changed

    def find(self, user: str) -> Claim | None:
        settings = _settings_of(self._database, user)
        self.catch_up()
        claim = _latest(self._copy.get(user), _stored_claim(settings))
        return claim and _upgraded(claim, settings)

    def save(self, user: str, claim: Claim) -> None:
        """Stores it as the latest revision. Raises a refusal if it cannot be kept safely."""
        earlier = self.find(user)
        if self.on_hold and earlier is None:
            log.warning("the new name %a is refused, since names may have been lost", user)
            raise RefusalError("names-on-hold")
        # By the clock, so that the room and the host's command never give two changes the same number.
        claim = claim._replace(revision=max(time.time_ns(), earlier.revision + 1 if earlier else 0))
        if not self._database.write(partial(_store, claims={user: claim})):
            log.warning("the claim to the name %a cannot be saved", user)
            raise RefusalError("not-saved" if earlier else "name-not-saved")
        self._copy[user] = claim
        self._write_copy()

    def of_banned(self) -> list[Claim]:
        """The claims of all banned users: as they are, and as they were at the ban, in case of a `--free`."""
        found: list[Claim] = []
        for user in banned_users(self._database):
            at_ban = _read_claim(_settings_of(self._database, user).get("claim_at_ban"))
            found += filter(None, (self.find(user), at_ban))
        return found

    def set_banned(self, user: str, banned: bool) -> None:
        """An unbanned name keeps its rows, so that an imported backup does not ban it again."""
        if banned and is_banned(self._database, user):
            return
        settings = {"banned": banned, "claim_at_ban": self.find(user) if banned else None}
        if not self._database.write(partial(_store_settings, user=user, settings=settings)):
            raise RefusalError("not-saved")

    def _reconcile(self) -> None:
        """Gives the games file and the copy the latest revision of each claim."""
        database, before = self._database, dict(self._copy)
        query = "SELECT * FROM settings WHERE name IN ('claim', 'freed', 'browsers')"
        settings = _by_owner(database.rows(query))
        self._generation = database.generation
        outdated, restored = {}, []
        for user in sorted(settings.keys() | self._copy.keys()):
            stored = _stored_claim(settings[user])
            latest = _latest(self._copy.get(user), stored)
            if latest == _UNREADABLE:
                log.warning("the claim to the name %a is damaged; nobody gets it until it is freed", user)
            elif latest:
                self._copy[user] = _upgraded(latest, settings[user])
                if self._copy[user] != stored or "claim" not in settings[user]:
                    outdated[user] = self._copy[user]
                if latest != stored:
                    restored.append(user)
        if restored:
            log.warning("claims to names restored from their copy: %s", ", ".join(map(ascii, restored)))
        saved = not outdated or database.write(partial(_restore, claims=outdated))
        database.set_retry(self, None if saved else self._reconcile)
        if self._copy != before or not (self._has_copy and self._path and self._path.exists()):
            self._write_copy()

    def _read_copy(self) -> bool:
        """Returns whether the file is there and whole. Each line has a checksum."""
        try:
            lines = self._path.read_bytes().splitlines() if self._path else []
        except OSError:
            return False
        for line in lines:
            checksum, _, text = line.partition(b" ")
            if checksum == b"%08x" % zlib.crc32(text):
                user, *fields = json.loads(text)
                self._copy[user] = _read_claim(fields)
        return len(self._copy) == len(lines)

    def _write_copy(self) -> None:
        if self._path is None or self.on_hold:
            return
        texts = [json.dumps([user, *claim]).encode() for user, claim in self._copy.items()]
        try:
            with replacing(self._path) as draft:
                draft.write_bytes(b"".join(b"%08x %s\n" % (zlib.crc32(text), text) for text in texts))
        except OSError as error:
            log.warning("the copy of the claims to names cannot be written: %s", error.strerror)
            self._has_copy = False
            self._database.set_retry(self, self._reconcile)
        else:
            self._has_copy = True


# Guests


def list_guests(database: Database) -> list[Guest]:
    """All whose name is claimed or banned, by name."""
    query = "SELECT * FROM settings WHERE name IN ('claim', 'freed', 'name', 'visit', 'banned')"
    settings = _by_owner(database.rows(query))
    query = "SELECT owner, count(*), sum(NOT over) FROM owners JOIN games ON id = owners.game GROUP BY owner"
    counts = {user: (games, unfinished) for user, games, unfinished in database.rows(query)}
    guests = []
    for user, own in sorted(settings.items()):
        name, visit, banned = own.get("name"), own.get("visit"), own.get("banned") is True
        visit = visit if isinstance(visit, float) and 0 < visit < LATEST_TIME else None
        if "claim" in own or "freed" in own or banned:
            guests.append(
                Guest(user, name if isinstance(name, str) else user, visit, *counts.get(user, (0, 0)), banned)
            )
    return guests


def note_guest(database: Database, user: str, name: str) -> None:
    """Stores the time of this visit, and how the guest has spelled their name."""
    saved = database.write(partial(_store_settings, user=user, settings={"visit": time.time(), "name": name}))
    database.set_retry((user, "visit"), None if saved else partial(note_guest, database, user, name))


def has_claim(database: Database, user: str) -> bool:
    return bool(database.rows("SELECT 1 FROM settings WHERE owner = ? AND name = 'claim'", user))


def claimed_users(database: Database) -> list[str]:
    rows = database.rows("SELECT owner FROM settings WHERE name = 'claim' ORDER BY owner")
    return [user for (user,) in rows if isinstance(user, str)]


def played_with(database: Database, user: str) -> list[str]:
    """All who have had a game with this user, and the user too. The latest come first."""
    query = """SELECT other.owner FROM owners AS own JOIN owners AS other USING (game)
        WHERE own.owner = ? GROUP BY other.owner ORDER BY max(game) DESC"""
    return [other for (other,) in database.rows(query, user)]


def is_banned(database: Database, user: str) -> bool:
    rows = database.rows("SELECT value FROM settings WHERE owner = ? AND name = 'banned'", user)
    return any(_decoded(value) is True for (value,) in rows)


def banned_users(database: Database) -> list[str]:
    rows = database.rows("SELECT owner, value FROM settings WHERE name = 'banned'")
    return [user for user, value in rows if _decoded(value) is True]


def delete_unread_from(database: Database, sender: str) -> bool:
    """Deletes each line of theirs that somebody has yet to read. Returns whether there was any."""
    unread = "FROM messages WHERE id IN (SELECT message FROM unread) AND sender = ? AND note = ''"
    return bool(database.rows(f"SELECT 1 {unread} LIMIT 1", sender)) and database.write(
        lambda connection: connection.execute(f"DELETE {unread}", (sender,))
    )


# Rows of the table `settings`


def _decoded(value: Any) -> Any:
    """None if the setting is damaged."""
    try:
        return json.loads(value)
    except (ValueError, TypeError):
        return None


def _by_owner(rows: Iterable[sqlite3.Row]) -> defaultdict[str, dict[str, Any]]:
    settings: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for user, name, value in rows:
        if isinstance(user, str):
            settings[user][name] = _decoded(value)
    return settings


def _settings_of(database: Database, user: str) -> dict[str, Any]:
    return _by_owner(database.rows("SELECT * FROM settings WHERE owner = ?", user))[user]


def _store_settings(connection: sqlite3.Connection, user: str, settings: Mapping[str, object]) -> None:
    rows = [(user, name, json.dumps(value)) for name, value in settings.items()]
    connection.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)


def _store(connection: sqlite3.Connection, claims: Mapping[str, Claim]) -> None:
    for user, claim in claims.items():
        _store_settings(connection, user, {"claim": claim})
        connection.execute("DELETE FROM settings WHERE owner = ? AND name IN ('freed', 'browsers')", (user,))


def _restore(connection: sqlite3.Connection, claims: Mapping[str, Claim]) -> None:
    """Stores those claims of which no other process has stored a later revision meanwhile."""
    for user, claim in claims.items():
        rows = connection.execute("SELECT * FROM settings WHERE owner = ?", (user,))
        if _latest(claim, _stored_claim(_by_owner(rows)[user])) == claim:
            _store(connection, {user: claim})


def _latest(copied: Claim | None, stored: Claim | None) -> Claim | None:
    """Of two with the same revision the copy counts, since it has a checksum."""
    return max(filter(None, (copied, stored)), key=lambda claim: claim.revision, default=None)


def _stored_claim(settings: Mapping[str, Any]) -> Claim | None:
    if "claim" in settings:
        return _read_claim(settings["claim"])
    if "freed" in settings:  # by version 0.1, which gave no code; the host has to free it again
        return Claim(_NO_OWNER, freed=True, revision=1)
    return None


def _upgraded(claim: Claim, settings: Mapping[str, Any]) -> Claim:
    """Version 0.1 kept a name's browsers in a setting of their own."""
    if claim.revision != 0:
        return claim
    stored = settings.get("browsers")
    proofs = stored if isinstance(stored, dict) else {}
    browsers = [Device("browser", cookie, password_proof=proof) for cookie, proof in proofs.items()]
    return claim._replace(devices=(*claim.devices, *filter(_is_sound, browsers)), revision=1)


def _read_claim(fields: Any) -> Claim:
    with suppress(TypeError):
        match fields:
            case ["key" | "code" as kind, str(first), *further] if len(further) < 2:  # of version 0.1
                keys = list(further[0]) if further else []
                if kind == "key":
                    keys.insert(0, first)
                claim = Claim(first, first if kind == "code" else "", tuple(Device("key", k) for k in keys))
            case [str(id), str(code), list(devices), bool(freed), int(revision)]:
                claim = Claim(id, code, tuple(Device(*device) for device in devices), freed, revision)
            case _:
                return _UNREADABLE
        digests = filter(None, (claim.id, claim.code))
        if all(map(_DIGEST.fullmatch, digests)) and all(map(_is_sound, claim.devices)):
            return claim
    return _UNREADABLE


def _is_sound(device: Device) -> bool:
    match device:
        case ("key" | "browser", str(digest), str(), float(added), str()):
            return bool(_DIGEST.fullmatch(digest)) and 0 <= added < LATEST_TIME
    return False
