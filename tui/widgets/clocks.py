"""The clocks above the side panel. A tick repaints nothing else, since a room may have a hundred a second."""

import asyncio

from tui.boards.panels.clocks import paint_clocks
from tui.paint.canvas import Canvas
from tui.session import Shell
from tui.table.player_view import AnyPlayerView
from tui.widgets.canvas_widget import CanvasWidget

_PAST_THE_SECOND = 0.005  # a timer may fire a little early


class ClockPanel(CanvasWidget):
    """While it is not displayed, a tick has the screen redrawn, for whatever shows the times instead."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.display = False
        self._shell = shell
        self._timer: asyncio.TimerHandle | None = None

    def show_clocks(self, player: AnyPlayerView, canvas: Canvas) -> None:
        paint_clocks(canvas, player)
        self.show(canvas)

    def keep_ticking(self, player: AnyPlayerView) -> None:
        self._stop()
        clock, turn = player.table.clock, player.match.turn
        if clock and clock.is_running and turn is not None and (left := clock.left(turn)):
            wait = left % 1 + _PAST_THE_SECOND
            self._timer = asyncio.get_running_loop().call_later(wait, self._tick, player)

    def _tick(self, player: AnyPlayerView) -> None:
        if self.display:
            canvas = Canvas(self.canvas.width, self.canvas.height, self.canvas.terminal)
            self._shell.show_at_once(lambda: self.show_clocks(player, canvas))
        else:
            self._shell.redraw()
        self.keep_ticking(player)

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def on_unmount(self) -> None:
        self._stop()
