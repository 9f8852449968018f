"""The boards of Blockade and of Wolf und Schafe."""

from rules.game import Piece
from rules.games.enclosing.blockade import Blockade
from rules.games.enclosing.wolf_und_schafe import WolfUndSchafe
from tui.boards.animals import ANIMALS, draw_animal
from tui.boards.draughts import DraughtsPainter
from tui.boards.game_view import AnyGameView
from tui.boards.squares import SquareView
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView, plays


class PasturePainter(DraughtsPainter):
    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None:
        draw_animal(canvas, rect, piece.kind)

    def token(self, seat: int) -> tuple[str, Colour]:
        animal = ANIMALS["sheep" if seat else "wolf"]
        return animal.token, animal.bright


class BlockadeView(SquareView[Blockade]):
    def paint_extras(self, canvas: Canvas) -> int:
        game, state = self.player.game, self.player.state
        self.paint_piece_counts(
            canvas, 0, self.player.game_words("panel.taken"), [game.lost(state, seat) for seat in (0, 1)]
        )
        return 1


def make_view(player: PlayerView[Blockade | WolfUndSchafe]) -> AnyGameView:
    if plays(player, Blockade):
        return BlockadeView(player, DraughtsPainter(player.game.playing))
    return SquareView(player, PasturePainter(player.game.playing))
