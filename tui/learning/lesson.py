"""A game's first steps. docs/writing-lessons.md describes the files in `lessons/`."""

import tomllib
from collections.abc import Hashable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from rules import IllegalMove, Match, catalogue
from rules.staging import StagedMatch
from tui.learning.exercise import Exercise, Learner
from tui.learning.shelf import lesson_file


class Step(NamedTuple):
    """`moves` are all that is played in it: the learner's, the rival's, and what chance brings.

    `happens` is what its words claim of those moves. The tests check it for every move that is accepted.
    """

    name: str
    moves: Sequence[str]
    happens: Sequence[str] = ()
    start: bool = False
    position: str | None = None
    pieces: Sequence[str] = ()
    options: Mapping[str, str] = MappingProxyType({})
    seat: int = 0
    before: Sequence[str] = ()
    marked: bool = True

    @property
    def goes_on(self) -> bool:
        """From where the step before has ended."""
        return not (self.start or self.position or self.pieces)

    @property
    def main_line(self) -> list[str]:
        return [move.partition("|")[0] for move in self.moves]

    def accepts(self, number: int, move: str) -> bool:
        return any(fnmatchcase(move, pattern) for pattern in self.moves[number].split("|"))


class Lesson(NamedTuple):
    game: str
    steps: Sequence[Step]
    parent: str | None = None

    def match_for(self, number: int) -> Match:
        """As it stands when that step begins."""
        step, names = self.steps[number], ("A", "B") if 2 in catalogue[self.game].players else ("A",)
        before = list(step.before)
        if step.goes_on:
            match = self.match_for(number - 1)
            before[:0] = self.steps[number - 1].main_line
        elif step.pieces:
            match = StagedMatch(self.game, names, step.options, step.pieces, step.seat)
        else:
            match = Match(self.game, names, step.options, position=step.position)
        for move in before:
            match.play(move)
        return match


@cache
def lesson_for(game: str) -> Lesson:
    lesson = tomllib.loads(lesson_file(game).read_text(encoding="utf-8"))
    return Lesson(game, [Step(**step) for step in lesson.pop("step")], **lesson)


class StepExercise(Exercise):
    """Follows a step's moves. Any other is refused, and the dice fall as they are written."""

    def __init__(self, lesson: Lesson, number: int, learner: Learner) -> None:
        self.step = lesson.steps[number]
        super().__init__(lesson.match_for(number), self.step.seat, learner)
        self._began = len(self.match.plies)

    @property
    def _made(self) -> int:
        return len(self.match.plies) - self._began

    @property
    def is_finished(self) -> bool:
        return self._made == len(self.step.moves)

    @property
    def due(self) -> str:
        return self.step.main_line[self._made]

    def solution(self) -> Hashable | None:
        """The move that the learner is to decide on now, if any."""
        return self.match.read(self.due).move if self.may_move and not self.match.chance else None

    def play(self, text: str | None) -> None:
        if not self.may_move:
            return
        if text is None and not self.match.chance:
            raise IllegalMove("no-throw-due")
        if text is not None and self.dice_due:
            raise IllegalMove("program-throws")
        move = self.match.read(text or self.due).text
        if not self.step.accepts(self._made, move):
            raise IllegalMove("not-this-move")
        self.record(move)

    async def find_reply(self) -> str:
        return self.due

    def record(self, move: str) -> None:
        super().record(move)
        while not self.is_finished and self.match.chance and self.game.is_automatic(self.state):
            super().record(self.due)
