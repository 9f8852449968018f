"""One guest's terminal session: it runs their app, within the room's limits."""

import asyncio
import contextvars
import logging
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import asyncssh

from rules.notes import Note, RefusalError
from tui.paint.terminal_style import depth_of
from tui.serve.collector import Collector
from tui.serve.door import user_of
from tui.serve.login import Login
from tui.session import UserProfile
from tui.shell.drivers import RESTORE
from tui.shell.guest_app import GuestApp
from tui.shell.ssh_internals import unsent_bytes
from tui.store.guests import note_guest
from tui.table.room import Room
from tui.text.locale import is_ascii_only, language_of
from tui.text.words import Words

log = logging.getLogger("spielkiste")

_MOTION = re.compile(rb"\x1b\[<3[2-5];\d{1,4};\d{1,4}M")
_STALE_MOTION = re.compile(rb"%s(?=%s)" % (_MOTION.pattern, _MOTION.pattern))
_LAST_WORDS_SECONDS = 2  # for a client to take them, before the connection is cut


class Session(asyncssh.SSHServerSession[bytes]):
    """`sessions` holds the latest session of each user in the room."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self, login: Login, room: Room, sessions: "dict[str, Session]", collector: Collector
    ) -> None:
        self._login = login
        self._room = room
        self._sessions = sessions
        self._collector = collector
        self._name: str = login.connection.get_extra_info("username")
        self._user = user_of(self._name)
        self._app: GuestApp | None = None
        self._farewell = ""
        self._second = self._received = 0
        self.task: asyncio.Task[None] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only to say in words that there are no commands

    def session_started(self) -> None:
        environment = self._environment()
        language = language_of(environment, default_locale=self._login.words.language)
        words = Words(language, ascii_only=is_ascii_only(environment))
        try:
            if self._channel.get_command() is not None:
                raise RefusalError("no-commands")
            if not self._channel.get_terminal_type():
                raise RefusalError("use-ssh-t")
            code = self._login.door.admit(self._name, self._login.key, self._login.code)
        except RefusalError as refusal:
            self._close(words.refusal(refusal), status=1)
            return
        profile = UserProfile(
            self._user,
            self._name,
            words.language,
            depth=depth_of(environment),
            ascii_only=words.ascii_only,
            animated=environment.get("TEXTUAL_ANIMATIONS") != "none",
            rejoin_code=code,
            device_code=partial(self._login.door.await_device, self._name),
        )
        # A fresh context each, or one guest's app would take another's for its own.
        context = contextvars.Context()
        self._app = context.run(GuestApp, self._room, profile, self._send, (80, 24))
        self.terminal_size_changed(*self._channel.get_terminal_size())
        self.task = asyncio.create_task(self._run(self._app), context=context)

    def _environment(self) -> Mapping[str, str]:
        sent = self._channel.get_environment_bytes()
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent.items()
        }
        return environment | {"TERM": self._channel.get_terminal_type() or ""}

    async def _run(self, app: GuestApp) -> None:
        if earlier := self._sessions.get(self._user):
            earlier.dismiss("replaced")
        self._sessions[self._user], self._room.guests[self._user] = self, self._name
        self._room.tell()
        note_guest(self._room.database, self._user, self._name)
        log.info("%a came from %s", self._name, self._login.address)
        try:
            await app.serve()
        except Exception:
            log.exception("fault in the app of %a", self._user)
            app.failed = True
        finally:
            if self._sessions.get(self._user) is self:
                del self._sessions[self._user], self._room.guests[self._user]
                note_guest(self._room.database, self._user, self._name)
            self._room.tell()
            words, code = app.session.words, app.session.profile.rejoin_code
            lines = self._farewell_lines(words, "fault" if app.failed else self._farewell)
            if code:
                lines.append(words("room.code", code=code))
            self._app = None
            self._close(RESTORE + "\r\n".join(lines), int(app.failed))
            log.info("%a left", self._name)
            self._collector.guest_left()

    def _farewell_lines(self, words: Words, why: str) -> list[str]:
        """Why the connection ends, and whether the guest's games are safe."""
        self._room.catch_up()
        lines, trouble = [words(f"farewell.{why}")] if why else [], self._room.database.trouble
        if trouble and self._room.unsaved_games(self._user):
            cause = words(f"trouble.{trouble.code}.short")
            lines.append(words("farewell.lost" if why == "stopping" else "farewell.unsaved", cause=cause))
        elif why not in ("", "replaced", "banned"):
            lines.append(words("farewell.saved"))
        return lines

    def dismiss(self, why: str = "") -> None:
        if self._app and not self._app.session.dropped:
            self._farewell = why
            self._app.dismiss()

    def _close(self, last_words: str, status: int) -> None:
        with suppress(OSError):
            ending = "" if last_words == RESTORE else "\r\n" if self._channel.get_terminal_type() else "\n"
            self._channel.write((last_words + ending).encode())
            self._channel.exit(status)
        asyncio.get_running_loop().call_later(_LAST_WORDS_SECONDS, self._login.connection.abort)

    def _send(self, text: str) -> None:
        """asyncssh never blocks and buffers without limit, in the channel and under it."""
        unsent = self._channel.get_write_buffer_size() + unsent_bytes(self._login.connection)
        if unsent > self._room.limits.unsent_bytes:
            self.dismiss("not-reading")
            return
        with suppress(OSError):
            self._channel.write(text.encode(errors="replace"))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._collector.stir()
        second, most = int(time.monotonic()), self._room.limits.input_bytes
        before = self._received if second == self._second else 0
        # A mouse that is swept across the window sends more than anybody types, and most of it is stale.
        data = _STALE_MOTION.sub(b"", data)
        cost = len(data) // 4 if _MOTION.fullmatch(data) else len(data)
        self._second, self._received = second, before + cost
        if self._app and self._received <= most:
            self._app.feed(data, most)
        elif self._app and before <= most:
            self._app.drop_input()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        limits = self._room.limits
        if self._app:
            self._app.set_window(min(width or 80, limits.columns), min(height or 24, limits.rows))
            if width > limits.columns or height > limits.rows:
                self._app.complain(Note("window-too-large", columns=limits.columns, rows=limits.rows))

    def eof_received(self) -> bool:
        self.dismiss()
        return True  # the channel stays open for the last words

    def connection_lost(self, exc: Exception | None) -> None:
        self.dismiss()
