"""Cuts a PDN file into games, and each into its tags, its moves and its result. No rule is applied here."""

import re
import sys
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.notes import Note, RecordError, excerpt
from rules.record import MOST_MOVES, decode

MOST_GAMES = 100_000
MOST_PARTS = 1_000_000  # moves, move numbers, tags, results, brackets and stray words
MOST_TAGS = 100  # of one game
_LONGEST_TAG = 1000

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
_COMMENT = rf"\{{ (?: [^}}\n]++ | \n(?!{_TAG_AHEAD}) )*+"
_ASIDE = r"[%;][^\n]*+ | \$[0-9]++ | [!?+\#,]++ | \.++ | … | (?<=[0-9])\*"
# What means nothing is passed over within the pattern, which is many times quicker than a turn of the loop.
# No branch may read far and then fail, or each start within that text would read it again. So a move has
# at most 20 leaps, which is more than there are pieces to take.
_TOKEN = re.compile(
    rf"""
    (?: \s++ | {_COMMENT} \}} | {_ASIDE} )*+
    (?: (?P<tag> \[ \s*+ (?P<name>\w++) [ \t]*+
          (?: ["“„] (?P<value> (?: \\. | [^\n"”“] | ["”“](?![ \t]*+[\]\n]) )*+ ) ["”“]?
            | (?P<bare> [^\]\n"]*+ ) ) \s*+ \]? )
    | (?P<unclosed> {_COMMENT} )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<result> \* | (?: {_HALF} (?:{_JOIN}{_HALF})? | [012] {_JOIN} 0 | [01] {_JOIN} 1 | 0 {_JOIN} 2
                         | drawn? | remis ) (?![\w:-]) )
    | (?P<move> [0-9]{{1,2}} (?: {_JOIN} [0-9]{{1,2}} ){{1,20}}+ (?![0-9])
              | [a-h][1-8] (?: (?:{_JOIN})? [a-h][1-8] ){{1,20}}+ (?![0-9]) )
    | (?P<number> [0-9]{{1,6}} ) (?: [ \t]?\.++ | … | (?= \s{{1,3}} [0-9]{{1,2}} [-x] ) )
    | (?P<other> [^\s{{(\[)]++ | \S )
    | \Z )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPED = re.compile(r'\\(["\\])')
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


@dataclass(slots=True)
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
    return _RESULT_OF.get(text) or _RESULT_OF.get(
        re.sub(f"{_DASH}|:", "-", "".join(text.lower().split())), "*"
    )


def is_pdn(source: str | bytes) -> bool:
    """Whether a file is meant as PDN, and not as a record of our own. Raises RecordError."""
    text = decode(source)
    return bool(_TAG.search(text) or (_START.search(text) and not _RECORD.search(text)))


def split_games(source: str | bytes) -> list[GameText]:
    """Raises RecordError only for what is not text, or too much: one game's fault spoils no other."""
    text, splitter = decode(source), _Splitter()
    line, counted = 1, 0
    for parts, token in enumerate(_TOKEN.finditer(text), 1):
        if (kind := token.lastgroup) is None:
            break
        start = token.start(kind)
        line += text.count("\n", counted, start)
        counted = start
        if parts > MOST_PARTS:
            raise RecordError("pdn-too-many-parts", line, most=MOST_PARTS)
        splitter.take(kind, token, line)
    splitter.close_game()
    return splitter.games


def _begins_another(game: GameText, tag: str, line: int) -> bool:
    """After a game without moves. A tag may come twice in one block, unless it names a player."""
    if tag not in game.tags:
        return False
    latest = next(reversed(game.tag_lines))
    return tag in ("black", "white", "red", latest) or line != game.tag_lines[latest] + 1


class _Splitter:
    def __init__(self) -> None:
        self.games: list[GameText] = []
        self._game: GameText | None = None  # None between two games, where any words may stand
        self._depth = 0  # of variations
        self._opened = 0  # the line on which the outermost began
        self._number = 0

    def take(self, kind: str, token: re.Match[str], line: int) -> None:
        if kind == "tag":
            self._tag(token, line)
        elif kind == "unclosed":
            self._fault("pdn-open-comment", line)
        elif kind == "open":
            self._opened = self._opened if self._depth else line
            self._depth += 1
        elif self._depth:
            if kind == "close":
                self._depth -= 1
        elif kind == "move":
            start = token.start(kind)
            self._move(token[kind], line, begins_line=token.string[start - 1 : start] == "\n")
        elif kind == "number":
            self._number = int(token[kind])
        elif self._game is None:
            self._number = 0
        elif kind == "result":
            self._game.ending = _result(token[kind])
            self.close_game()
        else:
            self._stray(token[kind], line)

    def _stray(self, text: str, line: int) -> None:
        self._drop_title()
        if self._game and not self._game.fault:
            self._fault("pdn-unreadable", line, text=excerpt(text))

    def _move(self, text: str, line: int, *, begins_line: bool) -> None:
        """Between two games, a move in the middle of a line and without a number is a part of some remark."""
        if self._game or self._number or begins_line or not self.games:
            moves = (self._game or self._open_game(line)).moves
            if len(moves) < MOST_MOVES:  # so many are refused, and more need not be kept
                moves.append(MoveText(sys.intern(text), self._number, line))

    def _drop_title(self) -> None:
        """One move with no number and no tags was a date or the like, in a title."""
        game = self._game
        if game and not game.tags and len(game.moves) == 1 and not game.moves[0].number:
            self.games.pop()
            self._game = None

    def _tag(self, token: re.Match[str], line: int) -> None:
        name = sys.intern(token["name"].lower())
        self._drop_title()
        if self._game and (self._game.moves or _begins_another(self._game, name, line)):
            self.close_game()
        self._depth = 0
        game = self._open_game(line)
        if len(game.tags) == MOST_TAGS:
            raise RecordError("pdn-too-many-tags", line, most=MOST_TAGS)
        value = (token["bare"].strip() if token["value"] is None else token["value"])[:_LONGEST_TAG]
        game.tags[name] = _ESCAPED.sub(r"\1", value) if "\\" in value else value
        game.tag_lines[name] = line

    def _open_game(self, line: int) -> GameText:
        if self._game is None:
            if len(self.games) == MOST_GAMES:
                raise RecordError("pdn-too-many-games", line, most=MOST_GAMES)
            self._game = GameText(len(self.games) + 1, line)
            self.games.append(self._game)
        return self._game

    def close_game(self) -> None:
        if self._depth:
            self._fault("pdn-open-variation", self._opened)
        self._game, self._number, self._depth = None, 0, 0

    def _fault(self, code: str, line: int, **details: str) -> None:
        if self._game and not self._game.fault:
            self._game.fault = (Note(code, **details), line)
