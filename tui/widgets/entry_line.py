"""The line above the keys in which a move or a line of chat is typed."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal

from tui.widgets.field import Field
from tui.widgets.text import Label


class _LineField(Field):
    def watch_has_focus(self, _has_focus: bool) -> None:
        """It is only seen with the focus, so its styles need not be worked out anew at each move."""


class EntryLine(Horizontal):
    """`verb` says what Enter does. Closed, it keeps its place, or the whole screen would be rendered anew."""

    def __init__(self) -> None:
        super().__init__(id="line")
        self.visible = False
        self.verb = ""
        self._label = Label()
        self._field = _LineField(longest=1)
        self._take: Callable[[str], object] | None = None

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._field

    @property
    def is_open(self) -> bool:
        return self._take is not None

    def open(self, label: str, verb: str, take: Callable[[str], object], longest: int) -> None:
        """It is for `take` to close it, so that a refused text can stay."""
        self.verb, self._take, self.visible = verb, take, True
        self._label.show(label, layout=True)
        self._field.max_length = longest
        self._field.set_text("")
        self.screen.set_focus(self._field, scroll_visible=False)

    def close(self) -> None:
        self._take, self.visible = None, False
        self.screen.set_focus(None)

    def submit(self) -> None:
        if self._take and (text := self._field.value.strip()):
            self._take(text)
        else:
            self.close()
