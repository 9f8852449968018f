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
_SECOND_LOOKS = (1 - _FIRST_LOOK) / _SECOND_LOOK  # their number, for each decision
_TINY_CHANCE = 1e-6  # added to each, so that chances of 0 can be divided by
# A move is blamed for these shares of a drop in its player's chance that shows 1, 2 or 3 turns later.
_BLAME = (1.0, 0.7, 0.4)


class Played(NamedTuple):
    """A decision or a throw, by its index among the match's moves, with the state before it."""

    number: int
    seat: int
    state: Any
    move: Any


class Look(NamedTuple):
    """One move to be appraised. `effort` is its budget, as a multiple of the average."""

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
        next_chance: dict[int, float] = {}  # by seat, before its next move
        drops: dict[
            int, list[float]
        ] = {}  # by seat, while the others moved: after this move and the next ones
        for number in reversed(self.played):
            seat, appraisal = self.played[number].seat, self.appraisals[number]
            drop = max(0.0, appraisal.chances[seat] - next_chance[seat]) if seat in next_chance else 0.0
            drops[seat] = [drop, *drops.get(seat, ())][: len(_BLAME)]
            next_chance[seat] = appraisal.before
            if number not in self._looked_twice and number not in self._forced:
                blame = sum(share * drop for share, drop in zip(_BLAME, drops[seat], strict=False))
                suspicions[number] = self._severity(number) + blame
        return max(suspicions, key=suspicions.__getitem__)

    # What is known so far

    def is_throw(self, number: int) -> bool:
        return self.game.is_chance(self.played[number].state)

    def gain(self, number: int) -> float:
        """The change in the mover's chance: a throw's luck, or a decision's cost as a negative number."""
        appraisal = self.appraisals[number]
        return appraisal.chances[self.played[number].seat] - appraisal.before

    def _severity(self, number: int) -> float:
        return max(-self.gain(number), self.appraisals[number].least_cost)

    def verdict(self, number: int) -> Verdict | None:
        """None for a throw, and for a move that has not been looked at."""
        if number not in self.appraisals or self.is_throw(number):
            return None
        if number in self._forced:
            return "forced"
        if self.appraisals[number].best == self.played[number].move:
            return "best"
        verdict: Verdict = "good"
        for fault, limit in zip(FAULTS, self.appraiser.limits, strict=True):
            if self._severity(number) >= limit:
                verdict = fault
        return verdict

    def luck(self, seat: int) -> float:
        """How far all throws have raised this seat's chance. A rival's bad luck is its good luck."""
        return sum(self._luck_of_throw(number, seat) for number in self.appraisals if self.is_throw(number))

    def _luck_of_throw(self, number: int, seat: int) -> float:
        """What the thrower's side gains, the others lose, each as far as it had a chance to lose."""
        thrower, chances = self.played[number].seat, self.appraisals[number].chances
        own = next((side for side in self.game.sides() if thrower in side), (thrower,))
        if seat in own:
            return self.gain(number)
        others = {at: chance + _TINY_CHANCE for at, chance in enumerate(chances) if at not in own}
        if seat not in others:  # it joined after this throw
            return 0.0
        return -self.gain(number) * len(own) * others[seat] / sum(others.values())

    def cost(self, seat: int) -> float:
        """How far this seat's decisions have lowered its chance."""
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
