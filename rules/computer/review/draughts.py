"""The review of the capturing games."""

from collections.abc import Sequence

from rules.computer import draughts
from rules.computer.context import SearchContext
from rules.computer.review.searching import SearchAppraiser
from rules.computer.search import Search
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.notes import Note


class _Capturing(SearchAppraiser[Board, Move]):
    game: Draughts
    scale = 100
    piece = 100

    def searcher(self, state: Board, context: SearchContext) -> Search[Board, Move]:
        return draughts.searcher(self.game, state, context)

    def reason(self, state: Board, line: Sequence[Move], context: SearchContext) -> Note:
        return draughts.reason(self.game, state, *line)


class _LosingWins(_Capturing):
    scale = 60
    piece = 0

    def harm(self, state: Board, line: Sequence[Move]) -> Note | None:
        return None  # to lose pieces is the aim


def appraiser_for(game: Draughts) -> SearchAppraiser[Board, Move]:
    return _LosingWins(game) if game.variant.losing_wins else _Capturing(game)
