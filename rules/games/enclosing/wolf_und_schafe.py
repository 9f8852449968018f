"""Wolf und Schafe: four sheep that only go forward try to shut in a wolf that goes any way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.game import Piece, Result, Steps
from rules.grid import DIAGONAL, FORWARD, NOWHERE, grid_of
from rules.notes import Note, SetupError
from rules.position import read_position
from rules.stepping import Step, SteppingGame

WOLF, SHEEP = 0, 1
FLOCK = 4
_GRID = grid_of(8)


class Pasture(NamedTuple):
    """`wolf` and `sheep` are bitboards. There is no wolf until it is placed."""

    seat: int
    wolf: int
    sheep: int


def rear_row(sheep: int) -> int:
    """Counted from 0."""
    return ((sheep & -sheep).bit_length() - 1) // 8


class WolfUndSchafe(SteppingGame[Pasture]):
    single_kinds = ("wolf",)
    grid = _GRID
    playing = _GRID.everything ^ _GRID.dark

    def facing(self, seat: int) -> int:
        return 2 if seat == WOLF else 0

    def start(self) -> Pasture:
        return Pasture(WOLF, 0, _GRID.rows(1) & self.playing)

    def piece_kinds(self) -> Sequence[Piece]:
        return Piece(WOLF, "wolf"), Piece(SHEEP, "sheep")

    def set_up(self, position: str) -> Pasture:
        read = read_position(position, _GRID.numbered(self.playing), FLOCK, kings=False, hand=0)
        if read.white.bit_count() > 1 or (not read.white and read.seat == SHEEP):
            raise SetupError("position-one-wolf")
        state = Pasture(read.seat, read.white, read.black)
        if not state.wolf and not self.legal(state):
            raise SetupError("position-one-wolf")
        return state

    def legal(self, state: Pasture) -> Sequence[Step]:
        free = self.playing ^ state.wolf ^ state.sheep
        if not state.wolf:
            return self.placements(free & _GRID.rows(8) if self.options["wolf_start"] == "far-row" else free)
        if state.seat == WOLF:
            return self.steps_of(state.wolf, DIAGONAL, free)
        return self.steps_of(state.sheep, FORWARD, free)

    def apply(self, state: Pasture, move: Step) -> Pasture:
        if state.seat == SHEEP:
            return Pasture(WOLF, state.wolf, state.sheep ^ (1 << move.source | 1 << move.target))
        return Pasture(WOLF if move.source == NOWHERE else SHEEP, 1 << move.target, state.sheep)

    def result(self, state: Pasture) -> Result | None:
        seat, wolf, sheep = state
        if not wolf:
            return None
        if not sheep or rear_row(wolf) <= rear_row(sheep):
            return self.victory(Note("wolf-through"), WOLF)
        if seat == WOLF and not _GRID.around(wolf, DIAGONAL) & ~sheep:
            return self.victory(Note("wolf-shut-in"), SHEEP)
        if seat == SHEEP and not _GRID.around(sheep, FORWARD) & ~(sheep | wolf):
            return self.victory(Note("sheep-stuck"), WOLF)
        return None

    def obstacle(self, state: Pasture, steps: Steps) -> Note | None:
        if state.wolf:
            return self.moving_obstacle(state, steps) or Note(
                "sheep-way" if state.seat else "one-diagonal-step"
            )
        if wrong := self.placing_obstacle(state, steps):
            return wrong
        if not self.playing >> _GRID.numbers[steps[0]] & 1:
            return Note("light-fields-only")
        return None if self.choices(state, steps) else Note("wolf-on-far-row")

    def pieces(self, state: Pasture) -> Mapping[str, Piece]:
        wolf = dict.fromkeys(_GRID.named(state.wolf), Piece(WOLF, "wolf"))
        return wolf | dict.fromkeys(_GRID.named(state.sheep), Piece(SHEEP, "sheep"))

    def task(self, state: Pasture, steps: Steps = ()) -> Note:
        if not state.wolf:
            return Note("place-wolf")
        if state.seat == WOLF:
            return Note("move-wolf")
        return Note("pick-target" if steps else "pick-sheep")

    def headline(self, state: Pasture) -> Sequence[Note]:
        return [Note("sheep-forward"), Note("wolf-breaks-through")]

    def standing(self, state: Pasture, seat: int) -> Note:
        return Note("the-sheep" if seat == SHEEP else "the-wolf")
