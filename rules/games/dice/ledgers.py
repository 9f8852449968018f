"""Games in which a throw changes other players' scores too: Nackter Spatz and Elf hoch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.chance import write_faces
from rules.games.dice.engine import Move, State, next_of, plus, present, replaced
from rules.games.dice.turns import FixedRounds
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm, rounds


class Bookings(NamedTuple):
    """By seat, the amounts booked in `round`, which is that of the latest throw."""

    amounts: tuple[tuple[int, ...], ...]
    pot: int = 0
    round: int = -1


GameState = State[Bookings]


class Ledger(FixedRounds[Bookings]):
    """A cell holds all that its player won and paid in one round, so every column adds up."""

    each_alone = False
    first_row = 0

    def start(self) -> GameState:
        return State((0,) * self.seats, Bookings(((),) * self.seats))

    def begin(self, state: GameState, move: Move) -> GameState:
        if state.own.round != state.round:
            state = state._replace(own=state.own._replace(amounts=((),) * self.seats, round=state.round))
        return self.lay(state, move.values)

    def book(self, state: GameState, seat: int, amount: int) -> GameState:
        amounts = replaced(state.own.amounts, seat, (*state.own.amounts[seat], amount))
        scores = replaced(state.scores, seat, state.scores[seat] + amount)
        return state._replace(scores=scores, own=state.own._replace(amounts=amounts))

    def have_played(self, state: GameState) -> Sequence[int]:
        return present(state)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        for seat, (old, new) in enumerate(
            zip(self.begin(before, move).own.amounts, after.own.amounts, strict=True)
        ):
            if new != old:
                working = Note("terms", terms=plus(new)) if len(new) > 1 else None
                yield Place(self.first_row + before.round, seat), Cell(sum(new), working=working)


def _neighbour(state: GameState) -> int:
    return next_of(present(state), state.seat)


class NackterSpatz(Ledger):
    dice = 1
    has_equal_seats = True  # each throws once for a neighbour

    def apply(self, state: GameState, move: Move) -> GameState:
        state = self.book(self.begin(state, move), _neighbour(state), move.values[0])
        if move.values == (1,):
            state = self.book(state, state.seat, -1)
        return self.end_turn(state, 0)

    def need(self, state: GameState) -> Note:
        return Note("throws-for", to_seat=_neighbour(state))

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        code = "sparrow" if move.values == (1,) else "credited"
        return [Note(code, seat=before.seat, to_seat=_neighbour(before), face=move.values[0])]


STAKE = 5
HIGH = 11


class ElfHoch(Ledger):
    dice = 2
    first_row = 1  # under the first stake

    def start(self) -> GameState:
        return self._stake(super().start())

    def _pay(self, state: GameState, seat: int, counters: int) -> GameState:
        state = self.book(state, seat, -counters)
        return state._replace(own=state.own._replace(pot=state.own.pot + counters))

    def _stake(self, state: GameState) -> GameState:
        for seat in present(state):
            state = self._pay(state, seat, STAKE)
        return state

    def _due(self, state: GameState, total: int) -> int:
        """What the throw pays into the pot; less than nothing where it takes the pot."""
        if total == HIGH:
            return -state.own.pot
        return state.own.pot if total > HIGH else HIGH - total

    def apply(self, state: GameState, move: Move) -> GameState:
        state = self._pay(self.begin(state, move), state.seat, self._due(state, sum(move.values)))
        state = self.pass_on(state)
        return state if state.own.pot or state.over else self._stake(state)

    def form(self) -> SheetForm:
        return SheetForm((Note("stake"), *rounds(self.rounds)), printed={(0, 0): Cell(-STAKE)})

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        for place, cell in super().written(before, move, after):
            took_pot = sum(amount > 0 for amount in after.own.amounts[place.seat])
            yield place, cell._replace(ink="star") if took_pot else cell

    def need(self, state: GameState) -> Note:
        return Note("eleven-takes", count=state.own.pot)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        total = sum(move.values)
        code = "took-pot" if total == HIGH else "doubled-pot" if total > HIGH else "paid-pot"
        count = abs(self._due(before, total))
        events = [Note(code, seat=before.seat, faces=write_faces(move.values), count=count)]
        if total == HIGH and not after.over:
            events.append(Note("new-stake", count=STAKE))
        return events
