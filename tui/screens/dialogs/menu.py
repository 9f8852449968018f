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
MOST_ROWS = 12


class Item(NamedTuple):
    """A `key` of one character picks it at once. It is shown beside the label, unless an `aside` is."""

    label: str
    run: Callable[[], object]
    key: str = ""
    aside: str = ""

    def as_row(self, session: UserSession) -> Row["Item"]:
        return Row(self.label, self, self.aside or ("" if session.profile.by_touch else self.key))


class ListDialog(Dialog):
    """Shows all its items, and scrolls if they are many."""

    def __init__(self, session: UserSession, title: str, items: Sequence[Item], question: str = "") -> None:
        super().__init__(session, title)
        self._items = {item.key: item for item in items}
        self._question = question
        self.choices = RowList[Item](one_click=True)
        self.choices.show_rows([item.as_row(session) for item in items])
        widest = max(width_of(item.label) + len(item.aside or item.key) + 6 for item in items)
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


class Menu(ListDialog):
    """At most `MOST_ROWS` rows. Further items are one step away, behind "More", and their keys still work.

    The `last` item stays at the end of the first step.
    """

    def __init__(
        self,
        session: UserSession,
        title: str,
        items: Sequence[Item],
        question: str = "",
        *,
        last: Item | None = None,
    ) -> None:
        end = [last] if last else []
        shown, rest = list(items), list[Item]()
        if len(shown) + len(end) > MOST_ROWS:
            count = MOST_ROWS - len(end) - 1
            rest = shown[count:]
            more = session.words("menu.more")
            shown[count:] = [Item(more, lambda: self.app.push_screen(Menu(session, title, rest)))]
        super().__init__(session, title, [*shown, *end], question)
        self._items = {item.key: item for item in rest} | self._items


class Question(Menu):
    """Yes or no. Every language's letter for yes works, and so does `again`, the key that opened it.

    The cursor starts on No, unless a yes is `harmless`: it neither ends nor loses anything.
    With `confirms_quit`, Ctrl+C says yes.
    """

    def __init__(
        self,
        session: UserSession,
        title: str,
        question: str,
        yes: Callable[[], object],
        *,
        again: str = "",
        harmless: bool = False,
        confirms_quit: bool = False,
    ) -> None:
        words = session.words
        self._yes, self._again = Item(words("word.yes"), yes, words("key.yes")), again
        self._confirms_quit = confirms_quit
        super().__init__(session, title, [self._yes, Item(words("word.no"), lambda: None, "n")], question)
        self.choices.highlighted = 0 if harmless else 1

    def item_for(self, character: str) -> Item | None:
        return self._yes if character in {*yes_keys(), self._again} - {"n"} else super().item_for(character)

    def quit_unless_unsaved(self) -> None:
        if self._confirms_quit:
            self._run(self._yes)
        else:
            super().quit_unless_unsaved()
