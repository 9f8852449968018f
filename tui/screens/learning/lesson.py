"""A game's first steps: one sentence, a move to make on the real board, and a word on how it went."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from rules.fields import fields_in
from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.learning.lesson import StepExercise, lesson_for
from tui.learning.shelf import ways_to_learn
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.learning.practice import WARNING, PracticeScreen
from tui.screens.routes import ShowLesson, ShowPuzzles
from tui.session import UserSession
from tui.widgets.bars import pressable

_WIDE = 70


class LessonScreen(PracticeScreen[StepExercise]):
    BINDINGS = keys.LESSON

    def __init__(self, session: UserSession, game: str) -> None:
        self.lesson = lesson_for(game)
        super().__init__(session, game, has_sheet=self.lesson.match_for(0).rules.has_sheet)
        self.progress.note_lesson_seen(game)
        self._go_to(0)

    def _go_to(self, number: int) -> None:
        self.number = number
        self.begin(StepExercise(self.lesson, number, self.learner))

    @property
    def _key(self) -> str:
        return f"lesson.{self.game}.{self.exercise.step.name}"

    @property
    def _is_last(self) -> bool:
        return self.number == len(self.lesson.steps) - 1

    def _has_puzzles(self) -> bool:
        return Action.PUZZLES in ways_to_learn(self.game)

    def _mark_solution(self) -> None:
        if (move := self.exercise.solution()) is not None:
            self.view.show_hint(move)

    def position_changed(self) -> None:
        self.say("")
        if self.exercise.is_finished:
            self.say(self.words(f"{self._key}.done"), "bold $good")
            if self._is_last:
                self.area.celebrate()
        elif self.exercise.step.marked:
            self._mark_solution()

    def refused(self, refusal: RefusalError) -> None:
        """Gives the rules' reason, unless that names fields, which a beginner cannot read yet."""
        words, reason = self.words, self.explain(refusal)
        if refusal.code == "not-this-move" or fields_in(reason):
            self.view.reset()
            self._mark_solution()
            self.say(words.find([f"{self._key}.wrong"]) or words("refused.not-this-move"), WARNING)
        else:
            self.say(words("learn.not-quite", reason=reason), WARNING)

    # Keys and clicks

    def go_on(self) -> None:
        if self._is_last:
            self.dismiss()
        else:
            self._go_to(self.number + 1)

    def commands(self) -> Iterable[Command]:
        yield Command(Action.LESSON, self._open_parent, lambda: self.lesson.parent, label=self._parent_label)
        yield Command(Action.PUZZLES, lambda: self.post_message(ShowPuzzles(self.game)), self._has_puzzles)
        yield Command(Action.UNDO, self.action_undo, label=lambda: self.words("learn.again"))
        yield Command(Action.HINT, self._mark_solution, lambda: not self.exercise.is_finished)
        yield from super().commands()

    def _open_parent(self) -> None:
        assert self.lesson.parent
        self.post_message(ShowLesson(self.lesson.parent))

    def _parent_label(self) -> str:
        assert self.lesson.parent
        return self.words("learn.parent", title=self.words.title(self.lesson.parent))

    def action_undo(self) -> None:
        """Restarts this step, or goes to the one before if nothing has been played in it."""
        self._go_to(self.number if self.exercise.table.version else max(0, self.number - 1))

    # What is shown

    def heading(self) -> tuple[str, str]:
        words, count = self.words, len(self.lesson.steps)
        title, step = words.title(self.game), words("learn.step", number=self.number + 1, count=count)
        both = words.shown(f"{words('action.lesson')} · {step}")
        return title, both if width_of(title + both) + 4 <= self.app.size.width else step

    def task_text(self) -> str:
        if self.exercise.is_finished:
            return self.words("learn.ready" if self._is_last else "learn.go-on")
        return self.words(self._key)

    def offers(self) -> Sequence[Offer]:
        words, offers = self.words, list(self.view_offers())
        if self.exercise.is_finished:
            go_on = Offer(Action.CHOOSE, words("learn.finish" if self._is_last else "learn.next"))
            offers = [go_on, Offer(Action.UNDO, words("learn.again"))]
            if self._is_last:
                offers.append(Offer(Action.PUZZLES))
        elif not self.exercise.step.marked:
            offers.append(Offer(Action.HINT))
        if self._points_to_parent:
            offers = [offer for offer in offers if offer.action not in (Action.RIGHT, Action.NEXT)]
            offers.append(Offer(Action.LESSON, self._parent_label()))
        return [*offers, *self.last_offers()]

    @property
    def _points_to_parent(self) -> bool:
        return bool(self.lesson.parent) and not self.number and not self.exercise.is_finished

    def prompt_lines(self, width: int) -> list[Content]:
        """On a phone the way to the parent game's lesson is here, since the footer has no room for it."""
        lines = super().prompt_lines(width)
        if self._points_to_parent and width < _WIDE and not lines[0].cell_length:
            pointer = f"{self.cap_of(Action.LESSON)}: {self._parent_label()}"
            lines[0] = pressable(Content.styled(pointer, "$muted"), Action.LESSON)
        return lines
