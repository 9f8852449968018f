"""The tables of Memory, Mikado and the matchsticks."""

from rules.games.tabletop.matchsticks import Matchsticks
from rules.games.tabletop.memory import Memory
from rules.games.tabletop.mikado import Mikado
from tui.boards.stage import Stage
from tui.boards.tabletop.matchsticks import MatchsticksStage
from tui.boards.tabletop.memory import MemoryStage
from tui.boards.tabletop.mikado import MikadoStage
from tui.table.sitting import Sitting


def make_stage(sitting: Sitting) -> Stage:
    game = sitting.game
    if isinstance(game, Memory):
        return MemoryStage(sitting, game)
    if isinstance(game, Mikado):
        return MikadoStage(sitting, game)
    assert isinstance(game, Matchsticks)
    return MatchsticksStage(sitting, game)
