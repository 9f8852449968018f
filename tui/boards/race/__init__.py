"""The boards of Fang den Hut, the two Pachisis and Malefiz."""

from rules.games.race.engine import Race
from tui.boards.game_view import GameView
from tui.boards.race.view import RaceView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView) -> GameView:
    assert isinstance(player.game, Race)
    return RaceView(player, player.game)
