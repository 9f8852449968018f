"""A guest's session in a browser's tab. It outlasts a broken line for a while, since phones sleep."""

import asyncio
import contextvars
import json
import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType

from tui.room.names import Account
from tui.serve.session import Hall, Session
from tui.serve.web.browser_socket import BrowserSocket
from tui.serve.web.login import Cookie
from tui.session import UserProfile
from tui.shell.browser_app import BrowserApp

_RESIZE_COST, _LEAST_COST = 128, 4  # as so many bytes of input


class Arrival(NamedTuple):
    """What a browser says when it connects. `tab` is the session that it had, if it comes again."""

    language: str
    columns: int
    rows: int
    animated: bool
    by_touch: bool
    on_mac: bool
    table: int | None
    tab: str
    link: Callable[[int | None], str]


class Download(NamedTuple):
    name: str
    content: bytes


class BrowserSession(Session):
    """It counts the browser's inputs, so that after a broken line just the missing ones are sent again."""

    def __init__(self, hall: Hall, cookie: Cookie, address: str, arrival: Arrival) -> None:
        super().__init__(hall, cookie.name, address)
        self.id = secrets.token_hex(8)
        self.download: Download | None = None  # the latest export
        self._line: BrowserSocket | None = None
        self._inputs = 0
        self._timeout: asyncio.TimerHandle | None = None
        profile = UserProfile(
            language=arrival.language,
            animated=arrival.animated,
            link=arrival.link,
            download=self._offer_download,
            in_browser=True,
            by_touch=arrival.by_touch,
            keeps_ctrl_n=not arrival.on_mac,
        )
        account = Account(hall.door.names, cookie.name, token=cookie.token)
        self._start(partial(BrowserApp, table=arrival.table), account, profile, arrival.columns, arrival.rows)
        hall.door.connect(address)

    async def follow(self, line: BrowserSocket) -> None:
        """Takes the browser's input, for as long as this is its line."""
        if self._line:
            self._line.cut()
        if self._timeout:
            self._timeout.cancel()
        self._line = line
        line.send_event("hello", self.id, self._inputs)
        if isinstance(self._app, BrowserApp):
            self._app.resend_everything()
        is_gone = False
        try:
            while self._line is line:
                message = await line.socket.receive()
                if self._line is line and message.type is WSMsgType.BINARY:
                    self._inputs += 1
                    if message.data:
                        self.feed(message.data)
                elif self._line is line and message.type is WSMsgType.TEXT:
                    self._handle_text(line, message.data)
                else:
                    # Not GOING_AWAY, which Safari also sends for a page that it only suspends.
                    is_gone = message.type is WSMsgType.CLOSE and message.data == WSCloseCode.OK
                    break
        finally:
            if self._line is line:
                self._lose_line(is_gone or isinstance(line.socket.exception(), TimeoutError))
                line.cut()

    def _handle_text(self, line: BrowserSocket, text: str) -> None:
        try:
            request = json.loads(text)
        except (ValueError, RecursionError):
            request = None
        match request:
            case ["size", int(columns), int(rows)] if columns > 0 and rows > 0:
                if self._within_input_limit(max(_RESIZE_COST, len(text))):
                    self.resize(columns, rows)
            case ["ping"] if (
                self._within_input_limit(len(text)) and line.unsent <= self._room.limits.unsent_bytes
            ):
                line.send_event("pong", self._inputs)
            case _:
                self._within_input_limit(max(_LEAST_COST, len(text)))

    def _lose_line(self, for_good: bool) -> None:
        self._line = None
        seconds = 0 if for_good else self._room.limits.silent_seconds
        self._timeout = asyncio.get_running_loop().call_later(
            seconds, self.dismiss, context=contextvars.Context()
        )

    def _offer_download(self, name: str, text: str) -> None:
        self.download = Download(name, text.encode())
        if self._line:
            self._line.send_event("download")

    def _unsent(self) -> int:
        return self._line.unsent if self._line else 0

    def _write(self, data: bytes) -> None:
        """Without a line it is dropped, since the next line gets the whole screen."""
        if self._line:
            self._line.send(data)

    def _close(self, why: str, last_words: list[str]) -> None:
        self._hall.door.disconnect(self._address)
        if self._timeout:
            self._timeout.cancel()
        if self._line:
            self._line.end(why, last_words)
            self._line = None
