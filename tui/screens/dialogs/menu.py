"""A choice between a few things, with a question above them if need be."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from tui.actions import Action
from tui.paint.canvas import width_of
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.text.words import yes_keys
from tui.widgets.row_list import Row, RowList

_QUESTION_WIDTH = 52
_FRAME = 6


class Item(NamedTuple):
    """A `key` of one character picks it at once."""

    label: str
    run: Callable[[], object]
    key: str = ""


class Menu(Dialog):
    def __init__(self, session: UserSession, title: str, items: Sequence[Item], question: str = "") -> None:
        super().__init__(session, title)
        self._items = {item.key: item for item in items}
        self._question = question
        self.choices = RowList[Item](one_click=True)
        self.choices.show_rows([Row(item.label, item, item.key) for item in items])
        widest = max(width_of(item.label) + len(item.key) + 6 for item in items)
        self.box.styles.width = _FRAME + max(
            widest, width_of(title), min(width_of(question), _QUESTION_WIDTH)
        )

    def compose_body(self) -> ComposeResult:
        if self._question:
            yield Static(self._question, id="question", markup=False)
        yield self.choices

    def on_mount(self) -> None:
        self.set_focus(self.choices)

    def item_for(self, character: str) -> Item | None:
        return self._items.get(character)

    def commands(self) -> Iterable[Command]:
        if item := self._items.get(self.cap_of(Action.PALETTE)):  # the main menu lists the palette
            yield Command(Action.PALETTE, partial(self._run, item))
        yield from super().commands()

    def on_key(self, event: events.Key) -> None:
        if event.character and (item := self.item_for(event.character.lower())):
            event.stop()
            self._run(item)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.choices.current:
            self._run(self.choices.current)

    def _run(self, item: Item) -> None:
        self.dismiss()
        with self.guard():
            item.run()


class Question(Menu):
    """Yes or no. Every language's letter for yes works, and so does `again`, the key that opened it.

    With `wary` the cursor starts on No, for a question that loses something. `confirms_quit` does the
    same, and lets Ctrl+C say yes.
    """

    def __init__(
        self,
        session: UserSession,
        title: str,
        question: str,
        yes: Callable[[], object],
        *,
        again: str = "",
        wary: bool = False,
        confirms_quit: bool = False,
    ) -> None:
        words = session.words
        self._yes, self._again = Item(words("word.yes"), yes, words("key.yes")), again
        self._confirms_quit = confirms_quit
        super().__init__(session, title, [self._yes, Item(words("word.no"), lambda: None, "n")], question)
        self.choices.highlighted = 1 if wary or confirms_quit else 0

    def item_for(self, character: str) -> Item | None:
        return self._yes if character in {*yes_keys(), self._again} - {"n"} else super().item_for(character)

    def quit_unless_unsaved(self) -> None:
        if self._confirms_quit:
            self._run(self._yes)
        else:
            super().quit_unless_unsaved()
