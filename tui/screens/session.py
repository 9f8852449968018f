"""One user's time in the app: their language, colours, settings and rights, and the screen they are on."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from tui.paint.terminal_style import Depth, TerminalStyle
from tui.store.seats import LOCAL
from tui.store.settings import Settings
from tui.table.host import Host
from tui.table.room import Room
from tui.text.words import Words

if TYPE_CHECKING:
    from tui.screens.page import Page

_PAUSES = {"slow": 1.6, "normal": 0.8, "fast": 0.35, "instant": 0.0}


class UserProfile(NamedTuple):
    """Who has come, and with what terminal. `language` is the locale's, and `chosen_language` a flag's."""

    user: str = LOCAL
    name: str = ""
    language: str = "en"
    chosen_language: str | None = None
    depth: Depth = "truecolor"
    ascii_only: bool = False
    animated: bool = True
    folder: Path | None = None  # where exports may be written; a guest has none
    rejoin_code: str | None = None  # shown to a guest whose name is new and who has no key


class Shell(Protocol):
    """What the screens need from the app that shows them."""

    lag: float  # seconds to the user's screen and back, as last measured

    def measure_lag(self) -> None: ...

    def redraw(self) -> None: ...

    def after(self, seconds: float, run: Callable[[], object]) -> Callable[[], object]:
        """Returns what cancels it."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> Callable[[], object]:
        """Returns what cancels it."""

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def leave(self) -> None: ...


class UserSession:
    page: "Page"

    def __init__(self, host: Host, profile: UserProfile, shell: Shell) -> None:
        self.host = host
        self.profile = profile
        self.user = profile.user
        self.shell = shell
        self.room = host if isinstance(host, Room) else None
        self.dropped = False  # the connection is gone, and not by the user's wish
        self.settings = Settings(host.database, profile.user)
        self._dress()

    def _dress(self) -> None:
        profile, setting = self.profile, self.settings.choice("language")
        language = profile.chosen_language or (profile.language if setting == "auto" else setting)
        self.words = Words(language, ascii_only=profile.ascii_only)
        self.terminal = TerminalStyle(
            profile.depth, ascii_only=profile.ascii_only, light=self.settings.choice("theme") == "light"
        )

    def change_setting(self, name: str, value: str) -> None:
        self.settings.set(name, value)
        if name == "language":
            self.profile = self.profile._replace(chosen_language=None)
        self._dress()

    @property
    def pause(self) -> float:
        """How long each of the computer's moves stays in view. With 0 nothing is animated either."""
        return _PAUSES[self.settings.choice("pace")] if self.profile.animated else 0.0

    def show(self, page: "Page") -> None:
        previous = getattr(self, "page", None)
        self.page = page
        page.enter()
        if previous:
            previous.leave()
        if self.room and self.settings.get("table") != page.table_id:
            self.settings.set("table", page.table_id)  # to come back to, if the connection drops
        self.shell.redraw()

    def go_home(self) -> None:
        from tui.screens.picker import Picker  # it opens the screens that lead back to it

        self.show(Picker(self))

    def go_to_lobby(self) -> None:
        from tui.screens.lobby import Lobby

        if self.room:
            self.show(Lobby(self, self.room))
