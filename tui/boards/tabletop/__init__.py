"""The tables of Memory, Mikado and the matchsticks."""

from rules.games.tabletop.matchsticks import Matchsticks
from rules.games.tabletop.memory import Memory
from rules.games.tabletop.mikado import Mikado
from tui.boards.game_view import AnyGameView
from tui.boards.tabletop.matchsticks import MatchsticksView
from tui.boards.tabletop.memory import MemoryView
from tui.boards.tabletop.mikado import MikadoView
from tui.table.player_view import AnyPlayerView, plays


def make_view(player: AnyPlayerView) -> AnyGameView:
    if plays(player, Memory):
        return MemoryView(player)
    if plays(player, Mikado):
        return MikadoView(player)
    assert plays(player, Matchsticks)
    return MatchsticksView(player)
