"""Fünfzehn: make 15 from the three faces."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from rules.chance import Faces, is_throw, write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import THROW, Move, State, faces_of
from rules.games.dice.sums import on_paper, read_sum, solutions
from rules.games.dice.turns import FixedRounds
from rules.notes import IllegalMove, Note
from rules.sheet import Cell, Place

WANTED = 15
PASS = Move("pass")


class SumTask(NamedTuple):
    """`shown` is the sum that ended the last turn: the player's own, or the table's."""

    deciding: bool = False
    shown: str | None = None


GameState = State[SumTask]


def solution(faces: Faces) -> str | None:
    return _solution(tuple(sorted(faces)))


@cache
def _solution(faces: Faces) -> str | None:
    return next(solutions(faces, WANTED), None)


class Fuenfzehn(FixedRounds[SumTask]):
    dice = 3
    controls: ClassVar = {"sum": Control.SUM, PASS.word: Control.STOP}

    def start(self) -> GameState:
        return State((0,) * self.seats, SumTask())

    def in_turn(self, state: GameState) -> bool:
        return state.own.deciding

    def dice_due(self, state: GameState) -> int:
        return 0 if state.own.deciding else self.dice

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        found = solution(faces_of(state))
        return [Move("sum", text=found), PASS] if found else [PASS]

    def apply(self, state: GameState, move: Move) -> GameState:
        if move.word == THROW:
            state = self.lay(state, move.values)
            if self.options["solver"] == "off":
                return state._replace(own=SumTask(deciding=True))
        shown = move.text or solution(faces_of(state))
        return self.end_turn(
            state._replace(own=SumTask(shown=shown)), int(move != PASS and shown is not None)
        )

    def read(self, state: GameState, text: str) -> Move:
        if not state.own.deciding or is_throw(text):
            return super().read(state, text)
        if text == PASS.word:
            return PASS
        typed = read_sum(re.sub(rf"^sum ?| ?= ?{WANTED}$", "", text))
        if sorted(typed.numbers) != sorted(faces_of(state)):
            raise IllegalMove("sum-faces", faces=write_faces(faces_of(state)))
        if typed.value is None:
            raise IllegalMove("sum-zero")
        if typed.value != WANTED:
            raise IllegalMove("sum-wrong", sum=on_paper(typed.text), value=str(typed.value))
        return Move("sum", text=typed.text)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        points = after.scores[before.seat] - before.scores[before.seat]
        terms = on_paper(after.own.shown) if points and after.own.shown else write_faces(faces_of(after))
        working = Note("terms", terms=terms)
        cell = Cell(None, "open", working) if after.own.deciding else Cell(points, working=working)
        yield Place(before.round, before.seat), cell

    def working(self, state: GameState) -> Note | None:
        if state.own.shown:
            return Note("sum", terms=on_paper(state.own.shown), value=WANTED)
        return Note("no-sum") if state.dice and not state.own.deciding else None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        return Note("make-sum") if state.own.deciding else super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, faces = before.seat, write_faces(faces_of(after))
        if after.own.deciding:
            return [Note("threw", seat=seat, faces=faces)]
        if after.own.shown is None:
            return [Note("no-sum", seat=seat, faces=faces)]
        return [Note("overlooked" if move == PASS else "solved", seat=seat, sum=on_paper(after.own.shown))]
