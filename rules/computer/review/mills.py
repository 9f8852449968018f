"""The review of the mills."""

from collections.abc import Sequence

from rules.computer import mills
from rules.computer.context import Advice, SearchContext
from rules.computer.mills import solved
from rules.computer.mills.endings import exact_value
from rules.computer.review.appraisal import Appraisal, Appraiser
from rules.computer.review.searching import SearchAppraiser, SolvedAppraiser, stalling
from rules.computer.search import Search
from rules.games.mills.engine import Mills, Move, Stones
from rules.games.mills.muehle import Muehle
from rules.notes import Note


class _Muehle(SearchAppraiser[Stones, Move]):
    game: Mills
    scale = 160
    piece = 100
    pace = 36_000

    def __init__(self, game: Mills) -> None:
        super().__init__(game)
        self._ending = _MuehleEnding(game)

    def appraise(self, state: Stones, move: Move, context: SearchContext) -> Appraisal:
        if exact_value(self.game, state) is None:
            return super().appraise(state, move, context)
        return self._ending.appraise(state, move, context)

    def scale_at(self, state: Stones) -> float:
        return self.scale * stalling(len(state.seen))

    def searcher(self, state: Stones, context: SearchContext) -> Search[Stones, Move]:
        return mills.searcher(self.game, state, context)

    def reason(self, state: Stones, line: Sequence[Move], value: int, context: SearchContext) -> Note:
        return mills.reason(self.game, state, line, value)


class _KleineMuehle(SolvedAppraiser[Stones, Move]):
    game: Mills

    def outcome(self, state: Stones) -> float:
        value = solved.value_of(self.game, state)
        return float(value > 0) if value else 0.5

    def advise(self, state: Stones, context: SearchContext) -> Advice:
        return mills.advise(self.game, state, context)


class _MuehleEnding(_KleineMuehle):
    """A position of Mühle's tables, and all that can follow."""

    def outcome(self, state: Stones) -> float:
        value = exact_value(self.game, state)
        return float(value > 0) if value else 0.5


def appraiser_for(game: Mills) -> Appraiser[Stones, Move]:
    return _Muehle(game) if isinstance(game, Muehle) else _KleineMuehle(game)
