"""What every command needs: the language, the store, and a way to the screen."""

import gc
import getpass
import io
import json
import locale
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rules.notes import RefusalError, excerpt
from rules.players import LONGEST_NAME
from tui.text.locale import find_language, from_windows, is_ascii_only, language_of
from tui.text.words import LANGUAGES, UserKeys, Words

if TYPE_CHECKING:
    from tui.screens.routes import Route
    from tui.session import UserProfile
    from tui.table.host import Host


class Context:
    def __init__(self) -> None:
        self.language: str | None = None
        self.ascii_only = is_ascii_only(os.environ)
        self.files = True
        self.plain = False  # by lines of text, which needs no terminal
        self._log: logging.Handler | None = None
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # pipes on Windows are not UTF-8 by default
                stream.reconfigure(encoding="utf-8", errors="replace")

    @property
    def words(self) -> Words:
        return Words(self.language or _system_language(), ascii_only=self.ascii_only)

    @cached_property
    def host(self) -> "Host":
        from tui.store.database import Database
        from tui.store.files import home
        from tui.table.host import Host

        self.keep_log()
        return Host(Database(home()))

    def keep_log(self) -> None:
        from tui.store.files import home
        from tui.store.log import LogFile

        if self._log is None:
            self._log = LogFile(home())
            logging.getLogger("spielkiste").addHandler(self._log)

    def warn_of_trouble(self) -> None:
        """Prints any trouble with the games file, if that has been opened. Damage is reported once."""
        if "host" not in self.__dict__:
            return
        database = self.host.database
        for note in filter(None, (database.news, database.trouble)):
            print(self.words.for_game(None).note("trouble", note), file=sys.stderr)
        database.news = None

    def print_json(self, value: object) -> None:
        print(json.dumps(value, ensure_ascii=self.ascii_only))

    def profile(self) -> "UserProfile":
        from tui.paint.terminal_style import depth_of
        from tui.session import UserProfile

        return UserProfile(
            name=_login_name(),
            language=_system_language(),
            chosen_language=self.language,
            depth="truecolor" if os.environ.get("TERM_PROGRAM") == "textual" else depth_of(os.environ),
            ascii_only=self.ascii_only,
            animated=os.environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none",
            folder=Path() if self.files else None,
        )

    def need_terminal(self) -> None:
        if self.plain or os.environ.get("TEXTUAL_DRIVER"):  # `textual serve` brings a terminal of its own
            return
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            raise RefusalError("no-terminal")

    def open_app(self, first: "Route | None" = None) -> int:
        self.need_terminal()
        gc.disable()  # imports make no garbage, so collecting during them only slows the start
        from tui.shell.app import Spielkiste

        import_module("tui.screens.play.screen" if first else "tui.screens.picker.screen")
        try:
            profile = self.profile()._replace(keys=_user_keys())
            app = Spielkiste(self.host, profile, first)
        finally:
            gc.freeze()
            gc.enable()
        app.run()
        self.host.catch_up()
        return 1 if self.host.unsaved_games() else app.return_code or 0

    def close(self) -> None:
        if "host" in self.__dict__:
            self.host.database.news = None
            self.host.close()
            if news := self.host.database.news:  # the last snapshot has met damage
                print(self.words.for_game(None).note("trouble", news), file=sys.stderr)
            if lost := self.host.unsaved_games():
                print(self.words("trouble.lost", count=len(lost)), file=sys.stderr)
        if self._log:
            logging.getLogger("spielkiste").removeHandler(self._log)


def take_shared_flags(arguments: Sequence[str], context: Context) -> list[str]:
    """These may stand anywhere, and `--lang` and `--ascii` are needed before anything can be worded."""
    rest, words = [], iter(arguments)
    for argument in words:
        flag, equals, value = argument.partition("=")
        if argument == "--ascii":
            context.ascii_only = True
        elif argument == "--no-files":
            context.files = False
        elif flag == "--lang":
            name = value if equals else next(words, "")
            language = find_language(name)
            if language is None:
                raise RefusalError("unknown-language", language=excerpt(name), choices=", ".join(LANGUAGES))
            context.language = language
        else:
            rest += [argument, *words] if argument == "--" else [argument]
    return rest


def config_folder() -> Path:
    if chosen := os.environ.get("SPIELKISTE_CONFIG"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_config_path("spielkiste", appauthor=False)


def _user_keys() -> UserKeys | None:
    file = config_folder() / "keys.toml"
    if not os.path.exists(file):  # noqa: PTH110, since Path's raises if the folder may not be read
        return None
    from tui.screens.user_keys import read_user_keys

    return read_user_keys(file)


def _system_language() -> str:
    if sys.platform == "win32":
        return language_of(os.environ, from_windows(locale.getlocale()[0] or ""))
    return language_of(os.environ)


def _login_name() -> str:
    with suppress(OSError, KeyError):
        name = getpass.getuser()
        if name.isalpha() and name.lower() not in ("root", "user", "admin", "administrator", "cpu"):
            return name[:LONGEST_NAME].capitalize()
    return ""
