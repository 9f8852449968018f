"""Zehntausend: set aside what scores and throw on, or stop. A throw without points costs the turn."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations
from types import MappingProxyType
from typing import ClassVar, NamedTuple

from rules.chance import FACES, Faces, write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    RESULT,
    STOP,
    THROW,
    Move,
    ShortEntry,
    State,
    loose,
    replaced,
    rethrown,
    set_aside,
)
from rules.games.dice.turns import RaceToTarget
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options
from rules.sheet import Cell, Place

STEP = 50  # all points are multiples of it
_SINGLES = {1: 100, 5: 50}
_WORTH_A_CHEER = 2000


class Scoring(NamedTuple):
    """The house rules that bear on a turn."""

    dice: int
    straight: int
    pairs: int
    minimum: int
    confirm: bool

    def value(self, faces: Faces) -> int:
        """What these dice of one throw give together; 0 unless each of them scores."""
        counts = Counter(faces)
        parts = [
            (1000 if face == 1 else 100 * face) * 2 ** (count - 3)
            if count >= 3
            else _SINGLES.get(face, 0) * count
            for face, count in counts.items()
        ]
        return max(
            sum(parts) if all(parts) else 0,
            self.straight if len(counts) == len(FACES) else 0,
            self.pairs if list(counts.values()) == [2, 2, 2] else 0,
        )

    def keeps(self, faces: Faces) -> Mapping[Faces, int]:
        """All that can be set aside from a throw, with its points."""
        return _keeps(self, tuple(sorted(faces)))

    def must_confirm(self, faces: Faces) -> bool:
        return self.confirm and tuple(sorted(faces)) in self.keeps(faces)


@cache
def _keeps(scoring: Scoring, faces: Faces) -> Mapping[Faces, int]:
    parts = {kept: None for count in range(1, len(faces) + 1) for kept in combinations(faces, count)}
    return MappingProxyType({kept: points for kept in parts if (points := scoring.value(kept))})


class Turn(NamedTuple):
    best_turns: tuple[int, ...]
    aside: int = 0  # the points that are set aside
    deciding: bool = False
    last: int = 0  # what the turn before has written


GameState = State[Turn]


class Zehntausend(RaceToTarget[Turn]):
    controls: ClassVar = {STOP.word: Control.STOP, "keep": Control.KEEP}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.target, self.dice = int(options["target"]), int(options["dice"])
        straight, pairs, minimum = (int(options[name]) for name in ("straight", "pairs", "minimum"))
        self.scoring = Scoring(self.dice, straight, pairs, minimum, options["confirm"] == "on")

    @property
    def finishes_round(self) -> bool:
        return True

    def start(self) -> GameState:
        return State((0,) * self.seats, Turn((0,) * self.seats))

    def in_turn(self, state: GameState) -> bool:
        return state.own.deciding or state.own.aside > 0

    def dice_due(self, state: GameState) -> int:
        if state.own.deciding:
            return 0
        return (state.own.aside and len(loose(state))) or self.dice

    def at_risk(self, state: GameState) -> int:
        """What is set aside, with the best of a throw that is still to be decided on."""
        thrown = max(self.scoring.keeps(loose(state)).values()) if state.own.deciding else 0
        return state.own.aside + thrown

    def why_not_stop(self, state: GameState) -> Note | None:
        if self.scoring.must_confirm(loose(state)):
            return Note("must-confirm")
        if self.at_risk(state) < self.scoring.minimum:
            return Note("below-minimum", count=self.scoring.minimum)
        return None

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        keeps = [Move("keep", kept) for kept in self.scoring.keeps(loose(state))]
        return keeps if self.why_not_stop(state) else [STOP, *keeps]

    def apply(self, state: GameState, move: Move) -> GameState:
        own = state.own
        if move.word == THROW:
            if len(move.values) == self.dice:
                state = self.lay(state, move.values)
            else:
                state = state._replace(dice=rethrown(state.dice, move.values))
            scores = bool(self.scoring.keeps(move.values))
            return state._replace(own=own._replace(deciding=True)) if scores else self._score(state, 0)
        if move.word == "keep":
            turn = Turn(own.best_turns, own.aside + self.scoring.value(move.values))
            return state._replace(dice=set_aside(state.dice, move.values), own=turn)
        if move.word == RESULT:
            return self._score(self.lay(state, ()), move.values[0])
        return self._score(state, self.at_risk(state))

    def _score(self, state: GameState, points: int) -> GameState:
        best = state.own.best_turns
        best = replaced(best, state.seat, max(points, best[state.seat]))
        return self.end_turn(state._replace(own=Turn(best, last=points)), points)

    def void_turn(self, state: GameState) -> GameState:
        return state._replace(own=Turn(state.own.best_turns))

    def widened(self, own: Turn) -> Turn:
        return own._replace(best_turns=(*own.best_turns, 0))

    def feats(self, state: GameState) -> Mapping[str, Sequence[int]]:
        return {"best-turn": state.own.best_turns}

    # Text

    def keeping(self, state: GameState, faces: Faces) -> Move:
        thrown = loose(state)
        if not Counter(faces) <= Counter(thrown):
            raise IllegalMove("not-thrown", faces=write_faces(thrown))
        if not self.scoring.value(faces):
            raise IllegalMove("must-all-score" if faces else "keep-something")
        return Move("keep", tuple(sorted(faces)))

    def read_decision(self, state: GameState, text: str) -> Move:
        if text == STOP.word and (why := self.why_not_stop(state)):
            raise IllegalMove(why.code, **why.details)
        return self.keeping(state, ()) if text == "keep" else super().read_decision(state, text)

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if self.in_turn(state) else ShortEntry(kind="total", zero_at_once=True)

    def read_result(self, text: str) -> tuple[int, ...]:
        if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) % STEP:
            raise IllegalMove("impossible-result", value=excerpt(text))
        if 0 < int(text) < self.scoring.minimum:
            raise IllegalMove("below-minimum", count=self.scoring.minimum)
        return (int(text),)

    # What a table shows

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if self.in_turn(after):
            cell = Cell(self.at_risk(after), "open")
        elif points := after.own.last:
            cell = Cell(points, "star" if points >= _WORTH_A_CHEER else "plain")
        else:
            cell = Cell(0, shape="dash")
        yield Place(before.round, before.seat), cell

    def working(self, state: GameState) -> Note | None:
        if self.in_turn(state):
            aside, total = state.own.aside, self.at_risk(state)
            if 0 < aside < total:
                return Note("adds", aside=aside, thrown=total - aside, count=total)
            if state.own.deciding:
                keeps = self.scoring.keeps(loose(state))
                return Note("on-offer", faces=write_faces(max(keeps, key=keeps.__getitem__)), count=total)
            return Note("at-risk", count=total)
        if not state.dice:
            return None
        return Note("banked", count=state.own.last) if state.own.last else Note("nothing")

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        if not state.own.deciding:
            return super().task(state, steps)
        return self.why_not_stop(state) or Note("stop-or-keep", count=self.at_risk(state))

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, faces = before.seat, write_faces(move.values)
        if move.word == "keep":
            return [Note("kept", seat=seat, faces=faces)]
        if self.in_turn(after):
            return [Note("threw", seat=seat, faces=faces)]
        if after.own.last:
            return [Note("made", seat=seat, count=after.own.last)]
        if before.own.aside:
            return [Note("lost-turn", seat=seat, faces=faces, count=before.own.aside)]
        return [
            Note("missed", seat=seat)
            if move.word == RESULT
            else Note("threw-nothing", seat=seat, faces=faces)
        ]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("first-to", count=self.target), *super().headline(state)]
