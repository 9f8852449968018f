"""Tippy: pegs are placed on the crossings, and one with rivals on all four sides is captured."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.fields import bits
from rules.game import Piece, Result, Steps
from rules.grid import STRAIGHT, grid_of, neighbours
from rules.notes import Note
from rules.stepping import Step, SteppingGame

PEGS = 15
SIZE = 15


class Points(NamedTuple):
    """Tuples go by seat."""

    seat: int
    boards: tuple[int, ...]
    captured: tuple[int, ...]
    lost: tuple[int, ...]
    placed: int = 0


class Tippy(SteppingGame[Points]):
    grid = grid_of(SIZE)
    playing = grid.everything

    def facing(self, seat: int) -> int:
        return 0

    def start(self) -> Points:
        nothing = (0,) * self.seats
        return Points(0, nothing, nothing, nothing)

    def legal(self, state: Points) -> Sequence[Step]:
        return self.placements(self.playing ^ sum(state.boards))

    def enclosed(self, state: Points, point: int) -> int:
        """The rivals' pegs that a peg on this point captures."""
        near, taken, fallen = neighbours(SIZE, STRAIGHT), sum(state.boards) | 1 << point, 0
        for seat, board in enumerate(state.boards):
            if seat != state.seat:
                for peg in bits(board & near[point]):
                    if (near[peg] & taken & ~board).bit_count() == len(STRAIGHT):
                        fallen |= 1 << peg
        return fallen

    def apply(self, state: Points, move: Step) -> Points:
        seat, boards, captured, lost, placed = state
        if fallen := self.enclosed(state, move.target):
            captured = (*captured[:seat], captured[seat] + fallen.bit_count(), *captured[seat + 1 :])
            lost = tuple(
                count + (board & fallen).bit_count() for count, board in zip(lost, boards, strict=True)
            )
            boards = tuple(board & ~fallen for board in boards)
        boards = (*boards[:seat], boards[seat] | 1 << move.target, *boards[seat + 1 :])
        return Points((seat + 1) % self.seats, boards, captured, lost, placed + 1)

    def scores(self, state: Points) -> tuple[int, ...]:
        return tuple(captured - lost for captured, lost in zip(state.captured, state.lost, strict=True))

    def result(self, state: Points) -> Result | None:
        if state.placed < PEGS * self.seats:
            return None
        scores = self.scores(state)
        if max(scores) == 0:
            return Result(Note("nobody-ahead"))
        winners = (seat for seat, score in enumerate(scores) if score == max(scores))
        return self.victory(Note("all-placed", count=max(scores)), *winners)

    def obstacle(self, state: Points, steps: Steps) -> Note | None:
        return self.placing_obstacle(state, steps)

    def pieces(self, state: Points) -> Mapping[str, Piece]:
        boards = enumerate(state.boards)
        return {point: Piece(seat, "peg") for seat, board in boards for point in self.grid.named(board)}

    def in_hand(self, state: Points, seat: int) -> int:
        return PEGS - (state.placed + self.seats - 1 - seat) // self.seats

    def taken(self, state: Points, move: Step) -> Steps:
        return self.grid.named(self.enclosed(state, move.target))

    def task(self, state: Points, steps: Steps = ()) -> Note:
        return Note("place-peg", count=self.in_hand(state, state.seat))

    def events(self, before: Points, move: Step, after: Points) -> Sequence[Note]:
        fallen = self.taken(before, move)
        enclosed = [Note("enclosed", count=len(fallen), fields=", ".join(fallen))] if fallen else []
        return [*super().events(before, move, after), *enclosed]

    def headline(self, state: Points) -> Sequence[Note]:
        number = min(state.placed // self.seats + 1, PEGS)
        return [Note("four-enclose"), Note("peg-of", number=number, all=PEGS)]

    def standing(self, state: Points, seat: int) -> Note:
        return Note("tippy-score", count=self.scores(state)[seat])
