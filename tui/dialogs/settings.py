"""Language, theme, pace and bell. A change shows at once, and is kept."""

from collections.abc import Sequence
from functools import partial

from tui.actions import Offer, Press
from tui.boards.cycle import stepped
from tui.dialogs.dialog import Dialog
from tui.dialogs.form import Field, Form
from tui.paint.canvas import Canvas
from tui.screens.session import UserSession
from tui.store.settings import CHOICES


class SettingsDialog(Dialog):
    def __init__(self, session: UserSession) -> None:
        super().__init__(session.words("action.settings"))
        self._session = session
        self._form = Form(self._fields)

    def _fields(self) -> list[Field]:
        words, settings = self._session.words, self._session.settings
        return [
            Field(
                words(f"setting.{name}"),
                words(f"setting.{name}.{settings.choice(name)}"),
                partial(self._step, name),
            )
            for name in CHOICES
        ]

    def _step(self, name: str, by: int) -> None:
        self._session.change_setting(name, stepped(CHOICES[name], self._session.settings.choice(name), by))
        self.title = self._session.words("action.settings")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return 44, len(CHOICES) + 2

    def paint(self, canvas: Canvas) -> None:
        self._form.paint(canvas.part(canvas.area.inset(0, int(canvas.height > len(CHOICES)))))

    def act(self, press: Press) -> None:
        self._form.act(press)
        self.done = press.action == "choose"

    def offers(self) -> Sequence[Offer]:
        return [Offer("right", self._session.words("action.change"))]
