"""The review of the capturing games."""

from collections.abc import Sequence

from rules.computer import draughts
from rules.computer.context import SearchContext
from rules.computer.review.searching import SearchAppraiser, stalling
from rules.computer.search import WIN, Search
from rules.games.draughts import variants
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.notes import Note

_GREATEST_LEAD = 800
# Each game has a network of its own, and a lead is not as safe in all. `training/chances.py` fits these.
_SCALES = {
    variants.DAME.special: 110,
    variants.FRENCH.special: 140,
    variants.ENGLISH.special: 75,
    variants.ITALIAN.special: 90,
    variants.TURKISH.special: 55,
    variants.LOSING.special: 500,  # a lead means little here until the search sees the end
    variants.OLD_GERMAN.special: 90,
    variants.CONTRACT.special: 110,
    variants.CHECKERS.special: 110,
}


class _Capturing(SearchAppraiser[Board, Move]):
    game: Draughts
    piece = 100

    def __init__(self, game: Draughts) -> None:
        super().__init__(game)
        self.scale = _SCALES[game.variant.special]
        self.pace = 100_000 if draughts.has_quick_search(game) else 42_000

    def searcher(self, state: Board, context: SearchContext) -> Search[Board, Move]:
        return draughts.searcher(self.game, state, context)

    def scale_at(self, state: Board) -> float:
        return self.scale * stalling(len(state.seen))

    def chance(self, state: Board, value: int) -> float:
        """Each further piece of a lead adds less, since a king can still turn or draw the game."""
        if abs(value) < WIN // 2:
            value = round(value / (1 + abs(value) / _GREATEST_LEAD))
        return super().chance(state, value)

    def reason(self, state: Board, line: Sequence[Move], value: int, context: SearchContext) -> Note:
        return draughts.reason(self.game, state, line, value)


class _LosingWins(_Capturing):
    piece = 0

    def harm(self, state: Board, line: Sequence[Move]) -> Note | None:
        return None  # to lose pieces is the aim


def appraiser_for(game: Draughts) -> SearchAppraiser[Board, Move]:
    return _LosingWins(game) if game.variant.losing_wins else _Capturing(game)
