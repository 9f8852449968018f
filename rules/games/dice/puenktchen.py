"""Pünktchen rauf und runter: collect dots for low throws, then rub them out with high ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.chance import write_faces
from rules.game import Result
from rules.games.dice.engine import Move, State, present, replaced
from rules.games.dice.turns import FixedRounds
from rules.notes import Note
from rules.options import Options
from rules.sheet import Cell, Place, Shape, Total

HALF = 10


class Dots(NamedTuple):
    """`totals` are each seat's latest throw, and `cleared` those who were first without dots."""

    totals: tuple[int, ...] = ()
    earned: tuple[int, ...] = ()
    cleared: tuple[int, ...] = ()


GameState = State[Dots]


class Puenktchen(FixedRounds[Dots]):
    dice = 2
    lowest_wins = True
    each_alone = False

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.rounds = 2 * HALF

    def start(self) -> GameState:
        return State((0,) * self.seats, Dots((0,) * self.seats, (0,) * self.seats))

    def apply(self, state: GameState, move: Move) -> GameState:
        totals = replaced(state.own.totals, state.seat, sum(move.values))
        state = self.lay(state._replace(own=state.own._replace(totals=totals)), move.values)
        return self._next_turn(state)

    def _next_turn(self, state: GameState) -> GameState:
        return self.pass_on(self._settle(state) if state.seat >= present(state)[-1] else state)

    def without(self, state: GameState, seat: int) -> GameState:
        cleared = tuple(other for other in state.own.cleared if other != seat)
        state = state._replace(own=state.own._replace(cleared=cleared))
        return self._next_turn(state) if seat == state.seat else state

    def _settle(self, state: GameState) -> GameState:
        dots, seats, rising = state.own, present(state), state.round < HALF
        extreme = (min if rising else max)(dots.totals[seat] for seat in seats)
        hit = [seat for seat in seats if dots.totals[seat] == extreme]
        step = 1 if rising else -1
        scores = tuple(max(0, held + step) if seat in hit else held for seat, held in enumerate(state.scores))
        if rising:
            return state._replace(scores=scores, own=dots._replace(earned=scores))
        cleared = tuple(seat for seat in seats if dots.earned[seat] and not scores[seat])
        return state._replace(scores=scores, own=dots._replace(cleared=dots.cleared or cleared))

    def result(self, state: GameState) -> Result | None:
        if not state.over:
            return None
        most = max(state.scores[seat] for seat in present(state))
        losers = tuple(seat for seat in present(state) if state.scores[seat] == most > 0)
        return Result(Note("dots-cleared" if state.own.cleared else "dots-left"), state.own.cleared, losers)

    def ahead(self, state: GameState) -> tuple[int, ...]:
        if state.own.cleared or state.round < HALF or state.over:
            return state.own.cleared
        leaders = self.leaders(state, (seat for seat, held in enumerate(state.scores) if held))
        return leaders if len(leaders) < len(present(state)) else ()

    def _changed(self, before: GameState, after: GameState) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.seats) if before.scores[seat] != after.scores[seat])

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        yield Place(before.round, before.seat), Cell(sum(move.values))
        yield from self.rewritten(before, after)

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell]]:
        shape: Shape = "dot" if before.round < HALF else "rubbed"
        for seat in self._changed(before, after):
            yield Place(before.round, seat), Cell(after.own.totals[seat], shape=shape)

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("dots"), state.scores, "dots")]

    def need(self, state: GameState) -> Note | None:
        totals = [state.own.totals[seat] for seat in present(state) if seat < state.seat]
        if not totals:
            return None
        if state.round < HALF:
            return Note("lowest-so-far", count=min(totals))
        return Note("highest-so-far", count=max(totals))

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        events = [Note("threw", seat=before.seat, faces=write_faces(move.values))]
        if seats := self._changed(before, after):
            events.append(Note("dot" if before.round < HALF else "rubbed", seats=seats, count=len(seats)))
        elif before.seat == present(before)[-1]:
            events.append(Note("none-rubbed"))
        return events

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("dots-up" if state.round < HALF else "dots-down"), *super().headline(state)[1:]]
