"""What the lesson's screen and the puzzles' share: a game's own view, a task under it, and a rival."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import MOVE_ACTIONS, Action, Offer, Press, Target
from tui.boards import view_for
from tui.boards.game_view import AnyGameView
from tui.learning.exercise import Exercise, Learner
from tui.learning.progress import Progress
from tui.screens.commands import Command, passed_to, unlisted
from tui.screens.page import Page
from tui.session import UserSession
from tui.styles import sheets
from tui.widgets.bars import lines_of
from tui.widgets.game_area import GameArea

AnyExercise = TypeVar("AnyExercise", bound=Exercise)

WARNING = "$warning"
_WITHOUT_KEY = (Action.THROW_OUT,)  # so the footer must not name one


class PracticeScreen(Page, Generic[AnyExercise]):
    """It opens over the current screen. Nothing that is played here is stored as a game."""

    CSS_PATH = sheets("play", "practice")
    PLACES_IN_MENU = (Action.SETTINGS,)

    exercise: AnyExercise
    view: AnyGameView

    def __init__(self, session: UserSession, game: str, *, has_sheet: bool = False) -> None:
        super().__init__(session)
        self.game = game
        self.progress = Progress(session.settings)
        self.area = GameArea(session, lambda: self.prompt_rows, has_sheet=has_sheet)
        self._remark = ("", "")  # on the last move, with its style
        self._shown_version = 0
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
        """The game of the table screen below, to which a guest returns after a dropped connection."""
        return next((page.table_id for page in self._pages_under if page.table_id), None)

    @property
    def _is_awaited_at_table(self) -> bool:
        return any(page.is_awaited for page in self._pages_under)

    def news_line(self) -> str:
        return self.words("learn.your-turn") if self._is_awaited_at_table else super().news_line()

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.NEXT_GAME, self.dismiss, lambda: self._is_awaited_at_table),
            Command(Action.BACK, self.action_back),
            Command(Action.RULES, self.action_rules),
            *passed_to(self.play, MOVE_ACTIONS),
            unlisted(Action.HUFF, partial(self.play, Action.HUFF), partial(self.view_can, Action.HUFF)),
            *super().commands(),
        ]

    def view_can(self, action: Action) -> bool:
        return self.exercise.may_move and action in self.view.extras()

    def begin(self, exercise: AnyExercise) -> None:
        self.exercise, self.view = exercise, view_for(exercise)
        self._remark, self._shown_version = ("", ""), exercise.table.version
        self.area.reset()
        self.view.reset()
        self.position_changed()

    def say(self, text: str, style: str = "$good") -> None:
        self._remark = (text, style)

    # For the subclasses

    def position_changed(self) -> None:
        raise NotImplementedError

    def task_text(self) -> str:
        raise NotImplementedError

    def go_on(self) -> None:
        """Called for Enter once the exercise is finished."""
        raise NotImplementedError

    def refused(self, refusal: RefusalError) -> None:
        raise refusal

    # Keys and clicks

    def before_input(self) -> None:
        super().before_input()
        if self._remark[1] == WARNING and not self.exercise.is_finished:
            self.say("")

    def on_key(self, event: events.Key) -> None:
        """A sign may be a part of a sum."""
        if event.character and self.exercise.may_move and self.view.type_sign(event.character):
            event.stop()

    def act_on(self, target: Target) -> None:
        self.play(target)

    def play(self, press: Press) -> None:
        self.area.skip_animation(self.view)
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

    # The rival

    def catch_up(self) -> None:
        """Call this after anything that may have made a move. Input waits for the rival's reply."""
        if self._shown_version == self.exercise.table.version:
            return
        self._shown_version = self.exercise.table.version
        self.view.reset()
        self.area.animate_move(self.view)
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

    def update_body(self) -> None:
        session = self.session
        self.exercise.words = self.words
        self.exercise.link = session.shell if session.profile.animated else None
        self.area.show_game(self.view)

    @property
    def prompt_rows(self) -> int:
        columns, rows = self.app.size
        return 2 if rows < 26 else 4 if columns < 80 else 3

    @property
    def warning_rows(self) -> int:
        return self.prompt_rows // 2

    def prompt_lines(self, width: int) -> list[Content]:
        """If the remark and the task do not both fit, only the remark is shown."""
        task = lines_of(self.task_text(), width, "bold $gold")
        remark = lines_of(self._remark[0], width, self._remark[1])
        spare = self.prompt_rows - len(task) - len(remark)
        return (remark or task) if spare < 0 else [Content()] * spare + remark + task

    def last_offers(self) -> Sequence[Offer]:
        return [Offer(Action.MENU), Offer(Action.BACK)]

    def view_offers(self) -> Sequence[Offer]:
        own = self.view.offers() if self.exercise.may_move else ()
        return [offer for offer in own if offer.action not in _WITHOUT_KEY]
