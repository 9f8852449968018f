"""Zwei Katzen und 19 Mäuse: the mice try to shut in two cats, which jump and capture them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules.fields import bits, fields_in
from rules.game import Piece, Result, Steps
from rules.grid import EVERY_WAY, NOWHERE, grid_of, leaps
from rules.notes import Note
from rules.stepping import Step, SteppingGame

CATS, MICE = 0, 1
ALL_MICE = 19
TOO_FEW = 8
QUIET_ROUNDS = 50
PASS = Step(NOWHERE, NOWHERE)
_GRID = grid_of(16)


class Chase(NamedTuple):
    """`jumper` is the cat that may jump on. `seen` are the earlier positions since a mouse came or went."""

    seat: int
    cats: int
    mice: int = 0
    hand: int = ALL_MICE
    jumper: int = 0
    seen: tuple[tuple[int, int, int], ...] = ()

    @property
    def free(self) -> int:
        return _GRID.everything ^ self.cats ^ self.mice


def jumps(cats: int, mice: int, free: int) -> list[Step]:
    table = leaps(_GRID.size, EVERY_WAY)
    return [
        Step(cat, onto)
        for cat in bits(cats)
        for over, onto in table[cat]
        if mice >> over & 1 and free >> onto & 1
    ]


def prey(move: Step) -> int:
    """The mouse that a move jumps, as a bitboard."""
    if move.source == NOWHERE or _GRID.steps_between(*move) == 1:
        return 0
    return 1 << (move.source + move.target) // 2


class KatzenUndMaeuse(SteppingGame[Chase]):
    grid = _GRID
    playing = _GRID.everything

    def facing(self, seat: int) -> int:
        return 0

    def start(self) -> Chase:
        return Chase(MICE, _GRID.board("h8 i9"))

    def legal(self, state: Chase) -> Sequence[Step]:
        free = state.free
        if state.hand:
            return self.placements(free)
        if state.jumper:
            return [*jumps(state.jumper, state.mice, free), PASS]
        if state.seat == MICE:
            return self.steps_of(state.mice, EVERY_WAY, free)
        return jumps(state.cats, state.mice, free) + self.steps_of(state.cats, EVERY_WAY, free)

    def scatter(self, state: Chase, rng: Random) -> list[Step]:
        """Places for the mice that are still in hand, out of the cats' reach where there is room."""
        near = _GRID.around(_GRID.around(state.cats, EVERY_WAY) | state.cats, EVERY_WAY)
        return rng.sample(self.placements(state.free & ~near), state.hand)

    def apply(self, state: Chase, move: Step) -> Chase:
        seat, cats, mice, hand, _, seen = state
        if move == PASS:
            return Chase(MICE, cats, mice, 0)
        if hand:
            return Chase(MICE if hand > 1 else CATS, cats, mice | 1 << move.target, hand - 1)
        both = 1 << move.source | 1 << move.target
        if seat == MICE:
            return Chase(CATS, cats, mice ^ both, 0, 0, (*seen, (seat, cats, mice)))
        if not (caught := prey(move)):
            return Chase(MICE, cats ^ both, mice, 0, 0, (*seen, (seat, cats, mice)))
        after = Chase(MICE, cats ^ both, mice ^ caught, 0)
        if jumps(1 << move.target, after.mice, after.free):
            return after._replace(seat=CATS, jumper=1 << move.target)
        return after

    def result(self, state: Chase) -> Result | None:
        seat, cats, mice, hand, _, seen = state
        if hand:
            return None
        if mice.bit_count() <= TOO_FEW:
            return self.victory(Note("too-few-mice", count=TOO_FEW), CATS)
        if seat == CATS and not (_GRID.around(cats, EVERY_WAY) & state.free or jumps(cats, mice, state.free)):
            return self.victory(Note("cats-shut-in"), MICE)
        if seen.count((seat, cats, mice)) >= 2:
            return Result(Note("repetition"))
        if len(seen) >= 2 * QUIET_ROUNDS:
            return Result(Note("nothing-caught", count=QUIET_ROUNDS))
        return None

    def write(self, move: Step) -> str:
        if move == PASS:
            return "pass"
        return super().write(move).replace("-", "x" if prey(move) else "-")

    def read(self, state: Chase, text: str) -> Step:
        """A jump may also be written with `-` or `:`."""
        return super().read(
            state, text.replace("-", "").replace(":", "") if len(fields_in(text)) == 2 else text
        )

    def obstacle(self, state: Chase, steps: Steps) -> Note | None:
        if state.hand:
            return self.placing_obstacle(state, steps)
        if state.jumper:
            return Note("jump-on-or-pass", field=_GRID.named(state.jumper)[0])
        return self.moving_obstacle(state, steps) or Note("one-step" if state.seat == MICE else "cat-way")

    def pieces(self, state: Chase) -> Mapping[str, Piece]:
        cats = dict.fromkeys(_GRID.named(state.cats), Piece(CATS, "cat"))
        return cats | dict.fromkeys(_GRID.named(state.mice), Piece(MICE, "mouse"))

    def taken(self, state: Chase, move: Step) -> Steps:
        return _GRID.named(prey(move))

    def task(self, state: Chase, steps: Steps = ()) -> Note:
        if state.hand:
            return Note("place-mouse", count=state.hand)
        if state.jumper:
            return Note("may-jump-on")
        return Note("pick-target" if steps else "pick-mouse" if state.seat == MICE else "pick-cat")

    def events(self, before: Chase, move: Step, after: Chase) -> Sequence[Note]:
        if move == PASS:
            return [Note("stopped-jumping", seat=CATS)]
        if prey(move):
            return [Note("caught", seat=CATS, move=self.write(move))]
        return super().events(before, move, after)

    def headline(self, state: Chase) -> Sequence[Note]:
        notes = [Note("cats-need", count=state.mice.bit_count() + state.hand - TOO_FEW)]
        left = QUIET_ROUNDS - len(state.seen) // 2
        return [*notes, Note("draw-in", count=left)] if left <= QUIET_ROUNDS // 2 else notes

    def standing(self, state: Chase, seat: int) -> Note:
        return Note("mice", count=state.mice.bit_count() + state.hand) if seat == MICE else Note("the-cats")
