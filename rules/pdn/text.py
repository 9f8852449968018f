"""Cuts a PDN file into games, and each into its tags, its moves and its result. No rule is applied here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.notes import Note, excerpt
from rules.record import decode

_RESULTS = {
    "1-0": ("1-0", "2-0"),
    "0-1": ("0-1", "0-2"),
    "draw": ("1/2-1/2", "½-½", "1-1", "0.5-0.5", "0,5-0,5", "1/2", "½", "=", "draw", "drawn", "remis"),
    "*": ("*", "0-0"),
}
_RESULT_OF = {spelling: result for result, spellings in _RESULTS.items() for spelling in spellings}

_DASH = "[-–—−]"
_JOIN = rf"[ \t]{{0,3}}(?:{_DASH}|[x:×])\s{{0,3}}"
_HALF = r"(?:1/2|½|0[.,]5)"
_TAG_AHEAD = r"[ \t]*+\[\s*+\w++[ \t]*+[\"“„]"
_TOKEN = re.compile(
    rf"""
      (?P<tag> \[ \s*+ (?P<name>\w++) [ \t]*+
          (?: ["“„] (?P<value> (?: \\. | [^\n"”“] | ["”“](?![ \t]*+[\]\n]) )*+ ) ["”“]?
            | (?P<bare> [^\]\n"]*+ ) ) \s*+ \]? )
    | (?P<comment> \{{ (?: [^}}\n] | \n(?!{_TAG_AHEAD}) )*+ \}}? )
    | (?P<aside> [%;][^\n]*+ | \$[0-9]++ | [!?+\#,]++ | \.++ | … | (?<=[0-9])\* )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<result> \* | (?: {_HALF} (?:{_JOIN}{_HALF})? | [012] {_JOIN} 0 | [01] {_JOIN} 1 | 0 {_JOIN} 2
                         | drawn? | remis ) (?![\w:-]) )
    | (?P<move> [0-9]{{1,2}} (?: {_JOIN} [0-9]{{1,2}} )++ (?![0-9])
              | [a-h][1-8] (?: (?:{_JOIN})? [a-h][1-8] )++ (?![0-9]) )
    | (?P<number> [0-9]{{1,6}} ) (?: [ \t]?\.++ | … | (?= \s{{1,3}} [0-9]{{1,2}} [-x] ) )
    | (?P<other> [^\s{{(\[)]++ | \S )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_START = re.compile(
    r"^[ \t]*+(?:1\s?\.\s*+[a-h][1-8]|(?:1[ .]++\s*+)?[0-9]{1,2}[-x][0-9]{1,2}\b)", re.MULTILINE
)
_RECORD = re.compile(r"^[ \t]*+(?:game|players)[ \t]*+:", re.MULTILINE | re.IGNORECASE)
_TAG = re.compile(f"^{_TAG_AHEAD}", re.MULTILINE)


class MoveText(NamedTuple):
    """`number` is the one that was last written before it, or 0."""

    text: str
    number: int
    line: int


@dataclass
class GameText:
    """`number` counts the games of a file from 1. Tags go by their names in lower case.

    `fault` is the first thing that could not be read, with its line.
    """

    number: int
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    moves: list[MoveText] = field(default_factory=list)
    ending: str | None = None
    fault: tuple[Note, int] | None = None

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `draw` or `*`. The tag counts, unless it leaves the result open."""
        tagged = _result(self.tags.get("result", ""))
        return (self.ending or "*") if tagged == "*" else tagged


def _result(text: str) -> str:
    return _RESULT_OF.get(re.sub(f"{_DASH}|:", "-", "".join(text.lower().split())), "*")


def is_pdn(source: str | bytes) -> bool:
    """Whether a file is meant as PDN, and not as a record of our own. Raises RecordError."""
    text = decode(source)
    return bool(_TAG.search(text) or (_START.search(text) and not _RECORD.search(text)))


def split_games(source: str | bytes) -> list[GameText]:
    """Raises RecordError only for what is not text, or too large: one game's fault spoils no other."""
    splitter = _Splitter()
    for token, line in _tokens(decode(source)):
        splitter.take(token, line)
    splitter.close_game()
    return splitter.games


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        yield token, line


class _Splitter:
    def __init__(self) -> None:
        self.games: list[GameText] = []
        self._game: GameText | None = None  # None between two games, where any words may stand
        self._variations: list[int] = []  # the lines on which they were opened
        self._number = 0

    def take(self, token: re.Match[str], line: int) -> None:
        kind, text = token.lastgroup, token[0]
        if kind == "tag":
            self._tag(token, line)
        elif kind == "comment" and not text.endswith("}"):
            self._fault(Note("pdn-open-comment"), line)
        elif kind == "open":
            self._variations.append(line)
        elif kind == "close" and self._variations:
            self._variations.pop()
        elif not self._variations and kind not in ("comment", "aside"):
            self._main_line(token, line)

    def _main_line(self, token: re.Match[str], line: int) -> None:
        kind, text = token.lastgroup, token[0]
        if kind == "number":
            self._number = int(token["number"])
        elif kind == "move":
            if self._game or self._number or not self.games:
                self._open_game(line).moves.append(MoveText(text, self._number, line))
        elif kind == "result" and self._game:
            self._game.ending = _result(text)
            self.close_game()
        else:
            self._drop_title()
            self._fault(Note("pdn-unreadable", text=excerpt(text)), line)
            self._number = self._number if self._game else 0

    def _drop_title(self) -> None:
        """One move with no number and no tags was a date or the like, in a title."""
        game = self._game
        if game and not game.tags and len(game.moves) == 1 and not game.moves[0].number:
            self.games.pop()
            self._game = None

    def _tag(self, token: re.Match[str], line: int) -> None:
        name = token["name"].lower()
        self._drop_title()
        if self._game and (self._game.moves or name in self._game.tags):
            self.close_game()
        self._variations.clear()
        game = self._open_game(line)
        value = token["bare"].strip() if token["value"] is None else token["value"]
        game.tags[name] = re.sub(r'\\(["\\])', r"\1", value)
        game.tag_lines[name] = line

    def _open_game(self, line: int) -> GameText:
        if self._game is None:
            self._game = GameText(len(self.games) + 1, line)
            self.games.append(self._game)
        return self._game

    def close_game(self) -> None:
        if self._variations:
            self._fault(Note("pdn-open-variation"), self._variations[0])
        self._game, self._number, self._variations = None, 0, []

    def _fault(self, note: Note, line: int) -> None:
        if self._game and not self._game.fault:
            self._game.fault = (note, line)
