"""The ways in which turns add up to a game: fixed rounds, a race to a target, or until one is left."""

from abc import abstractmethod
from collections.abc import Sequence

from rules.game import Result
from rules.games.dice import OWED_TURNS
from rules.games.dice.engine import DiceGame, Own, State, present, rota_of, with_rota
from rules.notes import Note
from rules.options import Options
from rules.sheet import SheetForm, Total, rounds


class Scored(DiceGame[Own]):
    """Each turn ends with points for its player."""

    each_alone = True

    @property
    def has_equal_seats(self) -> bool:
        """Whether a single round is the same for every seat, so that it can settle a tie."""
        return self.each_alone

    def end_turn(self, state: State[Own], points: int) -> State[Own]:
        return self.pass_on(self.add(state, points))

    def have_thrown_for(self, state: State[Own], round: int) -> list[int]:
        """Of those who are still there."""
        rota = rota_of(state)
        return [seat for seat in present(state) if state.over or rota.next_round_of(seat) > round]


class FixedRounds(Scored[Own]):
    """So many rounds, or one turn each in a game without that option. Then the best score wins."""

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.rounds = int(options.get("rounds", 1))

    def is_last_round(self, state: State[Own], round: int) -> bool:
        return round == self.rounds - 1

    def have_played(self, state: State[Own]) -> Sequence[int]:
        return self.have_thrown_for(state, 0)

    def ahead(self, state: State[Own]) -> tuple[int, ...]:
        leaders = self.leaders(state, self.have_played(state))
        return leaders if len(leaders) < len(present(state)) else ()

    def need(self, state: State[Own]) -> Note | None:
        # Where less is better, only those who have had this round's turn can be compared with.
        rivals = self.have_thrown_for(state, state.round) if self.lowest_wins else self.have_played(state)
        leaders = self.leaders(state, (seat for seat in rivals if seat != state.seat))
        if not leaders:
            return None
        gap = state.scores[leaders[0]] - state.scores[state.seat]
        if not gap:
            return Note("level-with", rival_seat=leaders[0])
        if self.lowest_wins:
            return Note("at-most" if gap > 0 else "behind", count=abs(gap), rival_seat=leaders[0])
        return Note("to-catch" if gap > 0 else "in-front", count=abs(gap), rival_seat=leaders[0])

    def form(self) -> SheetForm:
        return SheetForm(rounds(self.rounds))

    def headline(self, state: State[Own]) -> Sequence[Note]:
        goal = Note("lowest-wins" if self.lowest_wins else "highest-wins")
        if state.over or self.rounds == 1:
            return [goal]
        return [goal, Note("round-of", number=state.round + 1, most=self.rounds)]


class RaceToTarget(Scored[Own]):
    """The first to reach the target wins, or with `finish_round` the best at the end of that round.

    Either way, turns that are owed are made up first, and then the best score wins.
    """

    @property
    def finishes_round(self) -> bool:
        return self.options["finish_round"] == "on"

    def is_last_round(self, state: State[Own], round: int) -> bool:
        return self.finishes_round and self.is_reached(state)

    def end_turn(self, state: State[Own], points: int) -> State[Own]:
        state = self.add(state, points)
        passed = self.pass_on(state)
        if self.finishes_round or not self.is_reached(state):
            return passed
        if passed.rota and self.options.get(OWED_TURNS.name) == OWED_TURNS.default:
            return with_rota(passed, passed.rota.stopped())
        return state._replace(over=True, rota=None)

    def to_go(self, state: State[Own], seat: int) -> int:
        return max(0, self.target - state.scores[seat])

    def is_reached(self, state: State[Own]) -> bool:
        return any(not self.to_go(state, seat) for seat in present(state))

    def need(self, state: State[Own]) -> Note | None:
        if not self.is_reached(state):
            return Note("to-go", count=self.to_go(state, state.seat))
        leaders = self.leaders(state)
        if state.seat in leaders:
            return None
        gap = abs(state.scores[leaders[0]] - state.scores[state.seat])
        return Note("to-catch", count=gap, rival_seat=leaders[0])

    def totals(self, state: State[Own]) -> Sequence[Total]:
        to_go = tuple(self.to_go(state, seat) for seat in range(len(state.scores)))
        return [*super().totals(state), Total(Note("to-go"), to_go)]

    def headline(self, state: State[Own]) -> Sequence[Note]:
        if not state.over and self.is_reached(state):
            return [Note("last-round")]
        return super().headline(state)


class LastOneLeft(DiceGame[Own]):
    """Each round puts one player out."""

    @abstractmethod
    def living(self, state: State[Own]) -> tuple[int, ...]: ...

    def result(self, state: State[Own]) -> Result | None:
        return Result(Note("last-left"), self.living(state)) if state.over else None

    def ahead(self, state: State[Own]) -> tuple[int, ...]:
        return ()

    def standing(self, state: State[Own], seat: int) -> Note | None:
        return super().standing(state, seat) or (None if seat in self.living(state) else Note("out"))

    def form(self) -> SheetForm:
        return SheetForm(rounds(self.seats - 1))

    def headline(self, state: State[Own]) -> Sequence[Note]:
        return [Note("last-left-wins")]
