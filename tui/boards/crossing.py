"""The boards of the crossing games, with their camps."""

from collections.abc import Iterator

from rules.games.crossing.game import Crossing, Crowd
from tui.boards.draughts import DraughtsPainter
from tui.boards.game_view import AnyGameView
from tui.boards.painter import Scene
from tui.boards.peg_board import PEGS, PegPainter
from tui.boards.selection import Candidate, Selection
from tui.boards.squares import SquareView
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.paint.colours import Colour
from tui.paint.shapes import STONES
from tui.table.player_view import PlayerView


def _aims(game: Crossing) -> Iterator[tuple[str, int]]:
    return ((field, seat) for seat, lane in enumerate(game.lanes) for field in game.grid.named(lane.target))


class HalmaPainter(PegPainter):
    def __init__(self, game: Crossing) -> None:
        super().__init__(game)
        self.aims = dict(_aims(game))
        homes = {field: seat for seat, lane in enumerate(game.lanes) for field in game.grid.named(lane.home)}
        self.camps = homes | self.aims  # the goal is what a player looks for
        self._corners = [game.grid.names[lane.corner] for lane in game.lanes] if game.course.marked else []

    def sign(self, field: str, scene: Scene, *, shaded: bool) -> tuple[str, Colour] | None:
        if field in self._corners and field not in scene.offered:
            return "★", PEGS[self.aims[field]].colour
        return super().sign(field, scene, shaded=shaded)


class StonesPainter(DraughtsPainter):
    """A free target field has a dot in the colour of the side that has to fill it."""

    def __init__(self, game: Crossing) -> None:
        super().__init__(game.playing)
        self._aims = dict(_aims(game))

    def draw_field(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        super().draw_field(canvas, rect, field, scene)
        if field in self._aims and not (
            field in scene.pieces or field in scene.offered or field in scene.route
        ):
            dot = "•" if canvas.terminal.colourful else ":"
            left, top = rect.x + (rect.width - 1) // 2, rect.y + (rect.height - 1) // 2
            canvas.text(left, top, dot if rect.width % 2 else dot * 2, STONES[self._aims[field]].colour)


class _ChainSelection(Selection):
    """A chain is given by its end, or hop by hop. A hop that could lead farther waits for the next field."""

    def __init__(self, game: Crossing, state: Crowd) -> None:
        super().__init__(Candidate(move, game.steps(state, move)) for move in game.legal(state))
        self._game, self._state = game, state

    def stops(self) -> list[str]:
        if len(self.chosen) < 2:
            return super().stops()
        return [*self._game.hops_on(self._state, self.chosen), self.chosen[-1]]

    def completed_by(self, field: str) -> Candidate | None:
        if self._game.is_halfway(self._state, (*self.chosen, field)):
            return None
        return next((each for each in self._all if each.steps == (*self.chosen[:1], field)), None)

    def pick(self, field: str) -> bool:
        if self._game.is_halfway(self._state, (*self.chosen, field)):
            self.chosen += (field,)
            return True
        return super().pick(field)


class CrossingView(SquareView[Crossing]):
    def new_selection(self) -> Selection:
        player = self.player
        return _ChainSelection(player.game, player.state) if player.may_move else Selection()

    @property
    def _best(self) -> int | None:
        """The fewest moves in which a lone player has won, this game included."""
        match = self.player.match
        won = (game for game in self.player.earlier_games if game.is_won and game.players == match.players)
        scores = [game.score for game in won if game.score is not None]
        if len(match.players) == 1 and match.winners:
            scores += match.scores
        return min(scores, default=None)

    def stops(self) -> list[str]:
        """The rules list the moves that go farthest forward first."""
        return self.selection.stops()

    def resting_place(self, stops: list[str]) -> str:
        return stops[-1] if len(self.selection.chosen) > 1 else stops[0]

    def paint_extras(self, canvas: Canvas) -> int:
        if self._best is None:
            return 0
        best = self.player.game_words("panel.best-moves", count=self._best)
        label = fit(self.player.game_words("panel.best"), canvas.width - width_of(best) - 1)
        canvas.text(0, 0, label, colours.MUTED)
        canvas.right(canvas.width, 0, best, colours.GOLD)
        return 1


def make_view(player: PlayerView[Crossing]) -> AnyGameView:
    game = player.game
    return CrossingView(player, StonesPainter(game) if game.course.dark_only else HalmaPainter(game))
