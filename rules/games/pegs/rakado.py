"""Rakado: two rows of pegs run at each other by the die, each in its own column."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.chance import FACES, is_throw, read_faces
from rules.fields import bits
from rules.game import Piece, Result, Steps
from rules.grid import NOWHERE, GridGame, grid_of
from rules.notes import IllegalMove, Note

PEGS = 16
AGAIN = 6
_GRID = grid_of(16)
HOMES = (_GRID.rows(16), _GRID.rows(1))  # by seat


class Track(NamedTuple):
    """`die` is to be moved by, and 0 while a throw is due. `thrown` is the face that lies on the table.

    `opening` is None once it is settled who starts; until then it holds seat 0's throw, or 0.
    While there is a peg to huff, `thrower` waits for `seat` to decide.
    """

    seat: int
    boards: tuple[int, int]
    die: int = 0
    thrown: int = 0
    opening: int | None = None
    huffable: int = 0
    thrower: int = 0
    last_mover: int = 0


class Move(NamedTuple):
    """A throw has only a `face`, a huff only a `target`, and a pass nothing."""

    source: int = NOWHERE
    target: int = NOWHERE
    face: int = 0


PASS = Move()


def ahead(board: int, seat: int, fields: int) -> int:
    """The pegs moved straight ahead; those that would pass the far row are gone."""
    by = _GRID.size * fields
    return board >> by if seat else board << by & _GRID.everything


def capturers(boards: tuple[int, int], seat: int, die: int) -> int:
    return boards[seat] & ahead(boards[1 - seat], 1 - seat, die)


class Rakado(GridGame[Track, Move]):
    has_chance = True
    has_dice = True
    grid = _GRID
    playing = _GRID.everything

    def start(self) -> Track:
        return Track(0, (HOMES[1], HOMES[0]), opening=0)

    def dice_due(self, state: Track) -> int:
        return int(not state.die and not state.huffable)

    def outcomes(self, state: Track) -> Sequence[tuple[Move, int]]:
        return [(Move(face=face), 1) for face in FACES]

    def legal(self, state: Track) -> Sequence[Move]:
        seat, die = state.seat, state.die
        if state.huffable:
            return [*self.huffs(state), PASS]
        if not die:
            return []
        due = capturers(state.boards, seat, die) if self.options["huffing"] == "off" else 0
        by = _GRID.size * (-die if seat else die)
        return [Move(field, field + by) for field in bits(due or self._movers(state, die))]

    def _movers(self, state: Track, die: int) -> int:
        return state.boards[state.seat] & ahead(_GRID.everything, 1 - state.seat, die)

    def apply(self, state: Track, move: Move) -> Track:
        if move.face:
            return self._after_throw(state._replace(thrown=move.face), move.face)
        seat = state.seat
        own, other = state.boards[seat], state.boards[1 - seat]
        left = other if move == PASS else other & ~(1 << move.target)
        if move.source == NOWHERE:
            return state._replace(seat=state.thrower, boards=(left, own) if seat else (own, left), huffable=0)
        own ^= 1 << move.source | 1 << move.target
        missed = capturers(state.boards, seat, state.die) if left == other else 0
        thrower = seat if state.die == AGAIN else 1 - seat
        boards = (left, own) if seat else (own, left)
        return Track(1 - seat if missed else thrower, boards, 0, state.die, None, missed, thrower, seat)

    def _after_throw(self, state: Track, face: int) -> Track:
        if state.opening is None:
            if self._movers(state, face):
                return state._replace(die=face)
            return state._replace(seat=state.seat if face == AGAIN else 1 - state.seat)
        if state.seat == 0:
            return state._replace(seat=1, opening=face)
        if face == state.opening:
            return state._replace(seat=0, opening=0)
        return state._replace(seat=int(face > state.opening), opening=None)

    def result(self, state: Track) -> Result | None:
        if state.boards[0] & ~HOMES[0] and state.boards[1] & ~HOMES[1]:
            return None
        pegs = [board.bit_count() for board in state.boards]
        home = [self._home(state, seat) for seat in (0, 1)]
        for code, counts in (("more-pegs", pegs), ("more-home", home)):
            if counts[0] != counts[1]:
                return self.victory(
                    Note(code, most=max(counts), fewest=min(counts)), int(counts[1] > counts[0])
                )
        return self.victory(Note("last-mover", seat=state.last_mover), state.last_mover)

    def _home(self, state: Track, seat: int) -> int:
        return (state.boards[seat] & HOMES[seat]).bit_count()

    def write(self, move: Move) -> str:
        if move.face:
            return str(move.face)
        if move.source == NOWHERE:
            return "pass" if move == PASS else f"huff {_GRID.names[move.target]}"
        return f"{_GRID.names[move.source]}-{_GRID.names[move.target]}"

    def read(self, state: Track, text: str) -> Move:
        """A capture may also be written with `x`."""
        if self.is_chance(state):
            if not is_throw(text):
                raise IllegalMove("throw-due")
            return Move(face=read_faces(text, 1)[0])
        if is_throw(text):
            raise IllegalMove("no-throw-due")
        if text.startswith("huff") and not state.huffable:
            raise IllegalMove("no-huff")
        return super().read(state, text.replace("x", "-"))

    def obstacle(self, state: Track, steps: Steps) -> Note | None:
        if self.is_chance(state):
            return Note("throw-due")
        if state.huffable:
            return Note("huff-or-pass", fields=", ".join(_GRID.named(state.huffable)))
        if wrong := self.piece_obstacle(state, steps):
            return wrong
        peg = 1 << _GRID.numbers[steps[0]]
        if peg & HOMES[state.seat]:
            return Note("peg-is-home", field=steps[0])
        due = capturers(state.boards, state.seat, state.die)
        if due and not due & peg and self.options["huffing"] == "off":
            return Note("capture-due", fields=", ".join(_GRID.named(due)))
        return Note(
            "straight-ahead" if peg & self._movers(state, state.die) else "exact-throw", count=state.die
        )

    def pieces(self, state: Track) -> Mapping[str, Piece]:
        return {field: Piece(seat, "peg") for seat in (0, 1) for field in _GRID.named(state.boards[seat])}

    def steps(self, state: Track, move: Move) -> Steps:
        """The die says where a peg goes, so picking it is all there is to do."""
        return super().steps(state, move)[:1]

    def path(self, state: Track, move: Move) -> Steps:
        if move.source == NOWHERE:
            return ()
        by = -_GRID.size if state.seat else _GRID.size
        return tuple(_GRID.names[field] for field in range(move.source, move.target + by, by))

    def taken(self, state: Track, move: Move) -> Steps:
        return () if move.target == NOWHERE else _GRID.named(state.boards[1 - state.seat] & 1 << move.target)

    def huffs(self, state: Track) -> Sequence[Move]:
        return [Move(target=field) for field in bits(state.huffable)]

    def task(self, state: Track, steps: Steps = ()) -> Note:
        if state.opening is not None:
            return Note("throw-to-start")
        if state.huffable:
            return Note("huff-peg")
        if not state.die:
            return Note("throw")
        if self.options["huffing"] == "off" and capturers(state.boards, state.seat, state.die):
            return Note("capture-by", count=state.die)
        return Note("move-by", count=state.die)

    def events(self, before: Track, move: Move, after: Track) -> Sequence[Note]:
        seat = before.seat
        if move.face:
            return [Note("threw-a", seat=seat, face=move.face), *self._throw_events(before, after)]
        if move == PASS:
            return [Note("spared", seat=seat)]
        if move.source == NOWHERE:
            return [Note("huffed", seat=seat, field=_GRID.names[move.target])]
        events = [
            Note("peg-captured" if self.taken(before, move) else "moved", seat=seat, move=self.write(move))
        ]
        if HOMES[seat] >> move.target & 1:
            events.append(Note("came-home"))
        if before.die == AGAIN and self.result(after) is None:
            events.append(Note("six-again"))
        return events

    def _throw_events(self, before: Track, after: Track) -> list[Note]:
        if before.opening is None:
            again = [Note("six-again")] if after.thrown == AGAIN else []
            return [] if after.die else [Note("no-peg-fits"), *again]
        if after.opening is None:
            return [Note("starts", seat=after.seat)]
        return [Note("opening-tied")] if before.seat else []

    def headline(self, state: Track) -> Sequence[Note]:
        duty = "huffing" if self.options["huffing"] == "on" else "capture-compulsory"
        return [Note("most-pegs-win"), Note(duty)]

    def standing(self, state: Track, seat: int) -> Note:
        return Note("pegs-and-home", count=state.boards[seat].bit_count(), home=self._home(state, seat))
