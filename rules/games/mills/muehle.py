"""Mühle: three in a line remove an opposing stone, and two stones left lose."""

from collections.abc import Sequence

from rules.fields import bits
from rules.game import Result, Steps, defeat
from rules.games.mills.engine import NOWHERE, Mills, Move, Stones
from rules.games.mills.plans import LARGE
from rules.notes import Note

QUIET_ROUNDS = 50


class Muehle(Mills):
    plan = LARGE
    stones = 9
    formats = ("pgn", "list")

    def may_jump(self, state: Stones, seat: int) -> bool:
        return (
            state.boards[seat].bit_count() == 3 and not state.hands[seat] and self.options["flying"] == "on"
        )

    def removable(self, state: Stones) -> int:
        """The opposing stones that a new mill may take."""
        rival = 1 - state.seat
        stones = state.boards[rival]
        if state.left(rival) == 3:
            return stones
        loose = stones & ~self.plan.shape(stones).mills
        return loose or (stones if self.options["all_in_mills"] == "take" else 0)

    def closes_mill(self, state: Stones, move: Move) -> bool:
        own = state.boards[state.seat] | 1 << move.target
        return self.plan.closes_row(own if move.source == NOWHERE else own ^ 1 << move.source, move.target)

    def legal(self, state: Stones) -> Sequence[Move]:
        gaps = self.plan.shape(state.boards[state.seat]).gaps & self.free(state)
        if not gaps:
            return super().legal(state)
        moves: list[Move] = []
        for move in super().legal(state):
            if gaps >> move.target & 1 and self.closes_mill(state, move) and (prey := self.removable(state)):
                moves += [Move(move.source, move.target, point) for point in bits(prey)]
            else:
                moves.append(move)
        return moves

    def result(self, state: Stones) -> Result | None:
        boards, hands = state.boards, state.hands
        for seat in (state.seat, 1 - state.seat):
            if boards[seat].bit_count() + hands[seat] < 3:
                return defeat(seat, "two-stones")
        result = super().result(state)
        if result is None and len(state.seen) >= 2 * QUIET_ROUNDS:
            return Result(Note("quiet-rounds", count=QUIET_ROUNDS))
        return result

    def obstacle(self, state: Stones, steps: Steps) -> Note | None:
        if why := super().obstacle(state, steps):
            return why
        length = 1 if state.hands[state.seat] else 2
        points = [NOWHERE, *(self.plan.numbers[field] for field in steps[:length])]
        if not self.closes_mill(state, Move(points[-2], points[-1])):
            return Note("no-mill") if len(steps) > length else None
        if len(steps) == length:
            return Note("removal-due")
        prey = 1 << self.plan.numbers[steps[length]]
        if not prey & state.boards[1 - state.seat]:
            return Note("no-rival-there", field=steps[length])
        return None if prey & self.removable(state) else Note("safe-in-mill", field=steps[length])

    def events(self, before: Stones, move: Move, after: Stones) -> Sequence[Note]:
        events = list(super().events(before, move, after))
        if move.removed != NOWHERE:
            events.append(Note("mill", field=self.plan.points[move.removed]))
        elif self.closes_mill(before, move):
            events.append(Note("mill-all-safe"))
        return events

    def headline(self, state: Stones) -> Sequence[Note]:
        return [Note("mill-takes"), Note("placing" if any(state.hands) else "moving")]
