"""The boards of Fang den Hut, the two Pachisis and Malefiz."""

from rules.games.race.engine import AnyRace
from tui.boards.game_view import AnyGameView
from tui.boards.race.view import RaceView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView[AnyRace]) -> AnyGameView:
    return RaceView(player)
