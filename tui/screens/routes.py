"""The ways from screen to screen. A screen posts one of these, and the app follows it."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.message import Message

from tui.store.stored_game import StoredGame
from tui.table.table import Table


class Route(Message):
    """Every kind is handled by the app's `on_route`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.handler_name = Route.handler_name


@dataclass
class GoHome(Route):
    """`inviting`: to choose a game for a table that others are to join."""

    inviting: bool = False


@dataclass
class SetUp(Route):
    game: str
    players: int | None = None
    inviting: bool = False
    options: Mapping[str, str] | None = None


@dataclass
class SitDown(Route):
    """`join` takes a free seat."""

    table: Table
    looking_at: int | None = None
    join: bool = False


@dataclass
class OpenGame(Route):
    stored: StoredGame
    join: bool = False


@dataclass
class ShowEvening(Route):
    table: Table


class ShowHistory(Route):
    pass


class ShowLobby(Route):
    pass
