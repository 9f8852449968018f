"""What both mills share: stones are placed in turn, and then moved along the lines."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.fields import bits
from rules.game import Game, Piece, Result, Steps, defeat
from rules.games.mills.plans import MillsPlan
from rules.notes import Note
from rules.position import read_position

NOWHERE = -1
_new = tuple.__new__  # twice as fast as a named tuple's own constructor


class Stones(NamedTuple):
    """`boards` and `hands` go by seat. `seen` are the earlier positions since a stone came or went."""

    seat: int
    boards: tuple[int, int]
    hands: tuple[int, int]
    seen: tuple[tuple[int, tuple[int, int]], ...] = ()

    def left(self, seat: int) -> int:
        return self.boards[seat].bit_count() + self.hands[seat]


class Move(NamedTuple):
    source: int  # NOWHERE for a placement
    target: int
    removed: int = NOWHERE


@lru_cache(maxsize=1 << 14)
def moves_to(source: int, targets: int) -> tuple[Move, ...]:
    return tuple(Move(source, target) for target in bits(targets))


class Mills(Game[Stones, Move]):
    plan: MillsPlan
    stones: int

    def start(self) -> Stones:
        return Stones(0, (0, 0), (self.stones, self.stones))

    def piece_kinds(self) -> Sequence[Piece]:
        return Piece(0), Piece(1)

    def out_of_turn(self, state: Stones) -> bool:
        white, black = state.hands
        return black - white != state.seat and any(state.hands)

    def set_up(self, position: str) -> Stones:
        read = read_position(position, self.plan.numbers, self.stones, kings=False, hand=self.stones)
        return Stones(read.seat, (read.white, read.black), read.hands)

    def may_jump(self, state: Stones, seat: int) -> bool:
        return False

    def free(self, state: Stones) -> int:
        return self.plan.everything & ~(state.boards[0] | state.boards[1])

    def legal(self, state: Stones) -> Sequence[Move]:
        free = self.free(state)
        if state.hands[state.seat]:
            return moves_to(NOWHERE, free)
        jumps, neighbours = self.may_jump(state, state.seat), self.plan.neighbours
        moves: list[Move] = []
        for source in bits(state.boards[state.seat]):
            moves += moves_to(source, free if jumps else free & neighbours[source])
        return moves

    def apply(self, state: Stones, move: Move) -> Stones:
        seat, boards, hands, seen = state
        own, other = boards[seat] | 1 << move.target, boards[1 - seat]
        if move.source == NOWHERE:
            hands = (hands[0], hands[1] - 1) if seat else (hands[0] - 1, hands[1])
            seen = ()
        else:
            own ^= 1 << move.source
            seen = (*seen, (seat, boards)) if self.has_rulings else ()
        if move.removed != NOWHERE:
            other ^= 1 << move.removed
            seen = ()
        return _new(Stones, (1 - seat, (other, own) if seat else (own, other), hands, seen))

    def result(self, state: Stones) -> Result | None:
        if not self._can_move(state):
            return defeat(state.seat, "no-move")
        if state.seen.count((state.seat, state.boards)) >= 2:
            return Result(Note("repetition"))
        return None

    def _can_move(self, state: Stones) -> bool:
        seat, boards, hands, _ = state
        if hands[seat] or self.plan.shape(boards[seat]).near & ~(boards[0] | boards[1]):
            return True
        return self.may_jump(state, seat)

    def write(self, move: Move) -> str:
        points = self.plan.points
        start = "@" if move.source == NOWHERE else points[move.source] + "-"
        return start + points[move.target] + ("" if move.removed == NOWHERE else "x" + points[move.removed])

    def obstacle(self, state: Stones, steps: Steps) -> Note | None:
        for field in steps:
            if field not in self.plan.numbers:
                return Note("no-such-field", field=field)
        pieces = self.pieces(state)
        if state.hands[state.seat]:
            if steps[0] in pieces:
                moving = len(steps) > 1 and pieces[steps[0]].seat == state.seat
                return Note("place-first") if moving else Note("field-taken", field=steps[0])
            return None
        if steps[0] not in pieces:
            return Note("no-piece-there", field=steps[0])
        if pieces[steps[0]].seat != state.seat:
            return Note("not-your-piece", field=steps[0])
        reach = {self.steps(state, move)[:2] for move in self.legal(state)}
        if all(source != steps[0] for source, _ in reach):
            return Note("piece-blocked", field=steps[0])
        if len(steps) == 1:
            return Note("target-missing", field=steps[0])
        if steps[1] in pieces:
            return Note("field-taken", field=steps[1])
        return None if steps[:2] in reach else Note("not-along-line")

    def pieces(self, state: Stones) -> Mapping[str, Piece]:
        return {self.plan.points[point]: Piece(seat) for seat in (0, 1) for point in bits(state.boards[seat])}

    def in_hand(self, state: Stones, seat: int) -> int:
        return state.hands[seat]

    def lost(self, state: Stones, seat: int) -> int:
        return self.stones - state.left(seat)

    def full_rows(self, state: Stones) -> list[Steps]:
        """The closed mills of both sides, each as its three points."""
        return [
            tuple(self.plan.points[point] for point in bits(row))
            for row in self.plan.rows
            if any(board & row == row for board in state.boards)
        ]

    def path(self, state: Stones, move: Move) -> Steps:
        return tuple(self.plan.points[point] for point in move[:2] if point != NOWHERE)

    def taken(self, state: Stones, move: Move) -> Steps:
        return () if move.removed == NOWHERE else (self.plan.points[move.removed],)

    def midway(self, state: Stones, steps: Steps) -> Mapping[str, Piece]:
        if steps and state.hands[state.seat]:
            return {**self.pieces(state), steps[0]: Piece(state.seat)}
        return super().midway(state, steps[:2])

    def task(self, state: Stones, steps: Steps = ()) -> Note:
        hand = state.hands[state.seat]
        if len(steps) >= (1 if hand else 2):
            return Note("remove")
        if hand:
            return Note("place", count=hand)
        if self.may_jump(state, state.seat) and not steps:
            return Note("jump")
        return super().task(state, steps)

    def events(self, before: Stones, move: Move, after: Stones) -> Sequence[Note]:
        path = self.path(before, move)
        if move.source == NOWHERE:
            return [Note("placed", seat=before.seat, field=path[0])]
        return [Note("moved", seat=before.seat, move="-".join(path))]

    def standing(self, state: Stones, seat: int) -> Note:
        board, hand = state.boards[seat].bit_count(), state.hands[seat]
        return Note("stones-and-hand", board=board, hand=hand) if hand else Note("stones", count=board)
