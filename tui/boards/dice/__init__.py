"""The dice games: a felt tray beside a score sheet."""

from rules.games.dice.engine import AnyDiceGame
from tui.boards.dice.view import DiceView
from tui.boards.game_view import AnyGameView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView[AnyDiceGame]) -> AnyGameView:
    return DiceView(player)
