"""The dice games: a felt tray beside a score sheet."""

from rules.games.dice.engine import AnyDiceGame
from rules.games.dice.tricks import Trick
from tui.boards.dice.trick import TrickView
from tui.boards.dice.view import DiceView
from tui.boards.game_view import AnyGameView
from tui.table.player_view import PlayerView


def make_view(player: PlayerView[AnyDiceGame]) -> AnyGameView:
    return TrickView(player) if isinstance(player.game, Trick) else DiceView(player)
