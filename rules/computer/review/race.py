"""The review of the races. The lead that `hard` plays for becomes a chance, surer as the end comes nearer."""

from collections.abc import Sequence
from math import sqrt

from rules.computer import race
from rules.computer.context import Budget, SearchContext
from rules.computer.race.odds import full_strength, strengths
from rules.computer.review.appraisal import Appraisal, Chances, by_seat, shares
from rules.computer.review.outlook import OutlookAppraiser
from rules.games.race.engine import AnyRace, AnyState
from rules.games.race.fang_den_hut import FangDenHut
from rules.games.race.malefiz import Malefiz
from rules.games.race.moves import Move
from rules.notes import Note

_CANDIDATES = 3
# How far a lead may still change: in hundredths of a hat, or in steps times the square root of those to go.
# These values best predict the winners of games between two `medium` players.
HAT_SPREAD, MALEFIZ_SPREAD, LAP_SPREAD = 300, 4.8, 11.0


class Racing(OutlookAppraiser[AnyState, Move]):
    game: AnyRace

    def spread(self, state: AnyState, leader: float) -> float:
        game = self.game
        if isinstance(game, FangDenHut):
            return HAT_SPREAD
        if isinstance(game, Malefiz):
            return MALEFIZ_SPREAD * sqrt(max(1, -leader))
        pieces = len(game.start().pieces) / len(game.sides())
        return LAP_SPREAD * sqrt(max(9, pieces * full_strength(game) - leader))

    def estimate(self, state: AnyState, seat: int) -> Chances:
        found = strengths(self.game, state, None)
        return by_seat(self.game, shares(found, self.spread(state, max(found))))

    def appraise(self, state: AnyState, move: Move, context: SearchContext) -> Appraisal:
        """A move is no fault if `hard` likes it better, which also counts on hunting."""
        found = super().appraise(state, move, context)
        if found.best is None or found.cost(state.seat) < self.limits[0]:
            return found
        context = context._replace(budget=Budget())
        played, best = (race.worth(self.game, state, each, context) for each in (move, found.best))
        return found if best > played else Appraisal(found.chances[state.seat], found.chances, move)

    def candidates(self, state: AnyState, context: SearchContext) -> Sequence[Move]:
        game, seat = self.game, state.seat
        ranked = sorted(
            game.legal(state), key=lambda move: -self.chances(game.apply(state, move), seat)[seat]
        )
        return ranked[:_CANDIDATES]

    def after_move(self, state: AnyState, move: Move, context: SearchContext) -> Chances:
        """As `hard` does, it also plays through every face of the next throw."""
        game, seat = self.game, state.seat
        after = game.apply(state, move)
        now = self.chances(after, seat)
        if game.result(after) or not game.is_chance(after):
            return now
        thrown = [self.chances(self._played(after, throw), seat) for throw, _ in game.outcomes(after)]
        return [(chance + sum(then) / len(then)) / 2 for chance, *then in zip(now, *thrown, strict=True)]

    def _played(self, state: AnyState, throw: Move) -> AnyState:
        game, thrown = self.game, self.game.apply(state, throw)
        replies = [game.apply(thrown, move) for move in game.legal(thrown)] or [thrown]
        return max(replies, key=lambda reply: self.chances(reply, state.seat)[state.seat])

    def reason(self, state: AnyState, move: Move, context: SearchContext) -> Note:
        return race.reason(self.game, state, move)


def appraiser_for(game: AnyRace) -> Racing:
    return Racing(game)
