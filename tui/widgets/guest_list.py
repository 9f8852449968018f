"""Who is in the room, and who of them is at a table."""

from collections.abc import Collection, Mapping

from textual.content import Content

from tui.actions import Action
from tui.paint.canvas import fit
from tui.text.words import Words
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, heading


class GuestList(Label):
    def show_guests(
        self, guests: Mapping[str, str], busy: Collection[str], me: str, words: Words, width: int, rows: int
    ) -> None:
        everybody = sorted(guests.items())
        shown = everybody if len(everybody) < rows else everybody[: max(0, rows - 2)]
        lines = [heading(words("lobby.guests", count=len(everybody)), width)]
        for user, name in shown:
            sign = ("● ", "$muted") if user in busy else ("○ ", "$good")
            lines.append(
                Content.assemble(sign, (fit(words.shown(name), width - 2), "bold" if user == me else ""))
            )
        if len(shown) < len(everybody):
            lines.append(
                Content.styled("  " + words("lobby.more", count=len(everybody) - len(shown)), "$muted")
            )
        self.show(Content("\n").join(lines))

    def on_click(self) -> None:
        self.post_message(Pressed(Action.PEOPLE))
