"""A screen with a list of games, and a field above it in which to search them."""

from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import Input

from tui.actions import Action, Press
from tui.screens import keys
from tui.screens.page import Page
from tui.session import UserSession
from tui.widgets.field import Field
from tui.widgets.row_list import RowList

# While there is text these edit it, and else they are the screen's.
_EDITING = (Action.LEFT, Action.RIGHT, Action.FIRST, Action.LAST)


class SearchingPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.RULES,
        keys.NEXT,
        keys.PREVIOUS,
        keys.bind(Action.CHOOSE, "enter,space", "Enter", priority=True),
        keys.bind(Action.UP, "up", "↑↓"),
        keys.bind(Action.DOWN, "down", "↑↓"),
        keys.bind(Action.PAGE_UP, "pageup", "PgUp", priority=True),
        keys.bind(Action.PAGE_DOWN, "pagedown", "PgDn", priority=True),
        keys.bind(Action.LEFT, "left", "←→", priority=True),
        keys.bind(Action.RIGHT, "right", "←→", priority=True),
        keys.bind(Action.FIRST, "home", "Home", priority=True),
        keys.bind(Action.LAST, "end", "End", priority=True),
    ]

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

    def act(self, press: Press) -> None:
        listing = self.listing
        steps = {
            Action.UP: listing.action_cursor_up,
            Action.DOWN: listing.action_cursor_down,
            Action.PAGE_UP: listing.action_page_up,
            Action.PAGE_DOWN: listing.action_page_down,
            Action.FIRST: listing.action_first,
            Action.LAST: listing.action_last,
        }
        if isinstance(press, Action) and press in steps and listing.current is not None:
            steps[press]()
