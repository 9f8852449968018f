"""The Textual app: it leads from screen to screen, takes input in order, and sends what has changed."""

import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.scrollbar import ScrollBar, ScrollBarRender

from rules.notes import RefusalError
from tui.screens.base import AppScreen
from tui.screens.routes import (
    GoHome,
    OpenGame,
    Practise,
    Route,
    SetUp,
    SetUpPosition,
    ShowHistory,
    ShowReport,
    ShowReview,
    SitDown,
)
from tui.session import UserProfile, UserSession
from tui.shell.drivers import local_driver
from tui.shell.frames import Patch
from tui.shell.gate import InputGate
from tui.shell.internals import HookedApp, is_from_terminal
from tui.shell.key_reader import keys_of
from tui.shell.output import Output
from tui.shell.screen_factory import review_screen, screen_for
from tui.store.replay import SHORT_GAME
from tui.styles import sheets
from tui.styles.themes import theme_for
from tui.table.faults import contained
from tui.table.host import Host
from tui.table.receipts import Receipt, Receipts
from tui.widgets.field import Field

log = logging.getLogger("spielkiste")

_LONGEST_LAG = 2.0


class _WholeCells(ScrollBarRender):
    """Eighths of a cell would change at every step, and not every terminal has them."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]
    HORIZONTAL_BARS: ClassVar[list[str]] = [" "]


ScrollBar.renderer = _WholeCells


class Spielkiste(HookedApp, inherit_bindings=False):
    CSS_PATH = sheets("app")
    # Textual's palette searches in a worker, so keys typed ahead would outrun it. Ours is a dialog.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+l", "repaint", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self, host: Host, profile: UserProfile, first: Route | None = None, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver or local_driver())
        self.animation_level = "none"  # smooth scrolling would send a list many times over
        self.gate = InputGate(self, self._take, self._update_screens)
        self.session = UserSession(host, profile, self)
        self.output = Output(self.session.terminal)
        self.lag = 0.0
        self._rings = False
        self.warning = ""  # for whichever screen is on top at the next painting
        self.receipts = Receipts()
        self._lag_receipt: Receipt | None = None
        self._themed_for = self.session.terminal
        self._first = first or GoHome()
        if profile.keys:
            from tui.screens.user_keys import keymap_for

            self.set_keymap(keymap_for(profile.keys))
        self._begin_with_theme()

    def _begin_with_theme(self) -> None:
        """To assign the theme would have the first screen styled twice."""
        self.register_theme(theme := theme_for(self._themed_for))
        self.set_reactive(Spielkiste.theme, theme.name)
        self.update_classes({"-dark-mode": theme.dark, "-light-mode": not theme.dark}, update=False)
        self.stylesheet.set_variables(self.get_css_variables())

    def _apply_theme(self) -> None:
        if self._themed_for is not self.session.terminal:
            self._themed_for = self.session.terminal
            self.output.terminal = self._themed_for
            self.register_theme(theme := theme_for(self._themed_for))
            self.theme = theme.name

    # From screen to screen

    def _first_screen(self) -> AppScreen:
        first, complaint = self._first, ""
        if _takes_long(first):
            self.post_message(first)
        else:
            try:
                return self._screen_for(first)
            except RefusalError as refusal:
                complaint = self.session.words.refusal(refusal)
        home = self._screen_for(GoHome())
        home.complaint = complaint
        return home

    def _screen_for(self, route: Route) -> AppScreen:
        with contained(type(route).__name__):
            return screen_for(route, self.session)

    @property
    def top(self) -> AppScreen:
        assert isinstance(self.screen, AppScreen)
        return self.screen

    async def on_route(self, route: Route) -> None:
        self.navigated.clear()
        try:
            with self.top.guard():
                await self._follow(route)
        finally:
            self.navigated.set()
            self.redraw()

    async def _follow(self, route: Route) -> None:
        if isinstance(route, OpenGame) and _takes_long(route):
            self.top.announce(self.session.words("prompt.opening"))
            self.holds_frames = False
            self.show_frame()
            table = await self.session.host.resume_in_turns(route.stored)
            self.holds_frames, route = True, SitDown(table, join=route.join)
        if isinstance(route, ShowReview):
            await self.push_screen(await review_screen(route.stored, self.session))
            return
        screen = self._screen_for(route)
        opens_on_top = isinstance(route, SetUp | SetUpPosition | Practise) or (
            isinstance(route, ShowReport | ShowHistory) and route.back
        )
        if opens_on_top or screen.is_modal:  # the screen below is kept
            await self.push_screen(screen)
            return
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        self.top.before_leaving()
        await self.switch_screen(screen)

    async def on_mount(self) -> None:
        await self.push_screen(self._first_screen())
        host = self.session.host
        host.database.watchers.append(self.redraw)
        host.keep_saving()
        self.run_worker(self.gate.run())
        self.redraw()

    def on_unmount(self) -> None:
        watchers = self.session.host.database.watchers
        if self.redraw in watchers:
            watchers.remove(self.redraw)

    # Input

    async def on_event(self, event: events.Event) -> None:
        if is_from_terminal(event) or isinstance(event, events.CursorPosition):
            self.take_input(event)
        else:
            await super().on_event(event)

    def take_input(self, event: events.Event) -> None:
        """The drivers queue their events here. Ctrl+C gets through even while input is held."""
        if isinstance(event, events.CursorPosition):
            self._note_receipt()
            return
        if self.gate.held and isinstance(event, events.Key) and event.key == "ctrl+c":
            self.gate.release(drop=True)
        event.set_sender(self)
        event.time = time.monotonic()
        self.gate.add(event)

    async def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste | events.MouseDown):
            self.receipts.input_time = event.time
            self.top.before_input()
        if isinstance(field := self.focused, Field) and (letter := field.letter_of(event)):
            field.type_in(letter + "".join(self.gate.take_while(field.letter_of)))
        elif not (isinstance(event, events.Key) and self.top.take_at_once(event.key)):
            await super().on_event(event)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """Whatever a key's action refuses or fails at becomes a message on the screen."""
        with self.top.guard():
            return await super().run_action(*arguments, **options)
        return True

    def action_interrupt(self) -> None:
        self.top.interrupt()

    def action_repaint(self) -> None:
        self.output.forget()

    # Output

    def _update_screens(self) -> None:
        self._apply_theme()
        if self.warning:
            self.top.complaint, self.warning = self.warning, ""
        for screen in self.screen_stack:
            if isinstance(screen, AppScreen) and screen.is_current and screen.is_mounted:
                screen.update()

    def show_patches(self, patches: Iterator[Patch]) -> None:
        self.output.resize(*self.size)
        self.output.lay(patches)
        if changes := self.output.changes() + self.signals():
            self.write(changes)

    def signals(self) -> str:
        """Control sequences to send with a frame, such as the bell."""
        rings, self._rings = self._rings, False
        return ("\a" if rings else "") + self.receipts.queries()

    def bell(self) -> None:
        """Rings with the next frame, so that it is heard when there is something to see."""
        self._rings = True
        if not self.holds_frames:
            self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        """Also called after `fg`, so the whole screen is sent again."""
        self.output.resize(*event.size)
        self.output.forget()
        self.call_later(self.fit_screens)
        self.redraw()

    def _note_receipt(self) -> None:
        receipt = self.receipts.note_answer()
        if receipt and receipt is self._lag_receipt:
            self.lag, self._lag_receipt = min(time.monotonic() - receipt.sent, _LONGEST_LAG), None

    def report_fault(self, error: Exception) -> None:
        log.error("fault in the app", exc_info=getattr(error, "error", error))
        self.panic(Text(self.session.words("trouble.crash")))

    # What the screens need of the app

    def redraw(self) -> None:
        self.gate.wake()

    def show_at_once(self, paint: Callable[[], object]) -> None:
        if self.holds_frames or not self.is_running:  # a frame is about to be shown, or never will
            paint()
            return
        self.holds_frames = True
        try:
            paint()
        finally:
            self.holds_frames = False
        self.show_frame()

    def hold_input(self) -> None:
        self.gate.held = True

    def release_input(self, *, drop: bool = False) -> None:
        self.gate.release(drop=drop)

    def type_text(self, text: str) -> None:
        self.gate.add_ahead(key.set_sender(self) for key in keys_of(text))

    def measure_lag(self) -> None:
        """Times the terminal's answer to a cursor query. One that has not answered is not asked again."""
        if self._lag_receipt is None:
            self._lag_receipt = self.receipts.request()
            self.write(self.receipts.queries())

    def leave(self) -> None:
        self.gate.held = True
        self.exit()


def _takes_long(route: Route) -> bool:
    return isinstance(route, OpenGame) and route.stored.moves > SHORT_GAME
