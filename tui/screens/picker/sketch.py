"""The screen on which a position is set up. It lies over the set-up or the table that asked for it."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from rules import Match
from rules.notes import RefusalError
from rules.sketch import Sketch
from tui.actions import Action, Digit, Offer, Press
from tui.boards.sketch import SketchView
from tui.screens import keys
from tui.screens.keys import bind
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.session import UserSession
from tui.store.seats import Seat, Terms
from tui.styles import sheets
from tui.table.player_view import PlayerView, result_text
from tui.table.table import Table
from tui.widgets.bars import lines_of
from tui.widgets.game_area import GameArea

_STEERING = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.NEXT, Action.PREVIOUS)
_AS_AT_THE_TABLE = (*_STEERING, Action.CHOOSE, Action.DIGIT, Action.ERASE, Action.FLIP, Action.PANEL)
_IN_THE_MENU = (Action.BEGIN, Action.OTHER_SIDE, Action.CLEAR_BOARD, Action.USUAL_START, Action.FLIP)


class SketchScreen(Page):
    """It begins with the position of `match`. `open_table` is given the finished one."""

    CSS_PATH = sheets("play")
    BINDINGS: ClassVar[list[BindingType]] = [
        *(key for key in keys.AT_THE_TABLE if Action(key.id) in _AS_AT_THE_TABLE),
        bind(Action.BEGIN, "s"),
        bind(Action.OTHER_SIDE, "w"),
        bind(Action.CLEAR_BOARD, "c"),
        bind(Action.USUAL_START, "n"),
        bind(Action.MORE, "plus", "+"),
        bind(Action.FEWER, "minus", "-"),
    ]

    def __init__(self, session: UserSession, match: Match, open_table: Callable[[str], Table]) -> None:
        super().__init__(session)
        self.sketch = Sketch(match)
        self._open_table = open_table
        start = Match(match.game, match.starters, match.options)
        table = Table(start, list(map(Seat, start.players)), Terms(), session.host.thinker)
        self.view = SketchView(PlayerView(table, session.user, session.words), self.sketch)
        self.area = GameArea(has_sheet=False)

    def compose_body(self) -> ComposeResult:
        yield self.area

    def act(self, press: Press) -> None:
        self.view.act(press)

    def action_digit(self, digit: str) -> None:
        self.perform(Digit(digit))

    def action_panel(self) -> None:
        self.area.panel_alone = not self.area.panel_alone

    def action_begin(self) -> None:
        match = self.sketch.as_match()
        if match.over:
            sides = self.words.for_game(match.game, [self.view.side_name(seat) for seat in (0, 1)])
            raise RefusalError("position-over", result=result_text(match.after(0), sides))
        if match.rules.out_of_turn(match.state):
            raise RefusalError("position-out-of-turn")
        self.post_message(SitDown(self._open_table(self.sketch.position)))

    def action_back(self) -> None:
        self.dismiss()

    def explain(self, refusal: RefusalError) -> str:
        """Some refusals tell how to type a position."""
        game_words = self.view.player.game_words
        own = game_words.find(f"sketch.refused.{refusal.code}", **refusal.details)
        return own or game_words.note("refused", refusal.note)

    def menu_actions(self) -> Collection[Action]:
        return [*_IN_THE_MENU, Action.BACK, Action.QUIT, *([Action.PANEL] if self.area.hides_panel else [])]

    def heading(self) -> tuple[str, str]:
        return self.words.title(self.view.player.match.game), self.words("sketch.title")

    def offers(self) -> Sequence[Offer]:
        words = self.words
        hands = [Offer(Action.MORE, words("sketch.hands"), "+ -")] if self.view.has_hands else []
        return [
            Offer(Action.BEGIN, words("action.start")),
            Offer(Action.CHOOSE, words("sketch.put")),
            Offer(Action.NEXT, words("sketch.next")),
            *hands,
            Offer(Action.CLEAR_BOARD),
            Offer(Action.OTHER_SIDE),
            Offer(Action.MENU),
            Offer(Action.BACK),
        ]

    def update_body(self) -> None:
        columns, rows = self.app.size
        self.area.show_game(self.view, (columns, max(0, rows - 2 - self.prompt_rows)), self.session.terminal)

    def prompt_lines(self, width: int) -> list[Content]:
        view = self.view
        key = "sketch.task" if view.brush else "sketch.task.erase"
        task = self.words(key, piece=view.brush_name(view.brush), side=view.side_name(self.sketch.seat))
        return lines_of(task, width, "bold")
