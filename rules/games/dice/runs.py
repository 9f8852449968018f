"""Games of one turn each, in which a player throws on until something ends the turn."""

from abc import abstractmethod
from collections.abc import Container, Iterable, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import Faces, write_faces
from rules.game import Result
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    MOST_RESULT,
    RESULT,
    STOP,
    THROW,
    Move,
    ShortEntry,
    State,
    faces_of,
    pips_working,
    plus,
    read_number,
)
from rules.games.dice.turns import FixedRounds
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm, Total

AGAIN = Move("again")
_TRAIL = 12


class Run(NamedTuple):
    """The turn under way, or the last one until the next begins. `trail` holds its latest throws."""

    throws: int = 0
    total: int = 0
    trail: tuple[int, ...] = ()
    deciding: bool = False
    points: int | None = None  # once it has ended


GameState = State[Run]


class ThrowUntil(FixedRounds[Run]):
    dice = 1
    controls: ClassVar = {STOP.word: Control.STOP, AGAIN.word: Control.THROW_ON}
    results: ClassVar[Container[int]]  # what a short entry may say
    failure: ClassVar[int | None] = None  # the score that cannot win
    failed: ClassVar[str] = ""  # the event that tells of it
    most_throws: ClassVar[int] = 0

    @abstractmethod
    def ending(self, run: Run) -> int | None:
        """The turn's score, if the latest throw has ended it."""

    def may_stop(self, run: Run) -> bool:
        return False

    @property
    def has_decisions(self) -> bool:
        """A game has them if it says when one `may_stop`."""
        return type(self).may_stop is not ThrowUntil.may_stop

    def signed(self, number: int, pips: int) -> int:
        """What the turn's throw of that number adds to the total."""
        return pips

    def points_of(self, result: int) -> int:
        return result

    def start(self) -> GameState:
        return State((0,) * self.seats, Run())

    def in_turn(self, state: GameState) -> bool:
        return state.own.throws > 0 and state.own.points is None

    def is_long_turn(self, state: GameState) -> bool:
        return True

    def dice_due(self, state: GameState) -> int:
        return 0 if state.own.deciding else self.dice

    def legal(self, state: GameState) -> Sequence[Move]:
        return (STOP, AGAIN) if state.own.deciding else ()

    def apply(self, state: GameState, move: Move) -> GameState:
        run = state.own if self.in_turn(state) else Run()
        if move.word == THROW:
            state, run = self.lay(state, move.values), self._throw(run, move.values)
        elif move.word == RESULT:
            state, run = self.lay(state, ()), Run(points=self.points_of(move.values[0]))
        else:
            run = run._replace(deciding=False, points=run.total if move == STOP else None)
        state = state._replace(own=run)
        return state if run.points is None else self.end_turn(state, run.points)

    def _throw(self, run: Run, faces: Faces) -> Run:
        pips = self.signed(run.throws + 1, sum(faces))
        run = Run(run.throws + 1, run.total + pips, (*run.trail, pips)[-_TRAIL:])
        points = self.ending(run)
        return run._replace(points=points, deciding=points is None and self.may_stop(run))

    def leaders(self, state: GameState, among: Iterable[int] | None = None) -> tuple[int, ...]:
        return tuple(seat for seat in super().leaders(state, among) if state.scores[seat] != self.failure)

    def result(self, state: GameState) -> Result | None:
        return (
            Result(Note("all-" + self.failed))
            if state.over and not self.leaders(state)
            else super().result(state)
        )

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if self.in_turn(state) else ShortEntry(kind="total", signed=-1 in self.results)

    def read_result(self, text: str) -> tuple[int, ...]:
        return (read_number(text, self.results),)

    def so_far(self, run: Run) -> int:
        return run.total

    def terms(self, run: Run) -> str:
        earlier = [run.total - sum(run.trail)] if run.throws > len(run.trail) else []
        return plus([*earlier, *run.trail])

    def form(self) -> SheetForm:
        return SheetForm((None,))

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        run = after.own
        working = Note("terms", terms=self.terms(run)) if run.throws else None
        if run.points is None:
            yield Place(0, before.seat), Cell(self.so_far(run), "open", working)
        else:
            yield (
                Place(0, before.seat),
                Cell(run.points, "plain", working, "dash" if self.is_dash(run.points) else ""),
            )

    def working(self, state: GameState) -> Note | None:
        run = state.own
        return Note("sum", terms=self.terms(run), value=run.total) if run.throws > 1 else None

    def throw_count(self, state: GameState) -> Note | None:
        if not self.in_turn(state):
            return None
        return Note(
            "throw-of" if self.most_throws else "throw", number=state.own.throws, most=self.most_throws
        )

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        return (
            Note("stop-or-again", count=state.own.total) if state.own.deciding else super().task(state, steps)
        )

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, run = before.seat, after.own
        events = [Note("threw", seat=seat, faces=write_faces(move.values))] if move.word == THROW else []
        if move == AGAIN:
            events.append(Note("goes-on", seat=seat, count=run.total))
        elif run.points is not None:
            code = self.failed if run.points == self.failure else "took" if self.lowest_wins else "made"
            events.append(Note(code, seat=seat, count=run.points))
        return events


class Macao(ThrowUntil):
    limit = 12
    results = (0, *range(3, limit + 1))
    failure = 0
    failed = "bust"

    def ending(self, run: Run) -> int | None:
        if run.throws < 3:
            return None
        if run.total > self.limit:
            return 0
        return run.total if run.total == self.limit or run.throws == 4 else None

    def may_stop(self, run: Run) -> bool:
        return run.throws == 3

    def is_long_turn(self, state: GameState) -> bool:
        return not self.in_turn(state) or state.own.throws < 3

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("up-to", count=self.limit)]


class BoeseDrei(ThrowUntil):
    results = range(MOST_RESULT + 1)
    failure = 0
    failed = "wicked-three"

    def ending(self, run: Run) -> int | None:
        return 0 if run.trail[-1] == 3 else None

    def may_stop(self, run: Run) -> bool:
        return True

    def is_long_turn(self, state: GameState) -> bool:
        return False

    def working(self, state: GameState) -> Note | None:
        return Note("counts", value=0) if state.own.points == 0 else super().working(state)


class Schaukel(ThrowUntil):
    most_throws = 7
    results = range(4 * 1 - 3 * 6, 4 * 6 - 3 * 1 + 1)

    def signed(self, number: int, pips: int) -> int:
        return -pips if number in (3, 5, 7) else pips

    def ending(self, run: Run) -> int | None:
        return run.total if run.throws == self.most_throws else None


class ThrowForNumber(ThrowUntil):
    """Throw until the `wanted` total falls. The score is the throws that it took."""

    wanted: ClassVar[int]
    lowest_wins = True

    def ending(self, run: Run) -> int | None:
        if run.trail[-1] == self.wanted:
            return run.throws
        return self.failure if run.throws == self.most_throws else None

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if self.in_turn(state) else ShortEntry(kind="throws")

    def so_far(self, run: Run) -> int:
        return run.throws

    def terms(self, run: Run) -> str:
        return ("... " if run.throws > len(run.trail) else "") + write_faces(run.trail)

    def working(self, state: GameState) -> Note | None:
        return pips_working(faces_of(state))

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("throws"), state.scores, names_cells=True)]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("throw-until", number=self.wanted), Note("fewest-throws")]


class Filzlaus(ThrowForNumber):
    wanted = 1
    most_throws = 10
    results = range(most_throws + 1)
    failure = 11
    failed = "no-louse"

    def points_of(self, result: int) -> int:
        return result or self.most_throws + 1

    def is_dash(self, score: int) -> bool:
        return score == self.failure


class Xanthippe(ThrowForNumber):
    dice = 2
    wanted = 7
    results = range(1, MOST_RESULT + 1)
