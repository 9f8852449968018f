"""The line above the keys in which a move is typed."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from tui.widgets.field import Field
from tui.widgets.text import Label

LONGEST_MOVE = 200


class _LineField(Field):
    def watch_has_focus(self, _has_focus: bool) -> None:
        """It is only seen with the focus, so its styles need not be worked out anew at each move."""


class EntryLine(Horizontal):
    """`verb` says what Enter does. Closed, it keeps its place, or each move would cost two layouts."""

    BLANK = True  # it is only a background

    def __init__(self, usual_label: str) -> None:
        super().__init__(id="line")
        self.verb = ""
        self._label = Label()
        self._label.show(usual_label)
        self._field = _LineField(longest=1)
        # Nothing handles these messages, and passing each up to the app costs time.
        self._field.disable_messages(Field.Changed, Field.Blurred)
        self.disable_messages(events.DescendantFocus, events.DescendantBlur)
        self._take: Callable[[str], object] | None = None

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._field

    @property
    def is_open(self) -> bool:
        return self._take is not None

    @property  # type: ignore[misc]
    def visible(self) -> bool:
        return self.is_open

    def open(self, label: str, verb: str, take: Callable[[str], object], longest: int) -> None:
        """`take` gets the text, and must close the line. So a refused text can stay."""
        self.verb, self._take = verb, take
        self.refresh()
        self._label.show(label, layout=True)
        self._field.max_length = longest
        self._field.set_text("")
        self.screen.set_focus(self._field, scroll_visible=False)

    def close(self) -> None:
        self._take = None
        self.refresh()
        self.screen.set_focus(None)

    def submit(self) -> None:
        if self._take and (text := self._field.value.strip()):
            self._take(text)
        else:
            self.close()
