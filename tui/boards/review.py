"""The view of a review: the game's own board before the decision in view, beside the review's panel."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Any

from rules import Match
from rules.game import AnyGame
from rules.games.race.engine import Race
from rules.review import FAULTS
from tui.actions import Action, Offer, Press
from tui.boards import view_for
from tui.boards.game_view import AnyGameView, GameView, Sample, Size
from tui.boards.panels.moves import shortened
from tui.boards.panels.review import INKS, ReviewPanel
from tui.learning.review_words import MARKS
from tui.learning.walkthrough import Walkthrough
from tui.paint.canvas import Canvas, Rect, width_of
from tui.table.player_view import PlayerView
from tui.text.words import Words


class ReviewView(GameView[AnyGame]):
    """`shown` is the game's own view, of the game itself or of the line that punishes a move."""

    def __init__(self, walk: Walkthrough, user: str, words: Words) -> None:
        self._walk, self._user, self._words = walk, user, words
        self._game = self.shown = self._view_of(copy(walk.match))
        self._wording = self._view_of(self._game.player.match)
        self._flipped = False
        self._is_showing: object = None
        super().__init__(self._game.player)
        self.rows_below = max(self.rows_below, min(8, self._game.rows_below))
        self.names = self.player.names
        self._panel = ReviewPanel(walk, words.for_game(walk.match.game, self.names), self.label)

    def _view_of(self, match: Match) -> AnyGameView:
        view = view_for(PlayerView(self._walk.table.view_only_copy(match), self._user, self._words))
        view.player.looking_at = len(match.plies)
        return view

    def label(self, number: int, width: int, move: Any = None) -> str:
        """The move of that index, or another in its place: in words, or else by its fields."""
        self._wording.player.looking_at = number
        move = self._walk.review.played[number].move if move is None else move
        text, path = self._wording.hint_text(move), self.player.game.path(self._wording.player.state, move)
        if width_of(text) > width and isinstance(self.player.game, Race) and path:
            return "-".join(dict.fromkeys([path[0], path[-1]]))
        return shortened(text, width)

    def reset(self) -> None:
        walk = self._walk
        better = walk.review.appraisals[walk.at].best if walk.verdict in FAULTS else None
        if self._is_showing == (showing := (walk.at, walk.line[: walk.line_shown], better)):
            return
        self._is_showing, self.shown = showing, self._game
        self._game.player.looking_at = walk.at
        if walk.line_shown:
            match = walk.match.until(walk.at)
            for move in walk.line[: walk.line_shown]:
                match.play(match.rules.write(move))
            self.shown = self._view_of(match)
            if self._flipped:
                self.shown.act(Action.FLIP)
        self.shown.reset()
        if walk.at < walk.end and not walk.line_shown:
            self.shown.show_choice(walk.review.played[walk.at].move, better)

    def act(self, press: Press) -> None:
        if press is Action.FLIP and press in self.extras():
            self._flipped = not self._flipped
            for view in {self._game, self.shown}:
                view.act(press)

    def extras(self) -> Sequence[Action]:
        return [Action.FLIP] if Action.FLIP in self._game.extras() else []

    def offers(self) -> Sequence[Offer]:
        return ()

    def show_hint(self, move: Any) -> None:
        self.shown.show_hint(move)

    def legend(self) -> Sequence[Sample]:
        return [
            Sample(
                partial(Canvas.text, x=2, y=0, text=mark, ink=INKS[verdict], bold=True),
                self._words(f"review.mark.{verdict}"),
            )
            for verdict, mark in MARKS.items()
        ]

    def size(self, width: int, height: int) -> Size:
        return self.shown.size(width, height)

    def resize(self, board: Rect, side: Rect) -> None:
        self.shown.resize(board, side._replace(y=0))

    def trophy_place(self, board: Rect, side: Rect) -> None:
        return None

    def paint(self, canvas: Canvas) -> None:
        self.shown.paint(canvas)
        canvas.link(canvas.area, Action.CHOOSE)

    def paint_side(self, canvas: Canvas) -> None:
        self._panel.paint(canvas)
