"""The draughts board, with men and kings."""

from rules.game import Piece, Steps
from rules.games.draughts.engine import GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.numbers import NUMBERS
from tui.boards.game_view import AnyGameView
from tui.boards.grid import GridPainter
from tui.boards.painter import Scene
from tui.boards.selection import Candidate, Selection
from tui.boards.squares import SquareView
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import STONES, draw_stone
from tui.table.player_view import PlayerView

_OAK = Colour("#c6a46c", "white", 180)
_CROWNS = (colours.RED_INK, colours.CROWN)  # by stone


class DraughtsPainter(GridPainter):
    """`playing` is a bitboard of the fields that are used. `stones` say which stone each seat has."""

    def __init__(self, playing: int, stones: tuple[int, int] = (0, 1)) -> None:
        super().__init__(8, [(3, 1), (4, 2), (6, 3), (8, 4), (10, 5), (12, 6)])
        self._playing = frozenset(GRID.named(playing))
        self._stones = stones
        if playing != GRID.everything:
            self.sideways_cost = 0.5  # up and down go from row to row, not to the column's next such field

    def token(self, seat: int) -> tuple[str, Colour]:
        return super().token(self._stones[seat])

    def ground(self, field: str) -> Colour:
        """Where light fields are played on too, they are a shade darker, so that white pieces stand out."""
        return _OAK if self.is_playable(field) and not self.is_dark(field) else super().ground(field)

    def is_playable(self, field: str) -> bool:
        return field in self._playing

    def draw_field(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        """A number stands in the corner, or in a small field on the piece itself."""
        super().draw_field(canvas, rect, field, scene)
        piece = scene.pieces.get(field)
        if not (scene.numbered and field in NUMBERS) or (
            rect.height == 1 and (piece or field == scene.cursor)
        ):
            return
        number, ground = f"{NUMBERS[field]:2}", scene.mark(field) or self.ground(field)
        if rect.height > 2:
            canvas.text(rect.x, rect.y, number.strip(), colours.LIGHT_WOOD, ground)
        elif piece and canvas.terminal.blocks:
            side = self._stones[piece.seat]
            canvas.text(rect.x + 1, rect.bottom - 1, number, STONES[1 - side].colour, STONES[side].colour)
        else:
            canvas.text(rect.x + 1, rect.bottom - 1, number, colours.LIGHT_WOOD, ground)

    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None:
        side = self._stones[piece.seat]
        stone = STONES[side]
        draw_stone(canvas, rect, stone)
        if piece.kind != "king":
            return
        if rect.height == 1:
            canvas.text(rect.middle[0], rect.y, "WB"[side], stone.colour, bold=True)
            return
        points = 2 if rect.width < 8 else 4
        left, top = rect.middle[0] - points // 2, rect.y + (rect.height - 1) // 2
        solid = side == 1 and not canvas.terminal.ascii_only  # without colours, the crown is cut out of it
        canvas.text(left, top, "▲" * points, _CROWNS[side], stone.colour, bold=True, marked=solid)
        if rect.height > 3 and canvas.terminal.blocks:
            canvas.text(left, top + 1, "▀" * points, _CROWNS[side], stone.colour)


class _CrowdedSelection(Selection):
    """Among very many captures, the rules are asked again with each field that is picked."""

    def __init__(self, player: PlayerView[Draughts]) -> None:
        self._game, self._state = player.game, player.state
        self._asked: dict[Steps, list[Candidate]] = {}
        super().__init__(self._beginning_with(()))

    def _beginning_with(self, steps: Steps) -> list[Candidate]:
        if steps not in self._asked:
            game, state = self._game, self._state
            # While it is crowded, there is no telling whether an end is unambiguous.
            whole = not game.is_crowded(state, steps)
            moves = game.choices(state, steps)
            self._asked[steps] = [Candidate(move, game.steps(state, move), whole) for move in moves]
        return self._asked[steps]

    def still_open(self) -> list[Candidate]:
        return self._beginning_with(self.chosen)


class DraughtsView(SquareView[Draughts]):
    def __init__(self, player: PlayerView[Draughts]) -> None:
        game = player.game
        stones = (1, 0) if game.variant.dark_starts else (0, 1)
        super().__init__(player, DraughtsPainter(game.playing, stones))

    def new_selection(self) -> Selection:
        if self.player.may_move and self.player.game.is_crowded(self.player.state):
            return _CrowdedSelection(self.player)
        return super().new_selection()

    def scene(self) -> Scene:
        """Pieces that a capture has jumped so far are marked, while it is entered and while it is shown."""
        scene, way = super().scene(), self.selection.chosen
        if self._frames:
            way = self._frames[0]
        elif way and scene.cursor in scene.offered:
            way += (scene.cursor,)
        jumped = scene.doomed + self.player.game.jumped(self.player.state_after(scene.played), way)
        doomed = tuple(field for field in jumped if field in scene.pieces)
        return scene._replace(doomed=doomed, numbered=self.player.numbered)

    def paint_extras(self, canvas: Canvas) -> int:
        game, state, game_words = self.player.game, self.player.state, self.player.game_words
        self.paint_piece_counts(
            canvas, 0, game_words("panel.taken"), [game.lost(state, seat) for seat in (0, 1)]
        )
        if not game.variant.reserves:
            return 1
        self.paint_piece_counts(
            canvas, 1, game_words("panel.reserve"), [game.in_hand(state, seat) for seat in (0, 1)]
        )
        return 2


def make_view(player: PlayerView[Draughts]) -> AnyGameView:
    return DraughtsView(player)
