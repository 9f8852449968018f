"""König Pasch und Böse Sieben: the highest double is King, and the last without a 7 loses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.chance import Faces, write_faces
from rules.game import Result
from rules.games.dice.engine import DiceGame, Move, State, replaced
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm, Total

SEVEN = 7


class Court(NamedTuple):
    """By seat, the `throws` for the double. Round 0 finds the King; `unsafe` still need their 7."""

    throws: tuple[int, ...]
    unsafe: tuple[int, ...]


GameState = State[Court]


class KoenigPasch(DiceGame[Court]):
    dice = 2

    def start(self) -> GameState:
        return State((0,) * self.seats, Court((0,) * self.seats, tuple(range(self.seats))))

    def _is_double(self, faces: Faces) -> bool:
        return faces[0] == faces[1] and (faces[0] == 6 or self.options["double"] == "any")

    def apply(self, state: GameState, move: Move) -> GameState:
        state, court, seat = self.lay(state, move.values), state.own, state.seat
        if state.round == 0:
            state = state._replace(
                own=court._replace(throws=replaced(court.throws, seat, court.throws[seat] + 1))
            )
            return self.pass_on(self.add(state, move.values[0])) if self._is_double(move.values) else state
        return self.without(state, seat) if sum(move.values) == SEVEN else self.pass_on(state)

    def playing(self, state: GameState) -> Sequence[int]:
        return state.own.unsafe

    def without(self, state: GameState, seat: int) -> GameState:
        """Also after a seven."""
        unsafe = tuple(other for other in state.own.unsafe if other != seat)
        return super().without(
            state._replace(own=state.own._replace(unsafe=unsafe), over=len(unsafe) == 1), seat
        )

    def void_turn(self, state: GameState) -> GameState:
        return state._replace(own=state.own._replace(throws=replaced(state.own.throws, state.seat, 0)))

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell | None]]:
        return [(place._replace(row=1), None) for place, _ in super().rewritten(before, after)]

    def ahead(self, state: GameState) -> tuple[int, ...]:
        """The King so far: the highest double, and between equal ones the fewer throws."""
        highest = [seat for seat in self.leaders(state) if state.scores[seat]]
        fewest = min((state.own.throws[seat] for seat in highest), default=0)
        return tuple(seat for seat in highest if state.own.throws[seat] == fewest)

    def hat(self, state: GameState) -> tuple[int, ...]:
        """Who wears the hat: the King, who passes it to the Wicked Seven at the end."""
        return state.own.unsafe if state.over else self.ahead(state)

    def result(self, state: GameState) -> Result | None:
        """The King may be the Wicked Seven too, and then both wins and loses."""
        if not state.over:
            return None
        kings, (seven,) = self.ahead(state), state.own.unsafe
        return Result(Note("keeps-hat" if seven in kings else "wicked-seven", seat=seven), kings, (seven,))

    def is_long_turn(self, state: GameState) -> bool:
        return state.round == 0

    def in_turn(self, state: GameState) -> bool:
        return state.round == 0 and state.own.throws[state.seat] > 0

    def standing(self, state: GameState, seat: int) -> Note | None:
        if seat in self.hat(state):
            return Note("hat")
        return super().standing(state, seat) or (None if seat in state.own.unsafe else Note("safe"))

    def form(self) -> SheetForm:
        return SheetForm((Note("double"), Note("throws")), goes_on=True)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        seat, total = before.seat, sum(move.values)
        if before.round:
            yield Place(before.round + 1, seat), Cell(total, "star" if total == SEVEN else "plain")
            return
        if after.scores[seat]:
            yield Place(0, seat), Cell(after.scores[seat])
        yield Place(1, seat), Cell(after.own.throws[seat], "plain" if after.scores[seat] else "open")

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("double"), state.scores)]

    def throw_count(self, state: GameState) -> Note | None:
        return Note("throw", number=state.own.throws[state.seat]) if self.in_turn(state) else None

    def need(self, state: GameState) -> Note:
        return Note("a-seven" if state.round else "double-" + self.options["double"])

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, faces = before.seat, write_faces(move.values)
        if before.scores != after.scores:
            events = [Note("double", seat=seat, faces=faces, count=after.own.throws[seat])]
            if after.round:
                events.append(Note("king", seats=self.ahead(after), count=len(self.ahead(after))))
            return events
        return [Note("threw" if seat in after.own.unsafe else "safe", seat=seat, faces=faces)]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("seven-is-safe" if state.round else "double-is-king")]
