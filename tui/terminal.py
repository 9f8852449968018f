"""Remedies for what Textual 8 does to a terminal. All use of its private names for that is here."""

import codecs
import os
import re
import select
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

from rich.color import ColorSystem
from textual import constants
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message

_ESCAPE_KEY = "\x1b[27u"
_ESC_BEFORE_KEY = re.compile(r"\x1b(?=[^\[O])")


class KeyReader:
    """Turns a terminal's bytes into Textual's events, however they are split or spoilt."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._after_esc = False

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._decoder.decode(data)
        if not text:
            return  # half a character; the parser would take nothing for the end of input
        # Textual would read Esc and the key behind it as Alt and that key.
        if self._after_esc and text[0] not in "[O":
            text = _ESCAPE_KEY[1:] + text
        self._after_esc = text.endswith("\x1b")
        yield from self._parser.feed(_ESC_BEFORE_KEY.sub(_ESCAPE_KEY, text))

    def tick(self) -> Iterator[Message]:
        """Gives a lone Esc, once nothing has followed it in time."""
        for event in self._parser.tick():
            self._after_esc = False
            yield event

    @property
    def waiting(self) -> bool:
        return self._parser._timeout_time is not None


@cache
def local_driver() -> type[Driver] | None:
    """Textual's driver for this system, reading through `KeyReader`. Windows keeps its own."""
    if sys.platform == "win32":
        return None
    from textual.drivers.linux_driver import LinuxDriver

    class PatientDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            reader = KeyReader()
            while not self.exit_event.is_set():
                ready = select.select([self.fileno], [], [], 0.02 if reader.waiting else 0.2)[0]
                try:
                    data = os.read(self.fileno, 4096) if ready else None
                except OSError:
                    data = b""
                if data == b"":  # the terminal is gone
                    self._loop.call_soon_threadsafe(self._app.exit)
                    break
                if events := list(reader.feed(data) if data else reader.tick()):
                    self._loop.call_soon_threadsafe(self._post, events)

        def _post(self, events: list[Message]) -> None:
            """What came together is queued together, and so is taken before the next painting."""
            for event in events:
                self.process_message(event)

    return PatientDriver


def write(app: App[Any], sequences: str) -> None:
    """Straight to the terminal, while the app has it."""
    if app._driver is not None and app._running and not app._closed:
        app._driver.write(sequences)
        app._driver.flush()


def ask_for_cursor(app: App[Any]) -> None:
    """The terminal answers with a `CursorPosition` event, once it has shown all that was sent before."""
    write(app, "\x1b[6n")


def prepare(app: App[Any]) -> None:
    """Each app's `Look` chooses its colours, so Textual is to pass them on as they are."""
    app.console._color_system = ColorSystem.TRUECOLOR
    app._filters.clear()


def wait_for_sequences(seconds: float) -> None:
    """How long the rest of an escape sequence may take, before its Esc counts as a key."""
    constants.ESCAPE_DELAY = seconds  # type: ignore[misc]


def forget_closed_apps() -> None:
    """Textual caches these methods by their object, and so keeps parts of a thousand apps."""
    StylesCache.get_inner_outer.cache_clear()
    XTermParser._parse_extended_key.cache_clear()
