"""Turns keys and the rules' notes into sentences. Each app has its own `Words`: no language is global."""

import gettext
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import polib

from rules import catalogue
from rules.notes import Note, RecordError, RefusalError
from tui.text.plain import to_ascii, without_controls

LANGUAGES = ("de", "en")
FOLDER = Path(__file__).parent

_FAMILY_FILES = {name: entry.family for entry in catalogue.values() for name in (entry.id, entry.family)}
_TITLE_KINDS = ("title", "also", "family")


class _Messages(NamedTuple):
    forms: Mapping[str, Sequence[str]]
    plural: Callable[[int], int]


@cache
def _load(language: str, name: str) -> _Messages:
    """Read when first needed, so that the picker does not wait for sixty games' wording."""
    messages = polib.pofile(str(FOLDER / language / f"{name}.po"), encoding="utf-8")
    forms = {entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr] for entry in messages}
    rule = messages.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";")
    return _Messages(forms, gettext.c2py(rule))


def _files_for(key: str) -> Sequence[str]:
    first = key.partition(".")[0]
    if first in _TITLE_KINDS:
        return ("titles",)
    if first == "plain":
        return ("plain",)
    return (_FAMILY_FILES[first],) if first in _FAMILY_FILES else ("app", "common", "room")


class Words:
    def __init__(self, language: str, *, ascii_only: bool = False) -> None:
        self.language = language
        self.ascii_only = ascii_only

    def __call__(self, key: str, /, **details: Any) -> str:
        """The message with this key. A detail named `count` picks its plural."""
        text = self.find([key], details)
        if text is None:
            raise KeyError(f"{self.language} has no wording for {key}")
        return text

    def find(self, keys: Iterable[str], details: Mapping[str, Any] | None = None) -> str | None:
        """The message of the first key that has one."""
        details = details or {}
        for key in keys:
            for name in _files_for(key):
                messages = _load(self.language, name)
                if forms := messages.forms.get(key):
                    form = forms[messages.plural(abs(details["count"]))] if len(forms) > 1 else forms[0]
                    return self.shown(form.format_map(details))
        return None

    def shown(self, text: str) -> str:
        """Any text, made safe for this terminal."""
        text = without_controls(text)
        return to_ascii(text) if self.ascii_only else text

    def title(self, game: str) -> str:
        return self(f"title.{game}")

    def listed(self, items: Iterable[object], last: str = "and") -> str:
        """`Anna, Ben and Clara`."""
        *others, final = map(str, items)
        return f"{', '.join(others)} {self(f'word.{last}')} {final}" if others else final

    def numbers(self, numbers: Sequence[int]) -> str:
        """`2`, `2 or 4`, or `1–8`."""
        if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
            return self.shown(f"{numbers[0]}–{numbers[-1]}")
        return self.listed(numbers, "or")

    def for_game(self, game: str | None, names: Sequence[str] = ()) -> "GameWords":
        return GameWords(self, game, names)

    def refusal(self, error: RefusalError) -> str:
        """Why a set-up or a record was refused."""
        if not isinstance(error, RecordError):
            return self.for_game(None).note("refused", error.note)
        cause = self.for_game(error.game, error.players).note("refused", error.note)
        return self("refused.at-line", line=error.line, cause=cause) if error.line else cause


class GameWords:
    """Words the notes of one game, and calls its players by name."""

    def __init__(self, words: Words, game: str | None, names: Sequence[str]) -> None:
        self.words = words
        self.names = names
        self._prefixes = ("",) if game is None else (f"{game}.", f"{catalogue[game].family}.", "")

    def __call__(self, key: str, /, **details: Any) -> str:
        """The game's own message with this key, or its family's, or the common one."""
        text = self.find(key, **details)
        if text is None:
            raise KeyError(f"{self.words.language} has no wording for {self._prefixes[0]}{key}")
        return text

    def find(self, key: str, /, **details: Any) -> str | None:
        worded = {name: self._detail(name, value) for name, value in details.items()}
        return self.words.find((prefix + key for prefix in self._prefixes), worded)

    def note(self, kind: str, note: Note | None) -> str:
        return "" if note is None else self(f"{kind}.{note.code}", **note.details)

    def notes(self, kind: str, notes: Iterable[Note], between: str = " ") -> str:
        return self.words.shown(between).join(self.note(kind, note) for note in notes)

    def option_value(self, name: str, value: str) -> str:
        return self.find(f"option.{name}.{value}") or self.words.find([f"option.{value}"]) or value

    def _detail(self, name: str, value: Any) -> Any:
        if name == "seat" or name.endswith("_seat"):
            return self.names[value]
        if name == "seats":
            return self.words.listed(self.names[seat] for seat in value)
        if name == "game":
            return self.words.title(value)
        if name == "allowed":
            return self.words.numbers(value)
        if isinstance(value, Note):
            return self.note("refused" if name == "cause" else "label", value)
        return value
