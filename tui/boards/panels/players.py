"""Who plays with which pieces, whose turn it is, and how they stand."""

from collections.abc import Callable

from tui.boards.panels.ladder import paint_ladder
from tui.paint import colours
from tui.paint.canvas import Canvas, fit, fit_name, width_of
from tui.paint.colours import Colour
from tui.paint.shapes import draw_token
from tui.table.player_view import AnyPlayerView

Token = Callable[[int], tuple[str, Colour]]

_BELOW_LADDER = 3  # rows that it leaves for the moves


def name_with_remark(player: AnyPlayerView, seat: int, width: int) -> str:
    """Where room is short, the computer's level is left out, but a guest's absence shortens the name."""
    name, remark = player.names[seat], player.remark(seat)
    if width_of(name + remark) <= width:
        return name + remark
    if player.table.seats[seat].user is None or width_of(remark) + 3 > width:
        return fit_name(name, width)
    return fit_name(name, width - width_of(remark)) + remark


def paint_players(canvas: Canvas, player: AnyPlayerView, token: Token) -> int:
    """One row a player, or two where name and standing do not fit side by side. Returns the rows used."""
    game_words, result = player.game_words, player.now.result
    names = [name + player.remark(seat) for seat, name in enumerate(player.names)]
    standings = [
        game_words.note("standing", player.game.standing(player.state, seat)) for seat in range(len(names))
    ]
    room = canvas.width - 4
    stacked = (
        max(map(width_of, names)) + 1 + max(12 if len(names) == 2 else 0, *map(width_of, standings)) > room
    )
    stacked = stacked and any(standings) and 2 * len(names) <= canvas.height // 2
    pitch = 2 if stacked else 1
    for seat, standing in enumerate(standings):
        y, won = seat * pitch, bool(result and seat in result.winners)
        canvas.text(0, y, "★" if won else "▸" if seat == player.turn else "", colours.GOLD)
        draw_token(canvas, 2, y, *token(seat))
        width = room if stacked or not standing else room - width_of(standing) - 1
        ink = colours.MUTED if player.is_away(seat) else colours.TEXT
        canvas.text(4, y, name_with_remark(player, seat, width), ink, bold=won or seat == player.turn)
        if stacked:
            canvas.text(4, y + 1, fit(standing, room), colours.MUTED)
        else:
            canvas.right(canvas.width, y, standing, colours.MUTED)
    rows = len(names) * pitch
    return rows + (paint_ladder(canvas.below(rows), player) if canvas.height >= rows + _BELOW_LADDER else 0)
