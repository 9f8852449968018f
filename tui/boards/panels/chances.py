"""The chart of one seat's winning chances over a game."""

from tui.actions import LookAt
from tui.learning.walkthrough import Walkthrough
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_PLAIN = " __--==##"
_BAR = Colour("#5f9c86", "cyan", 72, Colour("#5f9c86", "green", 72))
_MOST_RED = 4
_AXIS = 4  # columns for "100"


def paint_chances(canvas: Canvas, walk: Walkthrough) -> None:
    """A column shows the chance after one of its moves: that in view, a fault, or else the last.

    The last row points into it.
    """
    numbers, appraisals = list(walk.review.played), walk.review.appraisals
    faults = {number for number in walk.faults() if walk.review.played[number].seat == walk.seat}
    worst = sorted(faults, key=walk.review.gain)[:_MOST_RED]
    rows, width = canvas.height - 1, canvas.width - _AXIS
    signs, ground = (_EIGHTHS, colours.RAISED) if canvas.terminal.blocks else (_PLAIN, colours.PANEL)
    for y, label in {rows // 2: "50" if rows % 2 else "", 0: "100", rows - 1: "0%"}.items():
        canvas.right(_AXIS - 1, y, label, colours.FAINT)
    canvas.fill(Rect(_AXIS, 0, width, rows), ground)
    pointed = False
    for x in range(width):
        first = len(numbers) * x // width
        share = numbers[first : max(first + 1, len(numbers) * (x + 1) // width)]
        fault = min((number for number in share if number in faults), key=walk.review.gain, default=None)
        is_worst = fault in worst
        canvas.link(Rect(_AXIS + x, 0, 1, rows + 1), LookAt(share[0] if fault is None else fault))
        if fault is not None:
            canvas.text(_AXIS + x, rows, "·", colours.WARNING, bold=True)
        shown = share[-1] if fault is None else fault
        if not pointed and share[-1] >= walk.at:
            pointed, shown = True, max(share[0], walk.at)
            canvas.text(_AXIS + x, rows, "▲", colours.GOLD)
        if appraisal := appraisals.get(shown):
            has_joined = walk.seat < len(appraisal.chances)
            chance = appraisal.chances[walk.seat] if has_joined else 0.0
            height = max(1, round(chance * 8 * rows))
            for y in range(rows):
                sign = signs[min(8, max(0, height - 8 * (rows - 1 - y)))]
                canvas.text(_AXIS + x, y, sign, colours.DOOMED if is_worst else _BAR, ground)
