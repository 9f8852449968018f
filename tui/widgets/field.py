"""One line of text being typed."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.reactive import var
from textual.widgets import Input
from textual.widgets.input import Selection


class Field(Input):
    """Text that it is given counts as selected: typing replaces it, and Backspace or End keeps it.

    `reserved` characters are not typed, but left to the screen as keys.
    """

    @dataclass
    class Paste(Message):
        """Asks the screen, which checks a paste before it is inserted."""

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
        """The app types letters in before any binding sees them, so no binding has to be hidden.

        Textual would hide a binding by its default key, and with it the key that a user has chosen.
        """
        return False

    def letter_of(self, event: events.Event) -> str:
        """What the event would type here, if anything."""
        if (
            isinstance(event, events.Key)
            and event.is_printable
            and event.character not in tuple(self.reserved)
        ):
            return event.character or ""
        return ""

    def type_in(self, letters: str) -> None:
        """Inserts several letters in one step."""
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        self.replace(letters[:room], *self.selection)

    def replace(self, text: str, start: int, end: int) -> None:
        """Textual does not scroll to the cursor after a field's first text."""
        super().replace(text, start, end)
        cursor = Region(cell_len(self.value[: self.cursor_position]), 0, 1, 1)
        self.scroll_to_region(cursor, force=True, animate=False)

    def correct(self, old: str, new: str) -> None:
        """A phone's keyboard rewrites the end of what it has typed. Of `old`, not all may have had room."""
        start, end = sorted(self.selection)
        kept = next(
            length for length in range(len(old), -1, -1) if self.value.endswith(old[:length], 0, start)
        )
        if kept:
            self.selection = Selection(start - kept, end)
            self.type_in(
                "".join(letter for letter in new if letter.isprintable() and letter not in self.reserved)
            )

    def action_delete_left(self) -> None:
        if self.is_all_selected:
            self.cursor_position = len(self.value)
        super().action_delete_left()

    def scroll_to_region(self, region: Region, **options: Any) -> Offset:
        """Textual asks for this at each letter, and would go through a refresh even if all is in view."""
        if not self.scroll_x and region.right <= self.size.width:
            return Offset()
        return super().scroll_to_region(region, **options)

    def restricted(self) -> None:
        """Does not ring the bell, which is kept for telling a player that it is their turn."""

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.post_message(self.Paste(event.text))
