"""Whose a name is: the keys, browsers and codes that open it, and the host's bans."""

import secrets
import time
from typing import NamedTuple

from rules.notes import RefusalError
from tui.model.seats import name_key, read_seat
from tui.room.codes import code_digest, digest, is_code, new_code
from tui.room.limits import Limits
from tui.room.people import is_reserved
from tui.store.database import Database
from tui.store.guests import Claim, Claims, Device, is_banned


def user_of(name: str) -> str:
    """`Anna` and `anna` are one user. Raises a refusal for what cannot be a person's name."""
    seat = read_seat(name)
    if not seat.is_person:
        raise RefusalError("name-of-computer", name=name)
    if not name.isprintable():
        raise RefusalError("name-control", name=ascii(name))
    return name_key(name)


def _cookie_digest(claim: Claim, token: str) -> str:
    return digest(token + claim.id)


def _browser_in(claim: Claim, token: str) -> Device | None:
    wanted = ("browser", _cookie_digest(claim, token))
    return next((device for device in claim.devices if (device.kind, device.digest) == wanted), None)


class _DeviceCode(NamedTuple):
    claim_id: str
    digest: str
    expires: float


class NameClaims:
    """A `key` is the digest of an SSH key, and a `token` the secret in a browser's cookie."""

    def __init__(self, database: Database, limits: Limits) -> None:
        self.claims = Claims(database)
        self._database = database
        self._limits = limits
        self._device_codes: dict[str, _DeviceCode] = {}

    def claim_of(self, name: str) -> Claim | None:
        return self.claims.find(user_of(name))

    def is_freed(self, name: str) -> bool:
        """Whether only the host's one-time code opens it."""
        claim = self.claim_of(name)
        return claim is not None and claim.freed

    # Coming in

    def may_use(self, name: str, key: str | None, code: str = "") -> bool:
        """Whether nobody has the name, or this key or code opens it."""
        claim = self.claim_of(name)
        return claim is None or key in claim.keys or is_code(code, claim.code)

    def is_owner(self, name: str, key: str | None, code: str) -> bool:
        """For a look that claims nothing. False for a new or freed name; a stranger or a ban is refused."""
        self.check_ban(name, key=key)
        if not self.may_use(name, key, code):
            raise RefusalError("name-taken", name=name)
        claim = self.claim_of(name)
        return claim is not None and not claim.freed

    def admit(self, name: str, key: str | None, code: str) -> str | None:
        """Gives a new or freed name to the key, which must have signed, or returns a rejoin code for it."""
        if self.is_owner(name, key, code):  # refuses if somebody else was quicker
            return None
        claim = self.claim_of(name)
        if claim is None and is_reserved(name):
            raise RefusalError("name-reserved", name=name)
        if claim is None and len(self.claims) >= self._limits.names:
            raise RefusalError("no-more-names")
        claim = Claim(secrets.token_hex(32))
        if key:
            self.claims.save(user_of(name), claim._replace(devices=(Device("key", key, added=time.time()),)))
            return None
        return self._save_with_new_code(user_of(name), claim)

    def _save_with_new_code(self, user: str, claim: Claim) -> str:
        code = new_code()
        self.claims.save(user, claim._replace(code=code_digest(code)))
        return code

    def renew_code(self, name: str) -> str:
        """Returns a new rejoin code. All earlier codes end."""
        self._device_codes.pop(user_of(name), None)
        return self._save_with_new_code(user_of(name), self._existing_claim(name))

    def _existing_claim(self, name: str) -> Claim:
        claim = self.claim_of(name)
        if claim is None or claim.freed:
            raise RefusalError("name-freed")
        return claim

    # Devices

    def new_device_code(self, name: str) -> str:
        """Returns a code that lets one more key or browser in. An earlier one ends."""
        claim, code, limits = self._existing_claim(name), new_code(), self._limits
        if len(claim.keys) > limits.devices:
            raise RefusalError("too-many-devices", most=limits.devices)
        expires = time.monotonic() + limits.device_seconds
        self._device_codes[user_of(name)] = _DeviceCode(claim.id, code_digest(code), expires)
        return code

    def awaits_device(self, name: str) -> bool:
        """Whether a code from `new_device_code` holds."""
        pending = self._device_codes.get(user_of(name))
        claim = pending and self.claim_of(name)
        return bool(pending and claim and claim.id == pending.claim_id and time.monotonic() < pending.expires)

    def use_device_code(self, name: str, key: str | None, code: str) -> bool:
        """Returns whether the code was right. The key is then added; it must have signed."""
        if not (self.awaits_device(name) and is_code(code, self._device_codes[user_of(name)].digest)):
            return False
        if key:
            self.check_ban(name, key=key)
            claim, device = self._existing_claim(name), Device("key", key, added=time.time())
            self.claims.save(user_of(name), claim._replace(devices=(*claim.devices, device)))
        del self._device_codes[user_of(name)]
        return True

    def find_browser(self, name: str, token: str) -> Device | None:
        claim = self.claim_of(name)
        return _browser_in(claim, token) if claim else None

    def add_browser(self, name: str, token: str, label: str, password_proof: str) -> None:
        """Only the latest browsers are kept."""
        claim = self._existing_claim(name)
        added = Device("browser", _cookie_digest(claim, token), label, time.time(), password_proof)
        keys = [device for device in claim.devices if device.kind == "key"]
        browsers = [*(device for device in claim.devices if device.kind == "browser"), added]
        self.claims.save(user_of(name), claim._replace(devices=(*keys, *browsers[-self._limits.browsers :])))

    def remove_device(self, name: str, device_digest: str) -> None:
        """An unused device code ends too, since the removed device may have asked for it."""
        claim = self._existing_claim(name)
        kept = tuple(device for device in claim.devices if device.digest != device_digest)
        self.claims.save(user_of(name), claim._replace(devices=kept))
        self._device_codes.pop(user_of(name), None)

    # The host

    def free(self, user: str) -> str:
        """Takes away all that opens the name. Returns a code that opens it once."""
        return self._save_with_new_code(user, Claim(secrets.token_hex(32), freed=True))

    def check_ban(self, name: str, *, key: str | None = None, token: str = "") -> None:
        """Refuses a banned name, and under any name a banned guest's key or browser."""
        if is_banned(self._database, user_of(name)):
            raise RefusalError("banned", name=name)
        if key or token:
            for claim in self.claims.of_banned():
                if key in claim.keys or _browser_in(claim, token):
                    raise RefusalError("banned-device")


class Account:
    """What a guest who is in the room can do about their own name. They came by the key or token given."""

    def __init__(self, names: NameClaims, name: str, *, key: str | None = None, token: str = "") -> None:
        claim = names.claim_of(name)
        if claim is None:
            raise RefusalError("name-freed")
        self._names = names
        self._name = name
        self._key = key
        self._claim_id = claim.id
        self._own_digests = (key, _cookie_digest(claim, token))

    def reason_to_leave(self) -> str:
        """`banned` or `freed` if the host has done that since the guest came in, and else nothing."""
        try:
            self._names.check_ban(self._name, key=self._key)
            self._claim()
        except RefusalError as refusal:
            reasons = {"banned": "banned", "banned-device": "banned", "name-freed": "freed"}
            return reasons.get(refusal.code, "")  # a disk that does not answer sends nobody away
        return ""

    def _claim(self) -> Claim:
        """Refuses once the name was freed: the guest is sent away only a moment later."""
        claim = self._names.claim_of(self._name)
        if claim is None or claim.id != self._claim_id:
            raise RefusalError("name-freed")
        return claim

    def devices(self) -> tuple[Device, ...]:
        return self._claim().devices

    def is_in_use(self, device: Device) -> bool:
        """Whether the guest has come in by it."""
        return device.digest in self._own_digests

    def check_removable(self, device: Device) -> None:
        """The one in use stays, so that nobody locks themselves out."""
        if self.is_in_use(device):
            raise RefusalError("device-in-use")

    def remove_device(self, device: Device) -> None:
        self._claim()
        self.check_removable(device)
        self._names.remove_device(self._name, device.digest)

    def has_code(self, code: str) -> bool:
        """Whether this is still the rejoin code."""
        try:
            return is_code(code, self._claim().code)
        except RefusalError as refusal:
            return refusal.code != "name-freed"

    def new_device_code(self) -> str:
        self._claim()
        return self._names.new_device_code(self._name)

    def new_rejoin_code(self) -> str:
        self._claim()
        return self._names.renew_code(self._name)
