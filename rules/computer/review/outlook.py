"""The appraiser for games with chance or many sides: it compares the outlook after each move."""

from abc import abstractmethod
from collections.abc import Sequence

from rules.computer.context import SearchContext
from rules.computer.review.appraisal import Appraisal, Appraiser, Chances, final_chances
from rules.game import Move, State
from rules.notes import Note


class OutlookAppraiser(Appraiser[State, Move]):
    limits = (0.02, 0.04, 0.08)  # luck evens much out, so one move seldom costs more
    exact = False

    @abstractmethod
    def estimate(self, state: State, seat: int) -> Chances:
        """In a game that goes on, as `seat` sees it."""

    def reason(self, state: State, move: Move, context: SearchContext) -> Note | None:
        return None

    def candidates(self, state: State, context: SearchContext) -> Sequence[Move]:
        """The moves that may be the best."""
        return self.game.legal(state)

    def chances(self, state: State, seat: int) -> Chances:
        if result := self.game.result(state):
            return final_chances(result, len(self.game.scores(state)) or self.game.seats)
        return self.estimate(state, seat)

    def after_move(self, state: State, move: Move, context: SearchContext) -> Chances:
        return self.chances(self.game.apply(state, move), self.game.turn(state))

    def after_throw(self, state: State, throw: Move) -> Chances:
        """With the best decision that it allows."""
        game, seat = self.game, self.game.turn(state)
        thrown = game.apply(state, throw)
        if game.result(thrown) or game.is_chance(thrown) or game.turn(thrown) != seat:
            return self.chances(thrown, seat)
        outlooks = (self.chances(game.apply(thrown, move), seat) for move in game.legal(thrown))
        return max(outlooks, key=lambda chances: chances[seat])

    def before_throw(self, state: State) -> Chances:
        outcomes = self.game.outcomes(state)
        outlooks = [(self.after_throw(state, throw), weight) for throw, weight in outcomes]
        total, seats = sum(weight for _, weight in outcomes), range(len(outlooks[0][0]))
        return [sum(chances[seat] * weight for chances, weight in outlooks) / total for seat in seats]

    def appraise(self, state: State, move: Move, context: SearchContext) -> Appraisal:
        seat = self.game.turn(state)
        if self.game.is_chance(state):
            return Appraisal(self.before_throw(state)[seat], self.after_throw(state, move), exact=self.exact)
        moves = dict.fromkeys([move, *self.candidates(state, context)])  # of equals, the played one is best
        outlooks = {each: self.after_move(state, each, context) for each in moves}
        best = max(outlooks, key=lambda each: round(outlooks[each][seat], 9))
        reason = None if best == move else self.reason(state, best, context)
        return Appraisal(outlooks[best][seat], outlooks[move], best, reason, self.exact)
