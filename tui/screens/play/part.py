"""What the parts of the table screen have in common."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tui.actions import Action
from tui.screens.commands import Command, passes
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.page import Page
from tui.table.player_view import AnyPlayerView
from tui.text.words import Words


class Part:
    """One job of the table screen, with its commands. Any other part that it needs is passed to it."""

    def __init__(self, page: Page, player: AnyPlayerView) -> None:
        self.page = page
        self.player = player
        self.table = player.table
        self.session = page.session
        self.user = page.session.user

    @property
    def words(self) -> Words:
        return self.session.words

    def commands(self) -> Iterable[Command]:
        return ()

    def allows(self, move: str) -> bool:
        """Whether the table would take this move from the user now."""
        return passes(self.player.check, move)

    def confirm(self, action: Action, question: str, yes: Callable[[], object]) -> None:
        title = self.words(f"action.{action.value}")
        self.page.app.push_screen(Question(self.session, title, question, yes))

    def show_menu(self, title: str, items: Sequence[Item], question: str = "") -> None:
        self.page.app.push_screen(Menu(self.session, title, items, question))

    def submit_unless_warned(self, move: str, submit: Callable[[], object]) -> None:
        """If the rules warn of this move, as of closing a sheet in mid-round, it asks first."""
        game_words = self.player.game_words
        if not (warning := self.player.warning_for(move)):
            submit()
            return
        items = [
            Item(game_words("close.play-on"), lambda: None, "n"),
            Item(game_words("close.anyway"), submit, self.words("key.yes")),
        ]
        self.show_menu(game_words("action.stop"), items, warning)

    def ask_for_seat(self, action: Action, seats: Sequence[int], run: Callable[[int], object]) -> None:
        names = self.player.names
        items = [Item(names[seat], partial(run, seat), str(seat + 1)) for seat in seats]
        self.show_menu(self.words(f"action.{action.value}"), items, self.words(f"{action.value}.who"))

    def choose_seat(self, action: Action, seats: Sequence[int], run: Callable[[int], object]) -> None:
        """Asks who is meant, unless only one can be."""
        if len(seats) == 1:
            run(seats[0])
        else:
            self.ask_for_seat(action, seats, run)
