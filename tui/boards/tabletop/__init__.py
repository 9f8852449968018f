"""The tables of Memory, Mikado and the matchsticks."""

from rules.games.tabletop.matchsticks import Matchsticks
from rules.games.tabletop.memory import Memory
from rules.games.tabletop.mikado import Mikado
from tui.boards.game_view import GameView
from tui.boards.tabletop.matchsticks import MatchsticksView
from tui.boards.tabletop.memory import MemoryView
from tui.boards.tabletop.mikado import MikadoView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView) -> GameView:
    game = player.game
    if isinstance(game, Memory):
        return MemoryView(player, game)
    if isinstance(game, Mikado):
        return MikadoView(player, game)
    assert isinstance(game, Matchsticks)
    return MatchsticksView(player, game)
