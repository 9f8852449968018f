"""Mikado: sticks are taken from a heap one by one, until another stick moves."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.game import Game, Result, Steps
from rules.games.tabletop.heap import GRIPS, KINDS, POINTS, Touch, heap, risk
from rules.games.tabletop.scoring import added, leaders
from rules.notes import IllegalMove, Note, excerpt

HEAPS = 100_000
ALL_STICKS = frozenset(range(1, len(KINDS) + 1))

_TYPED = re.compile(r"([a-z]+) ?([0-9]{1,9})?")


class Move(NamedTuple):
    word: str
    number: int = 0  # of the heap or the stick


RETHROW, CLEAN, MOVED = Move("rethrow"), Move("clean"), Move("moved")


class Sticks(NamedTuple):
    """While a throw is `due`, the rest still shows the heap as the last player left it."""

    scores: tuple[int, ...]
    seat: int = 0
    round: int = 0
    due: bool = True
    heap: int | None = None
    won: tuple[int, ...] = ()
    rethrown: bool = False
    attempt: Move | None = None

    @property
    def left(self) -> frozenset[int]:
        return ALL_STICKS.difference(self.won)


class Mikado(Game[Sticks, Move]):
    has_chance = True

    def start(self) -> Sticks:
        return Sticks((0,) * self.seats)

    def kind(self, state: Sticks, stick: int) -> str:
        return heap(state.heap or 0).sticks[stick].kind

    def touch(self, state: Sticks, stick: int) -> Touch:
        return heap(state.heap or 0).touch(stick, state.left)

    def risk(self, state: Sticks, attempt: Move) -> int:
        """The chance in percent that the attempt moves another stick."""
        return risk(attempt.word, self.touch(state, attempt.number))

    def risks(self, state: Sticks, stick: int) -> list[int]:
        """The risk of each of the `GRIPS`."""
        touch = self.touch(state, stick)
        return [risk(grip, touch) for grip in GRIPS]

    def grips(self, state: Sticks) -> Sequence[str]:
        helper = any(self.kind(state, stick) in ("mikado", "mandarin") for stick in state.won)
        return GRIPS if helper else GRIPS[:-1]

    def may_rethrow(self, state: Sticks) -> bool:
        return not (state.rethrown or state.won)

    def legal(self, state: Sticks) -> Sequence[Move]:
        if self.is_chance(state):
            return ()
        grips = self.grips(state)
        moves = [Move(grip, stick) for stick in sorted(state.left, reverse=True) for grip in grips]
        return [*moves, RETHROW] if self.may_rethrow(state) else moves

    def is_chance(self, state: Sticks) -> bool:
        return state.due or state.attempt is not None

    def is_automatic(self, state: Sticks) -> bool:
        """A new turn's throw waits for a key, so that all can see how the last one ended."""
        if state.due or state.attempt is None:
            return state.due and (state.heap is None or state.rethrown)
        return self.options["timing"] == "off" or not self.risk(state, state.attempt)

    def outcomes(self, state: Sticks) -> Sequence[tuple[Move, int]]:
        if state.due or state.attempt is None:
            return [(Move("heap", number), 1) for number in range(HEAPS)]
        danger = self.risk(state, state.attempt)
        return [(CLEAN, 100 - danger), (MOVED, danger)] if danger else [(CLEAN, 100)]

    def draw(self, state: Sticks, ticket: int) -> Move:
        return Move("heap", ticket % HEAPS) if state.due else super().draw(state, ticket)

    def apply(self, state: Sticks, move: Move) -> Sticks:
        if move.word == "heap":
            return state._replace(due=False, heap=move.number, won=(), attempt=None)
        if move == RETHROW:
            return state._replace(due=True, rethrown=True)
        if state.attempt is None:
            return state._replace(attempt=move)
        if move == CLEAN:
            stick = state.attempt.number
            scores = added(state.scores, state.seat, POINTS[self.kind(state, stick)])
            state = state._replace(scores=scores, won=(*state.won, stick), attempt=None)
            if state.left:
                return state
        seat = (state.seat + 1) % self.seats
        if seat == 0:
            state = state._replace(round=state.round + 1)
        return state._replace(seat=seat, due=True, rethrown=False)

    def scores(self, state: Sticks) -> tuple[int, ...]:
        return state.scores

    def turn_points(self, state: Sticks) -> int:
        return sum(POINTS[self.kind(state, stick)] for stick in state.won)

    def result(self, state: Sticks) -> Result | None:
        if state.round < int(self.options["rounds"]):
            return None
        return Result(Note("most-points", count=max(state.scores)), leaders(state.scores))

    def write(self, move: Move) -> str:
        return move.word if move in (RETHROW, CLEAN, MOVED) else f"{move.word} {move.number}"

    def read(self, state: Sticks, text: str) -> Move:
        found = _TYPED.fullmatch(text)
        move = Move(found[1], int(found[2] or 0)) if found else None
        numbered = move is not None and move.word in ("heap", *GRIPS)
        if found is None or move is None or bool(found[2]) != numbered:
            raise IllegalMove("unreadable", move=excerpt(text))
        if not numbered and move not in (RETHROW, CLEAN, MOVED):
            raise IllegalMove("unreadable", move=excerpt(text))
        if why := self._refusal(state, move):
            raise IllegalMove(why.code, **why.details)
        return move

    def _refusal(self, state: Sticks, move: Move) -> Note | None:
        if state.due:
            if move.word != "heap":
                return Note("heap-due")
            return Note("no-such-heap", most=HEAPS - 1) if move.number >= HEAPS else None
        if state.attempt is not None:
            if move not in (CLEAN, MOVED):
                return Note("outcome-due")
            return Note("lies-alone") if move == MOVED and not self.risk(state, state.attempt) else None
        if move == RETHROW:
            return None if self.may_rethrow(state) else Note("no-rethrow")
        if move.word not in GRIPS:
            return Note("stick-due")
        return self.obstacle(state, self.steps(state, move))

    def obstacle(self, state: Sticks, steps: Steps) -> Note | None:
        stick = int(steps[0])
        if stick not in state.left:
            return (
                Note("stick-gone", number=stick)
                if stick in state.won
                else Note("no-such-stick", most=len(KINDS))
            )
        return Note("flick-needs-helper") if steps[1:] and steps[1] not in self.grips(state) else None

    def steps(self, state: Sticks, move: Move) -> Steps:
        """The stick's number, and then the grip."""
        return (str(move.number), move.word) if move.word in GRIPS else ()

    def path(self, state: Sticks, move: Move) -> Steps:
        return ()

    def task(self, state: Sticks, steps: Steps = ()) -> Note:
        if state.due:
            return Note("drop-sticks")
        if state.attempt is not None:
            return Note("steady-hand")
        return Note("choose-grip" if steps else "choose-stick")

    def events(self, before: Sticks, move: Move, after: Sticks) -> Sequence[Note]:
        seat = before.seat
        if move.word == "heap" or move == RETHROW:
            return [Note("dropped-anew" if after.rethrown else "dropped", seat=seat)]
        if before.attempt is None:
            if self.is_automatic(after):
                return []  # the outcome follows at once, and says it all
            stick = Note(self.kind(before, move.number))
            return [Note(f"tries-{move.word}", seat=seat, number=move.number, stick=stick)]
        if move == MOVED:
            return [Note("stick-moved", seat=seat, count=self.turn_points(before))]
        kind = self.kind(before, before.attempt.number)
        took = Note("took-stick", seat=seat, stick=Note(kind), count=POINTS[kind])
        return [took] if after.left else [took, Note("table-cleared")]

    def headline(self, state: Sticks) -> Sequence[Note]:
        rounds = int(self.options["rounds"])
        return [Note("round-of-rounds", number=min(rounds, state.round + 1), of=rounds)]

    def standing(self, state: Sticks, seat: int) -> Note:
        return Note("points-won", count=state.scores[seat])
