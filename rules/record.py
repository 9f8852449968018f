"""A match as text, and back. The writer is strict; the reader takes records as people type and mail them."""

import difflib
import re
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from rules.company import JOIN
from rules.games import catalogue
from rules.notes import RecordError, excerpt
from rules.players import quoted, read_names, unquoted, write_names

FORMAT = 1
MOST_BYTES = 5_000_000
MOST_MOVES = 100_000

_KEYS = ("format", "game", "players", "options", "seed", "position")
_HEADER = re.compile(r"([a-zA-Z]+)\s*:(.*)")
# A comment, so that a program that knows no ids reads the record too.
_UID = re.compile(r"^[^\S\n]*#[^\S\n]*id[^\S\n]*:[^\S\n]*([0-9a-f]{24})\b", re.IGNORECASE | re.MULTILINE)
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}  # the lowest is preferred
_TO_COMMENT = re.compile(r'(?:"[^"]*"|\s+(?!#|\s)|[^\s])*')  # a `#` in a name is quoted, or follows no space
_TEXTS = {name for entry in catalogue.values() for name, option in entry.options.items() if option.most_parts}
# A comment, or an option that holds the players' own text: in quotes, or else up to the next option.
_TEXT_OPTION = re.compile(
    rf'#.*|\b({"|".join(sorted(_TEXTS))})\s*=(\s*"(?:[^"]|"")*"|.*?)(?=$|\s#|[\s,;]\w+\s*=)', re.IGNORECASE
)
_PLAIN_MOVE = re.compile(r"@[a-w][0-9]{1,2}|[a-w][0-9]{1,2}(?:[-x][a-w][0-9]{1,2})+|[1-6](?: [1-6])+")
_MOVE_NUMBER = re.compile(r"[0-9]+\.+")
_NUMBERED = re.compile(
    r"(?=[0-9]+\.)(?:[0-9]{1,5}\.+\s*|(?:@?[a-w][0-9]{1,2}|[0-9]{1,2}(?=[-x]))(?:[-x][a-w]?[0-9]{1,2})*(?:\s+|$)){2,200}",
    re.IGNORECASE,
)
_LONGEST_HEADER = 2000
_LAST_LIKELY_HEADER = 1000  # a line number
_DASHES = str.maketrans("‐‑–—−", "-----")  # as word processors and mail programs set them


class Record(NamedTuple):
    game: str
    players: list[str]
    options: Mapping[str, str]
    seed: int | None
    position: str | None
    moves: list[str]
    uid: str | None = None


class LineNumbers(NamedTuple):
    """The line on which each key and each move stood."""

    keys: dict[str, int]
    moves: list[int]

    def of_setup(self, code: str) -> int:
        """The line that a refused set-up is about."""
        about = {"option": "options", "position": "position", "name": "players", "player": "players"}
        key = next((key for word, key in about.items() if word in code), "game")
        return self.keys.get(key, self.keys["game"])


def write_record(record: Record) -> str:
    """Every option is written, so that the record does not rest on a default."""
    header = {
        "format": FORMAT,
        "game": record.game,
        "players": write_names(record.players),
        "options": " ".join(
            f"{name}={quoted(value) if name in _TEXTS else value}" for name, value in record.options.items()
        )
        or None,
        "seed": record.seed,
        "position": record.position,
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value is not None]
    if record.uid:
        lines.append(f"# id: {record.uid}")
    return "\n".join([*lines, "", *record.moves]) + "\n"


def read_record(source: str | bytes) -> tuple[Record, LineNumbers]:
    text = decode(source)
    header, lines, moves = _split(text)
    for key in ("game", "players"):
        if not header.get(key):
            raise RecordError("missing-key", lines.keys.get(key, 0), key=key)
    record = Record(
        game=header["game"],
        players=read_names(header["players"]),
        options=_read_options(header.get("options", ""), lines.keys.get("options", 0)),
        seed=_read_number("seed", header["seed"], lines.keys["seed"]) if header.get("seed") else None,
        position=header.get("position") or None,
        moves=moves,
        uid=found[1].lower() if (found := _UID.search(text)) else None,
    )
    return record, lines


def decode(source: str | bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if len(source if isinstance(source, bytes) else source.encode(errors="replace")) > MOST_BYTES:
        raise RecordError("too-large", megabytes=MOST_BYTES // 1_000_000)
    text = source if isinstance(source, str) else _decode_bytes(source)
    if "\0" in text:
        raise RecordError("not-text")
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _decode_bytes(data: bytes) -> str:
    """Names and passwords look like no language, so our preference counts for more than a guess.

    UTF-16 in the wrong byte order reads as Chinese signs, which are longer in UTF-8.
    """
    import charset_normalizer  # only now, since it would slow down every start

    readings = charset_normalizer.from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=inf)
    texts = (each for each in readings if "\0" not in str(each))
    best = min(texts, key=lambda each: (_ENCODINGS.get(each.encoding, 0), len(each.output())), default="\0")
    return str(best)


def _split(text: str) -> tuple[dict[str, str], LineNumbers, list[str]]:
    header: dict[str, str] = {}
    lines, moves = LineNumbers({}, []), list[str]()
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.partition("#")[0].strip()
        if not line:
            continue
        joins = JOIN.fullmatch(line)
        found = None if joins else _HEADER.fullmatch(raw.strip())
        key = found[1].lower() if found else None
        if found and key in _KEYS:
            if key in header or moves:
                raise RecordError("key-twice" if key in header else "key-after-moves", number, key=key)
            if len(line) > _LONGEST_HEADER:
                raise RecordError("line-too-long", number)
            # A name or a title may hold a `#`, so their readers find the comment themselves.
            header[key] = (found[2] if key in ("players", "options") else found[2].partition("#")[0]).strip()
            lines.keys[key] = number
            if key == "format":
                _check_format(header[key], number)
        elif not (header or _PLAIN_MOVE.fullmatch(line) or (key and _is_misspelt(key, number))):
            continue  # a title, and neither a move nor a key that is misspelt
        elif found and not moves:
            raise RecordError("unknown-key", number, key=excerpt(found[1]), choices=", ".join(_KEYS))
        elif len(moves) >= MOST_MOVES:
            raise RecordError("too-many-moves", number, most=MOST_MOVES)
        else:
            listed = [_without_comment(raw)] if joins else _moves_in(line.translate(_DASHES))
            moves += listed
            lines.moves.extend([number] * len(listed))
    return header, lines, moves


def _moves_in(line: str) -> list[str]:
    """A line of a numbered list, such as `1. d2 f4`, has several."""
    return _MOVE_NUMBER.sub(" ", line).split() if _NUMBERED.fullmatch(line) else [line]


def _without_comment(line: str) -> str:
    found = _TO_COMMENT.match(line.strip()[:_LONGEST_HEADER])
    return found[0] if found else line


def _is_misspelt(key: str, line: int) -> bool:
    """Comparing is slow, so it is done only where a header is likely."""
    return line <= _LAST_LIKELY_HEADER and bool(difflib.get_close_matches(key[:20], _KEYS, cutoff=0.8))


def _check_format(text: str, line: int) -> None:
    version = _read_number("format", text, line)
    if version > FORMAT:
        raise RecordError("newer-format", line, format=version, known=FORMAT)


def _read_number(key: str, text: str, line: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,40}", text):
        raise RecordError("not-a-number", line, key=key, value=excerpt(text))
    return int(text)


def _read_options(text: str, line: int) -> dict[str, str]:
    options: dict[str, str] = {}

    def take(name: str, value: str) -> None:
        if options.setdefault(name, value) != value:
            raise RecordError("key-twice", line, key=excerpt(name))

    text = text[:_LONGEST_HEADER]  # what is longer has a comment
    for name, value in _TEXT_OPTION.findall(text):
        if name:
            take(name.lower(), unquoted(value.strip().rstrip(",;")))
    text = _TEXT_OPTION.sub("", text)
    for pair in re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text.lower())):
        name, equals, value = pair.partition("=")
        if pair and not equals:
            raise RecordError("option-form", line, option=excerpt(pair))
        if pair:
            take(name, value)
    return options
