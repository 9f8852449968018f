"""Gobang: five in a row. Pegs are placed, and slid once all of them are on the board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.game import Piece, Result, Steps
from rules.grid import EVERY_WAY, LINES, NOWHERE, grid_of
from rules.notes import Note, SetupError
from rules.options import Options
from rules.stepping import Step, SteppingGame

ROW = 5
SLIDING_ROUNDS = 50


class Pegs(NamedTuple):
    """`boards` go by colour and `hands` by seat. `seen` are the earlier positions since sliding began."""

    seat: int
    boards: tuple[int, ...]
    hands: tuple[int, ...]
    five: int = 0  # the row that has won
    seen: tuple[tuple[int, tuple[int, ...]], ...] = ()


class Gobang(SteppingGame[Pegs]):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.teams = options["teams"] == "on"
        if self.teams and seats != 4:
            raise SetupError("option-players", option="teams", value="on", allowed=(4,), count=seats)
        self.grid = grid = grid_of(int(options["size"]))
        self.playing = grid.everything
        self.unlimited = options["pegs"] == "unlimited"
        self.colours = 2 if self.teams else seats
        # For each line: the shift from a field to the next, and the fields from which five fit.
        self.lines: list[tuple[int, int]] = []
        for right, up in LINES:
            starts = grid.everything
            for _ in range(ROW - 1):
                starts = grid.shifted(starts, (-right, -up))
            self.lines.append((up * grid.size + right, starts))

    def colour(self, seat: int) -> int:
        return seat % self.colours

    def facing(self, seat: int) -> int:
        return 0

    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.teams else super().sides()

    def start(self) -> Pegs:
        pegs = len(self.grid.names) if self.unlimited else int(self.options["pegs"])
        hands = ((pegs + 1) // 2,) * 2 + (pegs // 2,) * 2 if self.teams else (pegs,) * self.seats
        return Pegs(0, (0,) * self.colours, hands)

    def free(self, state: Pegs) -> int:
        return self.playing ^ sum(state.boards)

    def legal(self, state: Pegs) -> Sequence[Step]:
        if state.hands[state.seat]:
            return self.placements(self.free(state))
        return self.steps_of(state.boards[self.colour(state.seat)], EVERY_WAY, self.free(state))

    def apply(self, state: Pegs, move: Step) -> Pegs:
        seat, boards, hands, _, seen = state
        colour = self.colour(seat)
        own = boards[colour] | 1 << move.target
        if move.source == NOWHERE:
            hands = (*hands[:seat], hands[seat] - 1, *hands[seat + 1 :])
        else:
            own ^= 1 << move.source
            seen = (*seen, (seat, boards))
        boards = (*boards[:colour], own, *boards[colour + 1 :])
        return Pegs(self._next_seat(seat, boards, hands), boards, hands, self._fives(own), seen)

    def _next_seat(self, seat: int, boards: tuple[int, ...], hands: tuple[int, ...]) -> int:
        for _ in range(self.seats):
            seat = (seat + 1) % self.seats
            if hands[seat] or self.grid.around(boards[self.colour(seat)], EVERY_WAY) & ~sum(boards):
                break
        return seat

    def _fives(self, own: int) -> int:
        fives = 0
        for shift, starts in self.lines:
            pairs = own & own >> shift
            if rows := starts & pairs & pairs >> 2 * shift & own >> 4 * shift:
                for along in range(ROW):
                    fives |= rows << along * shift
        return fives

    def result(self, state: Pegs) -> Result | None:
        if state.five:
            colour = next(colour for colour, board in enumerate(state.boards) if board & state.five)
            return self.victory(Note("five-in-a-row"), *self.sides()[colour])
        if not self.free(state):
            return Result(Note("board-full"))
        if state.seen.count((state.seat, state.boards)) >= 2:
            return Result(Note("repetition"))
        if len(state.seen) >= SLIDING_ROUNDS * self.seats:
            return Result(Note("sliding-rounds", count=SLIDING_ROUNDS))
        return None

    def obstacle(self, state: Pegs, steps: Steps) -> Note | None:
        if state.hands[state.seat]:
            return self.placing_obstacle(state, steps)
        return self.moving_obstacle(state, steps) or Note("one-step")

    def pieces(self, state: Pegs) -> Mapping[str, Piece]:
        boards = enumerate(state.boards)
        return {field: Piece(colour, "peg") for colour, board in boards for field in self.grid.named(board)}

    def task(self, state: Pegs, steps: Steps = ()) -> Note:
        if state.hands[state.seat]:
            return Note("place-any") if self.unlimited else Note("place-peg", count=state.hands[state.seat])
        return Note("pick-target" if steps else "slide-peg")

    def events(self, before: Pegs, move: Step, after: Pegs) -> Sequence[Note]:
        events = list(super().events(before, move, after))
        if self.result(after) is None:
            between = range(1, (after.seat - before.seat - 1) % self.seats + 1)
            events += [Note("cannot-move", seat=(before.seat + later) % self.seats) for later in between]
        return events

    def headline(self, state: Pegs) -> Sequence[Note]:
        notes = [Note("five-win"), *([Note("in-teams")] if self.teams else [])]
        if not any(state.hands):
            notes.append(Note("draw-in", count=SLIDING_ROUNDS - len(state.seen) // self.seats))
        return notes

    def standing(self, state: Pegs, seat: int) -> Note | None:
        hand = state.hands[seat]
        return Note("in-hand", count=hand) if hand and not self.unlimited else None
