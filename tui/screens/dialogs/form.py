"""A dialog with a few rows of choices."""

from collections.abc import Callable, Iterable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from tui.actions import Action, Offer
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.styles import sheets
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.form import Choice, Form
from tui.widgets.text import Label

_WIDTH, _FRAME = 66, 6


class FormDialog(Dialog):
    """Enter calls `accept`. If that raises a refusal it stays open, so nothing has to be typed again."""

    CSS_PATH = sheets("form", "dialogs")
    BINDINGS = keys.FORM

    def __init__(
        self,
        session: UserSession,
        title: str,
        choices: Callable[[], Sequence[Choice]],
        accept: Callable[[], object],
        verb: str = "",
    ) -> None:
        super().__init__(session, title)
        self.form = Form(choices)
        self._accept = accept
        self._verb = verb or session.words("action.ok")
        self._help = Label(id="help")
        self._button = Chip(Action.CHOOSE)

    def compose_body(self) -> ComposeResult:
        self._button.add_class("current")
        yield from (self.form, self._help, self._button)

    def on_mount(self) -> None:
        self.update()

    def before_input(self) -> None:
        """One choice changes which rows there are, and the next key must find them."""
        super().before_input()
        self._update_form()

    def _update_form(self) -> None:
        columns, rows = self.app.size
        self.form.styles.max_height = height = max(1, rows - 11)
        self.form.update(min(_WIDTH, columns) - _FRAME, height)

    def update(self) -> None:
        self.name_buttons()
        self._update_form()
        width = min(_WIDTH, self.app.size.width) - _FRAME
        self._help.show(Content("\n").join(lines_of(self.form.current.choice.help, width, "$muted")))
        self._button.show(self._verb, layout=True)
        super().update()

    def own_offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer(Action.CHOOSE, self._verb),
            Offer(Action.DOWN, words("action.row"), for_keys=True),
            Offer(Action.RIGHT, words("action.change"), for_keys=True),
        ]

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.DOWN, lambda: self.form.action_move(1)),
            Command(Action.RIGHT, lambda: self.form.current.action_step(1)),
            *super().commands(),
        ]

    def on_input_submitted(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        self._accept()
        self.dismiss()
