"""The capturing games: who may move what, and how a game ends."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rules.fields import bits
from rules.game import Piece, Result, Steps, defeat
from rules.games.draughts.engine import FAR_ROWS, GRID, NAMES, engine_for
from rules.games.draughts.hunt import Hunt, Move, PartialCapture, new
from rules.games.draughts.variants import DAME, Variant
from rules.grid import GridGame
from rules.notes import Note, SetupError
from rules.options import Options
from rules.position import read_position

CROWD = 200  # more captures than this are not listed for a table or the computer


class Board(NamedTuple):
    """`sides` and `reserves` go by seat. `seen` are the earlier positions that could come again."""

    seat: int
    sides: tuple[int, int]
    kings: int = 0
    huffable: int = 0
    seen: tuple[tuple[int, tuple[int, int], int], ...] = ()
    reserves: tuple[int, int] = (0, 0)


class DraughtsRules(GridGame[Board, Move]):
    """All that a search needs."""

    grid = GRID

    def __init__(self, seats: int, options: Options, variant: Variant = DAME) -> None:
        super().__init__(seats, options)
        self.variant = variant._replace(most_pieces=True) if options.get("capture") == "most" else variant
        if not self.has_rulings:
            self.variant = self.variant._replace(last_man_loses=False, one_king_each_draws=False)
        self.engine = engine_for(self.variant, lands_anywhere=options.get("king_lands") == "anywhere")
        self.has_numbers = variant.numbered
        self.playing = self.engine.playing
        self.huffing = options.get("huffing") == "on"
        entry = GRID.numbers[options.get("entry", "a1")]
        self.entries = (entry, 63 - entry)  # by seat
        self._home = GRID.rows(*variant.rows) & self.playing
        self._advances = ({}, {}) if self.huffing else self.engine.advances
        self.men = self._home.bit_count() + variant.reserves

    def start(self) -> Board:
        reserves = self.variant.reserves
        return Board(0, (self._home, GRID.turned(self._home)), reserves=(reserves, reserves))

    def set_up(self, position: str) -> Board:
        fields = GRID.numbered(self.playing)
        read = read_position(position, fields, self.men, kings=True, hand=self.variant.reserves)
        for field in bits((read.white & FAR_ROWS[0] | read.black & FAR_ROWS[1]) & ~read.kings):
            raise SetupError("position-uncrowned", field=NAMES[field])
        return Board(read.seat, (read.white, read.black), read.kings, reserves=read.hands)

    def piece_kinds(self) -> Sequence[Piece]:
        return [Piece(seat, kind) for kind in ("man", "king") for seat in (0, 1)]

    def can_capture(self, state: Board) -> bool:
        seat, sides = state.seat, state.sides
        return self.engine.jumpers(seat, sides[seat], sides[1 - seat], state.kings) != 0

    def capturers(self, state: Board) -> Steps:
        """The pieces that have a legal capture."""
        return tuple(NAMES[hunt.start] for hunt in self._hunts(state))

    def _hunts(self, state: Board) -> list[Hunt]:
        seat, sides = state.seat, state.sides
        return self.engine.hunts(seat, sides[seat], sides[1 - seat], state.kings)

    def legal(self, state: Board) -> Sequence[Move]:
        seat, sides, kings = state.seat, state.sides, state.kings
        captures = self.engine.captures(seat, sides[seat], sides[1 - seat], kings)
        return captures if captures and not self.huffing else captures + self._other_moves(state)

    def _other_moves(self, state: Board) -> list[Move]:
        seat, sides, kings, huffable, _, reserves = state
        moves = self.engine.quiet_moves(seat, sides[seat], sides[1 - seat], kings)
        if reserves[seat] and self._can_enter(state):
            moves.append(Move((self.entries[seat],)))
        if huffable:
            moves += [Move((field,), 1 << field) for field in bits(huffable)]
        return moves

    def _can_enter(self, state: Board) -> bool:
        free = not (state.sides[0] | state.sides[1]) >> self.entries[state.seat] & 1
        return free and state.reserves[state.seat] > 0

    def choices(self, state: Board, steps: Steps = ()) -> Sequence[Move]:
        if not steps and not (self.variant.kings_fly and state.sides[state.seat] & state.kings):
            return self.legal(state)
        if self.off_the_board(steps):
            return []
        path, hunts = tuple(GRID.numbers[field] for field in steps), self._hunts(state)
        moves: list[Move] = []
        for hunt in hunts:
            if trail := hunt.follow(path or (hunt.start,)):
                found = list(islice(hunt.moves(trail), CROWD + 1))
                if len(found) > CROWD:
                    found = [move for on in hunt.onward(trail) for move in islice(hunt.moves(on), 2)]
                moves += found
        if self.huffing or not hunts:
            others = self._other_moves(state)
            moves += [move for move in others if move.path[: len(path)] == path] if path else others
        return moves

    def is_crowded(self, state: Board, steps: Steps = ()) -> bool:
        """Whether `choices` leaves out captures that begin with these steps."""
        path = tuple(GRID.numbers[field] for field in steps)
        trails = ((hunt, hunt.follow(path or (hunt.start,))) for hunt in self._hunts(state))
        return any(trail and any(islice(hunt.moves(trail), CROWD, None)) for hunt, trail in trails)

    def captures_between(self, state: Board, start: str, end: str) -> Iterator[Move]:
        for hunt in self._hunts(state):
            if NAMES[hunt.start] == start and end in GRID.numbers:
                yield from hunt.moves(PartialCapture((hunt.start,)), GRID.numbers[end])

    def apply(self, state: Board, move: Move) -> Board:
        """Most moves are a man's step forward, which changes two fields and nothing else."""
        seat, kings = state.seat, state.kings
        both = self._advances[seat].get(move)
        if both is None or both & kings:
            return self._apply_any(state, move)
        white, black = state.sides
        sides = (white, black ^ both) if seat else (white ^ both, black)
        return new(Board, (1 - seat, sides, kings, 0, (), state.reserves))

    def _apply_any(self, state: Board, move: Move) -> Board:
        seat, sides, kings, _, seen, reserves = state
        path, captured = move
        own, other = sides[seat], sides[1 - seat] ^ captured
        source, target = 1 << path[0], 1 << path[-1]
        huffable = 0
        if self.huffing and not captured:
            for hunt in self._hunts(state):
                huffable |= target if hunt.start == path[0] else 1 << hunt.start
        if len(path) == 1:
            if captured:
                return Board(seat, (other, own) if seat else (own, other), kings & ~captured, 0, (), reserves)
            source = 0
            reserves = (reserves[0], reserves[1] - 1) if seat else (reserves[0] - 1, reserves[1])
        can_recur = not captured and (kings & source or (source and path[0] >> 3 == path[1] >> 3))
        seen = (*seen, (seat, sides, kings)) if can_recur and self.has_rulings else ()
        if kings & source or target & FAR_ROWS[seat]:
            kings = kings & ~(source | captured) | target
        elif captured:
            kings &= ~captured
        own = own ^ source | target
        return new(Board, (1 - seat, (other, own) if seat else (own, other), kings, huffable, seen, reserves))

    def result(self, state: Board) -> Result | None:
        seat, sides, kings, huffable, seen, reserves = state
        own, other = sides[seat], sides[1 - seat]
        if not (own & own - 1 and other & other - 1) and (result := self._result_by_last_pieces(state)):
            return result
        can_step = self.engine.can_step(seat, own, other, kings)
        if not (can_step or huffable or self.can_capture(state) or self._can_enter(state)):
            return self._out(seat, "no-move")
        if seen:
            if seen.count((seat, sides, kings)) >= 2:
                return Result(Note("repetition"))
            if len(seen) >= 2 * self.variant.quiet_rounds:
                code = "sideways-rounds" if self.variant.last_man_loses else "king-rounds"
                return Result(Note(code, count=self.variant.quiet_rounds))
        one_king_each = kings == own | other and kings.bit_count() == 2 and not any(reserves)
        if one_king_each and self.variant.one_king_each_draws and not huffable and self._is_at_peace(state):
            return Result(Note("one-king-each"))
        return None

    def _is_at_peace(self, state: Board) -> bool:
        """Whether there is nothing to take, and a move after which the rival has nothing to take either."""
        safe = (not self.can_capture(self.apply(state, move)) for move in self._other_moves(state))
        return not self.can_capture(state) and any(safe)

    def _result_by_last_pieces(self, state: Board) -> Result | None:
        for seat in (state.seat, 1 - state.seat):
            own = state.sides[seat]
            if not own and not state.reserves[seat]:
                return self._out(seat, "no-piece")
            single_man = own.bit_count() == 1 and not own & state.kings
            if self.variant.last_man_loses and single_man and state.kings:
                return defeat(seat, "last-man")
        return None

    def _out(self, seat: int, code: str) -> Result:
        if self.variant.losing_wins:
            return self.victory(Note(f"{code}-wins", seat=seat), seat)
        return defeat(seat, code)

    def write(self, move: Move) -> str:
        if len(move.path) == 1:
            return ("huff " if move.captured else "@") + NAMES[move.path[0]]
        return ("x" if move.captured else "-").join(NAMES[field] for field in move.path)
