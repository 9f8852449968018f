"""The view that the games on square boards share."""

from typing import Any, TypeVar

from rules.grid import GridGame
from tui.boards.board import BoardView
from tui.boards.painter import Painter, Scene
from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.paint.shapes import draw_token
from tui.table.player_view import PlayerView

Grid_co = TypeVar("Grid_co", bound=GridGame[Any, Any], covariant=True)


class SquareView(BoardView[Grid_co]):
    def __init__(self, player: PlayerView[Grid_co], painter: Painter) -> None:
        super().__init__(player, painter)
        own = player.own_seats
        # A single player sits at the bottom.
        self.flipped = len(own) == 1 and player.game.facing(own[0]) in (1, 2)

    def scene(self) -> Scene:
        """The fields on the way of the move under the cursor are lit, whatever else they offer."""
        scene = super().scene()
        way = tuple(field for field in scene.route[1:-1] if field not in scene.pieces)
        return scene._replace(chosen=scene.chosen + way, offered=scene.offered.difference(way))

    def paint_piece_counts(self, canvas: Canvas, y: int, label: str, counts: list[int]) -> None:
        """A row of pieces beside the board: so many of each seat, or their number where room is short."""
        start = canvas.text(0, y, label, colours.MUTED) + 1
        spelled_out = sum(counts) + len(counts) <= canvas.width - start
        x = canvas.width + 1
        for seat, count in reversed(list(enumerate(counts))):
            if count:
                glyph, colour = self.painter.token(seat)
                pieces = glyph * (count if spelled_out else 1)
                x -= 1 + len(pieces)
                draw_token(canvas, x, y, pieces, colour)
                x = canvas.right(x, y, "" if spelled_out else str(count))
        if not any(counts):
            canvas.right(canvas.width, y, "–", colours.FAINT)
