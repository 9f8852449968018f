"""The dice games: a felt tray beside a score sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.games.dice.engine import AnyDiceGame
from rules.games.dice.kniffel import Kniffel
from rules.games.dice.maexchen import Maexchen
from rules.games.dice.schocken import Schocken
from rules.games.dice.tricks import Trick
from tui.boards.dice.kniffel import KniffelView
from tui.boards.dice.maexchen import MaexchenView
from tui.boards.dice.schocken import SchockenView
from tui.boards.dice.trick import TrickView
from tui.boards.dice.view import DiceView
from tui.boards.game_view import AnyGameView
from tui.table.player_view import PlayerView

_OWN_VIEWS: Mapping[type, Callable[[PlayerView[Any]], AnyGameView]] = {
    Trick: TrickView,
    Kniffel: KniffelView,
    Schocken: SchockenView,
    Maexchen: MaexchenView,
}


def make_view(player: PlayerView[AnyDiceGame]) -> AnyGameView:
    views = (view for kind, view in _OWN_VIEWS.items() if isinstance(player.game, kind))
    return next(views, DiceView)(player)
