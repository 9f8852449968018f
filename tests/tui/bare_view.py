"""A game's view and a canvas with no page around them, so that nothing can catch a fault."""

from typing import NamedTuple

from rules.notes import RefusalError
from tui.boards import view_for
from tui.boards.panels.trophy import paint_trophy
from tui.model.seats import LOCAL, Terms, read_seats
from tui.paint.canvas import Canvas, Rect
from tui.paint.terminal_style import TerminalStyle
from tui.plain.describe import describe
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.text.words import LANGUAGES, Words


class Screen(NamedTuple):
    width: int = 80
    height: int = 24
    terminal: TerminalStyle = TerminalStyle()
    language: str = "en"


USUAL = Screen()


class BareView:
    """One user plays every seat, and nothing is saved."""

    def __init__(self, match, dice="program"):
        self.match = match
        table = Table(match, read_seats(match.players), Terms(dice), thinker=None)
        self.player = PlayerView(table, LOCAL, Words("en"))
        self._view = view_for(self.player)
        self._seen = None

    @property
    def view(self):
        """It is reset when another position has come into view."""
        if self._seen is not (now := self.match.after(self.player.shown)):
            self._seen = now
            self._view.reset()
        return self._view

    def paint(self, screen=USUAL):
        """The board, its side panel and any trophy. Where the app folds the panel away, it is cut off."""
        view, result = self.view, self.player.now.result
        self.player.words = Words(screen.language, ascii_only=screen.terminal.ascii_only)
        room = screen.width - view.side_width - 3 if screen.width >= 80 else screen.width
        board = Rect(0, 0, *view.size(room, screen.height - 4))
        width = max(view.side_width, min(view.widest_side, screen.width - board.width - 3))
        side = Rect(board.right + 1, 0, width, board.height)
        canvas = Canvas(screen.width, screen.height, screen.terminal)
        view.resize(board, side)
        view.paint(canvas.part(board))
        view.paint_side(canvas.part(side))
        if result and result.winners:
            paint_trophy(canvas.part(view.trophy_place(board, side)), self.player)
        return canvas

    def news(self):
        return [self.player.game_words.note("event", event) for event in self.player.latest_events()]

    def sentences(self):
        """All that is said about the position in view, on the screen and in plain lines."""
        player, view, game_words = self.player, self.view, self.player.game_words
        said = self.news()
        said += [game_words.note("headline", note) for note in player.game.headline(player.state)]
        if player.now.result:
            said.append(player.result_text())
        if player.may_move:
            said.append(view.task())
            said += [offer.label or game_words(f"action.{offer.action.value}") for offer in view.offers()]
        said += [game_words(f"action.{action.value}") for action in view.extras()]
        return [*said, *describe(player)]

    def press(self, press):
        """Returns the refusal, if there is one."""
        return self._attempt(self._press, press)

    def _press(self, press):
        if not self.view.take_at_any_time(press) and self.player.may_move:
            self.view.act(press)

    def enter(self, text):
        """A typed move, or with None the program's throw. Returns the refusal, if there is one."""
        return self._attempt(self.player.play if text is None else self.player.enter, text)

    def _attempt(self, action, argument):
        try:
            action(argument)
        except RefusalError as refusal:
            for language in LANGUAGES:
                assert (
                    Words(language)
                    .for_game(self.match.game, self.match.players)
                    .note("refused", refusal.note)
                )
            return refusal
        return None

    def return_to(self, moves):
        """A click may have added moves, or taken some back."""
        while self.match.moves != moves[: len(self.match.plies)]:
            self.match.undo()
        for move in moves[len(self.match.plies) :]:
            self.match.play(move)
        self.player.table.seating.seat_newcomers()
        self._seen = None
