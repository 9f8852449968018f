"""The Textual app: it hands input to the screen in view, in order, and shows what that paints."""

import asyncio
import signal
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from rules.notes import RefusalError
from tui.actions import Press
from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.screens.picker import Picker
from tui.screens.session import UserProfile, UserSession
from tui.shell import key_reader as terminal
from tui.surface import Surface
from tui.table.faults import contained, log
from tui.table.host import Host
from tui.table.turns import Turns

_LONGEST_PASTE = 400
_LONGEST_LAG = 2.0


class Spielkiste(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; } Surface { width: 100%; height: 100%; }"

    def __init__(
        self,
        host: Host,
        profile: UserProfile,
        first: Callable[[UserSession], Page] = Picker,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver or terminal.local_driver(), ansi_color=True)
        terminal.prepare(self)
        self.session = UserSession(host, profile, self)
        self.surface = Surface(self.session.terminal)
        self._first = first
        self._stale = False
        self._turns = Turns()
        self.lag = 0.0
        self._asked: float | None = None

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_load(self) -> None:
        self.session.host.database.watchers.append(self.redraw)
        self.session.host.keep_saving()
        try:
            with contained("the first screen"):
                self.session.show(self._first(self.session))
        except RefusalError as refusal:
            self.session.go_home()
            self.session.page.complaint = self.session.words.refusal(refusal)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless and self.driver_class is terminal.local_driver():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self._paint()

    def on_unmount(self) -> None:
        self.session.host.database.watchers.remove(self.redraw)
        if hasattr(self.session, "page"):  # not after a fault in the very first
            self.session.page.leave()

    async def on_event(self, event: events.Event) -> None:
        """Input never waits in a widget's queue, where a change of focus could lose it."""
        page = self.session.page if isinstance(event, events.InputEvent | events.Paste) else None
        if page is None:
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self.redraw()
            elif isinstance(event, events.CursorPosition) and self._asked is not None:
                self.lag, self._asked = min(time.monotonic() - self._asked, _LONGEST_LAG), None
            return
        if isinstance(event, events.Key):
            page.interrupt() if event.key == "ctrl+c" else page.take_key(event.key, event.character)
        elif isinstance(event, events.Paste):
            page.take_key("paste", " ".join(event.text[:_LONGEST_PASTE].split()))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            page.take_press(Press("scroll", -1 if isinstance(event, events.MouseScrollUp) else 1))
        elif isinstance(event, events.MouseDown) and event.button == 1:
            self._paint_if_stale()  # a click that came hard on a key is meant for what that key showed
            if press := self.surface.canvas.pressed(event.screen_x, event.screen_y):
                page.take_press(press)
        else:
            return
        self.redraw()
        await self._turns.give_way()

    def _paint_if_stale(self) -> None:
        if self._stale:
            self._paint()

    def _paint(self) -> None:
        self.session.page.sync()
        self._stale = False
        canvas = Canvas(self.size.width, self.size.height, self.session.terminal)
        self.session.page.paint(canvas)
        self.surface.show(canvas)

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, and one of them may be a secret seed."""
        log.error("fault in the app", exc_info=self._exception)
        self.panic(Text(self.session.words("trouble.crash")))

    # What the screens need of the app

    def redraw(self) -> None:
        """Safe to call from another app's task. Keys that are already waiting are taken first."""
        if not self._stale:
            self._stale = True
            self.call_later(self._paint_if_stale)

    def measure_lag(self) -> None:
        """A terminal that does not answer is not asked again."""
        if self._asked is None:
            self._asked = time.monotonic()
            terminal.ask_for_cursor(self)

    def after(self, seconds: float, run: Callable[[], object]) -> Callable[[], object]:
        return self.set_timer(seconds, run).stop

    def spawn(self, work: Coroutine[Any, Any, None]) -> Callable[[], object]:
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it has begun
        return task.cancel

    def leave(self) -> None:
        self.exit()
