"""What a file says about the move in view."""

from tui.actions import Action
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, wrap
from tui.paint.shapes import draw_heading
from tui.table.player_view import AnyPlayerView

_KEPT_FOR_MOVES = 4


def paint_comment(canvas: Canvas, player: AnyPlayerView) -> int:
    """At the foot of the canvas. A click shows all of it. Returns the rows used."""
    if not player.comment or (room := canvas.height - _KEPT_FOR_MOVES - 1) < 1:
        return 0
    lines = wrap(player.comment, canvas.width)
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
    top = canvas.height - len(lines) - 1
    draw_heading(canvas, 0, top, canvas.width, player.words("action.comment"))
    for y, line in enumerate(lines, top + 1):
        canvas.text(0, y, fit(line, canvas.width), colours.GOOD)
    canvas.link(Rect(0, top, canvas.width, len(lines) + 1), Action.COMMENT)
    return len(lines) + 1
