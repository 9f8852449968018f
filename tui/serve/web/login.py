"""How a browser proves who its guest is: once by a form, and then by a cookie."""

import secrets
import time
from typing import NamedTuple
from urllib.parse import quote, unquote

from rules.notes import RefusalError
from tui.room.names import user_of
from tui.serve.door import Door
from tui.store.guests import Device

_REPEAT_SECONDS = 600  # for which a form that is sent again gets the same welcome
_FORM_ID_BYTES = 16

# The first match counts, since most browsers also name their rivals.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def new_form_id() -> str:
    return secrets.token_hex(_FORM_ID_BYTES)


def browser_label(user_agent: str) -> str:
    """Such as `Safari, iPhone`, so that a guest can tell their browsers apart."""
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "")
    system = next((name for name in _SYSTEMS if name in user_agent), "")
    return ", ".join(filter(None, (browser, system)))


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
    """`code` is a rejoin code, a device code or the host's. `form_id` is new for each form that is shown."""

    name: str
    password: str = ""
    code: str = ""
    form_id: str = ""


class Welcome(NamedTuple):
    """A browser's new cookie, and the rejoin code if the name is new or was freed."""

    cookie: Cookie
    code: str | None
    given: float


class BrowserLogin:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._names = door.names
        self._welcomes: dict[Answers, Welcome] = {}

    def check_capacity(self, address: str) -> None:
        self._door.connect(address)  # this browser would be one more
        try:
            self._door.check_capacity(address)
        finally:
            self._door.disconnect(address)

    def check_may_try(self, address: str) -> None:
        """Refuses a browser that no answer in the form could help."""
        if self._door.keys_only:
            raise RefusalError("web-keys-only")
        self.check_capacity(address)
        self._door.check_lockout(address)

    def owns_name(self, cookie: Cookie) -> bool:
        return self._device(cookie) is not None

    def is_in(self, cookie: Cookie) -> bool:
        """Whether nothing needs to be asked. Raises a refusal for a banned guest."""
        device = self._device(cookie)
        if device is None or self._door.keys_only:
            return False
        self._names.check_ban(cookie.name)
        return not self._door.has_password or device.password_proof == self._door.password_proof(cookie.token)

    def join(self, answers: Answers, cookie: Cookie, address: str, label: str) -> Welcome:
        """After a double tap the browser shows only the second answer, so that one repeats the first."""
        oldest = time.monotonic() - _REPEAT_SECONDS
        self._welcomes = {form: each for form, each in self._welcomes.items() if each.given > oldest}
        if (earlier := self._welcomes.get(answers)) and self.is_in(earlier.cookie):
            return earlier
        code = self._admit(answers, cookie, address)
        token = secrets.token_urlsafe(32)
        self._names.add_browser(answers.name, token, label, self._door.password_proof(token))
        welcome = Welcome(Cookie(token, answers.name), code, time.monotonic())
        if len(answers.form_id) == 2 * _FORM_ID_BYTES:  # without an id, two people's forms could be equal
            self._welcomes[answers] = welcome
        return welcome

    def _admit(self, answers: Answers, cookie: Cookie, address: str) -> str | None:
        """Returns a new rejoin code, if there is one."""
        door, names, name = self._door, self._names, answers.name
        self.check_may_try(address)
        user = user_of(name)
        if door.has_password and not door.is_password(answers.password):
            door.note_wrong_secret(address)
            raise RefusalError("wrong-password")
        names.check_ban(name, token=cookie.token)
        if self.owns_name(cookie) and user_of(cookie.name) == user:
            self.forget(cookie)
        elif names.may_use(name, None, answers.code):
            return names.admit(name, None, answers.code)
        elif not answers.code:
            raise RefusalError("needs-host-code" if names.is_freed(name) else "needs-code", name=name)
        elif not names.use_device_code(name, None, answers.code):
            door.note_wrong_secret(address)
            raise RefusalError("wrong-code", name=name)
        return None

    def note_entered(self, cookie: Cookie) -> None:
        """The guest has seen their welcome, so the browser's history must not show its code again."""
        self._welcomes = {form: each for form, each in self._welcomes.items() if each.cookie != cookie}

    def forget(self, cookie: Cookie) -> None:
        if device := self._device(cookie):
            self._names.check_ban(cookie.name)  # or this would lift the ban from the browser
            self._names.remove_device(cookie.name, device.digest)

    def _device(self, cookie: Cookie) -> Device | None:
        try:
            return self._names.find_browser(cookie.name, cookie.token)
        except RefusalError:  # the cookie holds no valid name
            return None
