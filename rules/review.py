"""The review of a match: which move to look at next and for how long, and the verdict on each."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from rules.computer import Budget, SearchContext
from rules.computer.review import Appraisal, Appraiser
from rules.game import AnyGame

Verdict = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]

FAULTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")
SECONDS = 0.25  # for a decision, on average

# Where more time helps, every decision gets a first look, and the most suspect ones a long second one.
_FIRST_LOOK, _SECOND_LOOK, _FORCED = 0.5, 3.0, 0.2  # times the average
_SECOND_LOOKS = (1 - _FIRST_LOOK) / _SECOND_LOOK  # for each decision
_SLIGHT = 1e-6
_HINDSIGHT = (1.0, 0.7, 0.4)  # how much of a fall that shows only later is blamed on a move, by turns between


class Played(NamedTuple):
    """A decision or a throw, by its index among the match's moves, with the state before it."""

    number: int
    seat: int
    state: Any
    move: Any


class Look(NamedTuple):
    """A piece of the work. `effort` is its budget, as a multiple of the average."""

    played: Played
    effort: float

    def appraise(self, appraiser: Appraiser[Any, Any], seconds: float, nodes: int | None = None) -> Appraisal:
        effort, (number, _, state, move) = self.effort, self.played
        budget = Budget(seconds=seconds * effort) if nodes is None else Budget(nodes=round(nodes * effort))
        return appraiser.appraise(state, move, SearchContext("hard", budget, Random(number)))


class Decision(NamedTuple):
    """`number` is the index in `Match.moves`. `chance` is the mover's afterwards, a draw counting half."""

    number: int
    seat: int
    move: str
    best: str
    verdict: Verdict
    chance: float


class Review:
    """Whoever does the work takes each of the `looks` in turn, and hands its appraisal to `add`."""

    def __init__(self, game: AnyGame, appraiser: Appraiser[Any, Any], played: Sequence[Played]) -> None:
        self.game = game
        self.appraiser = appraiser
        self.played = {each.number: each for each in played}
        self.appraisals: dict[int, Appraisal] = {}
        self._forced: set[int] = set()
        self._looked_twice: set[int] = set()
        self._share_of_second = 1 - _FIRST_LOOK if appraiser.deepens else 0.0

    # The work

    @property
    def _second_looks(self) -> int:
        choices = len(self.played) - len(self._forced)
        return min(choices, max(1, round(_SECOND_LOOKS * choices))) if self.appraiser.deepens else 0

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        first = len(self.appraisals) / len(self.played) if self.played else 1.0
        second = len(self._looked_twice) / self._second_looks if self._second_looks else first
        return first + self._share_of_second * (second - first)

    @property
    def is_done(self) -> bool:
        return len(self.appraisals) == len(self.played) and len(self._looked_twice) == self._second_looks

    def looks(self) -> Iterator[Look]:
        """What is still to do, so a review that was broken off can go on."""
        effort = _FIRST_LOOK if self.appraiser.deepens else 1.0
        for number, played in self.played.items():
            if number not in self.appraisals:
                if not self.is_throw(number) and len(self.game.choices(played.state)) == 1:
                    self._forced.add(number)
                yield Look(played, _FORCED if number in self._forced else effort)
        while not self.is_done:
            yield Look(self.played[self._most_suspect()], _SECOND_LOOK)

    def add(self, look: Look, appraisal: Appraisal) -> None:
        if look.played.number in self.appraisals:
            self._looked_twice.add(look.played.number)
        self.appraisals[look.played.number] = appraisal

    def _most_suspect(self) -> int:
        """The move that seems to cost most, or after which its player's chances fall for no known cause."""
        suspicions: dict[int, float] = {}
        later: dict[int, list[tuple[float, float]]] = {}  # by seat: a move's `before`, and the fall after it
        for number in reversed(self.played):
            seat, appraisal = self.played[number].seat, self.appraisals[number]
            following = later.setdefault(seat, [])
            fall = max(0.0, appraisal.chances[seat] - following[0][0]) if following else 0.0
            following[:] = [(appraisal.before, fall), *following[: len(_HINDSIGHT) - 1]]
            if number not in self._looked_twice and number not in self._forced:
                hindsight = sum(share * each for share, (_, each) in zip(_HINDSIGHT, following, strict=False))
                suspicions[number] = self._gravity(number) + hindsight
        return max(suspicions, key=suspicions.__getitem__)

    # What is known so far

    def is_throw(self, number: int) -> bool:
        return self.game.is_chance(self.played[number].state)

    def gain(self, number: int) -> float:
        """Of the mover's chance: a throw's luck, or less than nothing for what a decision cost."""
        appraisal = self.appraisals[number]
        return appraisal.chances[self.played[number].seat] - appraisal.before

    def _gravity(self, number: int) -> float:
        return max(-self.gain(number), self.appraisals[number].least_cost)

    def verdict(self, number: int) -> Verdict | None:
        """None for a throw, and for a move that has not been looked at."""
        if number not in self.appraisals or self.is_throw(number):
            return None
        if number in self._forced:
            return "forced"
        if self.appraisals[number].best == self.played[number].move:
            return "best"
        passed = sum(self._gravity(number) >= limit for limit in self.appraiser.limits)
        return FAULTS[passed - 1] if passed else "good"

    def luck(self, seat: int) -> float:
        """How far all throws have raised this seat's chance. A rival's bad luck is its good luck."""
        return sum(self._windfall(number, seat) for number in self.appraisals if self.is_throw(number))

    def _windfall(self, number: int, seat: int) -> float:
        """What the thrower's side gains, the others lose, each as far as it had a chance to lose."""
        thrower, chances = self.played[number].seat, self.appraisals[number].chances
        own = next((side for side in self.game.sides() if thrower in side), (thrower,))
        if seat in own:
            return self.gain(number)
        others = {at: chance + _SLIGHT for at, chance in enumerate(chances) if at not in own}
        return -self.gain(number) * len(own) * others[seat] / sum(others.values()) if seat in others else 0.0

    def cost(self, seat: int) -> float:
        """How far its decisions have lowered it."""
        own = (number for number in self.appraisals if self.played[number].seat == seat)
        return sum(-self.gain(number) for number in own if not self.is_throw(number))

    def decisions(self) -> list[Decision]:
        write, found = self.game.write, []
        for number, appraisal in self.appraisals.items():
            if verdict := self.verdict(number):
                _, seat, _, move = self.played[number]
                chance = round(appraisal.chances[seat], 4)
                found.append(Decision(number, seat, write(move), write(appraisal.best), verdict, chance))
        return found
