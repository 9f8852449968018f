"""Language, theme, pace, bell and notifications. A change shows at once, and is kept."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.cycle import stepped
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.store.addresses import read_addresses
from tui.store.settings import CHOICES
from tui.styles import sheets
from tui.text.words import language_name
from tui.widgets.form import Choice, Form


class SettingsDialog(Dialog):
    CSS_PATH = sheets("form", "dialogs")
    BINDINGS = keys.FORM

    def __init__(self, session: UserSession) -> None:
        super().__init__(session, "")
        # Only a guest for whom the host has set an address has anything to switch off.
        has_address = False
        with suppress(RefusalError):  # the room's log tells of it
            has_address = bool(session.room) and session.user in read_addresses(session.host.database.folder)
        self._names = [name for name in CHOICES if name != "notify" or has_address]
        self._form = Form(self._choices)

    def compose_body(self) -> ComposeResult:
        yield self._form

    def on_mount(self) -> None:
        self.update()

    def _choices(self) -> list[Choice]:
        words, choices = self.words, []
        for name in self._names:
            value = self.session.settings.choice(name)
            shown = words.find([f"setting.{name}.{value}"]) or words.shown(language_name(value))
            choices.append(Choice(words(f"setting.{name}"), shown, partial(self._step, name)))
        return choices

    def _step(self, name: str, by: int) -> None:
        self.session.change_setting(name, stepped(CHOICES[name], self.session.settings.choice(name), by))

    def update(self) -> None:
        self.box.border_title = Content(self.words("action.settings"))
        self._form.update(min(44, self.app.size.width - 6), len(self._names))
        super().update()

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.RIGHT, self.words("action.change"), for_keys=True)]

    def commands(self) -> Iterable[Command]:
        return [Command(Action.RIGHT, lambda: self._form.current.action_step(1)), *super().commands()]
