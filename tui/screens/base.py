"""What screens and dialogs share: actions, the keys in the footer, and a place for what went wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from rules.notes import RefusalError
from rules.players import is_text
from tui.actions import Action, Digit, Offer, Press
from tui.screens import keys
from tui.screens.routes import OpenGame, ShowLobby
from tui.session import UserSession
from tui.table.faults import contained
from tui.text.words import Words
from tui.widgets.bars import Key, KeyBar
from tui.widgets.chat import news_text
from tui.widgets.field import Field
from tui.widgets.pressed import Pressed

_FEW_KEYS = 4
_USUAL_CAPS = {Action.CHOOSE: "Enter", Action.DOWN: "↑↓", Action.RIGHT: "←→", Action.PAGE_DOWN: "PgDn"}


class AppScreen(Screen[None], inherit_bindings=False):
    """Handlers change state, and `update` shows it, once for all input that came together.

    A refusal raised by any action becomes `complaint`, which stays until the next key.
    """

    BINDINGS: ClassVar[list[BindingType]] = [keys.NEXT_GAME]
    AUTO_FOCUS: ClassVar[str | None] = ""  # the focus is set outright, before the next key
    takes_file: ClassVar[bool] = False  # so a guest may paste far more than anybody types
    focused: var[Widget | None] = var(None, init=False)  # Textual's own would repaint the whole screen

    def __init__(self, session: UserSession) -> None:
        super().__init__()
        self.session = session
        self.complaint = ""
        self.key_bar = KeyBar()

    @property
    def words(self) -> Words:
        return self.session.words

    def refresh_bindings(self) -> None:
        """It is for Textual's footer, and `update` keeps ours."""

    def offers(self) -> Sequence[Offer]:
        """The footer."""
        return ()

    def update(self) -> None:
        offers = list(self.offers() if self.is_active else ())
        if self.session.profile.by_touch:
            offers = [offer for offer in offers if not offer.for_keys]
        if offers and (next_game := self.next_game_offer()):
            offers.insert(0 if len(offers) <= _FEW_KEYS else -2, next_game)  # there it goes first
        self.key_bar.show_keys(list(map(self._key_of, offers)), self.app.size.width - 2)

    # News of a room

    def next_game_offer(self) -> Offer | None:
        return None

    def news_line(self) -> str:
        """For the screen on top. The first time, it rings."""
        inbox = self.session.inbox
        if not (inbox and self.is_active and (line := inbox.line_to_show())):
            return ""
        if inbox.rings and self.session.settings.choice("bell") == "on":
            self.app.bell()
        inbox.rings = False
        return news_text(line, self.words)

    @property
    def table_id(self) -> int | None:
        """The stored game that it shows."""
        return None

    @property
    def is_awaited(self) -> bool:
        """Whether other guests wait for this one here."""
        return False

    def action_next_game(self) -> None:
        """To what the news is about, or else to the next game that waits."""
        room, inbox = self.session.room, self.session.inbox
        if not (room and inbox):
            return
        id = inbox.about if inbox.line else inbox.agenda.game_after(self.table_id)
        if not (inbox.line or inbox.agenda.calls(but=self.table_id)):
            raise RefusalError("nothing-waits")
        inbox.line = None
        self.post_message(
            OpenGame(room.find_table(id, self.session.user)) if id else ShowLobby(answering=True)
        )

    @cached_property
    def caps(self) -> dict[Action, str]:
        """How each action's key is written."""
        lists = (vars(kind).get("BINDINGS", ()) for kind in type(self).__mro__)
        bindings = [each for found in lists for each in found if isinstance(each, Binding) and each.id]
        return _USUAL_CAPS | {Action(each.id): each.key_display or "" for each in bindings}

    def _key_of(self, offer: Offer) -> Key:
        action, label, cap, _ = offer
        usual, cap = self.words.find([f"action.{action.value}"]), cap or self.caps[action]
        label = label or usual or ""
        short = self.words.find([f"action.{action.value}.short"]) if label == usual else None
        return Key(cap, label, short or label, Digit(cap) if cap.isdecimal() else action)

    # Actions

    def before_input(self) -> None:
        self.complaint = ""
        if inbox := self.session.inbox:
            inbox.note_key()

    def take_at_once(self, key: str) -> bool:
        """Takes a key that is pressed at every move, and spares it the long way through all widgets."""
        return False

    def action_perform(self, name: str) -> None:
        self.perform(Action(name))

    def perform(self, press: Press) -> None:
        """By a key, a click, the menu or the palette."""
        handler = getattr(self, f"action_{press.name.lower()}", None) if isinstance(press, Action) else None
        if handler and press is not Action.DIGIT:
            handler()
        else:
            self.act(press)

    def act(self, press: Press) -> None:
        """Whatever has no `action_` method of its own."""

    def on_pressed(self, event: Pressed) -> None:
        event.stop()
        with self.guard():
            self.perform(event.press)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Around whatever may be refused. The screen that is on top by then tells why."""
        try:
            with contained(type(self).__name__):
                yield
        except RefusalError as refusal:
            top = self.app.screen
            assert isinstance(top, AppScreen)
            top.complaint = top.explain(refusal)
            self.session.shell.redraw()

    def explain(self, refusal: RefusalError) -> str:
        return self.words.refusal(refusal)

    def interrupt(self) -> None:
        """Ctrl+C copies what the user has selected, and else quits."""
        field = self.focused
        marked = field.selected_text if isinstance(field, Field) and not field.is_all_selected else ""
        if text := self.get_selected_text() or marked:
            self.app.copy_to_clipboard(text)
            self.clear_selection()
            if isinstance(field, Field):
                field.cursor_position = field.selection.end
        else:
            self.quit_unless_unsaved()

    def quit_unless_unsaved(self) -> None:
        raise NotImplementedError

    def make_way(self) -> None:
        """Before the next screen is put up."""

    def announce(self, text: str) -> None:
        """At once, before something that takes a while."""
        self.complaint = text
        self.update()

    # Selecting and pasting

    def on_text_selected(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        with self.guard():
            self.paste(event.text)

    def paste(self, text: str) -> None:
        """Outside a field, letters would be commands."""
        raise RefusalError("paste-here")

    def on_field_paste(self, event: Field.Paste) -> None:
        """A line end after it is an Enter. More lines would run on into whatever that Enter leads to."""
        field, text = self.focused, event.text.rstrip("\r\n").replace("\t", " ")
        assert isinstance(field, Field)
        with self.guard():
            if not all(map(is_text, text)):
                raise RefusalError("paste-lines")
            if len(field.value) - len(field.selected_text) + len(text) > (field.max_length or 0):
                raise RefusalError("paste-long", most=field.max_length)
            field.replace(text, *field.selection)
            if event.text.endswith(("\r", "\n")):
                self.session.shell.type_text("\r")
