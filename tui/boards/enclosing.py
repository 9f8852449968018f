"""The boards of Blockade and of Wolf und Schafe."""

from rules.game import Piece
from rules.games.enclosing.blockade import Blockade
from rules.games.enclosing.wolf_und_schafe import WolfUndSchafe
from tui.boards.animals import ANIMALS, draw_animal
from tui.boards.draughts import DraughtsPainter
from tui.boards.game_view import GameView
from tui.boards.squares import SquareView
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView


class PasturePainter(DraughtsPainter):
    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None:
        draw_animal(canvas, rect, piece.kind)

    def token(self, seat: int) -> tuple[str, Colour]:
        animal = ANIMALS["sheep" if seat else "wolf"]
        return animal.token, animal.bright


class BlockadeView(SquareView):
    def paint_extras(self, canvas: Canvas) -> int:
        game, state = self.player.game, self.player.state
        assert isinstance(game, Blockade)
        self.paint_tray(
            canvas, 0, self.player.game_words("panel.taken"), [game.lost(state, seat) for seat in (0, 1)]
        )
        return 1


def make_view(player: PlayerView) -> GameView:
    game = player.game
    if isinstance(game, Blockade):
        return BlockadeView(player, game, DraughtsPainter(game.playing))
    assert isinstance(game, WolfUndSchafe)
    return SquareView(player, game, PasturePainter(game.playing))
