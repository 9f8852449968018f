"""The review of the mills."""

from collections.abc import Sequence

from rules.computer import mills
from rules.computer.context import Advice, SearchContext
from rules.computer.mills import solved
from rules.computer.review.appraisal import Appraiser
from rules.computer.review.searching import Searching, Solved
from rules.computer.search import Search
from rules.games.mills.engine import Mills, Move, Stones
from rules.games.mills.muehle import Muehle
from rules.notes import Note


class _Large(Searching[Stones, Move]):
    game: Mills
    scale = 170
    piece = 170  # with the room that it has

    def searcher(self, state: Stones, context: SearchContext) -> Search[Stones, Move]:
        return mills.searcher(self.game, state, context)

    def reason(self, state: Stones, line: Sequence[Move], context: SearchContext) -> Note:
        return mills.reason(self.game, state, line[0])


class _Small(Solved[Stones, Move]):
    game: Mills

    def outcome(self, state: Stones) -> float:
        value = solved.value_of(self.game, state)
        return float(value > 0) if value else 0.5

    def advise(self, state: Stones, context: SearchContext) -> Advice:
        return mills.advise(self.game, state, context)


def appraiser_for(game: Mills) -> Appraiser[Stones, Move]:
    return _Large(game) if isinstance(game, Muehle) else _Small(game)
