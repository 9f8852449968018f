"""Chicago: a 1 counts 100, a 6 counts 60, and a turn is up to three throws."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import ClassVar, NamedTuple

from rules.chance import Faces, write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    STOP,
    THROW,
    Die,
    Move,
    ShortEntry,
    State,
    loose,
    plus,
    rethrown,
    set_aside,
)
from rules.games.dice.turns import RaceToTarget
from rules.notes import IllegalMove, Note
from rules.options import Options
from rules.sheet import Cell, Place

WORTH = {1: 100, 2: 2, 3: 3, 4: 4, 5: 5, 6: 60}
CHICAGO = 300
THROWS = 3
TURN = Move("turn")


class Turn(NamedTuple):
    throws: int = 0
    deciding: bool = False


GameState = State[Turn]


def worth(dice: Iterable[Die]) -> int:
    return sum(WORTH[die.face] for die in dice)


class Chicago(RaceToTarget[Turn]):
    dice = 3
    controls: ClassVar = {STOP.word: Control.STOP, "keep": Control.KEEP, TURN.word: Control.TURN}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.target = int(options["target"])

    def start(self) -> GameState:
        return State((0,) * self.seats, Turn())

    def dice_due(self, state: GameState) -> int:
        if state.own.deciding:
            return 0
        return len(loose(state)) if state.own.throws else self.dice

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        faces = sorted(loose(state))
        keeps = {kept: None for count in range(len(faces)) for kept in combinations(faces, count)}
        may_turn = state.own.throws == 1 and faces.count(6) >= 2
        return [STOP, *(Move("keep", kept) for kept in keeps), *([TURN] if may_turn else [])]

    def apply(self, state: GameState, move: Move) -> GameState:
        if move.word == THROW:
            return self._throw(state, move.values)
        if move.word == "keep":
            return state._replace(dice=set_aside(state.dice, move.values), own=Turn(state.own.throws))
        if move == TURN:
            return state._replace(dice=_turn_sixes(state.dice))
        return self._score(state if move == STOP else self.lay(state, move.values))

    def _throw(self, state: GameState, faces: Faces) -> GameState:
        if state.own.throws:
            state = state._replace(dice=rethrown(state.dice, faces))
        else:
            state = self.lay(state, faces)
        throws = state.own.throws + 1
        return self._score(state) if throws == THROWS else state._replace(own=Turn(throws, deciding=True))

    def _score(self, state: GameState) -> GameState:
        return self.end_turn(state._replace(own=Turn()), worth(state.dice))

    def read_decision(self, state: GameState, text: str) -> Move:
        if text == TURN.word and TURN not in self.legal(state):
            raise IllegalMove("no-turning")
        return super().read_decision(state, text)

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if state.own.throws else ShortEntry(faces=self.dice)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        points = worth(after.dice)
        working = Note("terms", terms=plus(WORTH[die.face] for die in after.dice))
        cell = Cell(points, "star" if points == CHICAGO else "plain", working)
        yield Place(before.round, before.seat), cell._replace(ink="open") if after.own.throws else cell

    def working(self, state: GameState) -> Note | None:
        if not state.dice:
            return None
        return Note("sum", terms=plus(WORTH[die.face] for die in state.dice), value=worth(state.dice))

    def in_turn(self, state: GameState) -> bool:
        return state.own.throws > 0

    def throw_count(self, state: GameState) -> Note | None:
        return Note("throw-of", number=state.own.throws, most=THROWS) if state.own.throws else None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        if state.own.deciding:
            return Note("stop-or-keep", count=worth(state.dice))
        return super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, points = before.seat, worth(after.dice)
        faces = write_faces(tuple(die.face for die in after.dice))
        if not after.own.throws:
            code = "chicago" if points == CHICAGO else "scored"
            return [Note(code, seat=seat, count=points, faces=faces)]
        if move.word == "keep":
            return [Note("kept" if move.values else "kept-none", seat=seat, faces=write_faces(move.values))]
        return [Note("turned" if move == TURN else "threw", seat=seat, faces=write_faces(move.values))]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("first-to", count=self.target), *super().headline(state)]


def _turn_sixes(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """All sixes but one become ones, and are set aside."""
    last = max(index for index, die in enumerate(dice) if die.face == 6)
    return tuple(Die(1, kept=True) if die.face == 6 and at != last else die for at, die in enumerate(dice))
