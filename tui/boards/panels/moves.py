"""The moves so far. A click on one shows the position after it."""

from bisect import bisect_left

from tui.actions import LookAt
from tui.boards.panels.players import Token
from tui.paint import colours
from tui.paint.canvas import Canvas, Memo, Rect, fit
from tui.paint.shapes import draw_heading, draw_token
from tui.table.indexes import rows_of
from tui.table.player_view import AnyPlayerView


def worded(player: AnyPlayerView, move: str) -> str:
    """A record's few English words, such as `pass`, in the user's language."""
    word, _, field = move.partition(" ")
    if word.isalpha() and (translated := player.game_words.find(f"written.{word}", field=field)):
        return translated
    return player.game_words.fields(move)


def shortened(move: str, width: int) -> str:
    """A long capture keeps both its ends."""
    fields = move.split("x")
    if len(fields) > 2 and len(move) > width:
        move = f"{fields[0]}x…x{fields[-1]}"
    return fit(move, width)


class MoveList:
    """A round a row for two players, and else a move a row."""

    def __init__(self, player: AnyPlayerView) -> None:
        self._player = player
        self._paired = len(player.match.players) == 2
        self._painted = Memo()

    def paint(self, canvas: Canvas, token: Token) -> None:
        player = self._player
        shown = (player.table.version, player.shown, player.words)
        canvas.recall(self._painted, shown, lambda: self._paint_anew(canvas, token))

    def _paint_anew(self, canvas: Canvas, token: Token) -> None:
        player, rows = self._player, rows_of(self._player.match)
        if canvas.height < 2:
            return
        heading = player.words("panel.moves") + (f" ({legend})" if (legend := player.legend()) else "")
        draw_heading(canvas, 0, 0, canvas.width, heading)
        # Looking back, the move in view is kept in the middle.
        room, begun = canvas.height - 1, bisect_left(rows, player.shown, key=lambda row: row[0])
        end = min(len(rows), max(room, begun + room // 2))
        left = len(str(len(rows))) + 1
        width = min((canvas.width - left) // 2, 14) if self._paired else canvas.width - left - 2
        for y, number in enumerate(range(max(0, end - room), end), 1):
            canvas.right(left - 1, y, str(number + 1), colours.FAINT)
            for index in rows[number]:
                ply = player.match.plies[index]
                seat = ply.seat or 0
                x = left + seat * width if self._paired else draw_token(canvas, left, y, *token(seat)) + 1
                latest = index == player.shown - 1
                mark = player.mark(index)
                gap = 1 if self._paired and seat == 0 else 0
                text = shortened(worded(player, ply.text), width - gap - len(mark))
                end_x = canvas.text(x, y, text, colours.TEXT if latest else colours.MUTED, bold=latest)
                if mark:
                    canvas.text(end_x, y, mark, colours.GOLD, bold=True)
                canvas.link(Rect(x, y, width), LookAt(index + 1))
