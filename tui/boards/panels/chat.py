"""The last lines of a table's chat."""

from collections.abc import Iterable

from tui.paint import colours
from tui.paint.canvas import Canvas, fit, wrap
from tui.paint.shapes import draw_heading
from tui.text.words import Words


def chat_lines(chat: Iterable[tuple[str, str]], words: Words, width: int) -> list[tuple[str, str]]:
    """Each line as its speaker and the rest. Later lines are indented, so none can pass for another's."""
    lines = []
    for name, text in chat:
        speaker = fit(words.shown(name), max(4, width // 3)) + ":"
        first, *rest = wrap(f"{speaker} {words.shown(text)}", width - 1)
        lines += [(speaker, first[len(speaker) :]), *(("", " " + line) for line in rest)]
    return lines


def paint_chat(canvas: Canvas, chat: Iterable[tuple[str, str]], words: Words) -> None:
    canvas.fill(canvas.area, colours.PANEL)
    canvas.link(canvas.area, "read-chat")
    draw_heading(canvas, 1, 0, canvas.width - 2, words("action.chat"))
    for y, (speaker, text) in enumerate(chat_lines(chat, words, canvas.width - 2)[1 - canvas.height :], 1):
        canvas.text(canvas.text(1, y, speaker, colours.GOLD), y, text)
