"""Finds a game or an action by a few letters of its name. Until then it lists what the menu does."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from rules import catalogue
from tui.actions import Action
from tui.screens.dialogs.dialog import Dialog
from tui.screens.dialogs.menu import Item
from tui.screens.keys import bind
from tui.screens.routes import SetUp
from tui.session import UserSession
from tui.text.lookup import bare, search
from tui.widgets.field import Field
from tui.widgets.row_list import Row, RowList

_MOST_FOUND = 14


class PaletteDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(Action.DOWN, "down,tab", "↑↓"),
        bind(Action.UP, "up,shift+tab"),
    ]

    def __init__(self, session: UserSession, actions: Sequence[Item]) -> None:
        super().__init__(session, session.words("action.palette"))
        self._actions = actions
        self._field = Field(longest=30)
        self._field.placeholder = self.words("palette.hint")
        self._found = RowList[Item](one_click=True, focusable=False)
        self._find("")

    def compose_body(self) -> ComposeResult:
        yield self._field
        yield self._found

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._find(event.value)

    def _find(self, typed: str) -> None:
        """What begins with the letters comes first."""
        words, wanted = self.words, bare(typed)
        items = [item for item in self._actions if wanted in bare(item.label)]
        for game in search(typed) if wanted else ():
            start = partial(self.app.post_message, SetUp(game))
            items.append(Item(words.title(game), start, words(f"family.{catalogue[game].family}")))
        items.sort(key=lambda item: not bare(item.label).startswith(wanted))
        rows = [Row(item.label, item, item.key) for item in (items[:_MOST_FOUND] if wanted else items)]
        self._found.show_rows(rows or [Row(words("palette.nothing"))])

    def action_down(self) -> None:
        self._found.action_cursor_down()

    def action_up(self) -> None:
        self._found.action_cursor_up()

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if item := self._found.current:
            self.dismiss()
            with self.guard():
                item.run()
