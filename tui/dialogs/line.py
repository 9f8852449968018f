"""One line of text being typed, and a dialog that asks for one."""

from collections.abc import Callable

from rules.players import is_text
from tui.actions import Press
from tui.dialogs.dialog import Dialog
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of, wrap


class LineEdit:
    """Text that it starts with counts as selected: typing replaces it, and Backspace or an arrow keeps it."""

    def __init__(self, text: str = "", longest: int = 200) -> None:
        self.text = text
        self._longest = longest
        self._at = len(text)
        self._selected = bool(text)

    def type_key(self, key: str, character: str | None) -> bool:
        before, after = self.text[: self._at], self.text[self._at :]
        if character and all(map(is_text, character)):
            before, after = ("", "") if self._selected else (before, after)
            before += character[: self._longest - len(before + after)]
        elif key in ("backspace", "ctrl+u"):
            before = before[:-1] if key == "backspace" else ""
        elif key == "delete":
            after = after[1:]
        elif key in ("left", "right", "home", "end"):
            at = {"left": max(0, self._at - 1), "right": self._at + 1, "home": 0, "end": len(self.text)}[key]
            before, after = self.text[:at], self.text[at:]
        else:
            return False
        self.text, self._at, self._selected = before + after, len(before), False
        return True

    def paint(self, canvas: Canvas, rect: Rect) -> None:
        """With a caret that does not blink, since an idle screen sends nothing."""
        field = canvas.part(rect)
        field.fill(field.area, colours.RAISED)
        before, after = self.text[: self._at], self.text[self._at :]
        x = field.text(min(0, rect.width - 1 - width_of(before)), 0, before, bold=True)
        x = field.text(x, 0, after[:1] or " ", colours.ON_SELECTED, colours.SELECTED, marked=True)
        field.text(x, 0, after[1:], bold=True)


class Ask(Dialog):
    """It stays open if `accept` raises a refusal, so nothing has to be typed again."""

    def __init__(self, title: str, question: str, line: LineEdit, accept: Callable[[str], object]) -> None:
        super().__init__(title)
        self._question = question
        self._line = line
        self._accept = accept

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 48)
        return width, len(wrap(self._question, width)) + 2

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(wrap(self._question, canvas.width)):
            canvas.text(0, y, line)
        self._line.paint(canvas, Rect(0, canvas.height - 1, canvas.width))

    def type_key(self, key: str, character: str | None) -> bool:
        return self._line.type_key(key, character)

    def act(self, press: Press) -> None:
        if press.action == "choose":
            self._accept(self._line.text.strip())
            self.done = True
