"""Plays a game of a PDN file, or of a file of Mühle."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.games import find_entry
from rules.games.draughts.game import Draughts
from rules.match import Match
from rules.notes import IllegalMove, Note, RecordError, RefusalError, SetupError, excerpt
from rules.options import OPEN_ENDINGS
from rules.pdn.fen import position_of
from rules.pdn.guess import kind_in_file
from rules.pdn.kinds import Kind, doubt, is_numbered
from rules.pdn.squares import OWN_TAG
from rules.pdn.text import NAME_TAGS, GameText, MoveText
from rules.players import LONGEST_NAME, is_text
from rules.position import write_position
from rules.record import MOST_MOVES

_MOST_LINES = 64
_FIELD = re.compile("[a-h][1-8]|[0-9]+")
_ENDINGS = {"1-0": ("resign 1", [0]), "0-1": ("resign 0", [1]), "draw": ("draw", [])}


class _Line(NamedTuple):
    """One way to read the moves so far. `fork` is where it last parted from another."""

    state: Any
    move: Any = None
    before: "_Line | None" = None
    fork: tuple[int, MoveText, list[Any]] | None = None


def read_game(text: GameText) -> Match:
    """Raises RecordError, whose `cause` says what is wrong with the game of that `number`."""
    kind, start, line = (
        None,
        None,
        text.tag_lines.get(OWN_TAG.lower(), text.tag_lines.get("gametype", text.line)),
    )
    try:
        kind = kind_in_file(text, _replays)
        if not (find_entry(kind.game).family == "draughts" or kind.game == "muehle"):
            raise SetupError("pdn-not-draughts", game=find_entry(kind.game).id)
        names = names_in(text, kind.colours)
        Match(kind.game, names, kind.options)
        line = text.tag_lines.get("fen", line)
        start = Match(kind.game, names, kind.options, position=_position(text, kind))
        if text.fault:
            line = text.fault[1]
            raise SetupError(text.fault[0].code, **text.fault[0].details)
        return _played(start, text, kind)
    except RefusalError as refusal:
        if isinstance(refusal, RecordError):
            code, line, details = refusal.code, refusal.line, dict(refusal.details)
        else:
            code, details = "pdn-game", {"cause": _as_written(refusal.note, text, kind)}
        error = RecordError(code, line, number=text.number, **details)
        if kind and kind.assumed and not text.fault:
            error.remark = doubt(text, kind)
        if start:
            error.game, error.players = start.game, start.players
        raise error from refusal


def _replays(text: GameText, kind: Kind) -> bool:
    try:
        start = Match(kind.game, kind.colours, kind.options | OPEN_ENDINGS, position=position_of(text, kind))
        _Replay(start, text, kind).moves()
    except RefusalError:
        return False
    return True


def remarks_on(text: GameText) -> list[Note]:
    """What to tell of a sound game: that its kind was guessed, and which names were not kept."""
    kind = kind_in_file(text, _replays)
    is_guessed = kind.assumed and kind.game != "muehle" and bool(text.moves) and not is_numbered(text)
    remarks, used = [Note("assumed", game=kind.game)] if is_guessed else [], _name_tags(text, kind.colours)
    for tag in NAME_TAGS:
        if not _is_name(name := text.tags.get(tag, "")):
            continue
        if name not in [text.tags.get(each) for each in used]:
            remarks.append(Note("name-unused", name=excerpt(name)))
        elif len(name.strip()) > LONGEST_NAME:
            remarks.append(Note("name-cut", name=_name(name, ""), most=LONGEST_NAME))
    return remarks


def _is_name(value: str) -> bool:
    return value.strip() not in ("", "?")


def _name_tags(text: GameText, colours: Sequence[str]) -> list[str]:
    """By seat. PlayStrategy has `P1` and `P2`, and `Red` is whichever side has no name of its own."""
    tags, spare = [], "red"
    for seat, colour in enumerate(colours, 1):
        given = [tag for tag in (colour.lower(), f"p{seat}", spare) if _is_name(text.tags.get(tag, ""))]
        tags.append(next(iter(given), ""))
        spare = "" if tags[-1] == spare else spare
    return tags


def names_in(text: GameText, colours: Sequence[str]) -> list[str]:
    return [
        _name(text.tags.get(tag, ""), colour)
        for tag, colour in zip(_name_tags(text, colours), colours, strict=True)
    ]


def _name(tag: str, colour: str) -> str:
    name = "".join(character if is_text(character) else " " for character in tag)[:LONGEST_NAME]
    return name if _is_name(name) else colour


def whole_moves(text: GameText, kind: Kind | None = None) -> tuple[list[MoveText], list[int]]:
    """Joins the leaps that PlayStrategy writes one by one. Also counts the moves up to each written one."""
    kind = kind or kind_in_file(text, _replays)
    moves, counts, landed = list[MoveText](), [0], ""
    for move in text.moves:
        fields = _FIELD.findall(move.text.lower()) if kind.game != "muehle" and "x" in move.text else []
        if fields and fields[0] == landed:  # the other side has no piece there
            moves[-1] = moves[-1]._replace(text="x".join([moves[-1].text, *fields[1:]]))
        else:
            moves.append(move)
        landed = fields[-1] if fields else ""
        counts.append(len(moves))
    return moves, counts


def _position(text: GameText, kind: Kind) -> str | None:
    if text.follows is None:
        return position_of(text, kind)
    before, mover = read_game(text.follows), text.tags["fen"].strip()[0].upper()
    hands = (before.rules.in_hand(before.state, 0), before.rules.in_hand(before.state, 1))
    return write_position(int(mover != kind.colours[0][0]), before.rules.pieces(before.state), hands)


def _as_written(note: Note, text: GameText, kind: Kind | None) -> Note:
    numbered = kind is not None and kind.game == "checkers" and is_numbered(text)
    return kind.squares.as_written(note, numbered=numbered) if kind else note


def _played(start: Match, text: GameText, kind: Kind) -> Match:
    """Other people's games end when they say so. The box's rulings hold only where they change nothing."""
    options = start.options | OPEN_ENDINGS
    try:
        moves = _Replay(_with(start, options), text, kind).moves()
    except RecordError as refusal:
        # Sanmill takes from a mill if there is nothing else. A list does not say that our game did not.
        if start.game != "muehle" or not kind.assumed:
            raise
        try:
            options["all_in_mills"] = "nothing"
            moves = _Replay(_with(start, options), text, kind).moves()
        except RecordError:
            raise refusal from None
    ending, winners = _ENDINGS.get(text.result, (None, None))
    match = _with(start, {name: options[name] for name in start.options}, moves)
    if len(match.plies) < len(moves) or (match.over and match.winners != winners):
        unruled = _with(start, options, moves)
        match = match if len(match.plies) == len(moves) and unruled.over else unruled
    if ending and not match.over:
        on_time = text.tags.get("termination", "").lower() == "time forfeit"
        match.play(ending.replace("resign", "timeout") if on_time else ending)
    return match


def _with(start: Match, options: Mapping[str, str], moves: Sequence[str] = ()) -> Match:
    """With as many of the moves as come before the end."""
    match = Match(start.game, start.players, options, position=start.position)
    for move in moves:
        if not match.over:
            match.play(move)
    return match


class _Replay:
    """A capture given by its ends can fit two paths, so every reading is followed until one is left."""

    def __init__(self, start: Match, text: GameText, kind: Kind) -> None:
        self._rules = start.rules
        self._start = start.state
        self._text = text
        self._kind = kind
        self._written = whole_moves(text, kind)[0]

    def moves(self) -> list[str]:
        if len(self._text.moves) >= MOST_MOVES:
            raise IllegalMove("too-many-moves", most=MOST_MOVES)
        lines = [_Line(self._start)]
        for index, written in enumerate(self._written):
            lines = self._follow(lines, index, written)
        if len(lines) > 1 and lines[0].fork:
            index, written, moves = lines[0].fork
            choices = ", ".join(map(self._rules.write, moves[:3]))
            raise self._error(index, written, Note("ambiguous", move=written.text, choices=choices))
        played, line = [], lines[0]
        while line.before:
            played.append(self._rules.write(line.move))
            line = line.before
        return played[::-1]

    def _follow(self, lines: list[_Line], index: int, written: MoveText) -> list[_Line]:
        following: dict[Any, _Line] = {}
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

    def _meanings(self, state: Any, text: str) -> list[Any]:
        """The position decides what a move means, not its separators."""
        rules = self._rules
        if rules.result(state):
            raise IllegalMove("game-over")
        fields = tuple(map(self._kind.squares.field, _FIELD.findall(text)))
        if not isinstance(rules, Draughts):
            return [rules.read(state, "".join(fields))]
        capture = any(sign in text for sign in "x:×")
        moves = rules.meanings(state, fields, capture=capture) if len(fields) > 1 else []
        moves = moves or (rules.meanings(state, fields, capture=not capture) if len(fields) > 1 else [])
        return moves or [rules.read(state, ("x" if capture else "-").join(fields))]

    def _error(self, index: int, written: MoveText, cause: Note) -> RecordError:
        turn = written.number or (index + self._start.seat) // 2 + 1
        cause = _as_written(cause, self._text, self._kind)
        return RecordError("pdn-move", written.line, turn=turn, move=excerpt(written.text), cause=cause)
