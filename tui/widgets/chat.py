"""The last lines of a table's chat."""

from collections.abc import Iterable

from textual.content import Content

from tui.actions import Action
from tui.paint.canvas import fit, wrap
from tui.text.words import Words
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, heading


def chat_lines(chat: Iterable[tuple[str, str]], words: Words, width: int) -> list[Content]:
    """Later lines are indented, so that none can pass for another's."""
    lines = []
    for name, text in chat:
        speaker = fit(words.shown(name), max(4, width // 3)) + ":"
        first, *rest = wrap(f"{speaker} {words.shown(text)}", width - 1)
        lines.append(Content(first).stylize("$gold", 0, len(speaker)))
        lines += [Content(f" {line}") for line in rest]
    return lines


class ChatPanel(Label):
    DEFAULT_CSS = "ChatPanel { text-wrap: nowrap; }"

    def show_chat(self, chat: Iterable[tuple[str, str]], words: Words, width: int, height: int) -> None:
        """Of a line that is longer than the panel, the beginning is shown: it says who spoke."""
        said = list(chat)
        last = chat_lines(said[-1:], words, width - 2)
        lines = (
            last[: height - 1] if len(last) >= height else chat_lines(said, words, width - 2)[1 - height :]
        )
        self.show(Content("\n").join([heading(words("action.chat"), width - 2), *lines]))

    def on_click(self) -> None:
        if not self.screen.selections:
            self.post_message(Pressed(Action.READ_CHAT))
