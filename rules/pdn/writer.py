"""Writes a match of a capturing game as PDN."""

import textwrap
from collections.abc import Iterator

from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board
from rules.match import Match
from rules.notes import RefusalError
from rules.pdn.squares import CHECKERS_TYPE, NUMBERS, OWN_TAG, TURKISH_TYPE, colours

_TURKISH = {"king_lands": "anywhere", "huffing": "off", "capture": "most"}
_WIDTH = 79
_GLUE = "_"  # keeps a move on the line of its number


def write_pdn(match: Match) -> str:
    """Raises RefusalError for another kind of game, and for a move that PDN cannot say."""
    rules = match.rules
    if not isinstance(rules, Draughts):
        raise RefusalError("pdn-not-draughts", game=match.game)
    tags = {"Event": "Spielkiste", **dict(zip(colours(match.game), match.players, strict=True))}
    tags["Result"] = {(0,): "1-0", (1,): "0-1", (): "1/2-1/2"}[tuple(match.winners)] if match.over else "*"
    if match.game == "checkers":
        tags["GameType"] = str(CHECKERS_TYPE)
    else:
        if match.game == "tuerkische-dame" and match.options == _TURKISH:
            tags["GameType"] = str(TURKISH_TYPE)
        tags[OWN_TAG] = " ".join([match.game, *(f"{name}={value}" for name, value in match.options.items())])
    if match.position is not None:
        start: Board = match.after(0).state
        tags["FEN"] = _fen(match.game, rules, start)
        if any(start.reserves):
            tags["Reserves"] = ",".join(map(str, start.reserves))
    header = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    lines = textwrap.wrap(
        " ".join([*_moves(match, rules), "*"]), _WIDTH, break_on_hyphens=False, break_long_words=False
    )
    return "\n".join([*header, "", *(line.replace(_GLUE, " ") for line in lines)]) + "\n"


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _square(game: str, field: str) -> str:
    return str(NUMBERS[field]) if game == "checkers" else field


def _fen(game: str, rules: Draughts, state: Board) -> str:
    letters = [colour[0] for colour in colours(game)]
    sides: dict[str, list[str]] = {"W": [], "B": []}
    pieces = rules.pieces(state)
    for field in sorted(pieces, key=lambda field: NUMBERS[field] if game == "checkers" else 0):
        seat, kind = pieces[field]
        sides[letters[seat]].append(("K" if kind == "king" else "") + _square(game, field))
    return ":".join([letters[state.seat], *(letter + ",".join(listed) for letter, listed in sides.items())])


def _moves(match: Match, rules: Draughts) -> Iterator[str]:
    """A capture is always written in full."""
    for index, ply in enumerate(match.plies, match.after(0).state.seat):
        if not isinstance(ply.move, Move):
            return
        number = index // 2 + 1
        if len(ply.move.path) == 1:
            raise RefusalError("pdn-cannot-say", move=ply.text, turn=number)
        squares = (_square(match.game, rules.grid.names[field]) for field in ply.move.path)
        written = ("x" if ply.move.captured else "-").join(squares)
        if ply.seat == 0 or ply is match.plies[0]:
            written = f"{number}{'...' if ply.seat else '.'}{_GLUE}{written}"
        yield written
