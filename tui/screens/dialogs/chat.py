"""A chat to read, and under it a line to write."""

from collections.abc import Callable, Iterable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from tui.actions import Action, Offer
from tui.screens import keys
from tui.screens.commands import Command, passed_to
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.store.talk import Channel, Message
from tui.widgets.chat import chat_lines
from tui.widgets.field import Field
from tui.widgets.text import Label

_WIDEST, _FRAME, _FEWEST_ROWS = 64, 6, 3
_STEPS = {Action.UP: 1, Action.DOWN: -1, Action.PAGE_UP: 5, Action.PAGE_DOWN: -5}  # lines back


class ChatDialog(Dialog):
    """Shows new `lines` as they arrive. Over a table it is small, and closes once a line is sent."""

    BINDINGS = keys.TALK

    def __init__(
        self,
        session: UserSession,
        title: str,
        channel: Channel,
        lines: Callable[[], Sequence[Message]],
        say: Callable[[str], object],
    ) -> None:
        super().__init__(session, title)
        assert session.room and session.inbox
        self._room, self._inbox = session.room, session.inbox
        self.channel = channel
        self._lines = lines
        self._say = say
        self._scrolled_back = 0  # how many of the latest lines have been scrolled away
        self._page = Label(id="said")
        self._field = Field(longest=2 * self._room.limits.chat_length)

    def compose_body(self) -> ComposeResult:
        yield self._page
        yield self._field

    def on_mount(self) -> None:
        self._field.placeholder = self.words("talk.hint")
        self._inbox.reading = self.channel
        self.set_focus(self._field)

    def on_unmount(self) -> None:
        self._inbox.reading = None

    def own_offers(self) -> Sequence[Offer]:
        return [
            Offer(Action.CHOOSE, self.words("action.send")),
            Offer(Action.UP, self.words("talk.scroll"), for_keys=True),
        ]

    def update(self) -> None:
        (columns, rows), said = self.app.size, self.session.heard(self._lines())
        self.box.styles.width = width = min(
            columns, _WIDEST, columns // 2 if self.channel.game and columns >= 70 else columns
        )
        most = max(1, min(rows - 8, rows // 3 if self.channel.game else rows))
        self._scrolled_back = max(0, min(self._scrolled_back, len(said) - 1))
        lines = chat_lines(
            said[: len(said) - self._scrolled_back][-most:], self.words, width - _FRAME, dated=True
        )
        self._page.styles.height = max(min(_FEWEST_ROWS, most), min(most, len(lines)))
        self._page.show(
            Content("\n").join(lines[-most:] or [Content.styled(self.words("talk.none"), "$muted")])
        )
        if self.is_active and not self._scrolled_back:
            self._inbox.note_painted(self.channel)
        super().update()

    def commands(self) -> Iterable[Command]:
        return [*passed_to(self._scroll_chat, _STEPS), *super().commands()]

    def _scroll_chat(self, action: Action) -> None:
        self._scrolled_back = max(0, self._scrolled_back + _STEPS[action])

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_chat(Action.UP)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_chat(Action.DOWN)

    def on_input_submitted(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        """A line that is refused stays in the field."""
        if text := self._field.value.strip():
            self._say(text)
        self._field.value, self._scrolled_back = "", 0
        if self.channel.game or not text:
            self.dismiss()
