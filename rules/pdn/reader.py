"""Plays a game of a PDN file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.fields import fields_in
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.match import Match
from rules.notes import IllegalMove, Note, RecordError, RefusalError, SetupError, excerpt
from rules.pdn.squares import CHECKERS_TYPE, NUMBERS, OWN_TAG, SQUARES, TURKISH_TYPE, colours
from rules.pdn.text import GameText, MoveText
from rules.players import LONGEST_NAME, is_text
from rules.record import MOST_MOVES

_OTHER_TYPES = {
    0: "Chess",
    1: "Chinese chess",
    20: "International draughts",
    22: "Italian draughts",
    23: "American pool checkers",
    24: "Spanish draughts",
    25: "Russian draughts",
    26: "Brazilian draughts",
    27: "Canadian draughts",
    28: "Portuguese draughts",
    29: "Czech draughts",
    31: "Thai draughts",
    40: "Frisian draughts",
    41: "Spantsiretti",
    50: "Othello",
}
_MOST_LINES = 64
_FEN = re.compile(r"([wb]):([wb])([^:]*):([wb])([^:]*)(?::[hf][0-9]+)*\.?")
_FEN_PIECES = re.compile(r"(k?)(?:([a-h][1-8])|([0-9]{1,2})(?:-k?([0-9]{1,2}))?)")


class _Line(NamedTuple):
    """One way to read the moves so far. `fork` is where it last parted from another."""

    state: Board
    move: Move | None = None
    before: "_Line | None" = None
    fork: tuple[int, MoveText, list[Move]] | None = None


def read_game(text: GameText) -> Match:
    """Raises RecordError, whose `cause` says what is wrong with the game of that `number`."""
    match, line = None, text.line
    try:
        line = text.tag_lines.get(OWN_TAG.lower(), text.tag_lines.get("gametype", line))
        game, options = _game_and_options(text)
        red = (
            text.tags.get("red", "") if {"black", "white"} & text.tags.keys() else ""
        )  # whichever side has no name of its own
        names = [_name(text.tags.get(colour.lower(), red), colour) for colour in colours(game)]
        if not isinstance(Match(game, names, options).rules, Draughts):
            raise SetupError("pdn-not-draughts", game=game)
        line = text.tag_lines.get("fen", line)
        match = Match(game, names, options, position=_position(text, game))
        if text.fault:
            line = text.fault[1]
            raise SetupError(text.fault[0].code, **text.fault[0].details)
        _Replay(match, text).play()
    except RefusalError as refusal:
        if isinstance(refusal, RecordError):
            error = RecordError(refusal.code, refusal.line, number=text.number, **refusal.details)
        else:
            cause = _by_numbers(refusal.note) if _is_numbered(text) else refusal.note
            error = RecordError("pdn-game", line, number=text.number, cause=cause)
        if match:
            error.game, error.players = match.game, match.players
        raise error from refusal
    return match


def _is_numbered(text: GameText) -> bool:
    if text.moves:
        return text.moves[0].text[0].isdigit()
    return not re.search("(:[wb]|,)k?[a-h][1-8]", "".join(text.tags.get("fen", "").lower().split()))


def _game_and_options(text: GameText) -> tuple[str, dict[str, str]]:
    if own := text.tags.get(OWN_TAG.lower(), "").lower().split():
        return own[0], {name: value for name, _, value in (pair.partition("=") for pair in own[1:])}
    kind = text.tags.get("gametype", "").partition(",")[0].strip()
    if kind == str(CHECKERS_TYPE) or (not kind and _is_numbered(text)):
        return "checkers", {}
    if kind == str(TURKISH_TYPE):
        return "tuerkische-dame", {"capture": "most"}
    if not kind:
        raise SetupError("pdn-no-type")
    if name := next((name for number, name in _OTHER_TYPES.items() if str(number) == kind), None):
        raise SetupError("pdn-other-type", kind=kind, name=name)
    raise SetupError("pdn-unknown-type", kind=excerpt(kind))


def _name(tag: str, colour: str) -> str:
    name = "".join(character if is_text(character) else " " for character in tag)[:LONGEST_NAME]
    return name if name.strip() not in ("", "?") else colour


def _square(number: str, game: str) -> str:
    if game != "checkers":
        raise SetupError("pdn-needs-names", game=game)
    if int(number) not in SQUARES:
        raise SetupError("pdn-square", square=int(number))
    return SQUARES[int(number)]


def _position(text: GameText, game: str) -> str | None:
    fen = "".join(text.tags.get("fen", "").lower().split())
    if not fen:
        return None
    found = _FEN.fullmatch(fen)
    if found is None or found[2] == found[4]:
        raise SetupError("pdn-fen", fen=excerpt(text.tags["fen"]))
    ours = {colour[0].lower(): letter for colour, letter in zip(colours(game), "WB", strict=True)}
    sides = sorted((ours[found[at]] + ",".join(_pieces(found[at + 1], game)) for at in (2, 4)), reverse=True)
    return ":".join(filter(None, [ours[found[1]], *sides, text.tags.get("reserves")]))


def _pieces(listed: str, game: str) -> Iterator[str]:
    for piece in filter(None, listed.rstrip(".").split(",")):
        found = _FEN_PIECES.fullmatch(piece)
        if found is None or (found[4] and int(found[4]) < int(found[3])):
            raise SetupError("pdn-fen", fen=excerpt(piece))
        king, field, first, last = found.groups()
        numbers = () if field else range(int(first), int(last or first) + 1)
        for name in [field] if field else [_square(str(number), game) for number in numbers]:
            yield king.upper() + name


def _by_numbers(note: Note) -> Note:
    """The note with its fields as the file has them."""

    def numbered(text: str) -> str:
        return re.sub("[a-h][1-8]", lambda field: str(NUMBERS.get(field[0], field[0])), text)

    named = ("field", "fields", "move", "choices") if not note.code.startswith(("option", "unknown")) else ()
    details = note.details.items()
    return Note(note.code, **{name: numbered(value) if name in named else value for name, value in details})


class _Replay:
    """A capture given by its ends can fit two paths, so every reading is followed until one is left."""

    def __init__(self, match: Match, text: GameText) -> None:
        assert isinstance(match.rules, Draughts)
        self._rules: Draughts = match.rules
        self._match = match
        self._text = text

    def play(self) -> None:
        if len(self._text.moves) >= MOST_MOVES:
            raise IllegalMove("too-many-moves", most=MOST_MOVES)
        lines = [_Line(self._match.state)]
        for index, written in enumerate(self._text.moves):
            lines = self._follow(lines, index, written)
        if len(lines) > 1 and lines[0].fork:
            index, written, moves = lines[0].fork
            choices = ", ".join(map(self._rules.write, moves[:3]))
            raise self._error(index, written, Note("ambiguous", move=written.text, choices=choices))
        played, line = [], lines[0]
        while line.before and line.move:
            played.append(self._rules.write(line.move))
            line = line.before
        for move in reversed(played):
            self._match.play(move)
        ending = {"1-0": "resign 1", "0-1": "resign 0", "draw": "draw"}.get(self._text.result)
        if ending and not self._match.over:
            self._match.play(ending)

    def _follow(self, lines: list[_Line], index: int, written: MoveText) -> list[_Line]:
        following: dict[Board, _Line] = {}
        refusals = []
        for line in lines:
            try:
                moves = self._meanings(line.state, written.text.lower())
            except RefusalError as refusal:
                refusals.append(refusal.note)
                continue
            states = {self._rules.apply(line.state, move): move for move in reversed(moves)}
            fork = (index, written, moves) if len(states) > 1 else line.fork
            for state, move in states.items():
                following.setdefault(state, _Line(state, move, line, fork))
        if not following:
            raise self._error(index, written, refusals[0])
        return list(following.values())[:_MOST_LINES]

    def _meanings(self, state: Board, text: str) -> list[Move]:
        if self._rules.result(state):
            raise IllegalMove("game-over")
        fields = fields_in(text) or tuple(_square(at, self._match.game) for at in re.findall("[0-9]+", text))
        capture = any(sign in text for sign in "x:×")
        moves = self._rules.meanings(state, fields, capture=capture)
        moves = moves or self._rules.meanings(state, fields, capture=not capture)  # the position decides
        return moves or [self._rules.read(state, ("x" if capture else "-").join(fields))]

    def _error(self, index: int, written: MoveText, cause: Note) -> RecordError:
        turn = written.number or (index + self._match.after(0).state.seat) // 2 + 1
        cause = _by_numbers(cause) if _is_numbered(self._text) else cause
        return RecordError("pdn-move", written.line, turn=turn, move=excerpt(written.text), cause=cause)
