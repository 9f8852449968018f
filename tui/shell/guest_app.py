"""The app as a guest gets it: over a channel instead of a terminal, and with no way to the server's files."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from textual.app import App
from textual.driver import Driver
from textual.events import Paste

from rules.notes import Note, RefusalError
from tui.room.room import Room
from tui.screens.routes import GoHome, OpenGame, Route, ShowLobby, SitDown
from tui.session import UserProfile, UserSession
from tui.shell.app import Spielkiste
from tui.shell.drivers import ENTER, KeyFeed, resized
from tui.shell.file_paste import FilePaste

log = logging.getLogger("spielkiste")

ESC_SECONDS = 0.25  # on a slow link an arrow's bytes can be this far apart


class _ChannelDriver(Driver):
    """No thread, no signal handler, and no questions to the terminal."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert isinstance(app, GuestApp)
        self.app = app
        # From Python 3.12 Textual has just made all tasks eager, which stalls the next guest's login.
        asyncio.get_running_loop().set_task_factory(None)

    def write(self, data: str) -> None:
        self.app.send(data)

    def start_application_mode(self) -> None:
        self.write(ENTER)
        self.app.post_message(resized(*self.app.window))

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        """The session restores the terminal, since it must do so after a fault too."""


def _first_route(room: Room, session: UserSession) -> Route:
    """The table at which the guest was dropped; else the lobby if anything waits there; else the games."""
    if file := room.open_files.of(session.user):
        session.shelf = file.shelf
        return SitDown(file.table, file.looking_at)
    if isinstance(id := session.settings.get("table"), int):
        with suppress(RefusalError):
            return OpenGame(room.find_table(id, session.user))
    return ShowLobby() if session.inbox and any(session.inbox.agenda) else GoHome()


class GuestApp(Spielkiste):
    def __init__(
        self, room: Room, profile: UserProfile, send: Callable[[str], None], window: tuple[int, int]
    ) -> None:
        super().__init__(room, profile, None, _ChannelDriver)
        self.leave_streams_alone()
        self._first = _first_route(room, self.session)
        self.send = send
        self.window = window
        self.failed = False
        self._keys = KeyFeed(self.take_input)
        self._file = FilePaste(
            room.limits.paste_bytes, lambda text: self.take_input(Paste(text)), self.complain
        )

    async def serve(self) -> None:
        session = self.session
        assert session.room and session.inbox
        try:
            with session.room.news.listening(session.user, session.inbox):
                await self.run_async(size=self.window)
        finally:
            self._keys.stop()

    def set_window(self, columns: int, rows: int) -> None:
        self.window = (columns, rows)
        if self.is_running:
            self.post_message(resized(columns, rows))

    def take_file(self, data: bytes) -> bytes:
        """Returns what does not belong to a paste that the screen on top waits for."""
        screens = self.screen_stack[-1:] if self.is_running else ()
        return self._file.take(data, is_awaited=any(getattr(top, "takes_file", False) for top in screens))

    def feed(self, data: bytes, most: int) -> None:
        self._keys.feed(data)
        if self._keys.unanswered > most:  # a paste that never ends
            self.drop_input()

    def drop_input(self) -> None:
        """Forgets a sequence whose end will not come."""
        self._keys.stop()
        self._keys = KeyFeed(self.take_input)
        self.complain(Note("too-much-input"))

    def complain(self, note: Note) -> None:
        self.warning = self.session.words.for_game(None).note("refused", note)
        self.redraw()

    def leave(self) -> None:
        self.session.settings.set("table", None)
        super().leave()

    def dismiss(self) -> None:
        """Ends it so that the guest's next connection finds everything as it is."""
        self.session.dropped = True
        self.exit()

    def report_fault(self, error: Exception) -> None:
        log.error("fault in the app of %a", self.session.user, exc_info=getattr(error, "error", error))
        self.failed = self.session.dropped = True
        if self.session.room:
            self.session.room.open_files.note(self.session.user, None)
        self.session.settings.set("table", None)  # or the same fault might meet them at every login
        self.panic()

    def action_suspend_process(self) -> None:
        """Ctrl+Z would stop the whole room."""

    def _forbid(self, *_: object, **__: object) -> NoReturn:
        raise PermissionError("a guest has no access to the server's files and programs")

    # No key or link leads to these, but they are forbidden in case one ever does.
    save_screenshot = deliver_screenshot = deliver_text = deliver_binary = _forbid
    open_url = suspend = action_command_palette = _forbid
