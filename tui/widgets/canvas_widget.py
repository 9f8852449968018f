"""A widget that shows what a painter has drawn."""

from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.actions import Leaf, Press
from tui.paint.canvas import Canvas
from tui.paint.terminal_style import TerminalStyle
from tui.widgets.pressed import Pressed

_COLOURS = itemgetter(1, 2, 3)
_GLYPH = itemgetter(0)


class CanvasWidget(Widget):
    """A click presses whatever the painter has linked to that place."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, TerminalStyle())
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas) -> None:
        """Only the rows that differ are rendered again."""
        old, self.canvas = self.canvas, canvas
        if (old.width, old.height, old.terminal) != (canvas.width, canvas.height, canvas.terminal):
            self._strips.clear()
            self.refresh()
        elif rows := [y for y, row in enumerate(canvas.rows) if row != old.rows[y]]:
            for y in rows:
                self._strips.pop(y, None)
            self.refresh(*(Region(0, y, canvas.width, 1) for y in rows))

    def fills(self, region: Region) -> bool:
        return (self.canvas.width, self.canvas.height) == region.size

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border or padding for Textual to add."""
        lines = map(self.render_line, crop.line_range)
        if (crop.x, crop.width) == (0, self.canvas.width):
            return list(lines)
        return [line.crop_extend(crop.x, crop.right, self.rich_style) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.canvas.width, self.rich_style)
        if y not in self._strips:
            style, runs = self.canvas.terminal.style, groupby(self.canvas.rows[y], _COLOURS)
            segments = [Segment("".join(map(_GLYPH, run)), style(*colours)) for colours, run in runs]
            self._strips[y] = Strip(segments, self.canvas.width)
        return self._strips[y]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (press := self.press_at(event.x, event.y)):
            self.post_message(Pressed(press))

    def press_at(self, x: int, y: int) -> Press | None:
        return self.canvas.pressed(x, y)


class BoardWidget(CanvasWidget):
    """A game's board, or the table that it is played on."""

    forgives_misses = False

    def press_at(self, x: int, y: int) -> Press | None:
        return self.canvas.tapped(x, y) if self.forgives_misses else super().press_at(x, y)


class SidePanel(CanvasWidget):
    """The players, what they have taken, and the moves."""


class DiceTray(BoardWidget):
    """The dice, what they come to, and the buttons."""


class ScoreSheet(SidePanel):
    """The wheel leafs through it."""

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Pressed(Leaf(rows=1)))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(Pressed(Leaf(rows=-1)))
