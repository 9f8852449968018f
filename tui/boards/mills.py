"""The mill boards: lines on wood, with the stones that are still in hand on either side."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.fields import column_and_row
from rules.games.mills.engine import Mills
from tui.actions import PickField
from tui.boards.board import BoardView
from tui.boards.game_view import AnyGameView, Size
from tui.boards.painter import Painter, Scene
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import STONES, draw_brackets, draw_stone
from tui.table.player_view import PlayerView

_LINE = Colour("#5a3a1e", "black", 94)
_MILL = Colour("#fff0b0", "red", 124)


class _Scale(NamedTuple):
    """The columns and rows of the points, counted from the first, and the sizes of stones."""

    columns: tuple[int, ...]
    rows: tuple[int, ...]
    stone: Size
    in_hand: Size
    margin: int = 0  # rows of wood above the first stones


def _even(points: int, rows: int, stone: Size, in_hand: Size, margin: int = 0) -> _Scale:
    steps = tuple(range(0, points * rows, rows))
    return _Scale(tuple(2 * step for step in steps), steps, stone, in_hand, margin)


# Seven stones of three rows are one too many for 80x24, so the outer ring comes closer.
_CLOSE_RINGS = (0, 5, 11, 17, 23, 29, 34), (0, 2, 5, 8, 11, 14, 16)
_NO_RACKS = (0, 0)  # on a phone the board takes the whole width, and the panel says what is in hand
_SCALES = {
    7: (
        _even(7, 2, (3, 1), (2, 1)),
        _Scale(*_CLOSE_RINGS, (5, 3), _NO_RACKS),
        _Scale(*_CLOSE_RINGS, (5, 3), (4, 2)),
        _even(7, 3, (5, 3), (4, 2), 1),
        _even(7, 4, (7, 3), (6, 3), 1),
        _even(7, 5, (7, 3), (6, 3), 1),
        _even(7, 6, (9, 5), (8, 4), 1),
    ),
    3: (
        _even(3, 3, (3, 1), (2, 1)),
        _even(3, 4, (5, 3), (4, 2), 1),
        _even(3, 7, (7, 3), _NO_RACKS, 1),
        _even(3, 6, (7, 3), (6, 3), 1),
        _even(3, 7, (7, 3), (6, 3), 1),
        _even(3, 10, (9, 5), (8, 4), 1),
        _even(3, 13, (11, 5), (10, 5), 1),
    ),
}


class MillsPainter(Painter):
    can_flip = True

    def __init__(self, player: PlayerView[Mills]) -> None:
        self._player, self._game = player, player.game
        self._scales = _SCALES[column_and_row(self._game.plan.points[-1])[0] + 1]
        self.sizes = [
            (self._board(scale).right + self._board(scale).x, self._board(scale).height)
            for scale in self._scales
        ]

    def _board(self, scale: _Scale) -> Rect:
        """The wood, between the two racks."""
        width = scale.columns[-1] + scale.stone[0] + 4 + 2 * scale.margin
        rack = 0 if scale.in_hand == _NO_RACKS else scale.in_hand[0] + 1
        return Rect(rack, 0, width, scale.rows[-1] + scale.stone[1] + 1 + scale.margin)

    def spots(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        sizes = self._scales[scale]
        left, last = self._board(sizes).x + 2 + sizes.margin, len(sizes.rows) - 1
        spots = {}
        for point in self._game.plan.points:
            column, row = column_and_row(point)
            column, row = (last - column, row) if flipped else (column, last - row)
            spots[point] = Rect(left + sizes.columns[column], sizes.margin + sizes.rows[row], *sizes.stone)
        return spots

    def paint(self, canvas: Canvas, scene: Scene, scale: int) -> None:
        sizes, spots = self._scales[scale], self.spots(scale, scene.flipped)
        board = self._board(sizes)
        canvas.fill(Rect(0, 0, *self.sizes[scale]), colours.FRAME)
        canvas.fill(board, colours.WOOD)
        state = self._player.state_after(scene.played)
        placing = not scene.chosen and self._game.in_hand(state, state.seat)
        for point, rect in spots.items():
            mark = scene.mark(point)
            # While stones are placed, every free point is on offer: marking them all would say nothing.
            if mark and not (placing and mark is colours.OFFERED):
                canvas.fill(rect, mark, marked=point in scene.chosen or point in scene.hint)
        mills = self._game.full_rows(state)
        for start, end in self._game.plan.links:
            in_mill = any(start in mill and end in mill for mill in mills)
            _draw_line(canvas, spots[start].middle, spots[end].middle, in_mill=in_mill)
        for point, rect in spots.items():
            self._draw_point(canvas, rect, point, scene, offered=point in scene.offered and not placing)
            canvas.text(board.x + (sizes.margin > 0), rect.middle[1], point[1], _LINE)
            canvas.text(rect.middle[0], board.bottom - 1, point[0], _LINE)
        if sizes.in_hand != _NO_RACKS:
            self._draw_hands(canvas, scene, sizes, board)

    def _draw_point(self, canvas: Canvas, rect: Rect, point: str, scene: Scene, *, offered: bool) -> None:
        piece, (x, y) = scene.pieces.get(point), rect.middle
        if piece:
            draw_stone(canvas, rect, STONES[piece.seat])
            canvas.link(rect, PickField(point))  # it may share a row with the next point
        elif offered or point in scene.gone:
            canvas.text(
                x, y, "+" if offered else "×", colours.IVORY if offered else colours.RED_INK, bold=True
            )
        else:
            canvas.text(x, y, "•" if canvas.terminal.blocks else "·", _LINE, bold=True)
        middle = Rect(rect.x, y, rect.width)
        if point == scene.cursor:
            draw_brackets(canvas, middle)
        elif piece and offered and not canvas.terminal.colourful:
            draw_brackets(canvas, middle, "><")

    def _draw_hands(self, canvas: Canvas, scene: Scene, sizes: _Scale, board: Rect) -> None:
        """White's on the left and Black's on the right, in racks of wood."""
        width, height = sizes.in_hand
        state = self._player.state_after(scene.played)
        before = self._game.pieces(state)
        for seat, x in enumerate((0, board.right + 1)):
            rack = Rect(
                x, (board.height - self._game.stones * height) // 2, width, self._game.stones * height
            )
            canvas.fill(rack, colours.DARK_WOOD)
            placed_midway = len(scene.pieces) > len(before) and seat == state.seat
            hand = scene.hands[seat] if scene.hands else self._game.in_hand(state, seat) - placed_midway
            for count in range(hand):
                draw_stone(canvas, Rect(x, rack.bottom - (count + 1) * height, width, height), STONES[seat])


def _draw_line(canvas: Canvas, start: tuple[int, int], end: tuple[int, int], *, in_mill: bool) -> None:
    (left, top), (right, bottom) = sorted((start, end))
    ink = _MILL if in_mill else _LINE
    if top == bottom:
        canvas.text(left + 1, top, ("═" if in_mill else "━") * (right - left - 1), ink)
        return
    down = 1 if bottom > top else -1
    for step in range(1, abs(bottom - top)):
        y = top + down * step
        if left == right:
            canvas.text(left, y, "║" if in_mill else "┃", ink)
        elif canvas.terminal.ascii_only:
            canvas.text(left + 2 * step, y, "╲" if down > 0 else "╱", ink)
        else:  # braille dots are square, so they make a true diagonal
            canvas.text(left + 2 * step - 1, y, "⠈⠢⡀" if down > 0 else "⢀⠔⠁", ink)


def make_view(player: PlayerView[Mills]) -> AnyGameView:
    view = BoardView(player, MillsPainter(player))
    view.flipped = False  # the board looks the same from both sides
    view.rows_below = 4  # the two players
    return view
