"""The boards of Blockade and of Wolf und Schafe."""

from rules.game import Piece
from rules.games.enclosing.blockade import Blockade
from rules.games.enclosing.wolf_und_schafe import WolfUndSchafe
from tui.boards.animals import ANIMALS, draw_animal
from tui.boards.draughts import DraughtsPainter
from tui.boards.squares import SquareStage
from tui.boards.stage import Stage
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.table.sitting import Sitting


class PasturePainter(DraughtsPainter):
    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None:
        draw_animal(canvas, rect, piece.kind)

    def token(self, seat: int) -> tuple[str, Colour]:
        animal = ANIMALS["sheep" if seat else "wolf"]
        return animal.token, animal.bright


class BlockadeStage(SquareStage):
    def paint_extras(self, canvas: Canvas) -> int:
        game, state = self.sitting.game, self.sitting.state
        assert isinstance(game, Blockade)
        self.paint_tray(
            canvas, 0, self.sitting.about("panel.taken"), [game.lost(state, seat) for seat in (0, 1)]
        )
        return 1


def make_stage(sitting: Sitting) -> Stage:
    game = sitting.game
    if isinstance(game, Blockade):
        return BlockadeStage(sitting, game, DraughtsPainter(game.playing))
    assert isinstance(game, WolfUndSchafe)
    return SquareStage(sitting, game, PasturePainter(game.playing))
