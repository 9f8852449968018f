"""The widget that shows a canvas, and sends only the cells that changed."""

from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import Canvas, Cell
from tui.paint.look import MARKED, STRIKE, Look

_WORTH_A_JUMP = 12  # unchanged cells; fewer are cheaper to send again than to skip


class Surface(Widget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, look)

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if (old.width, old.height, old.look) != (canvas.width, canvas.height, canvas.look):
            self.refresh()
            return
        changed = [
            Region(start, y, end - start, 1)
            for y, (before, after) in enumerate(zip(old.rows, canvas.rows, strict=True))
            if before != after
            for start, end in _changed_spans(before, after)
        ]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(self.size.width)
        runs: list[tuple[str, Cell]] = []
        for _, group in groupby(canvas.rows[y], key=lambda cell: cell[1:]):
            cells = list(group)
            text = "".join(cell[0] for cell in cells)
            if runs and _may_join(runs[-1][1], cells[0], text):
                runs[-1] = (runs[-1][0] + text, runs[-1][1])
            else:
                runs.append((text, cells[0]))
        segments = [Segment(text, canvas.look.style(*cell[1:])) for text, cell in runs]
        return Strip(segments, canvas.width).adjust_cell_length(self.size.width)


def _may_join(run: Cell, cell: Cell, text: str) -> bool:
    """Spaces have no ink, so they need no colour codes of their own."""
    return text.isspace() and run[2] is cell[2] and not (run[3] | cell[3]) & (MARKED | STRIKE)


def _changed_spans(before: list[Cell], after: list[Cell]) -> list[tuple[int, int]]:
    """No span begins or ends in the middle of a wide character."""
    spans: list[tuple[int, int]] = []
    for x, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            start, end = x - (not new[0]), x + 1 + (x + 1 < len(after) and not after[x + 1][0])
            if spans and start - spans[-1][1] < _WORTH_A_JUMP:
                start = spans.pop()[0]
            spans.append((start, end))
    return spans
