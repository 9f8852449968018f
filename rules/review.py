"""The review of a match: which move to look at next and for how long, and the verdict on each.

A search alone misjudges a move whose point lies beyond it. So a board game is reviewed from its end, and what
the game has shown speaks for a move. A move is marked only if a deeper look confirms that it is a fault.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from rules.computer import Budget, SearchContext
from rules.computer.review import Appraisal, Appraiser
from rules.computer.review.hindsight import Hindsight
from rules.game import AnyGame

Verdict = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]

FAULTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")
SECONDS = 0.25  # for a decision, on average

# Where more time helps: a first look at each move, a second at a suspect, a third at a doubtful mark.
_EFFORTS = (0.45, 1.8, 4.5)  # times the average
_GLANCE = 0.01  # at a forced move, whose value the next position tells
_SUSPECT, _LEAST_SUSPECT = 0.8, 0.25  # of an inaccuracy's cost: in an even game, and in one all but decided
_TINY_CHANCE = 1e-6  # added to each, so that chances of 0 can be divided by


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
        """The `seconds` are counted in positions, so the same game gets the same review on any machine."""
        number, _, state, move = self.played
        budget = Budget(
            nodes=round(self.effort * (round(seconds * appraiser.pace) if nodes is None else nodes))
        )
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
    """Whoever does the work takes each of the `looks` in turn, and hands its appraisal to `add`.

    `appraisals` has the moves that need no further look. They do not change any more.
    """

    def __init__(self, game: AnyGame, appraiser: Appraiser[Any, Any], played: Sequence[Played]) -> None:
        self.game = game
        self.appraiser = appraiser
        self.played = {each.number: each for each in played}
        self.appraisals: dict[int, Appraisal] = {}
        self._hindsight = Hindsight(game, appraiser.limits) if appraiser.uses_hindsight else None
        self._order = list(reversed(played) if self._hindsight else played)
        self._forced: set[int] = set()
        self._costs: list[float] = []  # of the move at hand, by each look so far

    # The work

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return len(self.appraisals) / len(self.played) if self.played else 1.0

    @property
    def is_done(self) -> bool:
        return len(self.appraisals) == len(self.played)

    def looks(self) -> Iterator[Look]:
        """What is still to do, so a review that was broken off can go on."""
        while not self.is_done:
            played = self._order[len(self.appraisals)]
            if not self.is_throw(played.number) and len(self.game.choices(played.state)) == 1:
                self._forced.add(played.number)
            if played.number in self._forced and self._hindsight and self.appraisals:
                yield Look(played, _GLANCE)
            else:
                yield Look(played, _EFFORTS[len(self._costs)] if self.appraiser.deepens else 1.0)

    def add(self, look: Look, appraisal: Appraisal) -> None:
        number, seat, _, move = look.played
        hindsight, is_forced = self._hindsight, number in self._forced
        judged = hindsight.judged(seat, move, appraisal) if hindsight else appraisal
        self._costs.append(judged.cost(seat))
        if self.appraiser.deepens and not (is_forced or appraisal.exact) and self._is_unsure(seat, appraisal):
            return
        if hindsight:
            hindsight.step_back(seat, appraisal, judged, is_forced=is_forced)
        self.appraisals[number], self._costs = judged, []

    def _is_unsure(self, seat: int, found: Appraisal) -> bool:
        """Whether the move at hand needs a deeper look, as a fault or as one that has turned out badly."""
        surprise = self._hindsight.surprise(seat, found) if self._hindsight else 0.0
        (inaccuracy, mistake, _), costs = self.appraiser.limits, self._costs
        if len(costs) == 1:
            evenness = 4 * found.before * (1 - found.before)
            return costs[0] + surprise >= max(_LEAST_SUSPECT, _SUSPECT * evenness) * inaccuracy
        if len(costs) == len(_EFFORTS):
            return False
        return min(costs) < mistake if costs[-1] >= inaccuracy else surprise >= mistake

    # What is known so far

    def is_throw(self, number: int) -> bool:
        return self.game.is_chance(self.played[number].state)

    def gain(self, number: int) -> float:
        """The change in the mover's chance: a throw's luck, or a decision's cost as a negative number."""
        appraisal = self.appraisals[number]
        return appraisal.chances[self.played[number].seat] - appraisal.before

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
            if self.appraisals[number].cost(self.played[number].seat) >= limit:
                verdict = fault
        return verdict

    def was_lost(self, number: int) -> bool:
        """Whether no move was found there that keeps a chance, so that none deserves praise."""
        return self.verdict(number) in ("best", "good") and self.appraisals[number].before == 0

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
        for number, appraisal in sorted(self.appraisals.items()):
            if verdict := self.verdict(number):
                _, seat, _, move = self.played[number]
                chance = round(appraisal.chances[seat], 4)
                found.append(Decision(number, seat, write(move), write(appraisal.best), verdict, chance))
        return found
