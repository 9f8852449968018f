"""The review of Blockade, and of Wolf und Schafe."""

from collections.abc import Sequence
from typing import Any

from rules.computer import enclosing
from rules.computer.context import Advice, SearchContext
from rules.computer.enclosing.solved import wolf_wins
from rules.computer.review.appraisal import Appraiser
from rules.computer.review.searching import SearchAppraiser, SolvedAppraiser
from rules.computer.search import Search
from rules.games.enclosing.blockade import Blockade, BlockadeState
from rules.games.enclosing.wolf_und_schafe import WOLF, Pasture, WolfUndSchafe
from rules.notes import Note
from rules.stepping import Step


class _Blockade(SearchAppraiser[BlockadeState, Step]):
    game: Blockade
    scale = 150
    piece = 100
    pace = 40_000

    def searcher(self, state: BlockadeState, context: SearchContext) -> Search[BlockadeState, Step]:
        return enclosing.searcher(self.game, context)

    def reason(self, state: BlockadeState, line: Sequence[Step], value: int, context: SearchContext) -> Note:
        return enclosing.reason(self.game, state, line[0])


class _Chase(SolvedAppraiser[Pasture, Step]):
    game: WolfUndSchafe

    def outcome(self, state: Pasture) -> float:
        return float(wolf_wins(state) == (state.seat == WOLF))

    def advise(self, state: Pasture, context: SearchContext) -> Advice:
        return enclosing.advise(self.game, state, context)


def appraiser_for(game: Blockade | WolfUndSchafe) -> Appraiser[Any, Step]:
    return _Blockade(game) if isinstance(game, Blockade) else _Chase(game)
