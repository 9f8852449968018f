"""Lines of chat, and the panel with the last of them."""

import json
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from textual.content import Content

from rules.notes import Note
from tui.actions import Action
from tui.paint.canvas import fit, wrap
from tui.store.talk import Message
from tui.text.figures import ago, day, money
from tui.text.words import Words
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, heading

_PAUSE_SECONDS = 3600  # after which a line has its time above it


def spoken(message: Message, words: Words) -> str:
    """The message as one line, with its speaker."""
    if not message.note:
        return words.shown(f"{message.name}: {message.text}")
    if message.note == "money":
        return _money_news(message, words)
    title = words.find([f"title.{message.text}"]) or ""
    details = {"name": message.name, "game": title, "text": message.text}
    return words.find([f"said.{message.note}"], details) or ""


def _money_news(message: Message, words: Words) -> str:
    with suppress(ValueError, TypeError):  # the line may be damaged
        evening, before, after = json.loads(message.text)
        amounts = {"before": money(before, words), "after": money(after, words)}
        return words("said.money", name=message.name, date=day(date.fromisoformat(evening), words), **amounts)
    return ""


def news_text(line: Note, words: Words) -> str:
    if line.code != "message":
        return words.for_game(None).note("news", line)
    text, game = spoken(line.details["message"], words), line.details["game"]
    return words.shown(f"{words.title(game)} · {text}") if game else text


def chat_lines(chat: Sequence[Message], words: Words, width: int, *, dated: bool = False) -> list[Content]:
    """A message's further lines are indented, so that nobody can fake another speaker's line."""
    lines, before = [], -math.inf
    for message in chat:
        if dated and message.said - before > _PAUSE_SECONDS:
            lines.append(heading(ago(time.time() - message.said, words, "ago"), width))
        before = message.said
        if message.note:
            first, *rest = wrap(spoken(message, words), width - 1) or [""]
            lines += [Content.styled(line, "$muted") for line in (first, *(f" {each}" for each in rest))]
            continue
        speaker = fit(words.shown(message.name), max(4, width // 3)) + ":"
        first, *rest = wrap(f"{speaker} {words.shown(message.text)}", width - 1)
        lines.append(Content(first).stylize("$gold", 0, len(speaker)))
        lines += [Content(f" {line}") for line in rest]
    return lines


class ChatPanel(Label):
    DEFAULT_CSS = "ChatPanel { text-wrap: nowrap; }"

    def __init__(self) -> None:
        super().__init__()
        self._showing: object = None

    def show_chat(self, chat: Sequence[Message], words: Words, width: int, height: int) -> None:
        """Of a line that is longer than the panel, the beginning is shown: it says who spoke."""
        said = chat[-height:]
        if self._showing == (said, words, width, height):
            return
        self._showing = (said, words, width, height)
        last = chat_lines(said[-1:], words, width - 2)
        lines = (
            last[: height - 1] if len(last) >= height else chat_lines(said, words, width - 2)[1 - height :]
        )
        self.show(Content("\n").join([heading(words("action.chat"), width - 2), *lines]))

    def on_click(self) -> None:
        if not self.screen.selections:
            self.post_message(Pressed(Action.CHAT))
