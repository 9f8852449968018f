"""What screens and dialogs share: commands, the keys in the footer, and a place for what went wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from rules.notes import RefusalError
from rules.players import is_text
from tui.actions import STANDARD_KEYS, Action, Digit, Offer, Press, Target
from tui.screens.commands import Command, CommandTable
from tui.screens.routes import OpenGame, ShowLobby
from tui.session import UserSession
from tui.table.faults import contained
from tui.text.words import Words
from tui.widgets.bindings import action_of, kept_keys
from tui.widgets.chat import news_text
from tui.widgets.field import Field
from tui.widgets.key_bar import Key, KeyBar, fitted
from tui.widgets.pressed import Pressed

_FEW_KEYS = 4
# These actions stand for a group of keys in the footer.
_GROUP_CAPS = {Action.UP: "↑↓", Action.DOWN: "↑↓", Action.LEFT: "←→", Action.RIGHT: "←→", Action.DIGIT: "1-6"}
# What these do is done by tapping the thing itself, so no menu lists them.
_STEERING = {*_GROUP_CAPS, Action.NEXT, Action.PREVIOUS}


def _is_for_digit_keys(offer: Offer) -> bool:
    """One that stands for all the digits, for which a finger has a keypad."""
    return offer.action is Action.DIGIT and not offer.cap.isdecimal()


def _dropped(keys: Sequence[Key], shown: Sequence[Key]) -> list[Key]:
    reachable = {*_STEERING, *(key.press for key in shown)}
    return [key for key in keys if key.press not in reachable]


class AppScreen(Screen[None], inherit_bindings=False):
    """Handlers only change state. `update` shows it, once after all input that arrived together.

    A refusal raised by any action becomes `complaint`, which stays until the next key.
    """

    AUTO_FOCUS: ClassVar[str | None] = ""  # each screen sets the focus itself, before the next key
    takes_file: ClassVar[bool] = False  # a guest may paste a whole file here
    focused: var[Widget | None] = var(None, init=False)  # Textual's own would repaint the whole screen

    def __init__(self, session: UserSession) -> None:
        super().__init__()
        self.session = session
        self.complaint = ""
        self.key_bar = KeyBar()
        self._worded_keys: dict[Action, tuple[object, Key]] = {}

    @property
    def words(self) -> Words:
        return self.session.words

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Each widget was styled when it was mounted, so only the screen itself still needs that."""
        if event.refresh_styles:
            event.refresh_styles = False
            self.app.stylesheet.apply(self)

    def refresh_bindings(self) -> None:
        """Does nothing: it serves Textual's footer, and `update` refreshes ours."""

    def call_after_refresh(self, callback: Callable[..., Any], *args: Any, **kwargs: Any) -> bool:
        """Each change of focus asks for `refresh_bindings`, which would cost a round of messages."""
        return callback == self.refresh_bindings or super().call_after_refresh(callback, *args, **kwargs)

    def commands(self) -> Iterable[Command]:
        """Asked once. A subclass lists its own rows first, and then these."""
        yield Command(
            Action.NEXT_GAME, self._go_to_next_game, self._something_waits, why_not=self._nothing_waits
        )

    @cached_property
    def command_table(self) -> CommandTable:
        return CommandTable(self.commands())

    def can(self, action: Action) -> bool:
        return self.command_table.find(action) is not None

    def offers(self) -> Sequence[Offer]:
        """What the footer is to show, in its order. Whatever is not available now is left out."""
        return ()

    def update(self) -> None:
        self.key_bar.show_keys(self.shown_keys() if self.is_active else (), self.app.size.width - 2)

    # The footer

    def _offered_keys(self) -> list[Key]:
        offers = [offer for offer in self.offers() if self.can(offer.action)]
        if self.session.profile.by_touch:
            offers = [offer for offer in offers if not (offer.for_keys or _is_for_digit_keys(offer))]
        if offers and (next_game := self.next_game_offer()):
            offers.insert(0 if len(offers) <= _FEW_KEYS else -2, next_game)  # -2 is dropped first
        return list(map(self._key_of, offers))

    def shown_keys(self) -> tuple[Key, ...]:
        """If a key has to be dropped, one that leads to it is added."""
        keys, width = self._offered_keys(), self.app.size.width - 2
        shown = fitted(tuple(keys), width)
        if overflow := self.overflow_key(keys, is_full=bool(_dropped(keys, shown))):
            return fitted((*keys, overflow), width)
        return shown

    def dropped_keys(self) -> list[Key]:
        return _dropped(self._offered_keys(), self.shown_keys())

    def name_buttons(self) -> None:
        """Lets the sentences that are worded from now on call this screen's buttons by their labels."""
        if self.words.by_touch and self.is_active:
            self.words.buttons = {key.press: key.label for key in (*self.dropped_keys(), *self.shown_keys())}

    def overflow_key(self, keys: Sequence[Key], *, is_full: bool) -> Key | None:
        """The key that leads to those that the footer has no room for, unless one of `keys` does."""
        raise NotImplementedError

    def show_overflow(self, screen: "AppScreen") -> None:
        """Opens a menu of the keys that were dropped from the footer of `screen`, a dialog over this one."""
        raise NotImplementedError

    def keyless(self, action: Action, label: str) -> Key:
        """For the footer, to be clicked or tapped."""
        return Key("", label, label, action, is_button=self.session.profile.by_touch)

    # News of a room

    def next_game_offer(self) -> Offer | None:
        return None

    def news_line(self) -> str:
        """The room's latest news, if this screen is on top. The bell rings when it is first shown."""
        inbox = self.session.inbox
        if not (inbox and self.is_active and (line := inbox.line_to_show())):
            return ""
        if inbox.rings and self.session.settings.choice("bell") == "on":
            self.app.bell()
        inbox.rings = False
        return news_text(line, self.words)

    @property
    def table_id(self) -> int | None:
        """The id of the stored game that this screen shows."""
        return None

    @property
    def is_awaited(self) -> bool:
        """Whether other guests wait for this one here."""
        return False

    def _something_waits(self) -> bool:
        inbox = self.session.inbox
        return inbox is not None and bool(inbox.line or inbox.agenda.calls(but=self.table_id))

    def _nothing_waits(self) -> None:
        if self.session.room:
            raise RefusalError("nothing-waits")

    def _go_to_next_game(self) -> None:
        """To what the news is about, or else to the next game that waits."""
        room, inbox = self.session.room, self.session.inbox
        assert room and inbox
        id = inbox.about if inbox.line else inbox.agenda.game_after(self.table_id)
        inbox.line = None
        self.post_message(
            OpenGame(room.find_table(id, self.session.user)) if id else ShowLobby(answering=True)
        )

    # Names of keys

    @cached_property
    def _bindings_by_action(self) -> dict[Action, Binding]:
        return {action_of(each): each for each in self.BINDINGS if isinstance(each, Binding) and each.id}

    def cap_of(self, action: Action) -> str:
        """The name of the key that does this here, or nothing if there is none."""
        if action in _GROUP_CAPS:
            return _GROUP_CAPS[action]
        binding = self._bindings_by_action.get(action)
        if binding is None:  # a widget or a base class may have bound it
            is_bound = action in (Action.CHOOSE, Action.BACK, Action.NEXT_GAME)
            return self.words.key_for(action) if is_bound else ""
        key, own = binding.key.split(",")[0], self.words.user_keys.get(action)
        if own and key not in STANDARD_KEYS:
            would_be_typed = key in kept_keys(binding) and len(own[0]) == 1
            key = key if would_be_typed else own[0]
        return self.words.key_name(key)

    def _key_of(self, offer: Offer) -> Key:
        """Each action's latest is kept, since the footer is worked out anew for every key."""
        wanted, known = (offer, self.words), self._worded_keys.get(offer.action)
        if known is None or known[0] != wanted:
            known = self._worded_keys[offer.action] = wanted, self._word_key(offer)
        return known[1]

    def _word_key(self, offer: Offer) -> Key:
        action = offer.action
        usual, cap = self.words.find([f"action.{action.value}"]), offer.cap or self.cap_of(action)
        label = offer.label or usual or ""
        short = self.words.find([f"action.{action.value}.short"]) if label == usual else None
        press = Digit(cap) if cap.isdecimal() else action
        return Key(cap, label, short or label, press, offer.urgent, self.session.profile.by_touch)

    # Input

    def before_input(self) -> None:
        self.complaint = ""
        room, inbox = self.session.room, self.session.inbox
        if room and inbox:
            room.chat.read(self.session.user, inbox.note_key())

    @property
    def has_open_line(self) -> bool:
        """Whether a move is being typed into an `EntryLine`."""
        return False

    def take_at_once(self, key: str) -> bool:
        """Enter in an open line goes straight to the screen's command. Returns whether the key is used up."""
        if taken := key == "enter" and self.has_open_line:
            with self.guard():
                self.perform(Action.CHOOSE)
        return taken

    def action_perform(self, name: str) -> None:
        self.perform(Action(name))

    def action_digit(self, digit: str) -> None:
        self.perform(Digit(digit))

    def perform(self, press: Press) -> None:
        """Every key, click and row of the menu or the palette ends here."""
        if isinstance(press, Action):
            self.command_table.run(press)
        else:
            self.act_on(press)

    def act_on(self, target: Target) -> None:
        """Handles a press on one particular thing, such as a field or a tab."""

    def on_pressed(self, event: Pressed) -> None:
        event.stop()
        with self.guard():
            self.perform(event.press)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Catches a refusal, and has the screen that is then on top show its reason."""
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

    def before_leaving(self) -> None:
        """Called before the next screen replaces this one."""

    def announce(self, text: str) -> None:
        """Shows a message at once, before something that takes a while."""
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
        """Refused by default, because outside a field the letters would run commands."""
        raise RefusalError("paste-here")

    def on_field_paste(self, event: Field.Paste) -> None:
        """A final line end counts as Enter. Several lines are refused, as the rest would go elsewhere."""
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
