"""What games are played on. Each family has a module of its name here, with `make_view(player)`."""

from importlib import import_module

from tui.boards.game_view import GameView
from tui.table.player_view import PlayerView


def view_for(player: PlayerView) -> GameView:
    view: GameView = import_module(f"{__name__}.{player.match.entry.family}").make_view(player)
    return view
