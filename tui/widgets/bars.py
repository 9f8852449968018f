"""The lines at the top and the bottom of every screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.style import Style

from tui.actions import Press
from tui.paint.canvas import fit, width_of, wrap
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, spread


class TitleBar(Label):
    def show_title(self, title: str, aside: str, width: int, *, is_warning: bool = False) -> None:
        """The aside gives way to the title, and the title to a warning."""
        title = fit(title, width - width_of(aside) - 2 if is_warning else width)
        aside = fit(aside, width - width_of(title) - 2)
        right = Content.styled(aside, "bold $warning" if is_warning else "$muted")
        self.show(spread(Content.styled(title, "bold $gold"), right, width))


class Prompt(Label):
    """Two lines of words above the keys."""

    DEFAULT_CSS = "Prompt { text-wrap: nowrap; }"


def lines_of(text: str, width: int, style: str = "") -> list[Content]:
    return [Content.styled(line, style) for line in wrap(text, width)] if text else []


class Key(NamedTuple):
    """`press` is what a click on it does."""

    cap: str
    label: str
    short_label: str
    press: Press


class KeyBar(Label):
    """Textual's `Footer` builds a widget for each key anew, which takes longer than ten moves of the cursor.

    Where the keys are too many, their labels shrink, and then those before the last two go.
    """

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._offered: tuple[Sequence[Key], int] = ((), 0)
        self.keys: list[Key] = []
        self._gap = 3
        self._hovered: int | None = None

    def show_keys(self, keys: Sequence[Key], width: int) -> None:
        if (keys, width) == self._offered:
            return
        self._offered, shown = (keys, width), list(keys)

        def needed(gap: int) -> int:
            return sum(width_of(key.cap) + 1 + width_of(key.label) + gap for key in shown) - gap

        for at, key in reversed(list(enumerate(shown))):
            if needed(2) > width:
                shown[at] = key._replace(label=key.short_label)
        while len(shown) > 1 and needed(2) > width:
            del shown[max(0, len(shown) - 3)]
        self.keys, self._gap = shown, 3 if needed(3) <= width else 2
        self._paint()

    def _paint(self) -> None:
        entries = []
        for at, key in enumerate(self.keys):
            label = Content.styled(key.label, "underline" if at == self._hovered else "")
            entry = Content.assemble((key.cap, "bold $gold"), " ", label)
            entries.append(entry.stylize(Style.from_meta({"key": at})))
        self.show(Content(" " * self._gap).join(entries))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hovered = event.style.meta.get("key")
        self._paint()

    def on_leave(self) -> None:
        self._hovered = None
        self._paint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        if event.button == 1 and (at := event.style.meta.get("key")) is not None:
            self.post_message(Pressed(self.keys[at].press))
