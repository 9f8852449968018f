"""A stage and a canvas with no page around them, so that nothing can catch a fault."""

from typing import NamedTuple

from rules.notes import RefusalError
from tui.boards import stage_for
from tui.paint.canvas import Canvas, Rect
from tui.paint.look import Look
from tui.panels.trophy import paint_trophy
from tui.plain.describe import describe
from tui.seats import LOCAL, Terms, read_seats
from tui.table.sitting import Sitting
from tui.table.table import Table
from tui.text.words import LANGUAGES, Words


class Screen(NamedTuple):
    width: int = 80
    height: int = 24
    look: Look = Look()
    language: str = "en"


USUAL = Screen()


class BareStage:
    """One user plays every seat, and nothing is saved."""

    def __init__(self, match, dice="program"):
        self.match = match
        table = Table(match, read_seats(match.players), Terms(dice), thinker=None)
        self.sitting = Sitting(table, LOCAL, Words("en"))
        self._stage = stage_for(self.sitting)
        self._seen = None

    @property
    def stage(self):
        """It is reset when another position has come into view."""
        if self._seen is not self.sitting.now:
            self._seen = self.sitting.now
            self._stage.reset()
        return self._stage

    def paint(self, screen=USUAL):
        """The stage, its side panel and any trophy. Where the app folds the panel away, it is cut off."""
        stage, result = self.stage, self.sitting.now.result
        self.sitting.words = Words(screen.language, ascii_only=screen.look.ascii_only)
        room = screen.width - stage.side_width - 3 if screen.width >= 80 else screen.width
        board = Rect(0, 0, *stage.size(room, screen.height - 4))
        width = max(stage.side_width, min(stage.widest_side, screen.width - board.width - 3))
        side = Rect(board.right + 1, 0, width, board.height)
        canvas = Canvas(screen.width, screen.height, screen.look)
        stage.paint(canvas.part(board))
        stage.paint_side(canvas.part(side))
        if result and result.winners:
            paint_trophy(canvas.part(stage.trophy_place(board, side)), self.sitting)
        return canvas

    def news(self):
        return [self.sitting.about.note("event", event) for event in self.sitting.latest_events()]

    def sentences(self):
        """All that is said about the position in view, on the screen and in plain lines."""
        sitting, stage, about = self.sitting, self.stage, self.sitting.about
        said = self.news()
        said += [about.note("headline", note) for note in sitting.game.headline(sitting.state)]
        if sitting.now.result:
            said.append(sitting.result_text())
        if sitting.may_move:
            said.append(stage.task())
            said += [offer.label or about(f"action.{offer.action}") for offer in stage.offers()]
        said += [about(f"action.{action}") for action in stage.extras()]
        return [*said, *describe(sitting)]

    def press(self, press):
        """Returns the refusal, if there is one."""
        return self._attempt(self._press, press)

    def _press(self, press):
        if not self.stage.take_at_any_time(press) and self.sitting.may_move:
            self.stage.act(press)

    def enter(self, text):
        """A typed move, or with None the program's throw. Returns the refusal, if there is one."""
        return self._attempt(self.sitting.play if text is None else self.sitting.enter, text)

    def _attempt(self, action, argument):
        try:
            action(argument)
        except RefusalError as refusal:
            for language in LANGUAGES:
                assert (
                    Words(language).about(self.match.game, self.match.players).note("refused", refusal.note)
                )
            return refusal
        return None

    def return_to(self, moves):
        """A click may have added moves, or taken some back."""
        while self.match.moves != moves[: len(self.match.plies)]:
            self.match.undo()
        for move in moves[len(self.match.plies) :]:
            self.match.play(move)
        self._seen = None
