"""The two clocks, side by side in a wooden case."""

import math

from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name
from tui.table.player_view import AnyPlayerView
from tui.text.figures import clock_time

_SHORT_OF_TIME = 10  # seconds
_ROOMY = 16  # rows of the side panel, from which the names stand above the times


def clock_rows(side: Rect) -> int:
    return 3 if side.height >= _ROOMY else 1


def times_shown(player: AnyPlayerView) -> list[int]:
    """In whole seconds, so that 0 shows only when time is up. After the end, as at the move in view."""
    clock, seats = player.table.clock, range(2)
    assert clock
    if player.match.over:
        return [math.ceil(clock.left_after(seat, player.shown)) for seat in seats]
    return [math.ceil(clock.left(seat)) for seat in seats]


def clocks_text(player: AnyPlayerView, width: int) -> str:
    """For a line of text."""
    times = list(map(clock_time, times_shown(player)))
    room = max(1, (width - len("".join(times)) - 4) // 2)
    return ", ".join(f"{fit_name(name, room)} {time}" for name, time in zip(player.names, times, strict=True))


def paint_clocks(canvas: Canvas, player: AnyPlayerView) -> None:
    canvas.fill(canvas.area, colours.FRAME)
    width, y = (canvas.width - 3) // 2, canvas.height // 2
    for seat, (name, seconds) in enumerate(zip(player.names, times_shown(player), strict=True)):
        face, time = Rect(canvas.width - 1 - width if seat else 1, y, width, 1), clock_time(seconds)
        is_lit = seat == player.match.turn or not seconds
        if not is_lit:
            ink, ground = colours.MUTED, colours.PANEL
        else:
            ink, ground = colours.RED_INK if seconds <= _SHORT_OF_TIME else colours.PRINT, colours.PAPER
        if y:
            canvas.centre(face._replace(y=0), fit_name(name, width), colours.IVORY, bold=is_lit)
            text = time.center(width)
        else:
            text = f" {fit_name(name, max(1, width - len(time) - 3))}"
        canvas.fill(face, ground, marked=is_lit)
        canvas.text(face.x, y, text, ink, bold=is_lit, marked=is_lit)
        if not y:
            canvas.text(face.right - 1 - len(time), y, time, ink, bold=is_lit, marked=is_lit)
