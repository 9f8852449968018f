"""One user's time in the app: their language, colours, settings and rights. None of these is global."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tui.model.seats import LOCAL, Seat
from tui.paint.terminal_style import Depth, TerminalStyle
from tui.store.settings import Settings
from tui.store.talk import Message
from tui.table.host import Host
from tui.table.player_view import ScreenLink
from tui.text.words import UserKeys, Words

if TYPE_CHECKING:
    from rules.puzzles import Puzzle
    from tui.history.shelf import Shelf
    from tui.room.news import Inbox
    from tui.room.room import Room

_PAUSES = {"slow": 1.6, "normal": 0.8, "fast": 0.35, "instant": 0.0}


class UserProfile(NamedTuple):
    """A user and their terminal. `language` comes from the locale, and `chosen_language` from `--lang`."""

    user: str = LOCAL
    name: str = ""
    language: str = "en"
    chosen_language: str | None = None
    depth: Depth = "truecolor"
    ascii_only: bool = False
    animated: bool = True
    folder: Path | None = None  # where exports may be written; a guest has none
    rejoin_code: str | None = None  # shown to a guest whose name is new and who has no key
    device_code: Callable[[], str] | None = None  # gives a guest the code for a further device
    link: Callable[[int | None], str] | None = None  # for browsers: to that table, or to the room
    download: Callable[[str, str], None] | None = None  # hands a browser a file, by its name and its text
    in_browser: bool = False
    by_touch: bool = False
    keeps_ctrl_n: bool = False  # as a browser does for a new window, except on a Mac
    keys: UserKeys | None = None  # from `keys.toml`; a guest has the default keys

    def seat(self, words: Words) -> Seat:
        return Seat(self.name or words("seat.player", number=1), user=self.user)


class Shell(ScreenLink, Protocol):
    """What the screens need from the app, beyond what any Textual app has."""

    def redraw(self) -> None:
        """Has the screens `update` themselves, after any waiting input. Safe from another app's task."""

    def show_at_once(self, paint: Callable[[], object]) -> None:
        """Sends what `paint` changes on a canvas, without updating the screens."""

    def hold_input(self) -> None: ...

    def release_input(self, *, drop: bool = False) -> None: ...

    def type_text(self, text: str) -> None:
        """Feeds text in as if it were typed, ahead of any input that waits."""

    def leave(self) -> None: ...


class UserSession:
    def __init__(self, host: Host, profile: UserProfile, shell: Shell) -> None:
        self.host = host
        self.profile = profile
        self.user = profile.user
        self.shell = shell
        self.room: Room | None = None
        self.inbox: Inbox | None = None
        if type(host) is not Host:
            self._enter_room()
        self.dropped = False  # the connection is gone, and not by the user's wish
        self.shelf: Shelf | None = None  # the file of several games that was opened last
        self.shown_puzzles: set[Puzzle] = set()  # whose solutions were shown, so that they do not count now
        self.settings = Settings(host.database, profile.user)
        self._apply_settings()

    def _enter_room(self) -> None:
        """The local app starts sooner without these imports."""
        from tui.room.news import Inbox
        from tui.room.room import Room

        assert isinstance(self.host, Room)
        self.room, self.inbox = self.host, Inbox(self.host, self.user, self.shell.redraw)

    def _apply_settings(self) -> None:
        profile, setting = self.profile, self.settings.choice("language")
        language = profile.chosen_language or (profile.language if setting == "auto" else setting)
        self.words = Words(
            language,
            ascii_only=profile.ascii_only,
            in_browser=profile.in_browser,
            by_touch=profile.by_touch,
            keeps_ctrl_n=profile.keeps_ctrl_n,
            field_numbers=self.settings.get("numbers") == "on",
            user_keys=profile.keys,
        )
        self.terminal = TerminalStyle(
            profile.depth, ascii_only=profile.ascii_only, light=self.settings.choice("theme") == "light"
        )

    def change_setting(self, name: str, value: str) -> None:
        self.settings.set(name, value)
        if name == "language":
            self.profile = self.profile._replace(chosen_language=None)
        self._apply_settings()
        self.shell.redraw()

    def heard(self, chat: Sequence[Message]) -> Sequence[Message]:
        """The chat without the lines of guests whom this user refuses."""
        from tui.room.people import refused_in

        refused = refused_in(self.settings)
        return [line for line in chat if line.note or line.sender not in refused] if refused else chat

    @property
    def pause(self) -> float:
        """How long each of the computer's moves stays in view. With 0 nothing is animated either."""
        return _PAUSES[self.settings.choice("pace")] if self.profile.animated else 0.0
