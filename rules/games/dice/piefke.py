"""Piefke: one player sets a throw, and the others pay for every pip by which they miss it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.chance import Faces, write_faces
from rules.game import Result
from rules.games.dice.engine import DiceGame, Move, State, faces_of, plus, present
from rules.notes import Note
from rules.options import Options
from rules.sheet import Cell, Place, SheetForm, Total, rounds


class Copying(NamedTuple):
    """`model` is the latest throw that was set, and `to_set` tells that the next one is due."""

    playing: tuple[int, ...]
    model: Faces = ()
    to_set: bool = True


GameState = State[Copying]


class Piefke(DiceGame[Copying]):
    dice = 3
    lowest_wins = True

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.rounds = seats if options["rounds"] == "players" else int(options["rounds"])

    def start(self) -> GameState:
        return State((0,) * self.seats, Copying(tuple(range(self.seats))))

    def _fines(self, model: Faces, faces: Faces) -> list[int]:
        """1 for each pip too few and 2 for each too many: in the totals, or die by die."""
        by_die = self.options["compare"] == "dice"
        pairs = zip(sorted(model), sorted(faces), strict=True) if by_die else [(sum(model), sum(faces))]
        return [wanted - got if got < wanted else 2 * (got - wanted) for wanted, got in pairs]

    def apply(self, state: GameState, move: Move) -> GameState:
        state, own = self.lay(state, move.values), state.own
        if own.to_set:
            return self._next_copy(state._replace(own=Copying(own.playing, move.values, to_set=False)))
        if sorted(move.values) == sorted(own.model):
            own = own._replace(playing=tuple(seat for seat in own.playing if seat != state.seat))
        state = self.add(state._replace(own=own), sum(self._fines(own.model, move.values)))
        return self._next_copy(state)

    def _next_copy(self, state: GameState) -> GameState:
        """The round ends where it comes back to the seat that set the throw."""
        steps = range(1, (state.round - state.seat - 1) % self.seats + 1)
        seats = ((state.seat + step) % self.seats for step in steps)
        seat = next((seat for seat in seats if seat in state.own.playing), None)
        return self._next_round(state) if seat is None else state._replace(seat=seat)

    def without(self, state: GameState, seat: int) -> GameState:
        own = state.own._replace(playing=tuple(other for other in state.own.playing if other != seat))
        state = state._replace(own=own)
        if own.to_set and (seat == state.seat or len(own.playing) < 2):
            return self._next_round(state)
        return self._next_copy(state) if seat == state.seat else state

    def _next_round(self, state: GameState) -> GameState:
        playing = state.own.playing
        later = (number for number in range(state.round + 1, self.rounds) if number % self.seats in playing)
        number = next(later, None)
        if number is None or len(playing) < 2:
            return state._replace(over=True)
        return state._replace(own=state.own._replace(to_set=True), seat=number % self.seats, round=number)

    def result(self, state: GameState) -> Result | None:
        if not state.over:
            return None
        paid = {seat: state.scores[seat] for seat in present(state)}
        least, most = min(paid.values()), max(paid.values())
        losers = tuple(seat for seat in paid if paid[seat] == most > least)
        return Result(Note("paid-least", count=least), self.leaders(state), losers)

    def standing(self, state: GameState, seat: int) -> Note | None:
        return super().standing(state, seat) or (None if seat in state.own.playing else Note("safe"))

    def form(self) -> SheetForm:
        return SheetForm(rounds(self.rounds))

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        place, faces = Place(before.round, before.seat), write_faces(move.values)
        if before.own.to_set:
            yield place, Cell(None, working=Note("sets", faces=faces), shape="dash")
        else:
            paid = after.scores[before.seat] - before.scores[before.seat]
            working = Note("faces-terms", faces=faces, terms=self._terms(before.own.model, move.values))
            yield place, Cell(paid, "plain" if before.seat in after.own.playing else "star", working)

    def _terms(self, model: Faces, faces: Faces) -> str:
        if self.options["compare"] == "dice":
            return plus(self._fines(model, faces))
        wanted, got = sum(model), sum(faces)
        return f"2 × ({got} − {wanted})" if got > wanted else f"{wanted} − {got}"

    def working(self, state: GameState) -> Note | None:
        model, faces = state.own.model, faces_of(state)
        if faces == model:
            return super().working(state)
        return Note("sum", terms=self._terms(model, faces), value=sum(self._fines(model, faces)))

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("paid"), state.scores)]

    def need(self, state: GameState) -> Note:
        model = state.own.model
        return Note("to-set") if state.own.to_set else Note("to-copy", faces=write_faces(model))

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat = before.seat
        code = "set" if before.own.to_set else "paid" if seat in after.own.playing else "copied"
        paid = after.scores[seat] - before.scores[seat]
        events = [Note(code, seat=seat, faces=write_faces(move.values), count=paid)]
        setters = (number % self.seats for number in range(before.round + 1, after.round))
        if dropped := tuple(setter for setter in setters if setter not in after.gone):
            events.append(Note("round-dropped", seats=dropped, count=len(dropped)))
        return events

    def headline(self, state: GameState) -> Sequence[Note]:
        progress = [] if state.over else [Note("round-of", number=state.round + 1, most=self.rounds)]
        return [Note("lowest-wins"), *progress]
