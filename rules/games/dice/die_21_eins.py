"""Die 21. Eins: the table counts every 1 that falls, and whoever throws the 21st wins."""

from collections.abc import Iterable, Sequence

from rules.game import Result
from rules.games.dice.engine import DiceGame, Move, State, nothing
from rules.notes import Note
from rules.sheet import Cell, Ink, Place, SheetForm, Total, rounds

LAST = 21
STAGES = {7: 1, 14: 2, LAST: 5}

GameState = State[int]  # its own is the count of ones


class Die21Eins(DiceGame[int]):
    dice = 1
    takes_miss = True

    @property
    def in_stages(self) -> bool:
        return self.options["stages"] == "on"

    def _points(self, one: int) -> int:
        return STAGES.get(one, 0) if self.in_stages else 1

    def start(self) -> GameState:
        return State((0,) * self.seats, 0)

    def apply(self, state: GameState, move: Move) -> GameState:
        state = self.lay(state, move.values)
        if move.values == (1,):
            state = self.add(state._replace(own=state.own + 1), self._points(state.own + 1))
        return state._replace(over=True) if state.own == LAST else self.pass_on(state)

    def result(self, state: GameState) -> Result | None:
        return Result(Note("last-one"), (state.seat,)) if state.over else None

    def ahead(self, state: GameState) -> tuple[int, ...]:
        return ()

    def form(self) -> SheetForm:
        return SheetForm(rounds(LAST))

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if after.own > before.own:
            points = self._points(after.own)
            is_stage = self.in_stages and points > 0
            ink: Ink = "star" if is_stage or after.over else "plain"
            yield Place(before.own, before.seat), Cell(points, ink, shape="" if is_stage else "tick")

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("total" if self.in_stages else "ones"), state.scores)]

    def need(self, state: GameState) -> Note:
        return Note("ones-to-go", count=LAST - state.own)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if after.own == before.own:
            return [nothing(before.seat, move)]
        if self.in_stages and after.own in STAGES:
            return [Note("stage", seat=before.seat, number=after.own, count=STAGES[after.own])]
        return [Note("one", seat=before.seat, number=after.own)]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("last-one-wins"), *super().headline(state)]
