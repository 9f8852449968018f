"""The Hausnummern: three throws, and one die of each goes into a three-digit number."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import all_throws, write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    RESULT,
    THROW,
    Die,
    Move,
    ShortEntry,
    State,
    faces_of,
    read_number,
    replaced,
)
from rules.games.dice.turns import FixedRounds
from rules.notes import IllegalMove, Note
from rules.sheet import Cell, Place

PLACES = ("front", "middle", "back")
FREE = 0


class Plate(NamedTuple):
    """The number being built, or the last one until the next turn begins."""

    digits: tuple[int, ...] = (FREE,) * len(PLACES)
    deciding: bool = False

    @property
    def number(self) -> int:
        return 100 * self.digits[0] + 10 * self.digits[1] + self.digits[2]


GameState = State[Plate]

_NUMBERS = frozenset(Plate(digits).number for digits in all_throws(len(PLACES)))


def placing(face: int, place: int) -> Move:
    return Move("place", (face,), PLACES[place])


class HoheHausnummer(FixedRounds[Plate]):
    dice = 3
    controls: ClassVar = {"place": Control.PLACE}

    def start(self) -> GameState:
        return State((0,) * self.seats, Plate())

    def in_turn(self, state: GameState) -> bool:
        return state.own.deciding or 0 < state.own.digits.count(FREE) < len(PLACES)

    def dice_due(self, state: GameState) -> int:
        return 0 if state.own.deciding else state.own.digits.count(FREE) or self.dice

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        free = [place for place, digit in enumerate(state.own.digits) if digit == FREE]
        return [placing(face, place) for face in sorted(set(faces_of(state))) for place in free]

    def apply(self, state: GameState, move: Move) -> GameState:
        digits = state.own.digits if self.in_turn(state) else Plate().digits
        if move.word == RESULT:
            state, digits = self.lay(state, ()), tuple(map(int, str(move.values[0])))
        elif move.word != THROW:
            rest = list(state.dice)
            rest.remove(Die(move.values[0]))
            state, digits = (
                state._replace(dice=tuple(rest)),
                replaced(digits, PLACES.index(move.text), move.values[0]),
            )
        elif len(move.values) > 1:
            return self.lay(state._replace(own=Plate(digits, deciding=True)), move.values)
        else:
            state, digits = self.lay(state, move.values), replaced(digits, digits.index(FREE), move.values[0])
        state = state._replace(own=Plate(digits))
        return state if FREE in digits else self.end_turn(state, state.own.number)

    def read_decision(self, state: GameState, text: str) -> Move:
        if placed := re.fullmatch(r"(?:place ?)?([1-6]) ?(front|middle|back)", text):
            face, place = int(placed[1]), PLACES.index(placed[2])
            if face not in faces_of(state):
                raise IllegalMove("not-thrown", faces=write_faces(faces_of(state)))
            if state.own.digits[place] != FREE:
                raise IllegalMove("place-taken", face=state.own.digits[place])
            return placing(face, place)
        return super().read_decision(state, text)

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if self.in_turn(state) else ShortEntry(len(PLACES), "number")

    def read_result(self, text: str) -> tuple[int, ...]:
        return (read_number(re.sub("(?<=[0-9])[ ,;-]+", "", text), _NUMBERS),)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        number = after.own.number
        if self.in_turn(after):
            so_far = " ".join(str(digit or "_") for digit in after.own.digits)
            cell = Cell(None, "open", Note("terms", terms=so_far))
        else:
            cell = Cell(number, "star" if number == (min if self.lowest_wins else max)(_NUMBERS) else "plain")
        yield Place(before.round, before.seat), cell

    def working(self, state: GameState) -> Note | None:
        return None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        return Note("place-die") if state.own.deciding else super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat = before.seat
        if not self.in_turn(after):
            return [Note("house-number", seat=seat, number=after.own.number)]
        if move.word == THROW:
            return [Note("threw", seat=seat, faces=write_faces(move.values))]
        return [Note("placed-" + move.text, seat=seat, face=move.values[0])]


class NiedrigeHausnummer(HoheHausnummer):
    lowest_wins = True
