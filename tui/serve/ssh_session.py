"""A guest's session on a channel of SSH."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

import asyncssh

from rules.notes import RefusalError
from tui.paint.terminal_style import depth_of
from tui.room.agenda import Agenda, agenda_of
from tui.room.names import Account
from tui.room.status import status_json, status_line
from tui.serve.login import Login
from tui.serve.session import LAST_WORDS_SECONDS, Hall, Session
from tui.session import UserProfile
from tui.shell.drivers import RESTORE
from tui.shell.guest_app import GuestApp
from tui.text.locale import is_ascii_only, language_of
from tui.text.words import Words


class SshSession(Session, asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, hall: Hall, login: Login) -> None:
        super().__init__(hall, login.connection.get_extra_info("username"), login.address)
        self._login = login

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # so that an unknown command is refused in words

    def session_started(self) -> None:
        environment = self._environment()
        language = language_of(environment, default_locale=self._login.words.language)
        words = Words(language, ascii_only=is_ascii_only(environment))
        try:
            if (command := self._channel.get_command()) is not None:
                self._answer(command.split(), words)
                return
            if not self._channel.get_terminal_type():
                raise RefusalError("use-ssh-t")
            names, key = self._login.door.names, self._login.key
            code = names.admit(self._name, key, self._login.code)
            account = Account(names, self._name, key=key)
        except RefusalError as refusal:
            self._exit("", [words.refusal(refusal)], status=1)
            return
        profile = UserProfile(
            language=words.language,
            depth=depth_of(environment),
            ascii_only=words.ascii_only,
            animated=environment.get("TEXTUAL_ANIMATIONS") != "none",
            rejoin_code=code,
        )
        self._start(GuestApp, account, profile, *self._channel.get_terminal_size()[:2])

    def _answer(self, command: list[str], words: Words) -> None:
        """`status` is no visit: it ends no session, claims no name, and marks nothing as read."""
        if command not in (["status"], ["status", "--json"]):
            raise RefusalError("no-commands")
        login, agenda = self._login, Agenda.empty()
        if login.door.names.is_owner(self._name, login.key, login.code):
            agenda = agenda_of(self._room, self._user)
        else:
            with suppress(OSError):
                self._channel.write_stderr(f"{words('status.unknown', name=self._name)}\n".encode())
        answer = status_json(agenda, self._user) if "--json" in command else status_line(agenda, words)
        self._exit("", [answer], status=0)

    def _environment(self) -> Mapping[str, str]:
        sent = self._channel.get_environment_bytes()
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent.items()
        }
        return environment | {"TERM": self._channel.get_terminal_type() or ""}

    def _unsent(self) -> int:
        """asyncssh buffers in the channel, and asyncio in the socket's transport."""
        transport = self._login.connection.socket_transport
        return self._channel.get_write_buffer_size() + transport.get_write_buffer_size()

    def _write(self, data: bytes) -> None:
        with suppress(OSError):
            self._channel.write(data)

    def _close(self, why: str, last_words: list[str]) -> None:
        self._exit(RESTORE, last_words, status=int(why == "fault"))

    def _exit(self, sequences: str, lines: list[str], status: int) -> None:
        ending = "\r\n" if self._channel.get_terminal_type() else "\n"
        self._write((sequences + "".join(line + ending for line in lines)).encode())
        with suppress(OSError):
            self._channel.exit(status)
        asyncio.get_running_loop().call_later(LAST_WORDS_SECONDS, self._login.connection.abort)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.resize(width, height)

    def eof_received(self) -> bool:
        self.dismiss()
        return True  # the channel stays open for the last words

    def connection_lost(self, exc: Exception | None) -> None:
        self.dismiss()
