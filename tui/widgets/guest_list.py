"""Who is in the room, and who of them is at a table."""

from collections.abc import Collection, Mapping

from textual.content import Content

from tui.paint.canvas import fit
from tui.text.words import Words
from tui.widgets.text import Label, heading

_WIDTH = 20


class GuestList(Label):
    def show_guests(
        self, guests: Mapping[str, str], busy: Collection[str], me: str, words: Words, rows: int
    ) -> None:
        everybody = sorted(guests.items())
        shown = everybody if len(everybody) < rows else everybody[: max(0, rows - 2)]
        lines = [heading(words("lobby.guests", count=len(everybody)), _WIDTH)]
        for user, name in shown:
            sign = ("● ", "$muted") if user in busy else ("○ ", "$good")
            lines.append(
                Content.assemble(sign, (fit(words.shown(name), _WIDTH - 2), "bold" if user == me else ""))
            )
        if len(shown) < len(everybody):
            lines.append(
                Content.styled("  " + words("lobby.more", count=len(everybody) - len(shown)), "$muted")
            )
        self.show(Content("\n").join(lines))
