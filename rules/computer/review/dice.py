"""The review of the dice games with a decision. A turn is calculated exactly, as the computer plays it."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import sqrt
from typing import Any

from rules.chance import FACES
from rules.computer.context import SearchContext
from rules.computer.dice import calls, scoring
from rules.computer.dice.rivals import TIE_BREAK, Chance, Rivals
from rules.computer.review.appraisal import Appraisal, Appraiser, Chances, settled, shares
from rules.computer.review.outlook import Outlook
from rules.games.dice.chicago import Chicago
from rules.games.dice.edges import Todessprung
from rules.games.dice.engine import AnyDiceGame, Move, State, present
from rules.games.dice.fuenfzehn import Fuenfzehn, solution
from rules.games.dice.hausnummer import HoheHausnummer
from rules.games.dice.runs import BoeseDrei, Macao
from rules.games.dice.tricks import Trick
from rules.games.dice.turns import FixedRounds, Scored
from rules.notes import Note

AnyState = State[Any]

_LIMITS = (0.01, 0.03, 0.08)  # a calculated cost is a sure one, so a small one counts


def _by_totals(
    game: Scored[Any], state: AnyState, totals: Sequence[float], mean: float, spread: float
) -> list[float]:
    """The chances if each turn still to come brings `mean`, give or take `spread`. More is better here.

    Alone, the rival is a player who scores the mean in every turn.
    """
    seats, thrown = present(state), game.have_thrown_for(state, state.round)
    if isinstance(game, FixedRounds):
        later = 0 if state.over else game.rounds - 1 - state.round
    else:
        later = max(0, round((game.target - max(totals)) / mean))
    turns = {seat: later + (seat not in thrown) for seat in seats}
    expected = [totals[seat] + mean * turns[seat] for seat in seats]
    if len(totals) == 1:
        expected.append(mean * (state.round + 1 + later))
    best = max((totals[seat] for seat in seats if not turns[seat]), default=None)
    found = shares(expected, spread * sqrt(max(1, 2 * max(turns.values()))))
    chances = dict(zip(seats, found, strict=False))
    return [
        0.0 if seat not in turns or (not turns[seat] and totals[seat] != best) else chances[seat]
        for seat in range(len(totals))
    ]


@cache
def _mean_and_spread(rivals: Rivals) -> tuple[float, float]:
    scores = rivals.turn.spread(lambda points: rivals.sign * points)
    mean = sum(rivals.sign * points * chance for points, chance in scores.items())
    return mean, sqrt(sum((rivals.sign * points - mean) ** 2 * chance for points, chance in scores.items()))


class _Scoring(Appraiser[AnyState, Move]):
    game: Scored[Any]
    limits = _LIMITS

    def __init__(self, game: AnyDiceGame) -> None:
        super().__init__(game)
        self._rivals = scoring.rivals_at(type(game))

    def _estimate(self, state: AnyState, points: int) -> list[float]:
        """Once the turn has ended with so many points."""
        after = self.game.end_turn(self.game.void_turn(state), points)
        if after.over and len(after.scores) > 1:
            return [float(seat in self.game.leaders(after)) for seat in range(len(after.scores))]
        totals = [self._rivals.sign * score for score in after.scores]
        return _by_totals(self.game, after, totals, *_mean_and_spread(self._rivals))

    def _worth(self, state: AnyState) -> tuple[Chance, bool]:
        """The mover's chance by the points of this turn, and whether it is exact."""
        game, seats = self.game, len(present(state))
        if seats > 1 and (calculated := scoring.winning_chance(game, state, self._rivals)):
            one_turn = isinstance(game, FixedRounds) and game.rounds == 1
            return calculated, one_turn or (seats == 2 and game.is_last_round(state, state.round))
        return cache(lambda points: self._estimate(state, points)[state.seat]), False

    def appraise(self, state: AnyState, move: Move, context: SearchContext) -> Appraisal:
        turn, sign, (worth, exact) = self._rivals.turn, self._rivals.sign, self._worth(state)
        moves = [move, *(() if self.game.is_chance(state) else self.game.legal(state))]
        before, after = turn.outlook(state, moves, lambda points: worth(points) + TIE_BREAK * sign * points)
        chances = self._chances(state, move, after[move])
        if self.game.is_chance(state):
            return Appraisal(_clipped(before), chances, exact=exact)
        best = max(after, key=after.__getitem__)
        reason = None if best == move else self._reason(state, move, best, after)
        return Appraisal(_clipped(after[best]), chances, best, reason, exact)

    def _reason(self, state: AnyState, move: Move, best: Move, chances: dict[Move, float]) -> Note:
        _, points = self._rivals.turn.outlook(state, [move, best], lambda points: self._rivals.sign * points)
        if round(points[best]) > round(points[move]):
            return Note("scores-better", average=abs(round(points[best])), other=abs(round(points[move])))
        percent, other = (round(100 * _clipped(chances[each])) for each in (best, move))
        return Note("wins-more", percent=percent, other=other) if percent > other else Note("slightly-better")

    def _chances(self, state: AnyState, move: Move, own: float) -> Chances:
        """What is left of the mover's chance goes to the others by how they stand."""
        game, after = self.game, self.game.apply(state, move)
        if (result := game.result(after)) and len(state.scores) > 1:
            return settled(result, len(after.scores))
        mean = round(abs(_mean_and_spread(self._rivals)[0]))
        points = mean if game.in_turn(after) else after.scores[state.seat] - state.scores[state.seat]
        rough, own = self._estimate(state, points), _clipped(own)
        others = {seat: rough[seat] + TIE_BREAK for seat in present(state) if seat != state.seat}
        return [
            own if seat == state.seat else (1 - own) * others.get(seat, 0) / (sum(others.values()) or 1)
            for seat in range(len(rough))
        ]


def _clipped(chance: float) -> float:
    return min(1.0, max(0.0, chance))


class _Calls(Outlook[AnyState, Move]):
    game: Todessprung
    limits = _LIMITS
    exact = True

    def estimate(self, state: AnyState, seat: int) -> Chances:
        game, living = self.game, state.own.living
        first = living.index(state.seat)
        if game.is_chance(state):
            way, first = state.own.edge - state.own.total, first - 1
        else:
            way = calls.best_call(len(living), game.calls)
        chances = dict(
            zip(living[first:] + living[:first], calls.wins(way, len(living), game.calls), strict=True)
        )
        return [chances.get(seat, 0.0) for seat in range(len(state.scores))]

    def after_throw(self, state: AnyState, throw: Move) -> Chances:
        return self.chances(self.game.apply(state, throw), state.seat)

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note | None:
        return calls.advise(self.game, state, context).reason


class _Sums(Outlook[AnyState, Move]):
    game: Fuenfzehn

    def estimate(self, state: AnyState, seat: int) -> Chances:
        solvable = _solvable()
        return _by_totals(self.game, state, state.scores, solvable, sqrt(solvable * (1 - solvable)))

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note:
        return Note("makes-fifteen")


@cache
def _solvable() -> float:
    return sum(solution(faces) is not None for faces in product(FACES, repeat=3)) / 6**3


class _Riddle(Outlook[AnyState, Move]):
    exact = True

    def estimate(self, state: AnyState, seat: int) -> Chances:
        return [1.0]

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note:
        return Note("opposite-faces")


_APPRAISERS: Sequence[tuple[type, Callable[[Any], Appraiser[AnyState, Move]]]] = (
    *((kind, _Scoring) for kind in (Chicago, Macao, BoeseDrei, HoheHausnummer)),
    (Todessprung, _Calls),
    (Fuenfzehn, _Sums),
    (Trick, _Riddle),
)


def appraiser_for(game: AnyDiceGame) -> Appraiser[AnyState, Move] | None:
    return next((appraiser(game) for kind, appraiser in _APPRAISERS if isinstance(game, kind)), None)
