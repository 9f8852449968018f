"""A game in the middle of play, drawn by its own view."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from rules import Match, catalogue
from rules.notes import RefusalError
from tui.actions import Action
from tui.boards import view_for
from tui.boards.game_view import AnyGameView
from tui.model.game import StoredGame
from tui.model.seats import Seat, Terms
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import draw_message
from tui.session import UserSession
from tui.table.faults import FaultError, contained
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.rest import Rest

if TYPE_CHECKING:
    from tui.scoring.report import Report

_SAMPLE_MOVES = 13
_SAMPLE_NAMES = ("Anna", "Ben", "Clara", "Dora", "Emil", "Finn", "Greta", "Hugo")


class PreviewSubject(NamedTuple):
    game: str
    players: int | None = None
    options: Mapping[str, str] | None = None
    puzzle: int | None = None

    def match(self) -> Match:
        """The puzzle of that number, or else the same few random moves every time, short of the end."""
        if self.puzzle is not None:
            from tui.learning.puzzle import puzzles_for

            puzzles = puzzles_for(self.game)
            return puzzles[self.puzzle % len(puzzles)].match(_SAMPLE_NAMES[:2])
        count = self.players or min(catalogue[self.game].players, key=lambda count: abs(count - 4))
        usual = {
            name: each.recommended or each.default for name, each in catalogue[self.game].options.items()
        }
        match = Match(self.game, _SAMPLE_NAMES[:count], self.options or usual, seed=sum(self.game.encode()))
        rng = random.Random(self.game)
        while len(match.plies) < _SAMPLE_MOVES and not match.over:
            if match.chance:
                match.roll()
            elif not match.rules.has_computer:  # a free sheet takes any points
                match.play(f"result {5 * rng.randrange(1, 10)}")
            else:
                match.play(rng.choice(match.legal()))
        if match.over:
            match.undo()
        return match


class Preview(CanvasWidget):
    """A whole board is many bytes, so it changes only once the cursor has come to rest. A click chooses."""

    def __init__(self, session: UserSession, *, chooses: bool = True) -> None:
        super().__init__()
        self._session = session
        self._chooses = chooses
        self._wanted: object = None
        self._view: AnyGameView | None = None
        self._report: Report | None = None
        self._message = ""
        self._rest = Rest(self)
        self.is_behind = False

    def follow(self, game: "PreviewSubject | StoredGame | Report | None") -> None:
        """Shows this game once the cursor rests. The first one is drawn at once."""
        wanted, first = (game, self._session.words), self._wanted is None
        if wanted == self._wanted or not self.display:
            return
        self._wanted, self.is_behind = wanted, True
        self.workers.cancel_node(self)
        if first:
            self._load(game)
        else:
            self._rest.then(lambda: self._load(game))

    def _load(self, shown: "PreviewSubject | StoredGame | Report | None") -> None:
        host, last = self._session.host, self._view
        self._report, game = (
            (None, shown) if isinstance(shown, PreviewSubject | StoredGame) else (shown, None)
        )
        self._view, self._message = None, "prompt.no-preview" if game else ""
        try:
            with contained(game.game if game else ""):
                if isinstance(game, PreviewSubject):
                    match = game.match()
                    self._make_view(match, list(map(Seat, match.players)))
                elif game and (replayed := host.replay_at_once(game)):
                    self._make_view(replayed, game.seats)
                elif game:
                    self._message = "prompt.opening"
                    self.run_worker(self._replay(game))
        except RefusalError as refusal:
            if isinstance(game, PreviewSubject) and not isinstance(refusal, FaultError):
                self._view = last  # while a number is half typed, the last picture stays
        self.is_behind = self._message == "prompt.opening"
        self._paint()

    async def _replay(self, stored: StoredGame) -> None:
        with suppress(RefusalError), contained(stored.game):
            self._make_view((await self._session.host.replay_in_turns(stored)).match, stored.seats)
        self._message, self.is_behind = "prompt.no-preview", False
        self._paint()

    def _make_view(self, match: Match, seats: Sequence[Seat]) -> None:
        """Makes the view. Its seats have no users, so it draws no cursor."""
        session = self._session
        table = Table(match, [seat._replace(user=None) for seat in seats], Terms(), session.host.thinker)
        view = view_for(PlayerView(table, session.user, session.words))
        view.reset()
        self._view = view

    def on_resize(self) -> None:
        self._paint()

    def _paint(self) -> None:
        if not self.size:
            return
        canvas = Canvas(*self.size, self._session.terminal)
        try:
            with contained("a preview"):
                if self._view:
                    _paint_game(canvas, self._view)
                elif self._report:
                    from tui.boards.panels.report import paint_ending

                    paper, is_over = canvas.part(canvas.area.inset(1, 1)), not self._report.evening.running
                    paint_ending(paper, self._report, self._session.words, is_over=is_over)
        except FaultError:
            self._view = None
        if self._view is None and self._message:
            draw_message(canvas, self._session.words(self._message), colours.MUTED)
        canvas.link(canvas.area, Action.CHOOSE if self._chooses and (self._message or self._report) else None)
        self.show(canvas)


def _paint_game(canvas: Canvas, view: AnyGameView) -> None:
    """With its side panel, where that costs the board no room."""
    width, height = view.size(canvas.width, canvas.height)
    side = min(canvas.width - width - 2, view.widest_side)
    if side < max(1, view.side_width) or height < 20:
        board = canvas.area.centred(width, height)
        view.resize(board, Rect(board.right, board.y, 0, height))
        view.paint(canvas.part(board))
        return
    both = canvas.area.centred(width + 1 + side, height)
    board, panel = both._replace(width=width), Rect(both.right - side, both.y, side, height)
    view.resize(board, panel)
    view.paint(canvas.part(board))
    view.paint_side(canvas.part(panel))
