"""Turns keys and the rules' notes into sentences. Each app has its own `Words`: no language is global."""

import gettext
import logging
import re
import unicodedata
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import polib

from rules import catalogue
from rules.games import UNLISTED
from rules.games.draughts.numbers import by_numbers
from rules.notes import Note, RecordError, RefusalError
from tui.actions import DEFAULT_KEYS, STANDARD_KEYS, Action
from tui.text.move_words import reworded
from tui.text.plain import to_ascii, without_controls

FOLDER = Path(__file__).parent
ENGLISH = "en"  # it has every text, and stands in for what another language lacks
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[A-Z]{2})?")
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if LANGUAGE_CODE.fullmatch(path.name)))

_FAMILY_FILES = {
    name: entry.family for entry in {**catalogue, **UNLISTED}.values() for name in (entry.id, entry.family)
}
_WORDED_AS: dict[str | None, str] = {"sheet": "dice"}  # a family that borrows another's words
_TITLE_KINDS = ("title", "also", "family")
_LEARNING_FILES = {"lesson": "lessons", "learn": "learning", "puzzle": "learning"}
_KEY = re.compile(r'^msgid "(.+)"$', re.MULTILINE)
_KEY_PLACEHOLDER = re.compile(r"\{key_(\w+)\}")  # such as {key_next_game}
# Textual calls any other sign by its Unicode name.
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "slash": "/", "plus": "+", "minus": "-"}

UserKeys = Mapping[Action, Sequence[str]]  # each key is one character, or a name such as `f2`


class _Messages(NamedTuple):
    forms: Mapping[str, Sequence[str]]
    plural: Callable[[int], int]

    def form(self, key: str, details: Mapping[str, Any]) -> str:
        forms = self.forms[key]
        return forms[self.plural(abs(details["count"]))] if len(forms) > 1 else forms[0]


@cache
def _keys(name: str) -> frozenset[str]:
    """The keys of an English catalogue. They are only skimmed, so that a German start parses no English."""
    return frozenset(_KEY.findall((FOLDER / ENGLISH / f"{name}.po").read_text(encoding="utf-8")))


@cache
def _load(language: str, name: str) -> _Messages:
    """Read when first needed, so that the picker does not wait for sixty games' wording."""
    path, messages = FOLDER / language / f"{name}.po", polib.POFile()
    try:
        if path.exists():  # a language may be partial
            messages = polib.pofile(path.read_text(encoding="utf-8-sig"), encoding="utf-8")
    except (OSError, ValueError) as error:
        report_mistake(f"{language}/{path.name}", str(error))
    forms = {
        entry.msgid: [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        for entry in messages
        if not entry.fuzzy and not entry.obsolete
    }
    rule = messages.metadata.get("Plural-Forms", "plural=n != 1").partition("plural=")[2].rstrip("; ")
    try:
        return _Messages(forms, gettext.c2py(rule))
    except ValueError as error:
        report_mistake(f"{language}/{path.name}", f"Plural-Forms: {error}")
        return _Messages(forms, gettext.c2py("n != 1"))


@cache
def report_mistake(where: str, cause: str) -> None:
    """Once for each. A mistake in a translation must not end a game, but must not pass for English either."""
    logging.getLogger("spielkiste").warning("the translation %s has a mistake: %s", where, cause)


def language_name(code: str) -> str:
    """What a language calls itself, or else its code."""
    return Words(code).translated("language", "language.name", {}) or code


def yes_keys() -> set[str]:
    """The key that means yes, of every language."""
    return {Words(language)("key.yes") for language in LANGUAGES}


def _files_for(key: str) -> Sequence[str]:
    first = key.partition(".")[0]
    if first in _TITLE_KINDS:
        return ("titles",)
    if first in ("plain", "language", "touch"):
        return (first,)
    if first in _LEARNING_FILES:
        return (_LEARNING_FILES[first], "pub")
    return (
        (_FAMILY_FILES[first],)
        if first in _FAMILY_FILES
        else (
            "picker",  # all that the first screen says, so that the start parses no large catalogue
            "app",
            "common",
            "room",
            "season",
            "evening",
            "sheet",
            "home",
            "review",
            "files",
            "web",
            "book",
            "tournament",
            "pub",
        )
    )


@lru_cache(maxsize=4096)
def _catalogue_of(key: str) -> str | None:
    return next((name for name in _files_for(key) if key in _keys(name)), None)


@cache
def _replacements(*, in_browser: bool, by_touch: bool) -> Mapping[str, str]:
    """`browser.<key>` takes the place of the message `<key>` in a browser, and `touch.<key>` for a finger."""
    keys = [key for key in _keys("web") if key.startswith("browser.")] if in_browser else []
    if by_touch:
        keys += _keys("touch")
    return {key.partition(".")[2]: key for key in keys}


@cache
def _has_numbers(game: str) -> bool:
    return catalogue[game].build(catalogue[game].players[0], {}).has_numbers


class Words:
    def __init__(
        self,
        language: str,
        *,
        ascii_only: bool = False,
        in_browser: bool = False,
        by_touch: bool = False,
        keeps_ctrl_n: bool = False,
        field_numbers: bool = False,
        user_keys: UserKeys | None = None,
    ) -> None:
        self.user_keys = user_keys or {}
        self.language = language
        self.field_numbers = field_numbers  # in a game whose books use them
        self.ascii_only = ascii_only
        self.by_touch = by_touch
        self._keeps_ctrl_n = keeps_ctrl_n
        self.buttons: dict[object, str] = {}  # the labels that the footer has now, by their actions
        self._replacements = _replacements(in_browser=in_browser, by_touch=by_touch)

    def __call__(self, key: str, /, **details: Any) -> str:
        """The message with this key. A detail named `count` picks its plural."""
        text = self.find([key], details)
        if text is None:
            raise KeyError(f"{self.language} has no wording for {key}")
        return text

    def find(self, keys: Iterable[str], details: Mapping[str, Any] | None = None) -> str | None:
        """The message of the first key that has one, in English if the language lacks it."""
        details = details or {}
        for usual in keys:
            key = self._replacements.get(usual, usual)
            if name := _catalogue_of(key):
                text = self.translated(name, key, details)
                return self.shown(text or self._fill(_load(ENGLISH, name).form(key, details), details))
        return None

    def translated(self, name: str, key: str, details: Mapping[str, Any]) -> str | None:
        """From the catalogue `name`. None if it is missing, empty or fuzzy there, or cannot be filled."""
        messages = _load(self.language, name)
        if key not in messages.forms:
            return None
        try:
            text = self._fill(messages.form(key, details), details)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            report_mistake(f"{self.language}/{name}.po, {key}", repr(error))
            return None
        return text if text.strip() else None

    def _fill(self, form: str, details: Mapping[str, Any]) -> str:
        """A placeholder such as `{key_hint}` needs no detail: it names that action's key or button."""
        if "{key_" in form:
            names = {
                f"key_{name}": self.way_to(Action[name.upper()]) for name in _KEY_PLACEHOLDER.findall(form)
            }
            return form.format_map(ChainMap(names, cast("dict[str, Any]", details)))
        return form.format_map(details)

    def with_key_names(self, text: str) -> str:
        """Fills in only the placeholders for keys, as in a rules page."""
        return _KEY_PLACEHOLDER.sub(lambda found: self.way_to(Action[found[1].upper()]), text)

    def way_to(self, action: Action) -> str:
        """What a sentence tells the user to press: the key, or for a finger the button's label in quotes."""
        if not self.by_touch:
            return self.key_for(action)
        name = action.value
        label = self.buttons.get(action) or self.find([f"action.{name}"]) or self.key_for(action)
        return self.find([f"button.{name}"]) or self("button", label=label)

    def key_for(self, action: Action) -> str:
        """The name of an action's key. A standard key always works, so it is named even beside a user's."""
        key = DEFAULT_KEYS[action].split(",")[0]
        if key not in STANDARD_KEYS and action in self.user_keys:
            key = self.user_keys[action][0]
        return self.key_name(key)

    def key_name(self, key: str) -> str:
        """`Strg+P` for `ctrl+p`, or `?` for `question_mark`. A single character stays as it is."""
        if len(key) == 1 or key in _SIGNS:
            return _SIGNS.get(key, key)
        key = "alt+n" if key == "ctrl+n" and self._keeps_ctrl_n else key
        if name := self.find([f"key.{key.replace('+', '-')}"]):
            return name
        if key.startswith("ctrl+"):
            return f"{self('key.ctrl')}+{key.removeprefix('ctrl+').upper()}"
        if re.fullmatch(r"f\d+", key):
            return key.upper()
        return unicodedata.lookup(key.replace("_", " "))

    def shown(self, text: str) -> str:
        """Any text, made safe for this terminal."""
        text = without_controls(text)
        return to_ascii(text) if self.ascii_only else text

    def title(self, game: str, options: Mapping[str, str] | None = None) -> str:
        """With its `options`, a free sheet goes by its own title."""
        return self.shown((options or {}).get("title", "")) or self(f"title.{game}")

    def listed(self, items: Iterable[object], last: str = "and") -> str:
        """`Anna, Ben and Clara`."""
        *others, final = map(str, items)
        return f"{', '.join(others)} {self(f'word.{last}')} {final}" if others else final

    def numbers(self, numbers: Sequence[int]) -> str:
        """`2`, `2 or 4`, or `1–8`."""
        if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
            return self.shown(f"{numbers[0]}–{numbers[-1]}")
        return self.listed(numbers, "or")

    @cached_property
    def _move_words(self) -> dict[str, str]:
        keys = (key for key in _keys("common") | _keys("pub") if key.startswith("typed."))
        return {key.removeprefix("typed."): self(key) for key in keys}

    def move(self, recorded: str) -> str:
        """`behalten 1 6` for `keep 1 6`."""
        return reworded(recorded, self._move_words)

    def as_recorded(self, typed: str) -> str:
        return reworded(typed, {own.lower(): english for english, own in self._move_words.items()})

    def for_game(self, game: str | None, names: Sequence[str] = ()) -> "GameWords":
        return GameWords(self, game, names)

    def refusal(self, error: RefusalError) -> str:
        """Why a set-up or a record was refused."""
        if not isinstance(error, RecordError):
            return self.for_game(None).note("refused", error.note)
        cause = self.for_game(error.game, error.players).note("refused", error.note)
        cause = f"{cause} {self.for_game(None).note('remark', error.remark)}".rstrip()
        return self("refused.at-line", line=error.line, cause=cause) if error.line else cause


class GameWords:
    """Words the notes of one game, and calls its players by name."""

    def __init__(self, words: Words, game: str | None, names: Sequence[str]) -> None:
        self.words = words
        self.names = names
        self._entry = None if game is None else catalogue[game]
        family = self._entry.family if self._entry else None
        self._prefixes = [f"{name}." for name in (game, _WORDED_AS.get(family, family)) if name] + [""]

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
        if note is None:
            return ""
        details = dict(note.details)
        if kind == "event" and "faces" in details:
            details["faces"] = str(details["faces"]).replace(" ", self.words("word.between-faces"))
        return self(f"{kind}.{note.code}", **details)

    def notes(self, kind: str, notes: Iterable[Note], between: str = " ") -> str:
        return self.words.shown(between).join(self.note(kind, note) for note in notes)

    def fields(self, text: str) -> str:
        """Any text, with its fields called as this user wishes."""
        wanted = self.words.field_numbers and self._entry is not None and _has_numbers(self._entry.id)
        return by_numbers(text) if wanted else text

    def option_value(self, name: str, value: str) -> str:
        if self._entry and (parts := self._entry.options[name].most_parts):
            return self.words.shown(value.replace(",", ", ") if parts > 1 else value) or self(
                f"option.{name}.none"
            )
        return self.find(f"option.{name}.{value}") or self.words.find([f"option.{value}"]) or value

    def _detail(self, name: str, value: Any) -> Any:
        if name == "seat" or name.endswith("_seat"):
            return self.names[value]
        if name == "seats":
            return self.words.listed(self.names[seat] for seat in value)
        if name == "game":
            return self.words.title(value)
        if name == "move":
            return self.fields(self.words.move(value))
        if name in ("field", "fields", "choices") and isinstance(value, str):
            return self.fields(value)
        if name == "allowed":
            return self.words.numbers(value)
        if isinstance(value, Note):
            return self.note("refused" if name == "cause" else "label", value)
        return value
