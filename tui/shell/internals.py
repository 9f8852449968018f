"""The private names of Textual that we use, but for those in `frames.py` and `key_reader.py`.

`tests/tui/test_internals.py` has a test for each, so that a new release of Textual shows what has moved.
"""

import asyncio
import contextvars
import sys
from collections.abc import Collection
from itertools import chain
from typing import Any, cast

from textual import constants, events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.screen import Screen

from tui.shell.frames import FramedApp

TAKE_APART_SECONDS = 0.25  # after which a closed widget is taken apart
RETRY_SECONDS = 0.005  # by which the wait grows while the app is too busy for that


class HookedApp(FramedApp):
    """An app that sends its own output and reports its own faults."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.navigated = asyncio.Event()  # clear while one screen gives way to another
        self.navigated.set()
        self._filters.clear()  # they follow the server's environment, not the user's terminal
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())

    def leave_streams_alone(self) -> None:
        """Textual swaps the standard streams while an app runs, and any thread then keeps that app alive.

        Apps that overlap would also put back the wrong ones.
        """
        self._capture_stdout, self._capture_stderr = cast("Any", sys.stdout), cast("Any", sys.stderr)

    def take_input(self, event: events.Event) -> None:
        raise NotImplementedError

    def report_fault(self, error: Exception) -> None:
        raise NotImplementedError

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and one of them may be a secret seed."""
        self.report_fault(self._exception or RuntimeError())

    def _set_pointer_shape(self, shape: str) -> None:
        """Some terminals would print the sequence."""

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        """A closed screen is full of cycles, and a full collection to free it would stop all guests."""
        before = set(self._registry)
        await super()._replace_screen(screen)
        forget_closed_widgets()
        self._take_apart_later(before.difference(self._registry))
        return screen

    async def _shutdown(self) -> None:
        widgets = set(self._registry)
        await super()._shutdown()
        self._take_apart_later(widgets)

    def _take_apart_later(self, closed: Collection[DOMNode], tries: int = 0) -> None:
        """Clears closed widgets, once no message, callback or scroll is left that could refer to them."""

        def take_apart() -> None:
            waiting = self.holds_frames or any(screen._callbacks for screen in self.screen_stack)
            waiting = waiting or bool(self.animator._animations)  # a scroll that ends with the next tick
            if self.is_running and (waiting or not self.navigated.is_set() or self.is_busy()):
                self._take_apart_later(closed, tries + 1)
                return
            for widget in closed:
                vars(widget).clear()

        # Somebody who keeps typing leaves only short gaps, so the first retries come quickly.
        seconds = min(tries * RETRY_SECONDS, 1) if tries else TAKE_APART_SECONDS
        asyncio.get_running_loop().call_later(seconds, take_apart, context=contextvars.Context())

    def write(self, sequences: str) -> None:
        """Writes directly to the terminal, if the app is still running."""
        if self._driver is not None and self.is_running and not self._closed:
            self._driver.write(sequences)
            self._driver.flush()

    def is_busy(self) -> bool:
        """Whether the app or a widget has a message left, or the screen is still being put up."""
        screen = self.screen
        for pump in chain((self, screen), self._registry):
            if pump._message_queue.values or pump._pending_message or pump._next_callbacks:
                return True
        return not screen.is_mounted

    def fit_screens(self) -> None:
        """Passes a new size on without the usual wait."""
        self._check_resize()


def is_from_terminal(event: events.Event) -> bool:
    """Input comes by the app a second time when it bubbles up from a widget."""
    return isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded


_parsed: dict[object, list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """All guests with one theme share its rules. To parse them at each login would hold everybody up."""

    def _parse_rules(self, *source: Any, **options: Any) -> list[RuleSet]:
        key = (source, tuple(options.items()), hash(tuple(self._variables.values())))
        if key not in _parsed:
            _parsed[key] = super()._parse_rules(*source, **options)
        return _parsed[key]

    def reparse(self) -> None:
        self.parse()


def wait_for_sequences(seconds: float) -> None:
    """How long the rest of an escape sequence may take, before its Esc counts as a key."""
    constants.ESCAPE_DELAY = seconds  # type: ignore[misc]


def forget_closed_widgets() -> None:
    """Textual caches this method by its object, and so keeps all that a thousand widgets last showed."""
    StylesCache.get_inner_outer.cache_clear()


def forget_closed_apps() -> None:
    from textual.widgets import DataTable

    forget_closed_widgets()
    XTermParser._parse_extended_key.cache_clear()
    DataTable._get_styles_to_render_cell.cache_clear()
