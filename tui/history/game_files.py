"""The games in a file or in pasted text, for the commands and for the app alike."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import filetype

from rules import Match
from rules.notes import Note, RecordError, RefusalError, SetupError
from rules.pdn import GameText, comments_of, is_pdn, read_game, remarks_on, split_games
from rules.pdn.dates import KnownDate, read_date
from rules.record import MOST_BYTES, decode
from tui.text.lookup import find_game
from tui.text.words import Words

_BINARY = {  # what a refusal calls each kind of file
    "sqlite": "database",
    "pdf": "pdf",
    **dict.fromkeys(("zip", "docx", "xlsx", "odt", "ods"), "zip"),
    **dict.fromkeys(("gz", "7z", "rar", "xz"), "packed"),
    **dict.fromkeys(("doc", "xls", "rtf"), "office"),
    **dict.fromkeys(("png", "jpg", "gif", "webp", "heic"), "picture"),
}
_TEXTS = {
    "sgf": r"\(\s*;\s*[A-Z]{1,2}\[",
    "json": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "markup": r"<(?:\?xml|!doctype|html)",
    "chess-position": r"(?:[pnbrqk1-8]{1,8}/){7}[pnbrqk1-8]{1,8} [wb]",
}
_START = 2000  # characters that tell a format


class FoundGame(NamedTuple):
    """`text` is None for a record of our own."""

    read: Callable[[], Match]
    text: GameText | None = None

    @property
    def comments(self) -> dict[int, str]:
        return comments_of(self.text) if self.text else {}

    @property
    def remarks(self) -> list[Note]:
        """For a game that could be read."""
        return remarks_on(self.text) if self.text else []

    def remarks_in(self, words: Words) -> list[str]:
        return [words.for_game(None).note("remark", note) for note in self.remarks]

    def annotations(self, words: Words) -> dict[int, str]:
        """The file's comments, with our remarks before that on the first position."""
        comments = self.comments
        if remarks := self.remarks_in(words):
            comments[0] = " ".join([*remarks, comments.get(0, "")]).strip()
        return comments

    @property
    def date(self) -> KnownDate | None:
        tags = self.text.tags if self.text else {}
        return next(
            filter(None, (read_date(tags.get(tag, "")) for tag in ("date", "utcdate", "eventdate"))), None
        )


def read_file(name: str | Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    with opened(name) as file:
        return file.read(MOST_BYTES + 1)


@contextmanager
def opened(name: str | Path) -> Iterator[BinaryIO]:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise RefusalError("no-such-file", file=str(name)) from error
    except OSError as error:
        raise RefusalError("file-unreadable", file=str(name), reason=error.strerror) from error


def games_in(source: str | bytes) -> list[FoundGame]:
    """Raises RefusalError for what is empty, too large, or of another format. No game is played yet."""
    data = source if isinstance(source, bytes) else source[:_START].encode(errors="replace")
    if kind := _BINARY.get(filetype.guess_extension(data)):
        raise RefusalError("foreign-format", format=Note(f"format-{kind}"))
    text = decode(source)
    if not text.strip():
        raise RefusalError("nothing-in-file")
    opening = text.lstrip()[:_START]
    if kind := next((kind for kind, sign in _TEXTS.items() if re.match(sign, opening, re.IGNORECASE)), None):
        raise RefusalError("foreign-format", format=Note(f"format-{kind}"))
    if not is_pdn(text):
        return [FoundGame(partial(_suggesting, partial(Match.from_record, text)))]
    if not (games := split_games(text)):
        raise RefusalError("no-game-in-file")
    return [FoundGame(partial(_suggesting, partial(read_game, game)), game) for game in games]


def _suggesting(read: Callable[[], Match]) -> Match:
    """The rules know games only by their ids, and so cannot tell what a misspelt one was meant to be."""
    try:
        return read()
    except RecordError as error:
        cause = error.details.get("cause", error.note)
        if cause.code != "unknown-game":
            raise
        try:
            game = find_game(name := cause.details["name"])
            cause = Note("nearly-a-game", name=name, game=game, id=game)
        except SetupError as refusal:
            cause = refusal.note
        raise RecordError(cause.code, error.line, **cause.details) from error
