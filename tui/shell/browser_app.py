"""A guest's app in a browser, whose page also wants a title, and to know when to bring up the keyboard."""

import re
from collections.abc import Callable

from textual import events
from textual.widget import Widget

from rules.notes import Note, RefusalError
from tui.room.room import Room
from tui.screens.play.screen import PlayScreen
from tui.screens.routes import OpenGame
from tui.screens.searching import SearchingPage
from tui.session import UserProfile
from tui.shell.guest_app import GuestApp
from tui.widgets.field import Field
from tui.widgets.form import FormRow

_TITLE, _FIELD = 2, 7700  # operating system commands; the second is between us and `static/touch.js`
_CORRECTION = re.compile("\x08(.*)\x08(.*)")  # a paste by which that script says: not this text, but that


class BrowserApp(GuestApp):
    """`table` is the one that the guest's link names."""

    def __init__(
        self,
        room: Room,
        profile: UserProfile,
        send: Callable[[str], None],
        window: tuple[int, int],
        table: int | None = None,
    ) -> None:
        super().__init__(room, profile, send, window)
        self._sent: dict[int, str] = {}
        self._covered: set[Widget | None] = set()  # fields that had the focus when a dialog came over them
        self._screen_seen: object = None
        self._screens_seen = 0
        if table is not None:
            try:
                self._first = OpenGame(room.find_table(table, profile.user))
            except RefusalError:
                self.complain(Note("no-such-table"))

    def resend_everything(self) -> None:
        """For a new socket, since the browser may have missed any output."""
        self._sent = {}
        self.receipts.ask_again()
        self.output.forget()
        self.redraw()

    async def _take(self, event: events.Event) -> None:
        correction = _CORRECTION.fullmatch(event.text) if isinstance(event, events.Paste) else None
        if correction is None:
            await super()._take(event)
        elif isinstance(self.focused, Field):
            self.top.before_input()
            self.focused.correct(*correction.groups())

    def signals(self) -> str:
        now = {_TITLE: self._tab_title(), _FIELD: self._open_field()}
        changed = [f"\x1b]{code};{text}\x1b\\" for code, text in now.items() if self._sent.get(code) != text]
        self._sent = now
        return super().signals() + "".join(changed)

    def _tab_title(self) -> str:
        words, inbox = self.session.words, self.session.inbox
        play = next((screen for screen in self.screen_stack if isinstance(screen, PlayScreen)), None)
        here = play.table.id if play else None
        is_due = play and not play.table.match.over and play.table.match.turn in play.player.own_seats
        is_due_elsewhere = inbox and any(game.id != here for game in inbox.agenda.due)
        return words("web.title.turn" if is_due or is_due_elsewhere else "web.title")

    def _open_field(self) -> str:
        """Where the field with the focus is, and on which screen.

        It `asks` if it has just been opened to be typed in, and else `waits`.
        """
        if self._screen_seen is not self.screen:
            self._screen_seen, self._screens_seen = self.screen, self._screens_seen + 1
        field = self.focused
        self._covered = {screen.focused for screen in self.screen_stack[:-1]} | (self._covered & {field})
        if not isinstance(field, Field):
            return f";;;;{self._screens_seen}"
        is_incidental = isinstance(self.screen, SearchingPage) or isinstance(field.parent, FormRow)
        place, kind = field.region, "waits" if is_incidental or field in self._covered else "asks"
        return f"{place.y};{place.x};{place.right};{kind};{self._screens_seen}"
