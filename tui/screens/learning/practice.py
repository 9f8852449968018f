"""What the lesson's screen and the puzzles' share: a game's own view, a task under it, and a rival."""

import asyncio
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer

from rules.notes import RefusalError
from tui.actions import Action, Digit, Offer, Press
from tui.boards import view_for
from tui.boards.game_view import AnyGameView
from tui.boards.panels.trophy import CONFETTI_FRAMES
from tui.learning.exercise import Exercise, Learner
from tui.learning.progress import Progress
from tui.screens import keys
from tui.screens.page import Page
from tui.session import UserSession
from tui.styles import sheets
from tui.widgets.bars import lines_of
from tui.widgets.game_area import GameArea
from tui.widgets.rest import after

Kind = TypeVar("Kind", bound=Exercise)

WARNING = "$warning"
_CONFETTI_SECONDS = 0.09
_STEERING = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT, Action.NEXT, Action.PREVIOUS, Action.CHOOSE)
_KEYS = (*_STEERING, Action.DIGIT, Action.ERASE, Action.STOP, Action.TURN, Action.HINT, Action.RULES)


class PracticeScreen(Page, Generic[Kind]):
    """It lies over the screen that asked for it. Nothing that is played here is stored as a game."""

    CSS_PATH = sheets("play", "practice")
    BINDINGS: ClassVar[list[BindingType]] = [key for key in keys.AT_THE_TABLE if Action(key.id) in _KEYS]

    exercise: Kind
    view: AnyGameView

    def __init__(self, session: UserSession, game: str, *, has_sheet: bool = False) -> None:
        super().__init__(session)
        self.game = game
        self.progress = Progress(session.settings)
        self.area = GameArea(has_sheet=has_sheet)
        self._remark = ("", "")  # on the last move, with its style
        self.confetti = 0
        self._shown = 0
        self._frame: Timer | None = None
        self._is_replying = False

    def compose_body(self) -> ComposeResult:
        yield self.area

    @property
    def learner(self) -> Learner:
        return Learner(self.session.profile.seat(self.words), self.words, self.session.host.thinker)

    @property
    def _pages_under(self) -> list[Page]:
        below = takewhile(lambda screen: screen is not self, self.app.screen_stack)
        return [screen for screen in below if isinstance(screen, Page)]

    @property
    def table_id(self) -> int | None:
        """That of the table under it, to which a dropped guest comes back."""
        return next((page.table_id for page in self._pages_under if page.table_id), None)

    @property
    def _table_calls(self) -> bool:
        return any(page.is_awaited for page in self._pages_under)

    def news_line(self) -> str:
        return self.words("learn.your-turn") if self._table_calls else super().news_line()

    def action_next_game(self) -> None:
        if self._table_calls:
            self.dismiss()
        else:
            super().action_next_game()

    def begin(self, exercise: Kind) -> None:
        self.exercise, self.view = exercise, view_for(exercise)
        self._remark, self.confetti, self._shown = ("", ""), 0, exercise.table.version
        self.view.reset()
        self.position_changed()

    def say(self, text: str, style: str = "$good") -> None:
        self._remark = (text, style)

    def celebrate(self) -> None:
        self.confetti = int(self._may_animate)

    @property
    def _may_animate(self) -> bool:
        return bool(self.session.pause) and (not self.session.room or self.session.room.allows_animation())

    # For the subclasses

    def position_changed(self) -> None:
        raise NotImplementedError

    def task_text(self) -> str:
        raise NotImplementedError

    def go_on(self) -> None:
        """Enter, once the exercise is finished."""
        raise NotImplementedError

    def refused(self, refusal: RefusalError) -> None:
        raise refusal

    # Keys and clicks

    def before_input(self) -> None:
        super().before_input()
        if self._remark[1] == WARNING and not self.exercise.is_finished:
            self.say("")

    def action_digit(self, digit: str) -> None:
        self.perform(Digit(digit))

    def on_key(self, event: events.Key) -> None:
        """A sign may be a part of a sum."""
        if event.character and self.exercise.may_move and self.view.type_sign(event.character):
            event.stop()

    def act(self, press: Press) -> None:
        self.view.skip()
        self.confetti = 0
        if self.exercise.is_finished:
            if press is Action.CHOOSE:
                self.go_on()
        elif self.exercise.may_move:
            try:
                if press is not Action.ERASE or not self.view.take_at_any_time(press):
                    self.view.act(press)
            except RefusalError as refusal:
                self.catch_up()
                self.refused(refusal)
            self.catch_up()

    def action_back(self) -> None:
        if self.exercise.may_move and self.view.cancel():
            self.catch_up()
        else:
            self.dismiss()

    def action_rules(self) -> None:
        from tui.screens.dialogs.reader import rules_reader

        self.app.push_screen(rules_reader(self.session, self.game, self.view.legend(), leads_on=False))

    def explain(self, refusal: RefusalError) -> str:
        return self.exercise.game_words.note("refused", refusal.note)

    def menu_actions(self) -> Collection[Action]:
        return (Action.BACK, Action.RULES, Action.SETTINGS, Action.QUIT)

    # The rival

    def catch_up(self) -> None:
        """After anything that may have made a move. Keys typed ahead wait for the rival's reply."""
        if self._shown == self.exercise.table.version:
            return
        self._shown = self.exercise.table.version
        self.view.reset()
        if self._may_animate:
            self.view.begin()
        self.position_changed()
        if self.exercise.awaits_reply and not self._is_replying:
            self._is_replying = True
            self.session.shell.hold_input()
            self.run_worker(self._reply())

    async def _reply(self) -> None:
        with self.guard():
            while self.exercise.awaits_reply:
                move, _ = await asyncio.gather(self.exercise.find_reply(), asyncio.sleep(self.session.pause))
                self.exercise.record(move)
                self.catch_up()
                self.session.shell.redraw()
        self._release_input()

    def _release_input(self) -> None:
        if self._is_replying:
            self._is_replying = False
            self.session.shell.release_input()

    def on_unmount(self) -> None:
        self._release_input()

    # What is shown

    def _next_frame(self) -> None:
        self._frame = None
        if self.confetti and self.view.delay() is None:
            self.confetti = (self.confetti + 1) % CONFETTI_FRAMES
        self.view.advance()
        self.session.shell.redraw()

    def update_body(self) -> None:
        session, (columns, rows) = self.session, self.app.size
        self.exercise.words = self.words
        self.exercise.link = session.shell if session.profile.animated else None
        room = (columns, max(0, rows - 2 - self.prompt_rows))
        self.area.show_game(self.view, room, session.terminal, self.confetti)
        delay = self.view.delay() or (_CONFETTI_SECONDS if self.confetti else None)
        if self._frame is None and delay:
            self._frame = after(delay, self, self._next_frame)

    @property
    def prompt_rows(self) -> int:
        columns, rows = self.app.size
        return 2 if rows < 26 else 4 if columns < 80 else 3

    @property
    def warning_rows(self) -> int:
        return self.prompt_rows // 2

    def prompt_lines(self, width: int) -> list[Content]:
        """Where the rows are too few for both, the remark has them while there is one."""
        task = lines_of(self.task_text(), width, "bold $gold")
        remark = lines_of(self._remark[0], width, self._remark[1])
        spare = self.prompt_rows - len(task) - len(remark)
        return (remark or task) if spare < 0 else [Content()] * spare + remark + task

    def last_offers(self) -> Sequence[Offer]:
        return [Offer(Action.MENU), Offer(Action.BACK)]

    def view_offers(self) -> Sequence[Offer]:
        own = self.view.offers() if self.exercise.may_move else ()
        return [offer for offer in own if offer.action in _KEYS]
