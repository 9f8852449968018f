"""The screen on which a position is set up. It opens over the current screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from rules import Match
from rules.notes import RefusalError
from rules.sketch import Sketch
from tui.actions import ARROWS, Action, Offer, Target
from tui.boards.sketch import SketchView
from tui.model.seats import Seat, Terms
from tui.screens import keys
from tui.screens.commands import Command, only_while, passed_to
from tui.screens.dialogs.menu import Question
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.session import UserSession
from tui.styles import sheets
from tui.table.player_view import PlayerView, result_text
from tui.table.table import Table
from tui.widgets.bars import lines_of
from tui.widgets.game_area import GameArea

_EDITING = (*ARROWS, Action.NEXT, Action.PREVIOUS, Action.CHOOSE, Action.ERASE)
_IN_THE_MENU = (Action.OTHER_SIDE, Action.CLEAR_BOARD, Action.USUAL_START, Action.FLIP)


class SketchScreen(Page):
    """It begins with the position of `match`. `open_table` is given the finished one."""

    CSS_PATH = sheets("play")
    BINDINGS = keys.SKETCH
    PLACES_IN_MENU = ()

    def __init__(self, session: UserSession, match: Match, open_table: Callable[[str], Table]) -> None:
        super().__init__(session)
        self.sketch = Sketch(match)
        self._first_position = self.sketch.position
        self._open_table = open_table
        start = Match(match.game, match.starters, match.options)
        table = Table(start, list(map(Seat, start.players)), Terms(), session.host.thinker)
        self.view = SketchView(PlayerView(table, session.user, session.words), self.sketch)
        self.area = GameArea(session, lambda: self.prompt_rows)

    def compose_body(self) -> ComposeResult:
        yield self.area

    def commands(self) -> Iterable[Command]:
        view = self.view
        return [
            Command(Action.BEGIN, self.action_begin),
            Command(Action.BACK, self.action_back),
            Command(Action.PANEL, self.area.toggle_panel, lambda: self.area.hides_panel),
            *(Command(action, partial(view.act, action)) for action in _IN_THE_MENU),
            *passed_to(view.act, _EDITING),
            *only_while(lambda: view.has_hands, passed_to(view.act, (Action.MORE, Action.FEWER))),
            *super().commands(),
        ]

    def act_on(self, target: Target) -> None:
        self.view.act(target)

    def action_begin(self) -> None:
        match = self.sketch.as_match()
        if match.over:
            sides = self.words.for_game(match.game, [self.view.side_name(seat) for seat in (0, 1)])
            raise RefusalError("position-over", result=result_text(match.after(0), sides))
        if match.rules.out_of_turn(match.state):
            raise RefusalError("position-out-of-turn")
        self.post_message(SitDown(self._open_table(self.sketch.position)))

    def action_back(self) -> None:
        if self.area.panel_alone:
            self.area.toggle_panel()
        elif self.sketch.position == self._first_position:
            self.dismiss()
        else:
            title, question = self.words("sketch.title"), self.words("sketch.discard")
            self.app.push_screen(Question(self.session, title, question, self.dismiss))

    def explain(self, refusal: RefusalError) -> str:
        """Some refusals have their own wording here, since the usual one is about typed positions."""
        game_words = self.view.player.game_words
        own = game_words.find(f"sketch.refused.{refusal.code}", **refusal.details)
        return own or game_words.note("refused", refusal.note)

    def heading(self) -> tuple[str, str]:
        return self.words.title(self.view.player.match.game), self.words("sketch.title")

    def offers(self) -> Sequence[Offer]:
        words = self.words
        hand_keys = f"{self.cap_of(Action.MORE)} {self.cap_of(Action.FEWER)}"
        return [
            Offer(Action.BEGIN, words("action.start")),
            Offer(Action.CHOOSE, words("sketch.put"), for_keys=True),
            Offer(Action.NEXT, words("sketch.next"), for_keys=True),
            Offer(Action.MORE, words("sketch.hands"), hand_keys, for_keys=True),
            Offer(Action.PANEL),
            Offer(Action.CLEAR_BOARD),
            Offer(Action.OTHER_SIDE),
            Offer(Action.MENU),
            Offer(Action.BACK),
        ]

    def update_body(self) -> None:
        self.area.show_game(self.view)

    def prompt_lines(self, width: int) -> list[Content]:
        view = self.view
        key = "sketch.task" if view.brush else "sketch.task.erase"
        task = self.words(key, piece=view.brush_name(view.brush), side=view.side_name(self.sketch.seat))
        return lines_of(task, width, "bold")
