"""A choice between a few things, with a question above them if need be."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.actions import Press
from tui.dialogs.dialog import Dialog
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint.canvas import Canvas, Rect, width_of, wrap
from tui.text.words import Words

_QUESTION_WIDTH = 52


class Item(NamedTuple):
    """`key` picks it at once."""

    label: str
    run: Callable[[], object]
    key: str = ""


class Menu(Dialog):
    def __init__(self, title: str, items: Sequence[Item], question: str = "") -> None:
        super().__init__(title)
        self.items = items
        self.cursor = RowCursor()
        self._question = question

    def _question_lines(self, width: int) -> list[str]:
        return [*wrap(self._question, width), ""] if self._question else []

    def size(self, width: int, height: int) -> tuple[int, int]:
        widest = max(width_of(item.label) + len(item.key) + 6 for item in self.items)
        width = min(width, max(widest, min(width_of(self._question), _QUESTION_WIDTH)))
        return width, len(self._question_lines(width)) + len(self.items)

    def paint(self, canvas: Canvas) -> None:
        lines = self._question_lines(canvas.width)[: max(0, canvas.height - 2)]
        for y, line in enumerate(lines):
            canvas.text(0, y, line)
        for y, index in enumerate(
            self.cursor.window(len(self.items), canvas.height - len(lines)), len(lines)
        ):
            paint_row(
                canvas, y, self.items[index].label, self.items[index].key, current=index == self.cursor.at
            )
            canvas.link(Rect(0, y, canvas.width), "row", index)

    def type_key(self, key: str, character: str | None) -> bool:
        for index, item in enumerate(self.items):
            if character and item.key == character.lower():
                self.act(Press("row", index))
                return True
        return False

    def act(self, press: Press) -> None:
        self.cursor.steer(press, len(self.items))
        if press.action in ("choose", "row"):
            self.done = True
            self.items[self.cursor.at].run()


class Question(Menu):
    """Yes or no. Both languages' letters work, and so does the key that asked."""

    def __init__(
        self, words: Words, title: str, question: str, yes: Callable[[], object], again: str = ""
    ) -> None:
        items = [Item(words("word.yes"), yes, words("key.yes")), Item(words("word.no"), lambda: None, "n")]
        super().__init__(title, items, question)
        self._yes = {"y", "j", again}

    def type_key(self, key: str, character: str | None) -> bool:
        return super().type_key(key, self.items[0].key if key.lower() in self._yes else character)
