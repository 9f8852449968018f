"""The widget that shows a canvas, and sends only the cells that changed."""

from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import Canvas, Cell
from tui.paint.terminal_style import MARKED, STRIKE, TerminalStyle
from tui.shell import key_reader as terminal

_COLOURS = itemgetter(1, 2, 3)
_WORTH_A_JUMP = 4  # unchanged cells; fewer are cheaper to send again than to skip


class Surface(Widget):
    """Textual paints it whole, at the start and after a resize. Changes go straight to the terminal.

    Textual would send each changed row from its left edge, and take several times as long over it.
    """

    def __init__(self, terminal: TerminalStyle) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, terminal)

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if (old.width, old.height, old.terminal) != (canvas.width, canvas.height, canvas.terminal):
            self.refresh()
            return
        sequences = []
        for y, (before, after) in enumerate(zip(old.rows, canvas.rows, strict=True)):
            for start, end in _changed_spans(before, after) if before != after else ():
                sequences.append(f"\x1b[{y + 1};{start + 1}H")
                sequences += (style.render(text) for text, style in self._runs(after[start:end]))
        if sequences:
            terminal.write(self.app, "".join(sequences))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's cache of rows, which knows nothing of the changes."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        cells = self.canvas.rows[y] if y < self.canvas.height else []
        segments = [Segment(text, style) for text, style in self._runs(cells)]
        return Strip(segments, len(cells)).adjust_cell_length(self.size.width)

    def _runs(self, cells: list[Cell]) -> list[tuple[str, Style]]:
        runs: list[tuple[str, Cell]] = []
        for _, group in groupby(cells, key=_COLOURS):
            alike = list(group)
            text = "".join([cell[0] for cell in alike])
            if runs and _may_join(runs[-1][1], alike[0], text):
                runs[-1] = (runs[-1][0] + text, runs[-1][1])
            else:
                runs.append((text, alike[0]))
        return [(text, self.canvas.terminal.style(*cell[1:])) for text, cell in runs]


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
