"""One line of text being typed."""

from collections.abc import Collection
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import Input


class Field(Input):
    """Text that it is given counts as selected: typing replaces it, and Backspace or End keeps it.

    `reserved` characters are keys of its screen, and no text.
    """

    @dataclass
    class Paste(Message):
        """A paste is not simply put in: its screen decides."""

        text: str

    def __init__(self, text: str = "", *, longest: int, reserved: Collection[str] = "") -> None:
        super().__init__(text, max_length=longest, select_on_focus=True)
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
