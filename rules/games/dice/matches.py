"""The two games with matches: Kuhschwanz and Scheiterhaufen."""

from collections.abc import Iterable, Sequence

from rules.chance import FACES, write_faces
from rules.game import Result
from rules.games.dice.engine import DiceGame, Move, State, nothing, present, replaced
from rules.games.dice.turns import RaceToTarget
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm, Total

Tails = tuple[frozenset[int], ...]  # by seat, the lengths of the rows that still lie there


class Kuhschwanz(RaceToTarget[Tails]):
    dice = 1
    takes_miss = True
    lowest_wins = True

    def start(self) -> State[Tails]:
        return State((sum(FACES),) * self.seats, (frozenset(FACES),) * self.seats)

    def widened(self, own: Tails) -> Tails:
        return (*own, frozenset(FACES))

    def to_go(self, state: State[Tails], seat: int) -> int:
        return state.scores[seat]

    def _row(self, state: State[Tails], move: Move) -> int:
        """The length of the row that the throw removes, or 0."""
        return sum(state.own[state.seat].intersection(move.values))

    def apply(self, state: State[Tails], move: Move) -> State[Tails]:
        row = self._row(state, move)
        tails = replaced(state.own, state.seat, state.own[state.seat] - {row})
        return self.end_turn(self.lay(state._replace(own=tails), move.values), -row)

    def result(self, state: State[Tails]) -> Result | None:
        return Result(Note("tail-gone"), self.leaders(state)) if state.over else None

    def form(self) -> SheetForm:
        lengths = FACES[::-1]
        printed = {(row, 0): Cell(length, "printed", shape="matches") for row, length in enumerate(lengths)}
        return SheetForm(tuple(Note("round", number=length) for length in lengths), printed=printed)

    def written(self, before: State[Tails], move: Move, after: State[Tails]) -> Iterable[tuple[Place, Cell]]:
        if row := self._row(before, move):
            yield Place(len(FACES) - row, before.seat), Cell(row, "struck", shape="matches")

    def totals(self, state: State[Tails]) -> Sequence[Total]:
        return [Total(Note("matches"), state.scores)]

    def need(self, state: State[Tails]) -> Note | None:
        wanted = tuple(sorted(state.own[state.seat]))
        return Note("faces-wanted", faces=write_faces(wanted)) if wanted else None

    def events(self, before: State[Tails], move: Move, after: State[Tails]) -> Sequence[Note]:
        row = self._row(before, move)
        return [Note("row-gone", seat=before.seat, count=row) if row else nothing(before.seat, move)]

    def headline(self, state: State[Tails]) -> Sequence[Note]:
        return [Note("clear-tail"), *super().headline(state)]


LEFT, RIGHT, FIRE = 1, 2, 3


class Scheiterhaufen(DiceGame[None]):
    dice = 1
    takes_miss = True
    each = 6

    def start(self) -> State[None]:
        return State((self.each,) * self.seats, None)

    def burnt(self, state: State[None]) -> int:
        return self.each * self.seats - sum(state.scores)

    def _taker(self, state: State[None], move: Move) -> int | None:
        step = {LEFT: 1, RIGHT: -1}.get(sum(move.values))
        seats = present(state)
        return None if step is None else seats[(seats.index(state.seat) + step) % len(seats)]

    def playing(self, state: State[None]) -> Sequence[int]:
        return [seat for seat in present(state) if state.scores[seat]]

    def apply(self, state: State[None], move: Move) -> State[None]:
        state, taker = self.lay(state, move.values), self._taker(state, move)
        if taker is not None:
            state = state._replace(scores=replaced(state.scores, taker, state.scores[taker] + 1))
        if taker is not None or move.values == (FIRE,):
            state = self.add(state, -1)
        return self.pass_on(state)

    def result(self, state: State[None]) -> Result | None:
        if not state.over:
            return None
        return (
            Result(Note("matches-gone"))
            if state.seat in state.gone
            else Result(Note("last-match"), (state.seat,))
        )

    def ahead(self, state: State[None]) -> tuple[int, ...]:
        return ()

    def written(self, before: State[None], move: Move, after: State[None]) -> Iterable[tuple[Place, Cell]]:
        code = {LEFT: "to-left", RIGHT: "to-right", FIRE: "to-fire"}.get(sum(move.values))
        cell = Cell(after.scores[before.seat], working=Note(code)) if code else Cell(None, shape="dash")
        yield Place(before.round, before.seat), cell

    def totals(self, state: State[None]) -> Sequence[Total]:
        return [Total(Note("matches"), state.scores, "matches")]

    def need(self, state: State[None]) -> Note:
        return Note("unburnt", count=sum(state.scores[seat] for seat in present(state)))

    def events(self, before: State[None], move: Move, after: State[None]) -> Sequence[Note]:
        seat, taker = before.seat, self._taker(before, move)
        if taker is not None:
            events = [Note("gave-match", seat=seat, to_seat=taker, face=move.values[0])]
        else:
            events = [Note("burnt-match", seat=seat) if move.values == (FIRE,) else nothing(seat, move)]
        steps = (after.seat - seat - 1) % self.seats
        between = ((seat + 1 + step) % self.seats for step in range(steps))
        if not after.over and (skipped := tuple(other for other in between if other not in after.gone)):
            events.append(Note("no-match", seats=skipped, count=len(skipped)))
        return events

    def headline(self, state: State[None]) -> Sequence[Note]:
        return [Note("last-match-wins"), *super().headline(state)]
