"""A dialog that asks for one line of text."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from tui.actions import Action, Offer
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.widgets.field import Field

Then = Callable[[], object]  # what is to happen once the dialog has closed


class Ask(Dialog):
    """It stays open if `accept` raises a refusal, so nothing has to be typed again.

    `accept` may return what is to happen once it has closed.
    """

    def __init__(
        self,
        session: UserSession,
        title: str,
        question: str,
        field: Field,
        accept: Callable[[str], Then | None],
    ) -> None:
        super().__init__(session, title)
        self._question = question
        self._field = field
        self._accept = accept

    def compose_body(self) -> ComposeResult:
        yield Static(self._question, id="question", markup=False)
        yield self._field

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.CHOOSE, self.words("action.ok"))]

    def on_input_submitted(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        then = self._accept(self._field.value.strip())
        self.dismiss()
        if then:
            then()
