"""Real dice, typed in: a throw costs its digits and nothing more."""

from rules.chance import read_faces
from tui.actions import Digit
from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.paint.shapes import draw_button


class ThrowEntry:
    def __init__(self) -> None:
        self.typed = ""

    def feed(self, digit: str, dice: int) -> str | None:
        """The whole throw, once this was its last digit. A digit that is no face raises IllegalMove."""
        read_faces(digit)
        self.typed += digit
        if len(self.typed) < dice:
            return None
        throw, self.typed = self.typed, ""
        return throw

    def erase(self) -> bool:
        erased, self.typed = bool(self.typed), self.typed[:-1]
        return erased

    def faces(self, dice: int) -> list[int | None]:
        """Those typed so far, and None for each that is to come."""
        return [*map(int, self.typed), *[None] * (dice - len(self.typed))]


def paint_keypad(canvas: Canvas, y: int, digits: str = "123456") -> None:
    """The digits as buttons across the middle of a canvas, for the mouse."""
    gap = int(4 * len(digits) <= canvas.width)
    x = (canvas.width - (3 + gap) * len(digits) + gap) // 2
    for digit in digits:
        button = draw_button(
            canvas, x, y, digit, current=False, ground=colours.DARK_FELT, ink=colours.ON_FELT
        )
        canvas.link(button, Digit(digit))
        x = button.right + gap
