"""The ways from screen to screen. A screen posts one of these, and the app follows it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from textual.message import Message

from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.table.table import Table


@dataclass
class Route(Message):
    """Every kind is handled by the app's `on_route`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.handler_name = Route.handler_name


@dataclass
class GoHome(Route):
    """`inviting`: to choose a game for a table that others are to join, or the `guest` of that name."""

    inviting: bool = False
    guest: str = ""


@dataclass
class SetUp(Route):
    game: str
    players: int | None = None
    inviting: bool = False
    options: Mapping[str, str] | None = None
    guest: str = ""


@dataclass
class SetUpPosition(Route):
    """The position editor, for the last players and the rules that this game was last played by."""

    game: str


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
class ShowReview(Route):
    """It opens over the current screen."""

    stored: StoredGame


@dataclass
class ShowEvening(Route):
    """A table's evening: its standings in mid-game, then the choice of the next game, later its report."""

    table: Table


@dataclass
class KeepScore(Route):
    """To the choice of the next game. Without the `table` just played at, it is one with real dice."""

    table: Table | None = None


@dataclass
class ShowReport(Route):
    """With `back` it opens over the current screen, and calls `back` when closed. `game` is shown first."""

    evening: Evening
    ending: bool = False
    back: Callable[[], object] | None = None
    game: int | None = None


@dataclass
class ShowHistory(Route):
    """With `back` it opens over the current screen, and calls `back` when closed."""

    tab: str = "games"
    group: str | None = None
    back: Callable[[], object] | None = None


class ShowTournaments(Route):
    pass


@dataclass
class ShowTournament(Route):
    uid: str


@dataclass
class ShowRatings(Route):
    game: str | None = None


@dataclass
class ShowLobby(Route):
    """`answering`: with the cursor on the first invitation or unread message."""

    answering: bool = False


@dataclass
class Practise(Route):
    """It opens over the current screen."""

    game: str


class ShowLesson(Practise):
    pass


@dataclass
class ShowPuzzles(Practise):
    """Without a `number`, the first puzzle that is not solved."""

    number: int | None = None
