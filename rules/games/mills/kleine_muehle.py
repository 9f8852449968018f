"""Kleine Mühle: three stones each, and the first with three in a line wins."""

from collections.abc import Sequence

from rules.game import Result, Steps, defeat
from rules.games.mills.engine import Mills, Move, Stones
from rules.games.mills.plans import SMALL
from rules.notes import Note
from rules.options import Options

CENTRE = "b2"


class KleineMuehle(Mills):
    stones = 3

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.plan = SMALL[options["board"]]

    def _centre_barred(self, state: Stones) -> bool:
        return self.options["centre_first"] == "off" and state.seat == 0 and state.hands[0] == self.stones

    def legal(self, state: Stones) -> Sequence[Move]:
        moves = super().legal(state)
        if self._centre_barred(state):
            return [move for move in moves if self.plan.points[move.target] != CENTRE]
        return moves

    def result(self, state: Stones) -> Result | None:
        for seat in (1 - state.seat, state.seat):
            if state.boards[seat] in self.plan.rows:
                return defeat(1 - seat, "three-in-a-row")
        return super().result(state)

    def obstacle(self, state: Stones, steps: Steps) -> Note | None:
        if steps == (CENTRE,) and self._centre_barred(state):
            return Note("centre-barred")
        return super().obstacle(state, steps)

    def headline(self, state: Stones) -> Sequence[Note]:
        return [Note("row-wins"), Note("placing" if any(state.hands) else "moving")]
