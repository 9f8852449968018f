"""The draughts board, with men and kings."""

from rules.game import Piece
from tui.boards.board import BoardStage
from tui.boards.grid import GridPainter
from tui.boards.stage import Stage
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import STONES, draw_stone
from tui.table.sitting import Sitting

_CROWNS = (colours.RED_INK, colours.CROWN)  # by seat


class DraughtsPainter(GridPainter):
    sideways_cost = 0.5  # up and down go from row to row, not to the next dark field of the column

    def __init__(self) -> None:
        super().__init__(8, [(3, 1), (4, 2), (6, 3), (8, 4), (10, 5), (12, 6)])

    def is_playable(self, field: str) -> bool:
        return self.is_dark(field)

    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None:
        stone = STONES[piece.seat]
        draw_stone(canvas, rect, stone)
        if piece.kind != "king":
            return
        if rect.height == 1:
            canvas.text(rect.middle[0], rect.y, "WB"[piece.seat], stone.colour, bold=True)
            return
        points = 2 if rect.width < 8 else 4
        left, top = rect.middle[0] - points // 2, rect.y + (rect.height - 1) // 2
        canvas.text(left, top, "▲" * points, _CROWNS[piece.seat], stone.colour, bold=True)
        if rect.height > 3 and canvas.look.blocks:
            canvas.text(left, top + 1, "▀" * points, _CROWNS[piece.seat], stone.colour)


def make_stage(sitting: Sitting) -> Stage:
    return BoardStage(sitting, DraughtsPainter())
