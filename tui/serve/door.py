"""Who may come in at all: the room's password and keys, and its limits on connections and wrong tries."""

import hmac
import ipaddress
import logging
from collections import Counter
from collections.abc import Sequence

from rules.notes import RefusalError
from tui.room.codes import digest, normalised
from tui.room.limits import Limits, RateCounter
from tui.room.names import NameClaims
from tui.serve.keys_file import ListedKey
from tui.store.database import Database

log = logging.getLogger("spielkiste")


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


class Door:
    """With `keys`, those keys come in. With a `password`, whoever knows it. With neither, anybody."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        keys: Sequence[ListedKey] | None = None,
        password: str | None = None,
    ) -> None:
        if password is not None and not normalised(password):
            raise RefusalError("invisible-password")
        self.limits = limits
        self.has_password = password is not None
        self.keys_only = keys is not None and password is None
        self.connections: Counter[str] = Counter()
        self.keys = keys or ()
        self.names = NameClaims(database, limits)
        self._password = digest(normalised(password or ""))
        self._wrong_secrets = RateCounter(limits.lockout_seconds)

    def connect(self, address: str) -> None:
        self.connections[address] += 1

    def disconnect(self, address: str) -> None:
        self.connections -= Counter([address])  # forgets an address at zero

    def check_capacity(self, address: str) -> None:
        limits = self.limits
        if self.connections.total() > limits.connections:
            raise RefusalError("room-full", most=limits.connections)
        if self.connections[address] > limits.connections_an_address and not is_loopback(address):
            raise RefusalError("address-full", most=limits.connections_an_address)

    def check_lockout(self, address: str) -> None:
        """Call it before a password or a code is tried. A known key or browser guesses nothing."""
        if self._wrong_secrets.count(address) >= self.limits.wrong_secrets:
            raise RefusalError("locked-out", minutes=-(-self.limits.lockout_seconds // 60))

    def note_wrong_secret(self, address: str) -> None:
        log.info("wrong password or code from %s", address)
        self._wrong_secrets.add(address)

    def is_password(self, typed: str) -> bool:
        return hmac.compare_digest(digest(normalised(typed)), self._password)

    def password_proof(self, token: str) -> str:
        """Stored for a browser that knew the password. It no longer matches once the password is changed."""
        return digest(token + self._password)
