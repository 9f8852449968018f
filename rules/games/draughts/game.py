"""The capturing games: who may move what, and how a game ends."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rules.fields import bits, fields_in
from rules.game import Piece, Result, Steps, defeat
from rules.games.draughts.engine import FAR_ROWS, GRID, NAMES, engine_for
from rules.games.draughts.hunt import Hunt, Move, Trail
from rules.games.draughts.variants import DAME, Variant
from rules.grid import GridGame
from rules.notes import IllegalMove, Note, SetupError, excerpt
from rules.options import Options
from rules.position import read_position

CROWD = 200  # more captures than this are not listed for a table or the computer
_PATH = re.compile(r"[a-h][1-8](?: ?[-x:]? ?[a-h][1-8])+")
_new = tuple.__new__  # twice as fast as a named tuple's own constructor


class Board(NamedTuple):
    """`sides` and `reserves` go by seat. `seen` are the earlier positions that could come again."""

    seat: int
    sides: tuple[int, int]
    kings: int = 0
    huffable: int = 0
    seen: tuple[tuple[int, tuple[int, int], int], ...] = ()
    reserves: tuple[int, int] = (0, 0)


class Draughts(GridGame[Board, Move]):
    grid = GRID

    def __init__(self, seats: int, options: Options, variant: Variant = DAME) -> None:
        super().__init__(seats, options)
        self.variant = variant._replace(most_pieces=True) if options.get("capture") == "most" else variant
        self.engine = engine_for(self.variant, lands_anywhere=options.get("king_lands") == "anywhere")
        self.playing = self.engine.playing
        self.huffing = options.get("huffing") == "on"
        entry = GRID.numbers[options.get("entry", "a1")]
        self.entries = (entry, 63 - entry)  # by seat
        self._home = GRID.rows(*variant.rows) & self.playing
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
        captures: list[Move] = []
        for hunt in self._hunts(state):
            captures += hunt.all_moves()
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

    def captures_between(self, state: Board, start: str, end: str) -> Iterator[Move]:
        for hunt in self._hunts(state):
            if NAMES[hunt.start] == start and end in GRID.numbers:
                yield from hunt.moves(Trail((hunt.start,)), GRID.numbers[end])

    def apply(self, state: Board, move: Move) -> Board:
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
        if not captured and (kings & source or (source and path[0] >> 3 == path[1] >> 3)):
            seen = (*seen, (seat, sides, kings))
        else:
            seen = ()
        if kings & source or target & FAR_ROWS[seat]:
            kings = kings & ~(source | captured) | target
        elif captured:
            kings &= ~captured
        own = own ^ source | target
        return _new(
            Board, (1 - seat, (other, own) if seat else (own, other), kings, huffable, seen, reserves)
        )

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
        if one_king_each and self.variant.one_king_each_draws and not (huffable or self.can_capture(state)):
            return Result(Note("one-king-each"))
        return None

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

    def meanings(self, state: Board, fields: Steps, *, capture: bool) -> list[Move]:
        """The first few moves that go along these fields, or else that capture between these two."""
        whole = [move for move in self.choices(state, fields) if len(move.path) == len(fields)]
        if len(fields) != 2 or (whole and (whole[0].captured or not capture)):
            return whole[:1]
        return list(islice(self.captures_between(state, *fields), 8))

    def read(self, state: Board, text: str) -> Move:
        """A capture may also be written with `-` or `:`, or by its ends where one path joins them."""
        fields = fields_in(text)
        if _PATH.fullmatch(text):
            moves = self.meanings(state, fields, capture="x" in text or ":" in text)
            if len(moves) > 1:
                raise IllegalMove("ambiguous", move=text, choices=", ".join(map(self.write, moves[:3])))
        else:
            if text.startswith("huff") and not state.huffable:
                raise IllegalMove("no-huff")
            typed = text.replace(" ", "")
            single = (move for move in self.choices(state, fields[:1]) if len(move.path) == 1)
            moves = [move for move in single if self.write(move).replace(" ", "") in (typed, "@" + typed)]
        if moves:
            return moves[0]
        why = self._refusal(state, text, fields) if fields else Note("unreadable")
        raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})

    def _refusal(self, state: Board, text: str, fields: Steps) -> Note:
        if text.startswith("huff"):
            return Note("huff-which", fields=", ".join(GRID.named(state.huffable)))
        if text.startswith("@") and self.variant.reserves:
            return self._entry_obstacle(state, fields[0])
        if len(fields) > 1 and any(len(move.path) == len(fields) for move in self.choices(state, fields)):
            return Note("nothing-captured") if _PATH.fullmatch(text) else Note("unreadable")
        return self.obstacle(state, fields)

    def _entry_obstacle(self, state: Board, field: str) -> Note:
        entry = NAMES[self.entries[state.seat]]
        if not state.reserves[state.seat]:
            return Note("no-reserve")
        if field != entry:
            return Note("enter-at", field=entry)
        if not self._can_enter(state):
            return Note("field-taken", field=entry)
        return self._capture_due(state) or Note("unreadable")

    def _capture_due(self, state: Board) -> Note | None:
        fields = self.capturers(state)
        return Note("capture-due", fields=", ".join(sorted(fields))) if fields and not self.huffing else None

    def obstacle(self, state: Board, steps: Steps) -> Note:
        if wrong := self.piece_obstacle(state, steps):
            return wrong
        if len(steps) > 1 and self.choices(state, steps):
            return Note("capture-goes-on")
        if shortfall := self._shortfall(state, steps):
            return shortfall
        due = self._capture_due(state)
        if due and (len(steps) > 1 or steps[0] not in self.capturers(state)):
            return due
        king = state.kings >> GRID.numbers[steps[0]] & 1
        way = self.variant.king_way if king else self.variant.man_way
        return self.moving_obstacle(state, steps) or Note(way)

    def _shortfall(self, state: Board, steps: Steps) -> Note | None:
        """Whether this begins a capture that is too short, or lands where a capture does not go on."""
        seat, sides, hunts = state.seat, state.sides, self._hunts(state)
        path = tuple(GRID.numbers[field] for field in steps)
        for hunt in self.engine.any_hunts(seat, sides[seat], sides[1 - seat], state.kings):
            if hunts[0].due and hunt.follow(path) and not self.choices(state, steps):
                return Note("capture-most", count=hunts[0].due, fields=", ".join(self.capturers(state)))
            if len(path) > 1 and (trail := hunt.follow(path[:-1])) and path[-1] in hunt.landings(trail):
                return Note("land-to-go-on")
        return None

    def pieces(self, state: Board) -> Mapping[str, Piece]:
        return {
            NAMES[field]: Piece(seat, "king" if state.kings >> field & 1 else "man")
            for seat in (0, 1)
            for field in bits(state.sides[seat])
        }

    def in_hand(self, state: Board, seat: int) -> int:
        return state.reserves[seat]

    def lost(self, state: Board, seat: int) -> int:
        return self.men - state.sides[seat].bit_count() - state.reserves[seat]

    def taken(self, state: Board, move: Move) -> Steps:
        return GRID.named(move.captured)

    def jumped(self, state: Board, steps: Steps) -> Steps:
        """The pieces that a capture has jumped when it has got as far as `steps`."""
        path = tuple(GRID.numbers[field] for field in steps)
        trails = (hunt.follow(path) for hunt in self._hunts(state) if path)
        return next((GRID.named(trail.captured) for trail in trails if trail), ())

    def midway(self, state: Board, steps: Steps) -> Mapping[str, Piece]:
        pieces = dict(self.pieces(state))
        for field in self.jumped(state, steps) if self.variant.captured_leave_at_once else ():
            del pieces[field]
        if len(steps) > 1 and steps[0] in pieces:
            pieces[steps[-1]] = pieces.pop(steps[0])
        return pieces

    def task(self, state: Board, steps: Steps = ()) -> Note:
        if len(steps) > 1:
            return Note("capture-on")
        if state.huffable and not steps:
            return Note("may-huff")
        if not self.huffing and (hunts := self._hunts(state)):
            return Note("must-capture-most", count=hunts[0].due) if hunts[0].due > 1 else Note("must-capture")
        if not steps and self._can_enter(state):
            return Note("may-enter", field=NAMES[self.entries[state.seat]])
        return super().task(state, steps)

    def events(self, before: Board, move: Move, after: Board) -> Sequence[Note]:
        seat, end = before.seat, move.path[-1]
        if len(move.path) == 1:
            return [Note("huffed" if move.captured else "entered", seat=seat, field=NAMES[end])]
        code = "captured" if move.captured else "moved"
        events = [Note(code, seat=seat, move=self.write(move), count=move.captured.bit_count())]
        if after.kings >> end & 1 and not before.kings >> move.path[0] & 1:
            events.append(Note("crowned"))
        return events

    def headline(self, state: Board) -> Sequence[Note]:
        duty = "most-compulsory" if self.variant.most_pieces else "capture-compulsory"
        return [Note(self.variant.special), Note("huffing" if self.huffing else duty)]

    def standing(self, state: Board, seat: int) -> Note:
        kings = (state.sides[seat] & state.kings).bit_count()
        men = state.sides[seat].bit_count() - kings + state.reserves[seat]
        return Note("men-and-kings", men=men, count=kings) if kings else Note("men", count=men)
