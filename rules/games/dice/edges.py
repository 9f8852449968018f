"""Games in which all throw into one running total, and nobody wants to reach its limit."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import write_faces
from rules.game import Result
from rules.games.dice import HIGHEST_CALL
from rules.games.dice.controls import Control
from rules.games.dice.engine import THROW, DiceGame, Move, State, next_of, plus, present, replaced
from rules.games.dice.turns import LastOneLeft
from rules.notes import IllegalMove, Note
from rules.options import Options
from rules.sheet import Cell, Place, Total


class Cliff(NamedTuple):
    """The latest call. `pips` holds each seat's throws in it, and `total` their sum."""

    living: tuple[int, ...]
    pips: tuple[tuple[int, ...], ...]
    edge: int = 0

    @property
    def total(self) -> int:
        return sum(map(sum, self.pips))


GameState = State[Cliff]


class Todessprung(LastOneLeft[Cliff]):
    dice = 2
    controls: ClassVar = {"call": Control.CALL}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.calls = range(int(options["lowest_call"]), HIGHEST_CALL + 1)

    def start(self) -> GameState:
        return State((0,) * self.seats, Cliff(tuple(range(self.seats)), ((),) * self.seats))

    def dice_due(self, state: GameState) -> int:
        return self.dice if state.own.total < state.own.edge else 0

    def legal(self, state: GameState) -> Sequence[Move]:
        return () if self.dice_due(state) else [Move("call", (number,)) for number in self.calls]

    def apply(self, state: GameState, move: Move) -> GameState:
        cliff, seat = state.own, state.seat
        if move.word == THROW:
            cliff = cliff._replace(pips=replaced(cliff.pips, seat, (*cliff.pips[seat], sum(move.values))))
            state = self.lay(state._replace(own=cliff), move.values)
            if cliff.total >= cliff.edge:
                state = self._fall(state)
        else:
            state = self.lay(state._replace(own=Cliff(cliff.living, ((),) * self.seats, move.values[0])), ())
        return state._replace(seat=next_of(state.own.living, seat))

    def _fall(self, state: GameState) -> GameState:
        living = tuple(seat for seat in state.own.living if seat != state.seat)
        scores = tuple(score + 1 if seat in living else score for seat, score in enumerate(state.scores))
        own = state.own._replace(living=living)
        return state._replace(scores=scores, own=own, round=state.round + 1, over=len(living) == 1)

    def living(self, state: GameState) -> tuple[int, ...]:
        return state.own.living

    def without(self, state: GameState, seat: int) -> GameState:
        living = tuple(other for other in state.own.living if other != seat)
        turn = next_of(living, seat) if seat == state.seat else state.seat
        return state._replace(own=state.own._replace(living=living), seat=turn, over=len(living) == 1)

    def read(self, state: GameState, text: str) -> Move:
        if not self.dice_due(state) and (called := re.fullmatch(r"call ?([0-9]{1,9})", text)):
            if int(called[1]) not in self.calls:
                raise IllegalMove("call-range", least=self.calls[0], most=self.calls[-1])
            return Move("call", (int(called[1]),))
        return super().read(state, text)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        place, pips = Place(before.round, before.seat), after.own.pips[before.seat]
        if move.word != THROW:
            yield place, Cell(None, "open", Note("calls", number=after.own.edge), "dash")
        else:
            working = Note("terms", terms=plus(pips if len(pips) > 1 else move.values))
            yield place, Cell(sum(pips), "plain" if before.seat in after.own.living else "struck", working)
            yield from self._spared(before, after)

    def _spared(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell]]:
        """The cell of a caller whose own turn to throw never came."""
        living, throws = before.own.living, sum(map(len, after.own.pips))
        caller = living[(living.index(before.seat) - throws) % len(living)]
        if after.round > before.round and not after.own.pips[caller]:
            yield (
                Place(before.round, caller),
                Cell(None, "plain", Note("calls", number=after.own.edge), "dash"),
            )

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("survived"), state.scores)]

    def need(self, state: GameState) -> Note | None:
        return Note("falls-from", count=state.own.edge - state.own.total) if self.dice_due(state) else None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        if self.dice_due(state):
            return super().task(state)
        return Note("call", least=self.calls[0], most=self.calls[-1])

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if move.word != THROW:
            return [Note("called", seat=before.seat, number=after.own.edge)]
        code = "stepped" if before.seat in after.own.living else "fell"
        return [Note(code, seat=before.seat, faces=write_faces(move.values), total=after.own.total)]


class DoppeltesLottchen(DiceGame[None]):
    dice = 2
    edge = 66

    def start(self) -> State[None]:
        return State((0,) * self.seats, None)

    def apply(self, state: State[None], move: Move) -> State[None]:
        state = self.add(self.lay(state, move.values), sum(move.values))
        return state._replace(over=True) if sum(state.scores) >= self.edge else self.pass_on(state)

    def result(self, state: State[None]) -> Result | None:
        if not state.over:
            return None
        others = tuple(seat for seat in present(state) if seat != state.seat)
        return Result(Note("reached-limit", seat=state.seat, total=sum(state.scores)), others, (state.seat,))

    def ahead(self, state: State[None]) -> tuple[int, ...]:
        return ()

    def written(self, before: State[None], move: Move, after: State[None]) -> Iterable[tuple[Place, Cell]]:
        working = Note("terms", terms=plus(move.values))
        yield (
            Place(before.round, before.seat),
            Cell(sum(move.values), "struck" if after.over else "plain", working),
        )

    def need(self, state: State[None]) -> Note:
        return Note("loses-from", count=self.edge - sum(state.scores))

    def events(self, before: State[None], move: Move, after: State[None]) -> Sequence[Note]:
        return [Note("stepped", seat=before.seat, faces=write_faces(move.values), total=sum(after.scores))]

    def headline(self, state: State[None]) -> Sequence[Note]:
        return [Note("limit-loses", count=self.edge), *super().headline(state)]
