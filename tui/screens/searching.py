"""A screen with a list of games, and a field above it in which to search them."""

from collections.abc import Iterable

from textual.widgets import Input

from tui.actions import Action
from tui.screens import keys
from tui.screens.commands import Command, only_while, unlisted
from tui.screens.page import Page
from tui.session import UserSession
from tui.widgets.field import Field
from tui.widgets.row_list import RowList

# While the search has text, these keys move its caret.
_EDITING = (Action.LEFT, Action.RIGHT, Action.FIRST, Action.LAST)


class SearchingPage(Page):
    BINDINGS = keys.PICKER

    def __init__(self, session: UserSession, reserved: str = "?") -> None:
        super().__init__(session)
        self._reserved = reserved
        self.search = Field(longest=30, reserved=f"{reserved} ")
        self.search.select_on_focus = False

    @property
    def listing(self) -> RowList[object]:
        return self.query_one(RowList)

    def refill(self) -> None:
        """The search has changed."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_focus(self.search)

    def update_body(self) -> None:
        self.search.placeholder = "  " + self.words("picker.search")

    def on_input_changed(self, event: Input.Changed) -> None:
        """Space chooses, until there is a word for it to follow."""
        self.search.reserved = self._reserved if event.value else f"{self._reserved} "
        self.refill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_editing = self.focused is self.search and bool(self.search.value)
        return not (is_editing and action == "perform" and Action(parameters[0]) in _EDITING)

    def on_option_list_option_selected(self) -> None:
        with self.guard():
            self.perform(Action.CHOOSE)

    def commands(self) -> Iterable[Command]:
        listing = self.listing
        steps = [
            unlisted(Action.UP, listing.action_cursor_up),
            unlisted(Action.DOWN, listing.action_cursor_down),
            unlisted(Action.PAGE_UP, listing.action_page_up),
            unlisted(Action.PAGE_DOWN, listing.action_page_down),
            unlisted(Action.FIRST, listing.action_first),
            unlisted(Action.LAST, listing.action_last),
        ]
        return [*only_while(lambda: listing.current is not None, steps), *super().commands()]
