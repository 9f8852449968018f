"""Writes a capturing game as PDN, and Mühle as Sanmill does: as PGN, or as a numbered list."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby

from rules.games.draughts.game import Draughts
from rules.games.draughts.numbers import by_numbers
from rules.games.mills.muehle import Muehle
from rules.match import Match
from rules.notes import RefusalError
from rules.pdn.fen import draughts_fen, mills_fen
from rules.pdn.kinds import MORRIS
from rules.pdn.squares import CHECKERS_TYPE, OWN_TAG, TURKISH_TYPE, colours

_STANDARD: Mapping[str, Mapping[str, str]] = {
    "checkers": {},
    "tuerkische-dame": {"king_lands": "anywhere", "huffing": "off", "capture": "most"},
    "muehle": {"flying": "on"},
}
_WIDTH = 79
_GLUE = "_"  # keeps a move on the line of its number


def is_standard(match: Match) -> bool:
    """Whether other programs know this game with these options."""
    return match.game in _STANDARD and _STANDARD[match.game].items() <= match.options.items()


def spares_a_mill(match: Match) -> bool:
    """Whether a mill took nothing since all stones stood in mills. Sanmill would want one to be taken."""
    if match.options.get("all_in_mills") != "nothing":
        return False
    taking = Match(
        match.game, match.starters, match.options | {"all_in_mills": "take"}, position=match.position
    )
    try:
        for ply in match.plies:
            if ply.move is not None:
                taking.play(ply.text)
    except RefusalError:
        return True
    return False


def write_pdn(match: Match, clock: tuple[int, int] | None = None) -> str:
    """Raises RefusalError for another kind of game, and for a move that PDN cannot say.

    `clock` is the time control: the seconds at the start, and those added for each move.
    """
    rules, tags = match.rules, _tags(match, clock)
    if not isinstance(rules, Draughts):
        raise RefusalError("pdn-not-draughts", game=match.game)
    if is_standard(match):
        tags["GameType"] = str(CHECKERS_TYPE if match.game == "checkers" else TURKISH_TYPE)
    if match.game != "checkers":
        tags[OWN_TAG] = _own_tag(match)
    if match.position is not None:
        start = match.after(0).state
        tags["FEN"] = draughts_fen(match.game, rules, start)
        if any(start.reserves):
            tags["Reserves"] = ",".join(map(str, start.reserves))
    return _with_tags(match, tags, "*")


def write_pgn(match: Match, clock: tuple[int, int] | None = None) -> str:
    tags = _tags(match, clock) | {"Variant": MORRIS, OWN_TAG: _own_tag(match)} | _mills_set_up(match)
    return _with_tags(match, tags, tags["Result"])


def write_list(match: Match) -> str:
    """A round a line. It has no place for names or a result."""
    lines = _header(_mills_set_up(match))
    for number, moves in groupby(_moves(match), key=lambda move: move[0]):
        written = [(seat, text) for _, seat, text in moves]
        lines.append(
            f"{number:2}{'...' if written[0][0] else '.'}    " + "    ".join(text for _, text in written)
        )
    return "\n".join(lines) + "\n"


def _tags(match: Match, clock: tuple[int, int] | None) -> dict[str, str]:
    names = dict(zip(colours(match.game), match.players, strict=False))
    result = ("1-0", "0-1")[match.winners[0]] if match.winners else "1/2-1/2" if match.over else "*"
    tags = {"Event": "Spielkiste", **names, "Result": result}
    if clock:
        tags["TimeControl"] = "{}+{}".format(*clock)
    if match.after(len(match.plies)).is_timeout:
        tags["Termination"] = "time forfeit"
    return tags


def _own_tag(match: Match) -> str:
    return " ".join([match.game, *(f"{name}={value}" for name, value in match.options.items())])


def _mills_set_up(match: Match) -> dict[str, str]:
    assert isinstance(match.rules, Muehle)
    return {"FEN": mills_fen(match.rules, match.after(0).state), "SetUp": "1"} if match.position else {}


def _header(tags: Mapping[str, str]) -> list[str]:
    return [*(f'[{name} "{_escaped(value)}"]' for name, value in tags.items()), ""] if tags else []


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _with_tags(match: Match, tags: Mapping[str, str], ending: str) -> str:
    moves = (
        text if seat and at else f"{number}{'...' if seat else '.'}{_GLUE}{text}"
        for at, (number, seat, text) in enumerate(_moves(match))
    )
    lines = textwrap.wrap(" ".join([*moves, ending]), _WIDTH, break_on_hyphens=False, break_long_words=False)
    return "\n".join([*_header(tags), *(line.replace(_GLUE, " ") for line in lines)]) + "\n"


def _moves(match: Match) -> Iterator[tuple[int, int, str]]:
    """Each with its number and seat. A capture is always written in full."""
    for index, ply in enumerate(match.plies, match.after(0).state.seat):
        if ply.move is None or ply.seat is None:
            return
        number = index // 2 + 1
        if isinstance(match.rules, Draughts) and ply.text.startswith(("huff", "@")):
            raise RefusalError("pdn-cannot-say", move=ply.text, turn=number)
        yield number, ply.seat, by_numbers(ply.text) if match.game == "checkers" else ply.text.lstrip("@")
