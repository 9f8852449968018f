"""Lets input into the app one event at a time.

Textual hands an event to whichever widget has the focus when it arrives. A key typed ahead of a change
of focus or screen would go astray. So the next event waits here until the last has run its course.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator

from textual import events

from tui.shell.internals import HookedApp
from tui.table.turns import Turns

_MOST_WAITING = 10_000
_MOST_ROUNDS = 200  # of the event loop, for one event to run its course
_MOST_FRAMES = 8  # a layout resizes widgets, which may change the layout


class InputGate:
    """`take` passes an event on. When none waits, `update` has the screens catch up, and one frame is shown.

    While the gate is `held`, input waits.
    """

    def __init__(
        self,
        app: HookedApp,
        take: Callable[[events.Event], Awaitable[None]],
        update: Callable[[], None],
    ) -> None:
        self._app = app
        self._take = take
        self._update = update
        self._waiting: deque[events.Event] = deque()
        self._woken = asyncio.Event()
        self.resting = asyncio.Event()
        self.held = False
        self._stale = True

    def add(self, event: events.Event) -> None:
        if self._waiting and isinstance(event, events.MouseMove) and type(self._waiting[-1]) is type(event):
            self._waiting.pop()  # only where the mouse is now matters
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(event)
        self.resting.clear()
        self._woken.set()

    def add_ahead(self, typed: Iterable[events.Event]) -> None:
        self._waiting.extendleft(reversed(list(typed)))
        self.wake()

    def take_while(self, read: Callable[[events.Event], str]) -> Iterator[str]:
        """Takes waiting events for as long as `read` returns a text for them, and yields those texts."""
        while self._waiting and (text := read(self._waiting[0])):
            self._waiting.popleft()
            yield text

    def release(self, *, drop: bool = False) -> None:
        self.held = False
        if drop:
            self._waiting.clear()
        self.wake()

    def wake(self) -> None:
        self._stale = True
        self.resting.clear()
        self._woken.set()

    async def run(self) -> None:
        turns = Turns()
        while True:
            await self._woken.wait()
            self._app.holds_frames = True
            while self._waiting and not self.held:
                event = self._waiting.popleft()
                if isinstance(event, events.MouseEvent):
                    await self._lay_out()  # a click is meant for what the keys before it showed
                await self._take(event)
                self._stale = self._stale or not isinstance(event, events.MouseMove)
                await self._wait_until_idle()
                await turns.give_way()
            self._woken.clear()
            await self._lay_out()
            self._app.holds_frames = False
            self._app.show_frame()
            if not self._woken.is_set():
                self.resting.set()

    async def _lay_out(self) -> None:
        await self._wait_until_idle()
        if self._stale:
            self._stale = False
            self._update()
        for _ in range(_MOST_FRAMES):
            await self._wait_until_idle()
            if not self._app.lay_out_now():
                break

    async def _wait_until_idle(self) -> None:
        """Waits until no widget has a message left, and any change of screen is complete."""
        for _ in range(_MOST_ROUNDS):
            await self._app.navigated.wait()
            if not self._app.is_running:
                raise asyncio.CancelledError  # its screens are being taken down
            if not self._app.is_busy():
                return
            await asyncio.sleep(0)
