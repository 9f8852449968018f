"""The private names of Textual that we use, but for those of its parser, which are in `key_reader.py`.

`tests/tui/test_internals.py` has a test for each, so that a new release of Textual shows what has moved.
"""

import asyncio
import contextvars
from collections.abc import Collection, Iterator
from typing import Any

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.screen import Screen
from textual.strip import Strip

TAKE_APART_SECONDS = 1.0  # after which a closed widget is taken apart

Patch = tuple[int, int, Strip]  # where it begins, and what it shows


class HookedApp(App[None]):
    """An app that sends its own output and reports its own faults."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.navigated = asyncio.Event()  # clear while one screen gives way to another
        self.navigated.set()
        self.holds_frames = False
        self._filters.clear()  # they follow the server's environment, not the user's terminal
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())

    def take_input(self, event: events.Event) -> None:
        raise NotImplementedError

    def show_patches(self, patches: Iterator[Patch]) -> None:
        raise NotImplementedError

    def report_fault(self, error: Exception) -> None:
        raise NotImplementedError

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        self.show_patches(_patches(renderable))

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

    def _take_apart_later(self, closed: Collection[DOMNode]) -> None:
        """Once no message or callback is left anywhere that could still be about them."""

        def take_apart() -> None:
            waiting = self.holds_frames or any(screen._callbacks for screen in self.screen_stack)
            if self.is_running and (waiting or not self.navigated.is_set() or self.is_busy()):
                self._take_apart_later(closed)
                return
            for widget in closed:
                vars(widget).clear()

        asyncio.get_running_loop().call_later(TAKE_APART_SECONDS, take_apart, context=contextvars.Context())

    def write(self, sequences: str) -> None:
        """Straight to the terminal, while the app has it."""
        if self._driver is not None and self.is_running and not self._closed:
            self._driver.write(sequences)
            self._driver.flush()

    def is_busy(self) -> bool:
        """Whether the app or a widget has a message left, or the screen is still being put up."""
        pumps = [self, *self._registry]
        waiting = any(
            pump.message_queue_size or pump._pending_message or pump._next_callbacks for pump in pumps
        )
        return waiting or not self.screen.is_mounted

    def fit_screens(self) -> None:
        """Passes a new size on without the usual wait."""
        self._check_resize()

    def show_frame(self) -> None:
        """Renders all that has changed while `holds_frames` was set."""
        _refresh_screen(self.screen)

    def lay_out_now(self) -> bool:
        """Without waiting for the next frame. False if there was nothing to do."""
        screen = self.screen
        due = screen._layout_required or screen._scroll_required or screen._repaint_required
        if not (due or screen._dirty_widgets or screen._callbacks):
            return False
        screen._on_timer_update()
        return True


_refresh_screen = Screen._compositor_refresh


def _refresh_unless_held(self: Screen[Any]) -> None:
    """Textual renders a new screen several times over while it settles, and only the last would be sent."""
    app = self.app
    if isinstance(app, HookedApp) and app.holds_frames and self is app.screen:
        self._dirty_widgets.clear()  # the compositor keeps their regions
    else:
        _refresh_screen(self)


Screen._compositor_refresh = _refresh_unless_held  # type: ignore[method-assign]


def _patches(update: RenderableType | None) -> Iterator[Patch]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=True):
                if strip is not None and x < right and end > left:
                    yield x, y, strip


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
