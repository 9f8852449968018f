"""The ladder on which a player climbs against `cpu:even`."""

from rules.computer.ladder import RUNGS
from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.table.ladder import ladder_parts
from tui.table.player_view import AnyPlayerView

_INDENT = 4  # as the names above it


def paint_ladder(canvas: Canvas, player: AnyPlayerView) -> int:
    """Returns the rows used."""
    if (seat := player.climber) is None or canvas.width < RUNGS + 4:
        return 0
    rung = player.rung(seat)
    climbed, ahead = ladder_parts(rung, canvas.width - 3)
    x = min(_INDENT, canvas.width - len(climbed + ahead) - 3)
    canvas.text(x, 0, climbed, colours.GOLD, bold=True)
    canvas.text(x + len(climbed), 0, ahead, colours.MUTED)
    canvas.text(x + len(climbed + ahead) + 1, 0, str(rung), colours.GOLD, bold=True)
    return 1
