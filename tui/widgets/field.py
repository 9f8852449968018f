"""One line of text being typed."""

from collections.abc import Collection
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var
from textual.widgets import Input


class Field(Input):
    """Text that it is given counts as selected: typing replaces it, and Backspace or End keeps it.

    `reserved` characters are keys of its screen, and no text.
    """

    @dataclass
    class Paste(Message):
        """A paste is not simply put in: its screen decides."""

        text: str

    virtual_size = var(Size(0, 0))  # Textual's own would lay the screen out anew at each letter

    def __init__(self, text: str = "", *, longest: int, reserved: Collection[str] = "") -> None:
        super().__init__(text, max_length=longest, select_on_focus=True, validate_on=())
        self.cursor_blink = False  # an idle screen sends nothing
        self.reserved = reserved

    @property
    def is_all_selected(self) -> bool:
        return self.selected_text == self.value

    def set_text(self, text: str) -> None:
        with self.prevent(Input.Changed):
            self.value = text
        self.select_all()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and character not in tuple(self.reserved)

    def letter_of(self, event: events.Event) -> str:
        """What the event would type here, if anything."""
        if isinstance(event, events.Key) and self.check_consume_key(event.key, event.character):
            return event.character or ""
        return ""

    def type_in(self, letters: str) -> None:
        """All that came together, at the cost of one."""
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        self.replace(letters[:room], *self.selection)

    def action_delete_left(self) -> None:
        if self.is_all_selected:
            self.cursor_position = len(self.value)
        super().action_delete_left()

    def restricted(self) -> None:
        """Without the bell, which means that it is one's turn."""

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.post_message(self.Paste(event.text))
