"""Nacktfrosch: duels with four dice, until one player is left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.games.dice.engine import Move, State, next_of, plus, replaced
from rules.games.dice.turns import LastOneLeft
from rules.notes import Note
from rules.sheet import Cell, Place, Total


class Duel(NamedTuple):
    """`thrown` is the challenger's throw, while it waits for its answer. `out` has the losers in order."""

    living: tuple[int, ...]
    challenger: int = 0
    thrown: tuple[int, ...] = ()
    out: tuple[int, ...] = ()


GameState = State[Duel]


class Nacktfrosch(LastOneLeft[Duel]):
    dice = 4
    groups = ("white", "white", "black", "black")

    def start(self) -> GameState:
        return State((0,) * self.seats, Duel(tuple(range(self.seats))))

    def _winner_and_loser(self, state: GameState, move: Move) -> tuple[int, int]:
        if sum(move.values) > sum(state.own.thrown):
            return state.seat, state.own.challenger
        return state.own.challenger, state.seat

    def apply(self, state: GameState, move: Move) -> GameState:
        state, duel = self.lay(state, move.values), state.own
        if not duel.thrown:
            return state._replace(
                own=duel._replace(thrown=move.values), seat=next_of(duel.living, state.seat)
            )
        winner, loser = self._winner_and_loser(state, move)
        living = tuple(seat for seat in duel.living if seat != loser)
        challenger = next_of(living, duel.challenger)
        return state._replace(
            scores=replaced(state.scores, winner, state.scores[winner] + 1),
            own=Duel(living, challenger, out=(*duel.out, loser)),
            seat=challenger,
            round=state.round + 1,
            over=len(living) == 1,
        )

    def living(self, state: GameState) -> tuple[int, ...]:
        return state.own.living

    def without(self, state: GameState, seat: int) -> GameState:
        """A challenge goes with the one who made it, and passes to the next from one who was to answer."""
        duel = state.own._replace(living=tuple(other for other in state.own.living if other != seat))
        if seat == duel.challenger:
            duel = duel._replace(challenger=next_of(duel.living, seat), thrown=())
        turn = next_of(duel.living, duel.challenger) if duel.thrown else duel.challenger
        return state._replace(own=duel, seat=turn, over=len(duel.living) == 1)

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell | None]]:
        if before.own.thrown and before.own.challenger in after.gone:
            yield Place(before.round, before.own.challenger), None

    def merits(self, state: GameState) -> Sequence[int]:
        out = state.own.out
        return [out.index(seat) if seat in out else len(out) for seat in range(self.seats)]

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        throws = {before.own.challenger: before.own.thrown, before.seat: move.values}
        for seat, faces in throws.items():
            working = Note("terms", terms=plus(faces))
            yield (
                Place(before.round, seat),
                Cell(sum(faces), "plain" if seat in after.own.living else "struck", working),
            )

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("duels"), state.scores)]

    def need(self, state: GameState) -> Note:
        if state.own.thrown:
            return Note("more-than", count=sum(state.own.thrown), rival_seat=state.own.challenger)
        return Note("challenges", rival_seat=next_of(state.own.living, state.seat))

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        total = sum(move.values)
        if not before.own.thrown:
            return [Note("challenged", seat=before.seat, to_seat=after.seat, total=total)]
        loser = self._winner_and_loser(before, move)[1]
        return [Note("duel", seat=before.seat, total=total, against=sum(before.own.thrown), out_seat=loser)]
