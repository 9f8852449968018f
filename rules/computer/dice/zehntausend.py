"""The computer at Zehntausend. It solves each turn for the average, and near the end for the best chance."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import exp, factorial, prod, sqrt
from typing import NamedTuple

from rules.chance import FACES
from rules.computer.context import Advice, SearchContext
from rules.computer.dice.choosing import chosen, percent
from rules.games.dice.engine import STOP, Move, loose, present
from rules.games.dice.zehntausend import STEP, GameState, Scoring, Zehntausend
from rules.notes import Note

_NEAR_END = 3000  # points from the target
_MOST_POINTS = 16_000  # a turn that gets this far is taken to end there
_ENOUGH = 2500  # the same, counted from the score that leads and reaches the target
_SPREAD = 1.0  # of a turn's points, in average turns
_SMALL_LOSS = 30.0  # points
_TIE_BREAK = 1e-9  # a point, as a chance

Worth = Callable[[int], float]  # of writing so many points


class _Throw(NamedTuple):
    """The throws that offer the same choices. Points are in steps of 50."""

    chance: float
    stop: int  # 0 if it must be confirmed
    keeps: tuple[tuple[int, int], ...]  # the points, and the dice to throw next


@cache
def _throws(scoring: Scoring, dice: int) -> list[_Throw]:
    """Those in which something scores."""
    chances: dict[tuple[int, tuple[tuple[int, int], ...]], float] = {}
    for faces in combinations_with_replacement(FACES, dice):
        by_dice_left: dict[int, int] = {}
        for kept, points in scoring.keeps(faces).items():
            left = dice - len(kept) or scoring.dice
            by_dice_left[left] = max(by_dice_left.get(left, 0), points // STEP)
        if by_dice_left:
            stop = 0 if scoring.must_confirm(faces) else max(by_dice_left.values())
            key = stop, tuple((points, left) for left, points in sorted(by_dice_left.items()))
            orders = factorial(dice) / prod(map(factorial, Counter(faces).values()))
            chances[key] = chances.get(key, 0) + orders / len(FACES) ** dice
    return [_Throw(chance, *key) for key, chance in chances.items()]


class Turn:
    """What it is worth to throw on, for all points aside and dice left. A turn ends at `most` points."""

    def __init__(self, scoring: Scoring, worth: Worth, most: int) -> None:
        self.worth = worth
        steps, lost = max(most, scoring.minimum) // STEP + 1, worth(0)
        throws = {dice: _throws(scoring, dice) for dice in range(1, scoring.dice + 1)}
        beyond = max(points for throw in throws[scoring.dice] for points, _ in throw.keeps)
        # As gains over losing the turn, so that the throws in which nothing scores can be left out.
        written = [worth(step * STEP) - lost for step in range(steps + beyond)]
        stops = [gain if step * STEP >= scoring.minimum else 0.0 for step, gain in enumerate(written)]
        risky = [0.0, *(sum(throw.chance for throw in throws[dice]) for dice in throws)]
        values = [[0.0] * steps + [chance * gain for gain in written[steps:]] for chance in risky]
        for aside in reversed(range(steps)):
            for dice, kinds in throws.items():
                total = 0.0
                for chance, stop, keeps in kinds:
                    best = stops[aside + stop] if stop else 0.0
                    for points, left in keeps:
                        if (value := values[left][aside + points]) > best:
                            best = value
                    total += chance * best
                values[dice][aside] = total
        self._values, self._risky, self._lost = values, risky, lost

    def before_throw(self, aside: int, dice: int) -> float:
        values = self._values[dice]
        if aside // STEP < len(values):
            return self._lost + values[aside // STEP]
        return self._lost + self._risky[dice] * (self.worth(aside) - self._lost)

    def values(self, game: Zehntausend, state: GameState) -> dict[Move, float]:
        thrown = loose(state)
        keeps = game.scoring.keeps(thrown)
        return {
            move: self.worth(game.at_risk(state))
            if move == STOP
            else self.before_throw(
                state.own.aside + keeps[move.values], len(thrown) - len(move.values) or game.dice
            )
            for move in game.legal(state)
        }


@cache
def turn_for_average(scoring: Scoring) -> Turn:
    return Turn(scoring, float, _MOST_POINTS)


@cache
def _reaching(scoring: Scoring) -> Turn:
    """A turn that needs `_MOST_POINTS`. With points aside, it stands for any that needs fewer."""
    return Turn(scoring, lambda points: float(points >= _MOST_POINTS), _MOST_POINTS)


def _reaches(scoring: Scoring, needed: int) -> float:
    """The chance of a player who throws for so many points in one turn."""
    if needed <= 0 or needed > _MOST_POINTS:
        return float(needed <= 0)
    return _reaching(scoring).before_throw(_MOST_POINTS - max(needed, scoring.minimum), scoring.dice)


def spread_of(mean: float, to_go: float) -> float:
    """How much the gap between two players may change while the leader makes so many points."""
    return _SPREAD * mean * sqrt(2 * (1 + max(0, to_go) / mean))


class Standing(NamedTuple):
    """A seat's score, and those of the rivals who have and have not yet thrown in this round."""

    scoring: Scoring
    target: int
    score: int
    done: tuple[int, ...]
    waiting: tuple[int, ...]

    @classmethod
    def of(cls, game: Zehntausend, state: GameState) -> "Standing":
        thrown = game.have_thrown_for(state, state.round)
        rivals = [seat for seat in present(state) if seat != state.seat]
        done = tuple(state.scores[seat] for seat in rivals if seat in thrown)
        waiting = tuple(state.scores[seat] for seat in rivals if seat not in thrown)
        return cls(game.scoring, game.target, state.scores[state.seat], done, waiting)

    def chance(self, points: int) -> float:
        """To win after writing these points: calculated in the last round, and estimated before it."""
        total, scoring = self.score + points, self.scoring
        best = max(total, *self.done, *self.waiting)
        if best >= self.target:
            ahead = prod((total > rival) + (total == rival) / 2 for rival in self.done)
            gaps = (total - rival for rival in self.waiting)
            return ahead * prod(
                1 - (_reaches(scoring, gap) + _reaches(scoring, gap + STEP)) / 2 for gap in gaps
            )
        mean = turn_for_average(scoring).before_throw(0, scoring.dice)
        spread = spread_of(mean, self.target - best)
        rivals = (*self.done, *(rival + mean for rival in self.waiting))
        return 1 / (1 + sum(exp(min(30, 1.7 * (rival - total) / spread)) for rival in rivals))


@lru_cache(maxsize=16)
def _for_winning(standing: Standing) -> Turn:
    needed = max(standing.target, *standing.done, *standing.waiting) - standing.score
    most = min(_MOST_POINTS, needed + (_ENOUGH if standing.waiting else STEP))
    return Turn(standing.scoring, lambda points: standing.chance(points) + _TIE_BREAK * points, most)


def turn_for_winning(game: Zehntausend, state: GameState) -> Turn | None:
    """Its values are chances. None alone, and while the end is far."""
    seats = present(state)
    is_near = max(state.scores[seat] for seat in seats) + state.own.aside >= game.target - _NEAR_END
    return _for_winning(Standing.of(game, state)) if is_near and len(seats) > 1 else None


def advise(game: Zehntausend, state: GameState, context: SearchContext) -> Advice:
    averages = turn_for_average(game.scoring).values(game, state)
    move = chosen(averages, _SMALL_LOSS, context)
    # No level stops short of a score that has reached the target.
    if (context.level == "hard" or game.is_reached(state)) and (turn := turn_for_winning(game, state)):
        chances = turn.values(game, state)
        best = chosen(chances, 0, context)
        if best != move:
            return Advice(best, Note("best-chance", percent=percent(chances[best])))
    if move == STOP:
        return Advice(move, Note("stop-is-best", count=game.at_risk(state)))
    return Advice(move, Note("best-average", average=round(averages[move])))
