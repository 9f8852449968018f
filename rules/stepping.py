"""Games in which pieces are put on a square board, or go from one of its fields to another."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.fields import bits
from rules.game import State
from rules.grid import NOWHERE, GridGame, Ways, neighbours
from rules.notes import Note


class Step(NamedTuple):
    source: int  # NOWHERE for a placement
    target: int


class SteppingGame(GridGame[State, Step]):
    def placements(self, free: int) -> list[Step]:
        return [Step(NOWHERE, target) for target in bits(free)]

    def steps_of(self, pieces: int, ways: Ways, free: int) -> list[Step]:
        near = neighbours(self.grid.size, ways)
        return [Step(source, target) for source in bits(pieces) for target in bits(near[source] & free)]

    def write(self, move: Step) -> str:
        names = self.grid.names
        return ("@" if move.source == NOWHERE else names[move.source] + "-") + names[move.target]

    def events(self, before: State, move: Step, after: State) -> Sequence[Note]:
        if move.source == NOWHERE:
            return [Note("placed", seat=self.turn(before), field=self.grid.names[move.target])]
        return super().events(before, move, after)
