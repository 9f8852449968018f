"""The app as a guest gets it: over a channel instead of a terminal, and with no way to the server's files."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from rules.notes import Note, RefusalError
from tui.screens.opening import open_game
from tui.screens.page import Page
from tui.screens.picker import Picker
from tui.screens.session import UserProfile, UserSession
from tui.shell.app import Spielkiste
from tui.shell.key_reader import KeyReader
from tui.table.room import Room

log = logging.getLogger("spielkiste")

# The alternate screen, clicks but no mouse movement, pastes in brackets, no cursor and no wrapping.
ENTER = "\x1b[?1049h\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l"
RESTORE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?1049l"
ESC_SECONDS = 0.25  # on a slow link an arrow's bytes can be this far apart

# A terminal can also report its size this way, which would get round the limit on it.
_INPUT = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.CursorPosition,
)


class _ChannelDriver(Driver):
    """No thread, no signal handler, and no questions to the terminal."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert isinstance(app, GuestApp)
        self._guest = app
        # From Python 3.12 Textual has just made all tasks eager, which stalls the next guest's login.
        self._loop.set_task_factory(None)

    def write(self, data: str) -> None:
        self._guest.send(data)

    def start_application_mode(self) -> None:
        self.write(ENTER)
        self._guest.set_window(*self._guest.window)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        """The session restores the terminal, since it must do so after a fault too."""


def _first_page(session: UserSession) -> Page:
    """Who was dropped at a table is back at it."""
    if session.room and isinstance(id := session.settings.get("table"), int):
        with suppress(RefusalError):
            return open_game(session, session.room.find_table(id))
    return Picker(session)


class GuestApp(Spielkiste):
    def __init__(
        self, room: Room, profile: UserProfile, send: Callable[[str], None], window: tuple[int, int]
    ) -> None:
        super().__init__(room, profile, _first_page, _ChannelDriver)
        self.send = send
        self.window = window
        self.failed = False
        self._reader = KeyReader()
        self._unanswered = 0
        self._lone_esc: asyncio.TimerHandle | None = None
        self._early: list[events.Event] | None = []  # typed before the first screen was there

    async def serve(self) -> None:
        try:
            await self.run_async(size=self.window)
        finally:
            if self._lone_esc:
                self._lone_esc.cancel()

    def on_ready(self) -> None:
        early, self._early = self._early or [], None
        for event in early:
            self.post_message(event)

    def _post(self, event: events.Event) -> None:
        if self._early is None:
            event.set_sender(self)
            self.post_message(event)
        else:
            self._early.append(event)

    def set_window(self, columns: int, rows: int) -> None:
        self.window = (columns, rows)
        self._post(events.Resize(Size(columns, rows), Size(columns, rows)))

    def feed(self, data: bytes, most: int) -> None:
        self._unanswered += len(data)
        self._take(list(self._reader.feed(data)))
        if self._unanswered > most:  # a paste that never ends
            self.drop_input()
        if self._lone_esc:
            self._lone_esc.cancel()
        if self._reader.waiting:
            loop = asyncio.get_running_loop()
            self._lone_esc = loop.call_later(
                ESC_SECONDS + 0.02, lambda: self._take(list(self._reader.tick()))
            )

    def _take(self, messages: list[Any]) -> None:
        for message in messages:
            self._unanswered = 0
            if isinstance(message, _INPUT):
                self._post(message)

    def drop_input(self) -> None:
        """Forgets a sequence whose end will not come."""
        self._reader, self._unanswered = KeyReader(), 0
        self.complain(Note("too-much-input"))

    def complain(self, note: Note) -> None:
        def show() -> None:
            self.session.page.complaint = self.session.words.for_game(None).note("refused", note)
            self.redraw()

        self.call_later(show)

    def leave(self) -> None:
        self.session.settings.set("table", None)
        super().leave()

    def dismiss(self) -> None:
        """Ends it so that the guest's next connection finds everything as it is."""
        self.session.dropped = True
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """A plain traceback: Textual's own would print local variables, a secret seed among them."""
        log.error("fault in the app of %a", self.session.user, exc_info=error)
        self.failed = self.session.dropped = True
        self.session.settings.set("table", None)  # or the same fault might meet them at every login
        self.panic()

    def _shut(self, *_: object, **__: object) -> NoReturn:
        raise PermissionError("a guest has no access to the server's files and programs")

    # No key or link leads to these. They are shut all the same.
    save_screenshot = deliver_screenshot = deliver_text = deliver_binary = _shut
    open_url = suspend = action_suspend_process = action_command_palette = _shut
