"""Opens a game that is pasted or lies in a file, and lists the games where there are several."""

import asyncio
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from rules.notes import RefusalError, excerpt
from rules.pdn import is_pdn
from tui.actions import Action, Offer
from tui.history.game_files import FoundGame, games_in, read_file
from tui.history.shelf import Shelf, switches_numbers_on
from tui.screens.dialogs.dialog import Dialog
from tui.screens.dialogs.search import Found, SearchDialog
from tui.screens.routes import SitDown
from tui.session import UserSession
from tui.table.playing_on import open_match
from tui.widgets.field import Field
from tui.widgets.row_list import Row

_MOST_ROWS = 200
_LONGEST_PATH = 1000
_SUFFIXES = (".pdn", ".pgn", ".txt")


def _in_background(dialog: Dialog, work: Callable[[], Callable[[], object]]) -> None:
    """Runs `work` in a thread, and then what it returns. Only this user's input waits meanwhile."""

    async def run() -> None:
        try:
            with dialog.guard():
                then = await asyncio.to_thread(work)
                dialog.complaint = ""
                then()
        finally:
            dialog.session.shell.release_input()

    dialog.complaint = dialog.words("prompt.opening")
    dialog.session.shell.hold_input()
    dialog.run_worker(run())


def _opener(dialog: Dialog, found: FoundGame, shelf: Shelf | None = None) -> Callable[[], object]:
    match, comments, session = found.read(), found.annotations(dialog.words), dialog.session

    def sit_down() -> None:
        table = open_match(session.host, match, session.user, comments, foreign=bool(found.text))
        if switches_numbers_on(found, session.settings):
            session.change_setting("numbers", "on")
        session.shelf = shelf
        dialog.post_message(SitDown(table, 0 if match.plies and not table.hides_past else None))

    return sit_down


class _GameFileDialog(SearchDialog[Found]):
    """Shows a refusal inside its frame, since what is wrong with a file can take several lines."""

    def __init__(
        self, session: UserSession, title: str, hint: str, choose: Callable[[Found], object]
    ) -> None:
        super().__init__(session, title, hint, choose)
        self._trouble = Static(id="trouble", markup=False)
        self._shown = ""

    def compose_body(self) -> ComposeResult:
        yield self._field
        yield self._trouble
        yield self.found

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.CHOOSE, self.words("action.open"))]

    def update(self) -> None:
        complaint, self.complaint = self.complaint, ""
        super().update()
        self.complaint, self._trouble.display = complaint, bool(complaint)
        if complaint != self._shown:
            self._shown = complaint
            self._trouble.update(complaint)


class OpenDialog(_GameFileDialog[Path]):
    """A guest has no files, and can only paste."""

    takes_file = True

    def __init__(self, session: UserSession) -> None:
        words, self._folder = session.words, session.profile.folder
        self._kind = "file" if self._folder else "paste"
        super().__init__(session, words("action.open-game"), words(f"opening.{self._kind}.hint"), self._open)
        self._field.max_length = _LONGEST_PATH
        self.find("")

    def compose_body(self) -> ComposeResult:
        yield Static(self.words(f"opening.{self._kind}"), id="question", markup=False)
        yield from super().compose_body()

    def _path(self, typed: str) -> Path | None:
        """A file that is dropped on a terminal comes in quotes, or with its spaces escaped."""
        name = typed.strip().strip("'\"")
        name = name if os.name == "nt" else name.replace("\\ ", " ")
        return self._folder and self._folder / os.path.expanduser(name)  # noqa: PTH111, since Path's raises

    def find(self, typed: str) -> None:
        rows, path = list[Row[Path]](), self._path(typed)
        if path:
            is_folder = not typed or typed.endswith(("/", os.sep))
            entries = _entries(path, "") if is_folder else _entries(path.parent, path.name)
            rows = [Row(self.words.shown(name), entry) for name, entry in entries[:_MOST_ROWS]]
        self.found.display = bool(rows)
        self.found.show_rows(rows)

    def action_choose(self) -> None:
        typed = self._field.value
        with self.guard():
            if self.found.current:
                self._open(self.found.current)
            elif typed.strip():
                self.paste(typed)

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112, since Path's raises for a name that is too long
            self._field.value = f"{path}{os.sep}"
            self._field.cursor_position = len(self._field.value)
            self.find(self._field.value)
        elif os.path.isfile(path):  # noqa: PTH113
            _in_background(self, lambda: self._read(read_file(path)))
        else:
            raise RefusalError("neither-file-nor-game", text=excerpt(path.name))

    def paste(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        is_a_name = len(text) <= _LONGEST_PATH and "\n" not in text.strip() and "\0" not in text
        if not is_a_name or is_pdn(text):
            _in_background(self, partial(self._read, text))
        elif path := self._path(text):
            self._open(path)
        else:
            raise RefusalError("guests-only-paste")

    def on_field_paste(self, event: Field.Paste) -> None:
        event.prevent_default()
        with self.guard():
            self.paste(event.text)

    def _read(self, source: str | bytes) -> Callable[[], object]:
        games = games_in(source)
        if len(games) == 1:
            return _opener(self, games[0])
        shelf = Shelf(games)
        return lambda: self.app.switch_screen(ShelfDialog(self.session, shelf))


def _entries(folder: Path, prefix: str) -> list[tuple[str, Path]]:
    """Files that may hold games, and then folders. Other files are listed only if they match a `prefix`."""
    try:
        found = [(entry.is_dir(), entry.name) for entry in os.scandir(folder)]
    except (OSError, ValueError):
        return []
    return [
        (name + os.sep if is_folder else name, folder / name)
        for is_folder, name in sorted(
            found, key=lambda each: (each[1] != prefix, each[0], each[1].casefold())
        )
        if name.casefold().startswith(prefix.casefold())
        and (prefix or (not name.startswith(".") and (is_folder or name.lower().endswith(_SUFFIXES))))
    ]


class ShelfDialog(_GameFileDialog[int]):
    """It stays open if a game is refused, so that another can be chosen."""

    def __init__(self, session: UserSession, shelf: Shelf) -> None:
        words = session.words
        title = words("opening.games", count=len(shelf.games))
        super().__init__(session, title, words("opening.search"), self._open)
        self._shelf = shelf
        self.find("")

    def find(self, typed: str) -> None:
        words, shelf, numbers = self.words, self._shelf, self._shelf.search(typed)
        first = 0 if typed else max(0, shelf.latest - _MOST_ROWS // 2)
        rows = [
            Row(words.shown(f"{number}. {line.players}"), number, line.result, tail=words.shown(line.about))
            for number in numbers[first : first + _MOST_ROWS]
            for line in [shelf.line(number)]
        ]
        if more := len(numbers) - len(rows):
            rows.append(Row(words("opening.more", count=more)))
        self.found.show_rows(rows or [Row(words("palette.nothing"))])
        if not typed:
            self.found.highlighted = min(shelf.latest, len(numbers) - 1) - first

    def action_choose(self) -> None:
        if number := self.found.current:
            self._open(number)

    def _open(self, number: int) -> None:
        self._shelf.latest = number
        _in_background(self, partial(_opener, self, self._shelf.games[number - 1], self._shelf))
