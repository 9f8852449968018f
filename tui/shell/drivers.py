"""The ways to a terminal: this machine's own, and a guest's channel. Both use only the modes we need."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.shell.internals import HookedApp
from tui.shell.key_reader import KeyReader

# The alternate screen, the mouse, pastes in brackets, no cursor and no wrapping.
ENTER = "\x1b[?1049h\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l"
RESTORE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?1049l"

_READ_AT_ONCE = 256  # bytes

# A terminal can also report its size in its input, which would get round a room's limit on that.
_INPUT = (events.Key, events.Paste, events.MouseEvent, events.CursorPosition)


class KeyFeed:
    """Turns bytes into events for `post`, and gives a lone Esc once its time is up.

    A flood is read a little at a time, so that others get their turn.
    """

    def __init__(self, post: Callable[[events.Event], object]) -> None:
        self._post = post
        self._reader = KeyReader()
        self._unread = b""
        self._next: asyncio.Handle | None = None
        self.unanswered = 0  # bytes that were read since the last event

    def feed(self, data: bytes) -> None:
        self.stop()
        self._unread += data
        piece, self._unread = self._unread[:_READ_AT_ONCE], self._unread[_READ_AT_ONCE:]
        self.unanswered += len(piece)
        self._pass_on(self._reader.feed(piece))
        loop = asyncio.get_running_loop()
        if self._unread:
            self._next = loop.call_soon(self.feed, b"")
        elif self._reader.waiting:
            self._next = loop.call_later(
                constants.ESCAPE_DELAY + 0.01, lambda: self._pass_on(self._reader.tick())
            )

    def stop(self) -> None:
        if self._next:
            self._next.cancel()

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.unanswered = 0
            if isinstance(message, _INPUT):
                self._post(message)


def resized(columns: int, rows: int) -> events.Resize:
    return events.Resize(Size(columns, rows), Size(columns, rows))


class LocalDriver(Driver):
    """For Linux and macOS. It draws on standard output, and needs no thread."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert isinstance(app, HookedApp)
        self.app = app
        self._keys = KeyFeed(app.take_input)
        self._usual_mode: list[Any] | None = None
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGWINCH, self._tell_size)
        loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        loop.add_signal_handler(signal.SIGCONT, self.start_application_mode)
        for stop in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(stop) != signal.SIG_IGN:
                loop.add_signal_handler(stop, app.exit)

    @property
    def can_suspend(self) -> bool:
        return True

    def write(self, data: str) -> None:
        unsent = data.encode(errors="replace")
        with suppress(OSError):  # the terminal is gone, and the end of its input will say so
            while unsent:
                unsent = unsent[os.write(1, unsent) :]

    def start_application_mode(self) -> None:
        import termios
        import tty

        with suppress(termios.error):
            self._usual_mode = self._usual_mode or termios.tcgetattr(0)
            tty.setraw(0, termios.TCSANOW)
        self.write(ENTER)
        asyncio.get_running_loop().add_reader(0, self._read)
        self._tell_size()

    def disable_input(self) -> None:
        asyncio.get_running_loop().remove_reader(0)
        self._keys.stop()

    def stop_application_mode(self) -> None:
        import termios

        self.disable_input()
        self.write(RESTORE)
        with suppress(termios.error):
            if self._usual_mode:
                termios.tcsetattr(0, termios.TCSAFLUSH, self._usual_mode)

    def _read(self) -> None:
        try:
            data = os.read(0, 4096)
        except OSError:
            data = b""
        if data:
            self._keys.feed(data)
        else:  # the terminal is gone
            self.disable_input()
            self.app.exit()

    def _tell_size(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(1)
            self.app.post_message(resized(columns or 80, rows or 24))

    def _suspend(self) -> None:
        """Where no shell could resume the app, the system ignores the signal, and play goes on."""
        self.stop_application_mode()
        loop = asyncio.get_running_loop()
        loop.remove_signal_handler(signal.SIGTSTP)
        os.killpg(0, signal.SIGTSTP)  # as the terminal would: a wrapper such as `uv run` must stop too
        loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self.start_application_mode()


def local_driver() -> type[Driver] | None:
    """Windows keeps Textual's own, and `textual serve` names the one that it needs."""
    return None if sys.platform == "win32" or constants.DRIVER else LocalDriver
