"""Appraisers for two sides without chance: by the computer's search, or by a solution."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate

from rules.computer.context import Advice, SearchContext
from rules.computer.review.appraisal import (
    Appraisal,
    Appraiser,
    between_two,
    final_chances,
    harm_of,
    logistic,
)
from rules.computer.search import WIN, Search
from rules.game import Move, State
from rules.notes import Note

_LINE = 10  # the most moves of an expected line
_SHOWN = 4  # of those, the fewest that are shown
_UNSURE = 0.01  # an estimate stays so far from 0 and 1
_PART_OF_A_PIECE, _NEARLY_A_PIECE = 0.35, 0.7  # a search sees only a part of a loss that comes late
_DECIDED = 4  # pieces ahead or behind, at which one more matters little
_STALLED = 16  # moves without progress, after which a lead counts half


def stalling(quiet_moves: int) -> float:
    """The search counts a lead in full however long nothing comes of it, but such games are often drawn."""
    return 1 + quiet_moves / _STALLED


class SearchAppraiser(Appraiser[State, Move]):
    """A lead of `scale` in the search's value is a chance of 73%. `piece` is the value of one piece."""

    deepens = uses_hindsight = True
    scale: float
    piece = 0

    @abstractmethod
    def searcher(self, state: State, context: SearchContext) -> Search[State, Move]: ...

    @abstractmethod
    def reason(self, state: State, line: Sequence[Move], value: int, context: SearchContext) -> Note:
        """What the first move of a line of this value is good for."""

    def scale_at(self, state: State) -> float:
        return self.scale

    def chance(self, state: State, value: int) -> float:
        if abs(value) > WIN // 2:
            return float(value > 0)
        return min(1 - _UNSURE, max(_UNSURE, logistic(value / self.scale_at(state))))

    def appraise(self, state: State, move: Move, context: SearchContext) -> Appraisal:
        game, search = self.game, self.searcher(state, context)
        best, best_value, value = search.compare(state, move)
        seat, chance = game.turn(state), self.chance(state, value)
        if result := game.result(game.apply(state, move)):
            chance = final_chances(result, game.seats)[seat]
        line = self._until_quiet(state, search.expected(state, move, _LINE))
        reason = search.verdict() or self._better_capture(state, best, move)
        return Appraisal(
            chance if best == move else max(chance, self.chance(state, best_value)),
            between_two(game, seat, chance),
            best,
            reason or self.reason(state, search.expected(state, best, _LINE), best_value, context),
            line=line[1:],
            harm=Note("loses") if value < -WIN // 2 else self.harm(state, line),
            least_cost=self._least_cost(best_value, value),
        )

    def _better_capture(self, state: State, best: Move, played: Move) -> Note | None:
        """That the best move captures is no reason for it, where the one that was played takes as much."""
        by_best, by_played = (len(self.game.taken(state, move)) for move in (best, played))
        return Note("better-capture") if self.piece and best != played and 0 < by_best <= by_played else None

    def harm(self, state: State, line: Sequence[Move]) -> Note | None:
        return harm_of(self.game, state, line)

    def _until_quiet(self, state: State, line: Sequence[Move]) -> Sequence[Move]:
        """Up to its last capture that is not the first half of an exchange, or to the end of the game."""
        game, states = self.game, list(accumulate(line, self.game.apply, initial=state))
        if game.result(states[-1]):
            return line
        ends = [
            length
            for length, after in enumerate(states[1:], 1)
            if not any(game.taken(after, reply) for reply in game.choices(after))
        ]
        last = max((at for at, move in enumerate(line) if game.taken(states[at], move)), default=0)
        late_ends = [end for end in ends if end > last and end >= _SHOWN]
        return line[: late_ends[0] if late_ends else max(ends, default=2)]

    def _least_cost(self, best: int, value: int) -> float:
        """Losing material is a fault also where it changes the chances less than other faults do."""
        lost = (best - value) / self.piece if self.piece else 0
        if lost < _PART_OF_A_PIECE or value > WIN // 2 or best < -WIN // 2:
            return 0.0
        inaccuracy, mistake, _ = self.limits
        return inaccuracy if lost < _NEARLY_A_PIECE or max(value, -best) > _DECIDED * self.piece else mistake


class SolvedAppraiser(Appraiser[State, Move]):
    @abstractmethod
    def outcome(self, state: State) -> float:
        """For the seat to move, with best play: 1, 0, or 0.5 for a draw."""

    @abstractmethod
    def advise(self, state: State, context: SearchContext) -> Advice:
        """A perfect move, whatever is left of the budget."""

    def _after(self, state: State, move: Move) -> float:
        game, seat = self.game, self.game.turn(state)
        if result := game.result(after := game.apply(state, move)):
            return final_chances(result, 2)[seat]
        return self.outcome(after) if game.turn(after) == seat else 1 - self.outcome(after)

    def appraise(self, state: State, move: Move, context: SearchContext) -> Appraisal:
        game, chance = self.game, self._after(state, move)
        before = max(self._after(state, each) for each in game.legal(state))
        chances = between_two(game, game.turn(state), chance)
        if chance == before:
            return Appraisal(before, chances, move, exact=True)
        advice, line, now = self.advise(state, context), list[Move](), game.apply(state, move)
        while len(line) < _LINE and not game.result(now):
            line.append(self.advise(now, context).move)
            now = game.apply(now, line[-1])
        harm = Note("draws" if chance else "loses")
        return Appraisal(before, chances, advice.move, advice.reason, True, line, harm)
