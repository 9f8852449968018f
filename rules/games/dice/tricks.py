"""The two tricks, which both rest on this: opposite faces add up to 7."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import Faces, write_faces
from rules.game import Result
from rules.games.dice.controls import Control
from rules.games.dice.engine import THROW, DiceGame, Die, Move, State, faces_of, plus
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm

OPPOSITE = 7
OPPOSITE_FACES = (
    *(Die(face, group="top") for face in (1, 2, 3)),
    *(Die(OPPOSITE - face, kept=True, group="bottom") for face in (1, 2, 3)),
)


class Riddle(NamedTuple):
    thrown: Faces = ()
    guess: int | None = None


GameState = State[Riddle]


class Trick(DiceGame[Riddle]):
    dice = 2
    controls: ClassVar = {"guess": Control.NUMBER}
    question: ClassVar[str]

    @abstractmethod
    def asked(self, thrown: Faces) -> Faces:
        """The faces whose sum is asked for."""

    def seen(self, thrown: Faces) -> Faces:
        return thrown

    def start(self) -> GameState:
        return State((0,), Riddle())

    def dice_due(self, state: GameState) -> int:
        return 0 if state.own.thrown else self.dice

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.thrown:
            return ()
        faces = len(self.asked(state.own.thrown))
        return [Move("guess", (number,)) for number in range(faces, 6 * faces + 1)]

    def apply(self, state: GameState, move: Move) -> GameState:
        if move.word == THROW:
            return self.lay(state._replace(own=Riddle(move.values)), self.seen(move.values))
        right = move.values[0] == sum(self.asked(state.own.thrown))
        return self.add(state._replace(own=state.own._replace(guess=move.values[0]), over=True), int(right))

    def result(self, state: GameState) -> Result | None:
        if not state.over:
            return None
        answer = sum(self.asked(state.own.thrown))
        if state.scores[0]:
            return Result(Note("right", count=answer), winners=(0,))
        return Result(Note("wrong", count=answer))

    def read(self, state: GameState, text: str) -> Move:
        if state.own.thrown and (guessed := re.fullmatch(r"guess ?([0-9]{1,4})", text)):
            return Move("guess", (int(guessed[1]),))
        return super().read(state, text)

    def form(self) -> SheetForm:
        return SheetForm((Note("guess"), Note("answer")))

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if after.over:
            asked = self.asked(after.own.thrown)
            yield Place(0, 0), Cell(after.own.guess, "star" if after.scores[0] else "struck")
            yield Place(1, 0), Cell(sum(asked), working=Note("terms", terms=plus(asked)))

    def working(self, state: GameState) -> Note | None:
        if not state.over:
            return None
        asked = self.asked(state.own.thrown)
        return Note("sum", terms=plus(asked), value=sum(asked))

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        return Note(self.question) if state.own.thrown else super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if move.word == THROW:
            return [Note("threw", seat=0, faces=write_faces(faces_of(after)))]
        return [Note(self.question, face=after.own.thrown[-1], count=sum(self.asked(after.own.thrown)))]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("trick")]


class Wuerfelzauber(Trick):
    question = "tops-and-bottoms"

    def asked(self, thrown: Faces) -> Faces:
        return tuple(face for top in thrown for face in (top, OPPOSITE - top))

    def on_table(self, state: GameState) -> Sequence[Die]:
        tops = state.own.thrown
        bottoms = (Die(OPPOSITE - top if state.over else 0, group="bottom") for top in tops)
        return [*(Die(top, group="top") for top in tops), *bottoms]


class Wuerfelturm(Trick):
    question = "hidden-faces"

    def asked(self, thrown: Faces) -> Faces:
        lower, upper = thrown
        return (OPPOSITE - upper, lower, OPPOSITE - lower)

    def seen(self, thrown: Faces) -> Faces:
        return thrown[1:]

    def on_table(self, state: GameState) -> Sequence[Die]:
        """The tower, and once it is taken apart each die's top and bottom."""
        upper = state.own.thrown[1]
        if not state.over:
            return [Die(upper, group="upper"), Die(0, group="lower")]
        hidden = zip(("upper", "lower", "lower"), self.asked(state.own.thrown), strict=True)
        return [Die(upper, group="upper"), *(Die(face, kept=True, group=group) for group, face in hidden)]
