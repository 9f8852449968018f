"""Blockade: nothing jumps, and a group with no free field next to it is removed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.game import Piece, Result, Steps, defeat
from rules.grid import DIAGONAL, grid_of
from rules.notes import Note
from rules.position import read_position
from rules.stepping import Step, SteppingGame

PIECES = 12
QUIET_ROUNDS = 50
_GRID = grid_of(8)
_NOT_A, _NOT_H = _GRID.shifted(_GRID.everything, (1, 0)), _GRID.shifted(_GRID.everything, (-1, 0))


class BlockadeState(NamedTuple):
    """`sides` go by seat. `seen` are the earlier positions since a piece was removed."""

    seat: int
    sides: tuple[int, int]
    seen: tuple[tuple[int, tuple[int, int]], ...] = ()

    @property
    def free(self) -> int:
        return _GRID.dark ^ self.sides[0] ^ self.sides[1]


def beside(board: int) -> int:
    """The fields that are diagonally next to these."""
    moved = (board & _NOT_A) >> 1 | (board & _NOT_H) << 1
    return (moved << 8 | moved >> 8) & _GRID.everything


def shut_in(pieces: int, free: int) -> int:
    reached = free
    while reached:
        reached = beside(reached) & pieces
        pieces ^= reached
    return pieces


class Blockade(SteppingGame[BlockadeState]):
    grid = _GRID
    playing = _GRID.dark

    def start(self) -> BlockadeState:
        home = _GRID.rows(1, 2, 3) & self.playing
        return BlockadeState(0, (home, _GRID.turned(home)))

    def piece_kinds(self) -> Sequence[Piece]:
        return Piece(0), Piece(1)

    def set_up(self, position: str) -> BlockadeState:
        read = read_position(position, _GRID.numbered(self.playing), PIECES, kings=False, hand=0)
        return BlockadeState(read.seat, (read.white, read.black))

    def legal(self, state: BlockadeState) -> Sequence[Step]:
        return self.steps_of(state.sides[state.seat], DIAGONAL, state.free)

    def apply(self, state: BlockadeState, move: Step) -> BlockadeState:
        seat, sides, seen = state
        both = 1 << move.source | 1 << move.target
        removed = shut_in(sides[1 - seat], state.free ^ both)
        own, other = sides[seat] ^ both, sides[1 - seat] ^ removed
        return BlockadeState(
            1 - seat, (other, own) if seat else (own, other), () if removed else (*seen, (seat, sides))
        )

    def result(self, state: BlockadeState) -> Result | None:
        seat, sides, seen = state
        for loser in (seat, 1 - seat):
            if not sides[loser]:
                return defeat(loser, "no-piece")
        if not beside(sides[seat]) & state.free:
            return defeat(seat, "no-move")
        if seen.count((seat, sides)) >= 2:
            return self._by_pieces(state, "repeated")
        if len(seen) >= 2 * QUIET_ROUNDS:
            return self._by_pieces(state, "quiet")
        return None

    def _by_pieces(self, state: BlockadeState, cause: str) -> Result:
        white, black = (side.bit_count() for side in state.sides)
        if white == black:
            return Result(Note(f"{cause}-level", rounds=QUIET_ROUNDS))
        reason = Note(f"{cause}-more", rounds=QUIET_ROUNDS, most=max(white, black), fewest=min(white, black))
        return self.victory(reason, int(black > white))

    def obstacle(self, state: BlockadeState, steps: Steps) -> Note | None:
        return self.moving_obstacle(state, steps) or Note("one-diagonal-step")

    def pieces(self, state: BlockadeState) -> Mapping[str, Piece]:
        return {field: Piece(seat) for seat in (0, 1) for field in _GRID.named(state.sides[seat])}

    def lost(self, state: BlockadeState, seat: int) -> int:
        return PIECES - state.sides[seat].bit_count()

    def taken(self, state: BlockadeState, move: Step) -> Steps:
        other = 1 - state.seat
        return _GRID.named(state.sides[other] ^ self.apply(state, move).sides[other])

    def events(self, before: BlockadeState, move: Step, after: BlockadeState) -> Sequence[Note]:
        removed = len(self.taken(before, move))
        return [*super().events(before, move, after), *([Note("shut-in", count=removed)] if removed else [])]

    def headline(self, state: BlockadeState) -> Sequence[Note]:
        return [Note("groups-fall"), Note("counted-in", count=QUIET_ROUNDS - len(state.seen) // 2)]

    def standing(self, state: BlockadeState, seat: int) -> Note:
        return Note("pieces-left", count=state.sides[seat].bit_count())
