"""Dame: men step and capture forward, kings fly, and capturing is compulsory."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.fields import bits, fields_in
from rules.game import Game, Piece, Result, Steps, defeat
from rules.games.draughts.engine import DARK, FAR_ROWS, NAMES, Move, captures, quiet_moves
from rules.notes import IllegalMove, Note, SetupError
from rules.options import Options
from rules.position import read_position

MEN = 12
QUIET_ROUNDS = 25
_FIELDS = {NAMES[field]: field for field in bits(DARK)}
_PATH = re.compile(r"[a-h][1-8](?: ?[-x:]? ?[a-h][1-8])+")


class Board(NamedTuple):
    """`sides` go by seat. `seen` are the earlier positions since a man moved or a piece was taken."""

    seat: int
    sides: tuple[int, int]
    kings: int = 0
    huffable: int = 0
    seen: tuple[tuple[int, tuple[int, int], int], ...] = ()


class Draughts(Game[Board, Move]):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self._huffing = options["huffing"] == "on"
        self._lands_anywhere = options["king_lands"] == "anywhere"

    def start(self) -> Board:
        three_rows = (1 << 24) - 1
        return Board(0, (DARK & three_rows, DARK & three_rows << 40))

    def set_up(self, position: str) -> Board:
        read = read_position(position, _FIELDS, MEN, kings=True, hand=0)
        for field in bits((read.white & FAR_ROWS[0] | read.black & FAR_ROWS[1]) & ~read.kings):
            raise SetupError("position-uncrowned", field=NAMES[field])
        return Board(read.seat, (read.white, read.black), read.kings)

    def captures(self, state: Board) -> list[Move]:
        seat, sides = state.seat, state.sides
        return captures(seat, sides[seat], sides[1 - seat], state.kings, lands_anywhere=self._lands_anywhere)

    def legal(self, state: Board) -> Sequence[Move]:
        moves = self.captures(state)
        if self._huffing or not moves:
            moves += quiet_moves(
                state.seat, state.sides[state.seat], state.sides[1 - state.seat], state.kings
            )
        return moves + [Move((field,), 1 << field) for field in bits(state.huffable)]

    def apply(self, state: Board, move: Move) -> Board:
        seat, sides, kings, _, seen = state
        own, other = sides[seat], sides[1 - seat] & ~move.captured
        if len(move.path) == 1:
            return Board(seat, (other, own) if seat else (own, other), kings & ~move.captured)
        source, target = 1 << move.path[0], 1 << move.path[-1]
        huffable = 0
        if self._huffing and not move.captured:
            for missed in self.captures(state):
                huffable |= target if missed.path[0] == move.path[0] else 1 << missed.path[0]
        seen = (*seen, (seat, sides, kings)) if kings & source and not move.captured else ()
        if kings & source or target & FAR_ROWS[seat]:
            kings = kings & ~source | target
        own = own & ~source | target
        return Board(1 - seat, (other, own) if seat else (own, other), kings & ~move.captured, huffable, seen)

    def result(self, state: Board) -> Result | None:
        seat, sides, kings, huffable, seen = state
        for loser in (seat, 1 - seat):
            if not sides[loser]:
                return defeat(loser, "no-piece")
        if not (huffable or quiet_moves(seat, sides[seat], sides[1 - seat], kings) or self.captures(state)):
            return defeat(seat, "no-move")
        if seen.count((seat, sides, kings)) >= 2:
            return Result(Note("repetition"))
        if len(seen) >= 2 * QUIET_ROUNDS:
            return Result(Note("king-rounds", count=QUIET_ROUNDS))
        one_king_each = kings == sides[0] | sides[1] and kings.bit_count() == 2
        if one_king_each and not huffable and not self.captures(state):
            return Result(Note("one-king-each"))
        return None

    def write(self, move: Move) -> str:
        if len(move.path) == 1:
            return f"huff {NAMES[move.path[0]]}"
        return ("x" if move.captured else "-").join(NAMES[field] for field in move.path)

    def read(self, state: Board, text: str) -> Move:
        """A capture may also be written with `-` or `:`, or by its ends where one path joins them."""
        if _PATH.fullmatch(text):
            typed = fields_in(text)
            paths = {self.steps(state, move): move for move in self.captures(state)}
            if typed in paths:
                return paths[typed]
            fitting = [move for path, move in paths.items() if (path[0], path[-1]) == typed]
            if len(fitting) == 1 and "x" in text.replace(":", "x"):
                return fitting[0]
            if len(fitting) > 1 and "x" in text.replace(":", "x"):
                raise IllegalMove("ambiguous", move=text, choices=", ".join(map(self.write, fitting[:3])))
        if text.startswith("huff") and not state.huffable:
            raise IllegalMove("no-huff")
        return super().read(state, text)

    def obstacle(self, state: Board, steps: Steps) -> Note | None:
        piece = self.pieces(state).get(steps[0])
        if piece is None:
            return Note("no-piece-there", field=steps[0])
        if piece.seat != state.seat:
            return Note("not-your-piece", field=steps[0])
        jumps = [self.steps(state, move) for move in self.captures(state)]
        if len(steps) > 1 and any(len(path) > len(steps) and path[: len(steps)] == steps for path in jumps):
            return Note("capture-goes-on")
        if jumps and not self._huffing:
            return Note("capture-due", fields=", ".join(sorted({path[0] for path in jumps})))
        if all(NAMES[move.path[0]] != steps[0] for move in self.legal(state)):
            return Note("piece-blocked", field=steps[0])
        if len(steps) == 1:
            return Note("target-missing", field=steps[0])
        if steps[-1] in self.pieces(state):
            return Note("field-taken", field=steps[-1])
        return Note("king-way" if piece.kind == "king" else "man-way")

    def pieces(self, state: Board) -> Mapping[str, Piece]:
        return {
            NAMES[field]: Piece(seat, "king" if state.kings >> field & 1 else "man")
            for seat in (0, 1)
            for field in bits(state.sides[seat])
        }

    def taken(self, state: Board, move: Move) -> Steps:
        return tuple(NAMES[field] for field in bits(move.captured))

    def task(self, state: Board, steps: Steps = ()) -> Note:
        if len(steps) > 1:
            return Note("capture-on")
        if state.huffable and not steps:
            return Note("may-huff")
        if not self._huffing and self.captures(state):
            return Note("must-capture")
        return super().task(state, steps)

    def events(self, before: Board, move: Move, after: Board) -> Sequence[Note]:
        seat, end = before.seat, move.path[-1]
        if len(move.path) == 1:
            return [Note("huffed", seat=seat, field=NAMES[end])]
        code = "captured" if move.captured else "moved"
        events = [Note(code, seat=seat, move=self.write(move), count=move.captured.bit_count())]
        if after.kings >> end & 1 and not before.kings >> move.path[0] & 1:
            events.append(Note("crowned"))
        return events

    def headline(self, state: Board) -> Sequence[Note]:
        return [Note("kings-fly"), Note("huffing" if self._huffing else "capture-compulsory")]

    def standing(self, state: Board, seat: int) -> Note:
        kings = (state.sides[seat] & state.kings).bit_count()
        men = state.sides[seat].bit_count() - kings
        return Note("men-and-kings", men=men, count=kings) if kings else Note("men", count=men)
