"""Games of one throw a turn, which differ only in what the throw counts."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from rules.chance import Faces, write_faces
from rules.games.dice.engine import MISS, Die, Move, State, faces_of, plus
from rules.games.dice.turns import FixedRounds, RaceToTarget, Scored
from rules.notes import Note
from rules.options import Options
from rules.sheet import Cell, Place

GameState = State[None]


class Count(NamedTuple):
    """What a throw counts, the sum behind that, and whether it is worth a cheer."""

    points: int
    terms: str
    star: bool = False


def added(*numbers: int) -> Count:
    return Count(sum(numbers), plus(numbers) or "0")


def multiplied(*numbers: int) -> Count:
    return Count(prod(numbers), " × ".join(map(str, numbers)), star=True)


def product_or_sum(faces: Faces) -> Count:
    return multiplied(*faces) if prod(faces) > sum(faces) else added(*faces)


class OneThrow(Scored[None]):
    @abstractmethod
    def count(self, faces: Faces) -> Count: ...

    def start(self) -> GameState:
        return State((0,) * self.seats, None)

    def apply(self, state: GameState, move: Move) -> GameState:
        return self.end_turn(self.lay(state, move.values), self.count(move.values).points)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        points, terms, star = self.count(move.values)
        working = None if move == MISS else Note("faces-terms", faces=write_faces(move.values), terms=terms)
        yield Place(before.round, before.seat), Cell(points, "star" if star else "plain", working)

    def working(self, state: GameState) -> Note | None:
        if not state.dice:
            return None
        points, terms, _ = self.count(faces_of(state))
        return (
            Note("counts", value=points) if terms == str(points) else Note("sum", terms=terms, value=points)
        )

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if move == MISS:
            return [Note("missed", seat=before.seat)]
        points = self.count(move.values).points
        return [Note("counted", seat=before.seat, faces=write_faces(move.values), count=points)]


class HimmelUndHoelle(OneThrow, FixedRounds[None]):
    dice = 2

    def count(self, faces: Faces) -> Count:
        return added(*(10 * top + (7 - top) for top in faces))

    def on_table(self, state: GameState) -> Sequence[Die]:
        tops = faces_of(state)
        return [*(Die(top, group="heaven") for top in tops), *(Die(7 - top, group="hell") for top in tops)]


class Stechen(OneThrow, FixedRounds[None]):
    dice = 2

    def count(self, faces: Faces) -> Count:
        return added(*faces)


class Schnelle100(OneThrow, RaceToTarget[None]):
    dice = 2
    target = 100

    def count(self, faces: Faces) -> Count:
        return product_or_sum(faces) if faces[0] == faces[1] else added(*faces)

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("first-to", count=self.target), *super().headline(state)]


class Haendchen(OneThrow, FixedRounds[None]):
    takes_miss = True

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.dice = int(options["dice"])

    def count(self, faces: Faces) -> Count:
        fives = [face for face in faces if face == 5]
        return multiplied(*fives) if len(fives) > 1 else added(*fives)


class GradOderUngrad(OneThrow, FixedRounds[None]):
    dice = 2

    def count(self, faces: Faces) -> Count:
        chosen = [face for face in faces if face % 2 == (self.options["parity"] == "odd")]
        if len(chosen) == 2:
            return product_or_sum(faces)
        return added(*(faces if chosen and self.options["mixed"] == "both" else chosen))

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("parity-" + self.options["parity"]), *super().headline(state)[1:]]


class Gerneklein(OneThrow, FixedRounds[None]):
    dice = 3
    lowest_wins = True

    def count(self, faces: Faces) -> Count:
        rest = [face for face in faces if face not in (5, 2)]
        against = [-face for face in faces if face in (5, 2) and self.options["deduct"] == "minus"]
        return added(*rest, *against)._replace(star=not rest)


class Paerchen(OneThrow, FixedRounds[None]):
    dice = 4
    groups = ("white", "white", "black", "black")

    def count(self, faces: Faces) -> Count:
        return added(faces[0], faces[1], -faces[2], -faces[3])
