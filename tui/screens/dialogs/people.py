"""Everybody whom the room knows, found by a few letters."""

from collections.abc import Callable, Collection
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from tui.actions import Action
from tui.screens.dialogs.dialog import Dialog
from tui.screens.keys import bind
from tui.session import UserSession
from tui.store.seats import name_key
from tui.table.people import refused_in
from tui.widgets.field import Field
from tui.widgets.row_list import Row, RowList

_MOST_SHOWN = 40


class PeopleDialog(Dialog):
    """`choose` gets the user."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind(Action.DOWN, "down,tab", "↑↓"),
        bind(Action.UP, "up,shift+tab"),
    ]

    def __init__(
        self, session: UserSession, title: str, choose: Callable[[str], object], but: Collection[object] = ()
    ) -> None:
        super().__init__(session, title)
        assert session.room
        self._room = session.room
        self._choose = choose
        self._users = [user for user in self._room.people.around(session.user) if user not in but]
        self._field = Field(longest=30)
        self._field.placeholder = self.words("people.hint")
        self._found = RowList[str](one_click=True, focusable=False)
        self._find("")

    def compose_body(self) -> ComposeResult:
        yield self._field
        yield self._found

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def update(self) -> None:
        self._found.styles.max_height = max(1, self.app.size.height - 7)
        super().update()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(name_key(event.value))

    def _find(self, typed: str) -> None:
        words, room, refused = self.words, self._room, refused_in(self.session.settings)
        users = [user for user in self._users if typed in user]
        users.sort(key=lambda user: (user != typed, not user.startswith(typed)))
        rows = []
        for user in users[:_MOST_SHOWN]:
            state = "refused" if user in refused else "here" if user in room.guests else "away"
            rows.append(Row(words.shown(room.people.name(user)), user, words(f"people.{state}")))
        if len(users) > len(rows):
            rows.append(Row(words("lobby.more", count=len(users) - len(rows))))
        self._found.show_rows(rows or [Row(words("people.nobody"))])

    def action_down(self) -> None:
        self._found.action_cursor_down()

    def action_up(self) -> None:
        self._found.action_cursor_up()

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if user := self._found.current:
            self.dismiss()
            with self.guard():
                self._choose(user)
