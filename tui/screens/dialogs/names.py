"""A dialog that takes one name after the other."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from tui.actions import Action, Offer
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.widgets.field import Field
from tui.widgets.text import Label

_LONGEST = 200


class NamesDialog(Dialog):
    """Names can be separated by commas. With `many`, it stays open after a single name for the next."""

    def __init__(self, session: UserSession, take: Callable[[list[str]], object], *, many: bool) -> None:
        super().__init__(session, session.words("evening.names" if many else "action.join"))
        self._take = take
        self._many = many
        self._taken: list[str] = []
        self._question, self._so_far = Label(id="question"), Label(id="so-far")
        self._field = Field(longest=_LONGEST)

    def compose_body(self) -> ComposeResult:
        yield from (self._question, self._so_far, self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.update()

    def update(self) -> None:
        words = self.words
        labels = {name: words(f"evening.names.{name}") for name in ("next", "done")}
        self._question.show(
            words("evening.names.help" if self._many else "evening.who", **labels), layout=True
        )
        self._so_far.display = bool(self._taken)
        self._so_far.show("\n".join(self.words.shown(f"✓ {name}") for name in self._taken), layout=True)
        super().update()

    def own_offers(self) -> Sequence[Offer]:
        goes_on = self._many and self._field.value.strip() and "," not in self._field.value
        return [Offer(Action.CHOOSE, self.words("evening.names.next" if goes_on else "evening.names.done"))]

    def on_input_submitted(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        names = [name.strip() for name in self._field.value.split(",") if name.strip()]
        self._take(names)
        self._taken += names
        self._field.set_text("")
        if len(names) != 1 or not self._many:
            self.dismiss()
