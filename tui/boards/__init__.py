"""What games are played on. Each family has a module of its name here, with `make_view(player)`."""

from importlib import import_module

from tui.boards.game_view import AnyGameView
from tui.table.player_view import AnyPlayerView


def view_for(player: AnyPlayerView) -> AnyGameView:
    view: AnyGameView = import_module(f"{__name__}.{player.match.entry.family}").make_view(player)
    return view
