"""How a browser proves who its guest is: once by a form, and then by a cookie."""

import secrets
from typing import NamedTuple
from urllib.parse import quote, unquote

from rules.notes import RefusalError
from tui.serve.door import Door, digest, user_of
from tui.store.database import Database
from tui.store.settings import Settings

_SETTING = "browsers"


class Cookie(NamedTuple):
    token: str
    name: str

    @classmethod
    def read(cls, text: str) -> "Cookie":
        token, _, name = text.partition(".")
        return cls(token, unquote(name))

    def __str__(self) -> str:
        return f"{self.token}.{quote(self.name, safe='')}"


class Answers(NamedTuple):
    """`code` is a rejoin code, or the one that another device shows."""

    name: str
    password: str = ""
    code: str = ""


class BrowserLogin:
    """A guest's settings hold two hashes for each of their browsers, the latest browser last.

    The first is made with the claim to the name, and so ends when that is freed. The second is made with
    the room's password.
    """

    def __init__(self, door: Door, database: Database) -> None:
        self._door = door
        self._database = database

    def check(self, address: str) -> None:
        """Refuses whom no answer could help."""
        if self._door.keys_only:
            raise RefusalError("web-keys-only")
        self._door.connect(address)  # it would be one more
        try:
            self._door.check_address(address)
        finally:
            self._door.disconnect(address)

    def owns_name(self, cookie: Cookie) -> bool:
        return self._seal_of(cookie) is not None

    def is_in(self, cookie: Cookie) -> bool:
        """Whether nothing needs to be asked."""
        seal = self._seal_of(cookie)
        if seal is None or self._door.keys_only:
            return False
        self._door.check_ban(cookie.name)
        return not self._door.has_password or seal == self._door.password_seal(cookie.token)

    def join(self, answers: Answers, cookie: Cookie, address: str) -> tuple[Cookie, str | None]:
        """The browser's new cookie, and the rejoin code of a name that is new."""
        door, name = self._door, answers.name
        self.check(address)
        user = user_of(name)
        if door.has_password and not door.is_password(answers.password):
            door.note_wrong_secret(address)
            raise RefusalError("wrong-password")
        door.check_ban(name)
        code = None
        if self.owns_name(cookie) and user_of(cookie.name) == user:
            self.forget(cookie)
        elif door.may_use(name, None, answers.code):
            code = door.admit(name, None, answers.code)
        elif not answers.code:
            raise RefusalError("needs-code", name=name)
        elif not door.add_device(name, None, answers.code):
            door.note_wrong_secret(address)
            raise RefusalError("wrong-code", name=name)
        return self._remember(name), code

    def forget(self, cookie: Cookie) -> None:
        if self.owns_name(cookie):
            browsers = self._browsers(cookie.name)
            del browsers[self._hash(cookie)]
            self._store(cookie.name, browsers)

    def _remember(self, name: str) -> Cookie:
        cookie = Cookie(secrets.token_urlsafe(32), name)
        self._store(name, self._browsers(name) | {self._hash(cookie): self._door.password_seal(cookie.token)})
        if not self.owns_name(cookie):
            raise RefusalError("name-not-saved")
        return cookie

    def _hash(self, cookie: Cookie) -> str:
        claim = self._door.claim_of(cookie.name)
        return digest(cookie.token + claim.digest) if claim else ""

    def _seal_of(self, cookie: Cookie) -> object:
        try:
            return self._browsers(cookie.name).get(self._hash(cookie))
        except RefusalError:  # it names nobody
            return None

    def _browsers(self, name: str) -> dict[str, object]:
        browsers = Settings(self._database, user_of(name)).get(_SETTING)
        return browsers if isinstance(browsers, dict) else {}

    def _store(self, name: str, browsers: dict[str, object]) -> None:
        latest = list(browsers.items())[-self._door.limits.browsers :]
        Settings(self._database, user_of(name)).set(_SETTING, dict(latest))
