"""A cursor in a list that scrolls."""

from tui.actions import Press
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of

_STEPS = {"up": -1, "down": 1, "previous": -1, "next": 1}
_LEAPS = {"page-up": -10, "page-down": 10, "first": -(10**9), "last": 10**9}


class RowCursor:
    def __init__(self, at: int = 0) -> None:
        self.at = at
        self._top = 0

    def steer(self, press: Press, count: int) -> None:
        """Steps go round the ends; leaps and the wheel stop there."""
        if press.action in _STEPS and count:
            self.at = (self.at + _STEPS[press.action]) % count
        elif press.action in _LEAPS or press.action == "scroll":
            self.at = max(0, min(count - 1, self.at + _LEAPS.get(press.action, press.value)))
        elif press.action == "row":
            self.at = press.value

    def window(self, count: int, height: int, at: int | None = None) -> range:
        """The rows in view. They shift only when the cursor, or row `at`, comes near an edge."""
        at, margin = self.at if at is None else at, int(height > 4)
        self._top = min(max(self._top, at + margin + 1 - height), at - margin)
        self._top = max(0, min(self._top, count - height))
        return range(self._top, min(count, self._top + height))


def paint_row(
    canvas: Canvas, y: int, text: str, aside: str = "", *, current: bool, pointer: bool = True
) -> None:
    """A row of a list across the canvas, with a few quiet words at its right."""
    if current:
        canvas.fill(Rect(0, y, canvas.width), colours.SELECTED, marked=True)
    ink = colours.ON_SELECTED if current else colours.TEXT
    room = canvas.width - 2 - (width_of(aside) + 2 if aside else 0)
    canvas.text(0, y, ("▸ " if current and pointer else "  ") + fit(text, room), ink, bold=current)
    canvas.right(canvas.width - 1, y, aside, ink if current else colours.MUTED)
