"""The dice games: a felt tray beside a score sheet."""

from tui.boards.dice.view import DiceView
from tui.boards.game_view import GameView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView) -> GameView:
    return DiceView(player)
