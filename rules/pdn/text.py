"""Cuts a PDN file into games, and each into its tags, its moves and its result. No rule is applied here."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.notes import Note, RecordError, excerpt
from rules.pdn.squares import MORRIS_TYPE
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


def _any_number_of(pattern: str) -> str:
    """As `(?:...)*+`, which Python before 3.11.5 matches wrongly.

    An atomic group holds memory for each repetition until it ends, so they are taken a thousand at a time.
    """
    return f"(?> (?: (?> (?: {pattern} ){{1,1000}} ) )* )"


_COMMENT = r"\{" + _any_number_of(rf"[^}}\n]++ | \n(?!{_TAG_AHEAD})")
_VALUE = _any_number_of(r'\\. | [^\n"”“] | ["”“](?![ \t]*+[\]\n])')
# A semicolon begins a comment, unless it follows a move and only more moves follow it.
_SEPARATOR = r"(?<=[0-9!?]); (?= [-0-9a-hx:.,;*/!?\t ]{80} | [-0-9a-hx:.,;*/!?\t ]{0,80}+ (?:\n|\Z) )"
_ASIDE = _SEPARATOR + r" | [%;][^\n]*+ | \$[0-9]++ | [!?+\#,\x22]++ | \.++ | … | (?<=[0-9])\*"
_PASSED_OVER = _any_number_of(rf"\s++ | {_COMMENT} \}} | {_ASIDE}")
# What means nothing is passed over within the pattern, which is many times quicker than a turn of the loop.
# No branch may read far and then fail, or each start within that text would read it again. So a move has
# at most 20 leaps, which is more than there are pieces to take.
_TOKEN = re.compile(
    rf"""
    {_PASSED_OVER}
    (?: (?P<tag> \[ \s*+ (?P<name>\w++) [ \t]*+
          (?: ["“„] (?P<value> {_VALUE} ) ["”“]?
            | (?P<bare> [^\]\n"]*+ ) ) \s*+ \]? )
    | (?P<set_up> / [ \t]*+ FEN [ \t]*+ "? (?P<fen> [^"/\n]{{0,{_LONGEST_TAG}}}+ ) "? [ \t]*+ /? )
    | (?P<unclosed> {_COMMENT} )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<result> \* | (?: {_HALF} (?:{_JOIN}{_HALF})? | [012] {_JOIN} 0 | [01] {_JOIN} 1 | 0 {_JOIN} 2
                         | drawn? | remis ) (?![\w:-]) )
    | (?P<move> [0-9]{{1,2}} (?> (?: {_JOIN} [0-9]{{1,2}} ){{1,20}} ) (?![0-9])
              | [@x]? [a-h][1-8] (?> (?: (?:{_JOIN})? [a-h][1-8] ){{0,20}} ) (?!\w) )
    | (?P<number> [0-9]{{1,6}} ) (?: [ \t]?\.++ | … | (?= \s{{1,3}} [0-9]{{1,2}} [-x] ) )
    | (?P<other> [^\s{{(\[)]++ | \S )
    | \Z )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AFTERWORD = re.compile(_any_number_of(rf"[ \t]*+ {_COMMENT} \}}"), re.VERBOSE)
_ESCAPED = re.compile(r'\\(["\\])')
_START = re.compile(
    r"^[ \t\"]*+(?:[012/*-]{1,7}\t)?(?:(?:\{[^{}\n]{0,1000}+|[^{}\n]{0,1000}+)\}[ \t]*+)?"
    r"(?:1\s?\.++\s*+(?:[@NS]?[a-h][1-8])|(?:1[ .]++\s*+)?[0-9]{1,2}[-x][0-9]{1,2}\b|/FEN )"
    r"|\b1\. ?[0-9]{1,2}[-x][0-9]{1,2} [0-9]{1,2}[-x][0-9]",
    re.MULTILINE,
)
CHESS_MOVE = re.compile(r"(?:[KQRBNDTLS][a-h1-8]?x?|[a-h]x)[a-h][1-8]|O-O")
_MOVE = re.compile(r"[0-9][-x][0-9]|[0-9]\. *+[a-h][1-8]")
_NEXT_COLUMN = re.compile(r"\t(?:1\. ?)?[0-9]{1,2}[-x][0-9]")
_NULL_MOVE = re.compile(r"[wb]::\.?", re.IGNORECASE)
NAME_TAGS = ("black", "white", "red", "p1", "p2")
_HANDED_ON = ("event", "date", *NAME_TAGS, "result", "gametype", "variant", "spielkiste")
_MOST_NULL_MOVES = 20  # in one game, whose parts are each replayed from the first
# As Sanmill copies it.
_BARE_POSITION = re.compile(r"\s*+((?:[O@*X]{8}/){2}[O@*X]{8} [wb] [^\n\"]{1,200}+)\s*+")
_POINT = re.compile("[0-9]{1,2}")
_RECORD = re.compile(r"^[ \t]*+(?:game|players)[ \t]*+:", re.MULTILINE | re.IGNORECASE)
_TAG = re.compile(f"^{_TAG_AHEAD}", re.MULTILINE)


class MoveText(NamedTuple):
    """`number` is the one that was last written before it, or 0."""

    text: str
    number: int
    line: int


@dataclass
class FileText:
    """All games of a file, and the `answers` to questions that are asked once for all of them."""

    games: "list[GameText]" = field(default_factory=list)
    answers: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class GameText:
    """`number` counts the games of a file from 1. Tags go by their names in lower case.

    `fault` is the first thing that could not be read, with its line. What comes after its tags lies between
    `start` and `end` of the `source`. After a null move, it has the pieces of the game that it `follows`.
    """

    number: int
    line: int
    source: str
    file: FileText = field(repr=False, compare=False)
    start: int = 0
    end: int = 0
    follows: "GameText | None" = None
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
    return bool(
        _TAG.search(text)
        or _BARE_POSITION.fullmatch(text)
        or (_START.search(text) and not _RECORD.search(text))
    )


def split_games(source: str | bytes) -> list[GameText]:
    """Raises RecordError only for what is not text, or too much: one game's fault spoils no other."""
    text = decode(source)
    if position := _BARE_POSITION.fullmatch(text):
        text = f'[FEN "{position[1].strip()}"]'
    splitter = _Splitter(text)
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
    splitter.finish(len(text))
    return splitter.games


def move_spans(game: GameText) -> Iterator[tuple[int, int]]:
    """Where its moves stand in the source. To keep that for every move of a file would take much memory."""
    depth = 0
    for token in _TOKEN.finditer(game.source, game.start, game.end):
        depth = max(0, depth + (token.lastgroup == "open") - (token.lastgroup == "close"))
        if token.lastgroup == "move" and not depth and token["move"][0] not in "xX":
            yield token.span("move")
        elif token.lastgroup and not depth and _is_point(token, game):
            yield token.span(token.lastgroup)


def numbers_its_points(game: GameText) -> bool:
    """As PlayOK does at Mühle."""
    return game.tags.get("gametype", "").partition(",")[0].strip() == str(MORRIS_TYPE)


def _is_point(token: re.Match[str], game: GameText | None) -> bool:
    """Whether it is a stone that is set on a numbered point, which looks like a stray or a move's number."""
    if token.lastgroup not in ("other", "number") or game is None or not numbers_its_points(game):
        return False
    return bool(_POINT.fullmatch(token.string, token.start(token.lastgroup), token.end()))


def _begins_another(game: GameText, tag: str, line: int) -> bool:
    """After a game without moves. A tag may come twice in one block, unless it names a player."""
    if tag not in game.tags:
        return False
    latest = next(reversed(game.tag_lines))
    return tag in (*NAME_TAGS, latest) or line != game.tag_lines[latest] + 1


class _Splitter:
    """Between two games any words may stand. Whatever moves stand there become a game, or a fault."""

    def __init__(self, source: str) -> None:
        self._file = FileText()
        self.games = self._file.games
        self._source = source
        self._game: GameText | None = None  # None between two games
        self._depth = 0  # of variations
        self._opened = (0, 0)  # the line and the place at which the outermost began
        self._number = self._numbered_at = 0
        self._ended_on = 0  # the line of the last result, until anything but a move's number follows it
        self._null_moves = 0

    def take(self, kind: str, token: re.Match[str], line: int) -> None:
        if kind == "tag":
            self._tag(token, line)
        elif kind == "unclosed":
            self._unclosed("pdn-open-comment", line, token.start(kind), token.end())
        elif kind == "open":
            self._opened = self._opened if self._depth else (line, token.start(kind))
            self._depth += 1
        elif self._depth:
            self._depth -= kind == "close"
        elif kind == "move" or _is_point(token, self._game):
            self._move(MoveText(sys.intern(token[kind]), self._number, line), token.start(kind))
        elif kind == "number":
            self._count(int(token[kind]), token, line)
        elif kind == "set_up":
            self._set_up(token, line)
        elif kind == "result" and _heads_game(token):
            self._close_game(token.start(kind))
            self._open_game(line, token.end()).ending = _result(token[kind])
        elif kind == "result" and self._game:
            self._game.ending = _result(token[kind])
            self._close_game(_end_of_comments(self._source, token.end()))
            self._ended_on = line
        else:
            self._stray(token[kind], line)

    def _count(self, number: int, token: re.Match[str], line: int) -> None:
        """A game that counts from 1 again, at the start of a line, is the next one."""
        game, start = self._game, token.start("number")
        restarts = number == 1 and not token[0].endswith(("..", "…"))
        if game and restarts and len(game.moves) > 1 and (self._number > 1 or line > game.moves[-1].line):
            self._close_game(start)
        self._number, self._numbered_at = number, start

    def _stray(self, text: str, line: int) -> None:
        self._drop_title()
        if self._game is None and self._number == 1 and CHESS_MOVE.match(text):
            self._open_game(line, self._numbered_at)
        if self._game is None:
            self._number = self._ended_on = 0
        elif not self._game.fault:
            self._fault("pdn-unreadable", line, text=excerpt(text))

    def _move(self, move: MoveText, start: int) -> None:
        if self._game is None and self._goes_on(move):
            self._game = self.games[-1]
            if self._game.ending != "*":  # which also marks a strong move
                self._fault("pdn-after-result", move.line, text=move.text)
            self._game.ending = None
        moves = self._open_game(move.line, self._numbered_at if move.number else start).moves
        if move.text[0] in "xX" and moves:  # Sanmill has written a removal as a move of its own
            moves[-1] = moves[-1]._replace(text=(moves[-1].text + move.text)[:_LONGEST_TAG])
        elif len(moves) < MOST_MOVES:  # so many are refused, and more need not be kept
            moves.append(move)

    def _goes_on(self, move: MoveText) -> bool:
        """Whether a move after a result still belongs to that game."""
        if not (self._ended_on and self.games[-1].moves and self.games[-1].moves[-1].number):
            return False
        return move.number > 1 or (not move.number and move.line == self._ended_on)

    def _drop_title(self) -> None:
        """One move with no number and no tags was a date or the like, in a title."""
        game = self._game
        if game and not (game.tags or game.ending) and len(game.moves) == 1 and not game.moves[0].number:
            self.games.pop()
            self._game = None

    def _tag(self, token: re.Match[str], line: int) -> None:
        name, start = sys.intern(token["name"].lower()), token.start("tag")
        self._end_variation(start)
        self._drop_title()
        if (game := self._game) and (game.moves or game.fault or _begins_another(game, name, line)):
            self._close_game(start)
        game = self._open_game(line, start)
        if len(game.tags) == MOST_TAGS:
            raise RecordError("pdn-too-many-tags", line, most=MOST_TAGS)
        value = (token["bare"].strip() if token["value"] is None else token["value"])[:_LONGEST_TAG]
        game.tags[name] = _ESCAPED.sub(r"\1", value) if "\\" in value else value
        game.tag_lines[name], game.start = line, token.end()

    def _set_up(self, token: re.Match[str], line: int) -> None:
        """In mid-game, what follows becomes a further game of the same people, and gets the result."""
        before, fen = self._game, token["fen"].strip()
        is_null_move = before is not None and bool(_NULL_MOVE.fullmatch(fen))
        null_moves = self._null_moves + is_null_move
        if before and (before.moves or is_null_move):
            self._close_game(token.start("set_up"))
        game, self._null_moves = self._open_game(line, token.end()), null_moves
        if before and before is not game:
            game.tags = {name: before.tags[name] for name in _HANDED_ON if name in before.tags}
            before.tags.pop("result", None)
            game.follows = before if is_null_move and null_moves <= _MOST_NULL_MOVES else None
        game.tags["fen"], game.tag_lines["fen"] = fen, line

    def _open_game(self, line: int, start: int) -> GameText:
        if self._game is None:
            if len(self.games) == MOST_GAMES:
                raise RecordError("pdn-too-many-games", line, most=MOST_GAMES)
            self._game = GameText(len(self.games) + 1, line, self._source, self._file, start)
            self._ended_on = self._null_moves = 0
            self.games.append(self._game)
        return self._game

    def _close_game(self, end: int) -> None:
        if self._game:
            self._game.end = end
        self._game, self._number = None, 0

    def finish(self, end: int) -> None:
        self._end_variation(end)
        if (game := self._game) and game.number > 1 and self._source[game.start - 1] != "\n":
            self._drop_title()
        self._close_game(end)

    def _end_variation(self, end: int) -> None:
        if self._depth:
            self._depth = 0
            self._unclosed("pdn-open-variation", *self._opened, end)

    def _unclosed(self, code: str, line: int, start: int, end: int) -> None:
        if self._game or _MOVE.search(self._source, start, end):
            self._open_game(line, start)
            self._fault(code, line)

    def _fault(self, code: str, line: int, **details: str) -> None:
        if self._game and not self._game.fault:
            self._game.fault = (Note(code, **details), line)


def _heads_game(result: re.Match[str]) -> bool:
    """Whether it stands in the first column of a table, before its game's moves."""
    source, start = result.string, result.start("result")
    return source[start - 1 : start] in ("", "\n") and bool(_NEXT_COLUMN.match(source, result.end()))


def _end_of_comments(source: str, start: int) -> int:
    """Those that begin on the line of a result are about its game."""
    found = _AFTERWORD.match(source, start)
    return found.end() if found else start
