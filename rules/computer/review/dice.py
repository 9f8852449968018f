"""The review of the dice games that have a strategy of their own. A turn is calculated exactly."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from math import sqrt
from typing import Any

from rules.chance import FACES
from rules.computer.context import SearchContext
from rules.computer.dice import calls, scoring
from rules.computer.dice.general import is_for_points
from rules.computer.dice.rivals import TIE_BREAK, Chance, Rivals
from rules.computer.review.any_dice import (
    ByPlayouts,
    ByTurnSearch,
    chances_by_totals,
    clipped,
    reason_by_chances,
    with_own_chance,
)
from rules.computer.review.appraisal import Appraisal, Appraiser, Chances, final_chances
from rules.computer.review.outlook import OutlookAppraiser
from rules.computer.review.pub import KniffelReview, MaexchenReview, SchockenReview, ZehntausendReview
from rules.games.dice.edges import Todessprung
from rules.games.dice.engine import AnyDiceGame, Move, State, present
from rules.games.dice.fuenfzehn import Fuenfzehn, solution
from rules.games.dice.kniffel import Kniffel
from rules.games.dice.maexchen import Maexchen
from rules.games.dice.schocken import Schocken
from rules.games.dice.tricks import Wuerfelturm, Wuerfelzauber
from rules.games.dice.turns import FixedRounds, Scored
from rules.games.dice.zehntausend import Zehntausend
from rules.notes import Note

AnyState = State[Any]

_LIMITS = (0.01, 0.03, 0.08)  # a calculated cost is a sure one, so a small one counts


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
        return chances_by_totals(self.game, after, totals, *_mean_and_spread(self._rivals))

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
            return Appraisal(clipped(before), chances, exact=exact)
        best = max(after, key=after.__getitem__)
        reason = None if best == move else self._reason(state, move, best, after)
        return Appraisal(clipped(after[best]), chances, best, reason, exact)

    def _reason(self, state: AnyState, move: Move, best: Move, chances: dict[Move, float]) -> Note:
        _, points = self._rivals.turn.outlook(state, [move, best], lambda points: self._rivals.sign * points)
        if round(points[best]) > round(points[move]):
            return Note("scores-better", average=abs(round(points[best])), other=abs(round(points[move])))
        return reason_by_chances(clipped(chances[best]), clipped(chances[move]))

    def _chances(self, state: AnyState, move: Move, own: float) -> Chances:
        game, after = self.game, self.game.apply(state, move)
        if (result := game.result(after)) and len(state.scores) > 1:
            return final_chances(result, len(after.scores))
        mean = round(abs(_mean_and_spread(self._rivals)[0]))
        points = mean if game.in_turn(after) else after.scores[state.seat] - state.scores[state.seat]
        return with_own_chance(state, self._estimate(state, points), own)


class _Calls(OutlookAppraiser[AnyState, Move]):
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


class _Sums(OutlookAppraiser[AnyState, Move]):
    game: Fuenfzehn

    def estimate(self, state: AnyState, seat: int) -> Chances:
        """Ties are common, and all who tie have won. So each seat is given half a point."""
        solvable, scores = _solvable(), state.scores
        spread = sqrt(solvable * (1 - solvable))
        favoured = (
            [score + (at == each) / 2 for at, score in enumerate(scores)] for each in range(len(scores))
        )
        return [
            chances_by_totals(self.game, state, totals, solvable, spread)[each]
            for each, totals in enumerate(favoured)
        ]

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note:
        return Note("makes-fifteen")


@cache
def _solvable() -> float:
    return sum(solution(faces) is not None for faces in product(FACES, repeat=3)) / 6**3


class _Riddle(OutlookAppraiser[AnyState, Move]):
    exact = True

    def estimate(self, state: AnyState, seat: int) -> Chances:
        return [1.0]

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note:
        return Note("opposite-faces")


_APPRAISERS: Mapping[type, Callable[[Any], Appraiser[AnyState, Move]]] = {
    **dict.fromkeys(scoring.GAMES, _Scoring),
    Kniffel: KniffelReview,
    Schocken: SchockenReview,
    Zehntausend: ZehntausendReview,
    Maexchen: MaexchenReview,
    Todessprung: _Calls,
    Fuenfzehn: _Sums,
    Wuerfelzauber: _Riddle,
    Wuerfelturm: _Riddle,
}


def appraiser_for(game: AnyDiceGame) -> Appraiser[AnyState, Move] | None:
    """A game's own appraiser is for exactly its rules, and not for a variant of them."""
    if type(game) in _APPRAISERS:
        return _APPRAISERS[type(game)](game)
    if not game.has_decisions:
        return None
    return ByTurnSearch(game) if is_for_points(game) else ByPlayouts(game)
