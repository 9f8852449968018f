"""Who may come in, and whose a name is."""

import hashlib
import hmac
import ipaddress
import logging
import secrets
import stringprep
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.notes import RefusalError
from tui.room.limits import Limits, RateCounter
from tui.serve.keys_file import ListedKey
from tui.store.database import Database
from tui.store.guests import Claim, Claims, is_banned
from tui.store.seats import name_key, read_seat

log = logging.getLogger("spielkiste")

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another


def digest(secret: str | bytes) -> str:
    return hashlib.sha256(
        secret if isinstance(secret, bytes) else secret.encode(errors="replace")
    ).hexdigest()


def _normalised(secret: str) -> str:
    """As RFC 4013 has it, since SSH's `password` method delivers a secret so, and the other as typed."""
    visible = "".join(letter for letter in secret if not stringprep.in_table_b1(letter))
    spaced = "".join(" " if stringprep.in_table_c12(letter) else letter for letter in visible)
    return unicodedata.normalize("NFKC", spaced).strip()


def _code_digest(code: str) -> str:
    return digest("".join(filter(str.isalnum, _normalised(code).lower())))


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))


def user_of(name: str) -> str:
    """`Anna` and `anna` are one guest. Raises a refusal for what is no person's name."""
    seat = read_seat(name)
    if not seat.is_person:
        raise RefusalError("name-of-computer", name=name)
    if not name.isprintable():
        raise RefusalError("name-control", name=ascii(name))
    return name_key(name)


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


class _Awaited(NamedTuple):
    """A further device, which the holder of this `claim` has announced."""

    claim: Claim
    code: str  # its digest
    until: float


class Door:
    """With `keys`, those keys come in. With a `password`, whoever knows it. With neither, anybody."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        keys: Sequence[ListedKey] | None = None,
        password: str | None = None,
    ) -> None:
        if password is not None and not _normalised(password):
            raise RefusalError("invisible-password")
        self.limits = limits
        self.has_password = password is not None
        self.keys_only = keys is not None and password is None
        self.connections: Counter[str] = Counter()
        self.keys = keys or ()
        self.claims = Claims(database)
        self._password = digest(_normalised(password or ""))
        self._wrong = RateCounter(limits.lockout_seconds)
        self._database = database
        self._awaited: dict[str, _Awaited] = {}

    def connect(self, address: str) -> None:
        self.connections[address] += 1

    def disconnect(self, address: str) -> None:
        self.connections -= Counter([address])  # forgets an address at zero

    def check_address(self, address: str) -> None:
        limits = self.limits
        if self.connections.total() > limits.connections:
            raise RefusalError("room-full", most=limits.connections)
        if self.connections[address] > limits.connections_an_address and not is_loopback(address):
            raise RefusalError("address-full", most=limits.connections_an_address)
        if self._wrong.count(address) >= limits.wrong_secrets:
            raise RefusalError("locked-out", minutes=-(-limits.lockout_seconds // 60))

    def note_wrong_secret(self, address: str) -> None:
        log.info("wrong password or code from %s", address)
        self._wrong.add(address)

    def is_password(self, typed: str) -> bool:
        return hmac.compare_digest(digest(_normalised(typed)), self._password)

    def password_seal(self, secret: str) -> str:
        """To be stored for the holder of that secret, who knew the password. A new password breaks it."""
        return digest(secret + self._password)

    def claim_of(self, name: str) -> Claim | None:
        return self.claims.find(user_of(name))

    def may_use(self, name: str, key: str | None, code: str = "") -> bool:
        """Whether the name is free, or belongs to this key or this rejoin code."""
        claim = self.claim_of(name)
        if claim is None or key in claim.keys:
            return True
        return claim.kind == "code" and hmac.compare_digest(claim.digest, _code_digest(code))

    def await_device(self, name: str) -> str:
        """A code with which one more key gets the name. It ends any earlier one."""
        claim, code, limits = self.claim_of(name), _new_code(), self.limits
        if claim is None or len(claim.devices) >= limits.devices:
            raise RefusalError("too-many-devices", most=limits.devices)
        until = time.monotonic() + limits.device_seconds
        self._awaited[user_of(name)] = _Awaited(claim, _code_digest(code), until)
        return code

    def awaits_device(self, name: str) -> bool:
        """No longer once the claim has changed: by that device, or because the name was freed."""
        awaited = self._awaited.get(user_of(name))
        return (
            awaited is not None and time.monotonic() < awaited.until and awaited.claim == self.claim_of(name)
        )

    def add_device(self, name: str, key: str | None, code: str) -> bool:
        """Whether that was the code. The key must have signed; a browser has none."""
        if not self.awaits_device(name):
            return False
        claim, expected, _ = self._awaited[user_of(name)]
        if fits := hmac.compare_digest(expected, _code_digest(code)):
            if key:
                self.claims.add(user_of(name), claim._replace(devices=(*claim.devices, key)))
            del self._awaited[user_of(name)]
        return fits

    def why_out(self, user: str) -> str:
        """What the host has done to a guest who is in the room, if anything."""
        return "banned" if is_banned(self._database, user) else "" if self.claims.find(user) else "freed"

    def check_ban(self, name: str) -> None:
        if is_banned(self._database, user_of(name)):
            raise RefusalError("banned", name=name)

    def admit(self, name: str, key: str | None, code: str) -> str | None:
        """Gives a free name to the key, or else to a new rejoin code, which it returns."""
        self.check_ban(name)
        if not self.may_use(name, key, code):  # somebody else was quicker
            raise RefusalError("name-taken", name=name)
        if self.claim_of(name):
            return None
        if len(self.claims) >= self.limits.names:
            raise RefusalError("no-more-names")
        new_code = _new_code()
        self.claims.add(user_of(name), Claim("key", key) if key else Claim("code", _code_digest(new_code)))
        return None if key else new_code
