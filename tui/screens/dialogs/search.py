"""A dialog in which typing narrows a list down."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import Input

from tui.actions import Action
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.widgets.field import Field
from tui.widgets.row_list import RowList

Found = TypeVar("Found")


class SearchDialog(Dialog, Generic[Found]):
    BINDINGS = keys.SEARCH

    def __init__(
        self, session: UserSession, title: str, hint: str, choose: Callable[[Found], object]
    ) -> None:
        super().__init__(session, title)
        self._choose = choose
        self._field = Field(longest=30)
        self._field.placeholder = hint
        self.found = RowList[Found](one_click=True, focusable=False)

    def find(self, typed: str) -> None:
        """Fills `found`."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self._field
        yield self.found

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.find(event.value)

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.DOWN, self.found.action_cursor_down),
            Command(Action.UP, self.found.action_cursor_up),
            *super().commands(),
        ]

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if chosen := self.found.current:
            self.dismiss()
            with self.guard():
                self._choose(chosen)
