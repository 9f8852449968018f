"""Which game the text of a file holds: by its tags, or else by the look of its moves."""

import re
from typing import NamedTuple

from rules.games.mills.plans import LARGE
from rules.notes import Note, SetupError, excerpt
from rules.pdn.squares import CHECKERS_TYPE, MORRIS_TYPE, OWN_TAG, TURKISH_TYPE, Squares, colours
from rules.pdn.text import CHESS_MOVE, GameText

MORRIS = "Nine Men's Morris"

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
_OWN_TYPES = {
    str(CHECKERS_TYPE): ("checkers", {}),
    str(TURKISH_TYPE): ("tuerkische-dame", {"capture": "most"}),
}
_DETAILS = re.compile(r"([wb])(?:,([0-9]{1,3}),([0-9]{1,3})(?:,([ans])([0-3])(?:,([01]))?)?)?")
_MORRIS_NAMES = ("ninemensmorris", "standard", "mill", "morris", "mhle", "muehle", "custom")
_DRAUGHTS_NAMES = {
    "americanenglish": "21",
    "american": "21",
    "english": "21",
    "checkers": "21",
    "turkish": "30",
}
_CHESS_OPENING = re.compile(r"[a-h]2-?[a-h]4|[bg]1-?[acfh]3")


class Kind(NamedTuple):
    """`colours` go by seat. Where no tag names the game, it is `assumed`."""

    game: str
    options: dict[str, str]
    colours: tuple[str, str]
    squares: Squares
    assumed: bool = False


def _plain(game: str, options: dict[str, str], *, assumed: bool = False) -> Kind:
    return Kind(game, options, colours(game), Squares(game), assumed)


def assumed_kind(game: str) -> Kind:
    return _plain(game, {}, assumed=True)


def is_silent(text: GameText) -> bool:
    """Whether nothing in it shows which game it is: no tag, no position and no move."""
    return not (text.moves or text.tags.keys() & {OWN_TAG.lower(), "gametype", "variant", "fen"})


def kind_of(text: GameText) -> Kind:
    """Raises SetupError for a game that is not in the box, and where nothing tells which it is."""
    if own := text.tags.get(OWN_TAG.lower(), "").lower().split():
        return _plain(own[0], {name: value for name, _, value in (pair.partition("=") for pair in own[1:])})
    if typed := "".join(text.tags.get("gametype", "").lower().split()):
        return _by_type(typed)
    if _is_chess(text):
        raise SetupError("seems-chess")
    variant = text.tags.get("variant", "").strip()
    name = re.sub("[^a-z]", "", variant.lower())
    if _is_morris(text):
        if variant and name not in _MORRIS_NAMES:
            raise SetupError("pdn-other-variant", name=excerpt(variant))
        # Sanmill calls a game "Custom" as soon as any setting is changed.
        return _plain("muehle", {"all_in_mills": "take"}, assumed=name in ("", "custom"))
    if name in _DRAUGHTS_NAMES:
        return _by_type(_DRAUGHTS_NAMES[name])
    if name and (
        other := next((each for each in _OTHER_TYPES.values() if each.lower().startswith(name)), None)
    ):
        raise SetupError("pdn-other-draughts", name=other)
    if not is_numbered(text):
        raise SetupError("pdn-no-type")
    return _plain("checkers", {}, assumed=True)


def _by_type(typed: str) -> Kind:
    """As in `21,B,8,8,N1,0`: the colour that starts, the board, and where its numbers or names begin."""
    kind, _, rest = typed.partition(",")
    if kind == str(MORRIS_TYPE) and rest in ("", "0"):
        return _plain("muehle", {"all_in_mills": "take"})
    if kind not in _OWN_TYPES:
        if name := next((name for number, name in _OTHER_TYPES.items() if str(number) == kind), None):
            raise SetupError("pdn-other-type", kind=kind, name=name)
        raise SetupError("pdn-unknown-type", kind=excerpt(kind))
    game, options = _OWN_TYPES[kind]
    usual = _plain(game, dict(options))
    if not (details := _DETAILS.match(rest)):
        return usual
    starter, width, height, notation, corner, inverted = details.groups()
    if width and (int(width), int(height)) != (8, 8):
        raise SetupError("pdn-other-board", game=game, width=int(width), height=int(height))
    squares = usual.squares._replace(mirrored=inverted == "1" and game == "checkers")
    if notation == "n":
        squares = squares._replace(numbers_from=int(corner))
    elif notation:
        squares = squares._replace(names_from=int(corner))
    return usual._replace(
        colours=("White", "Black") if starter == "w" else ("Black", "White"), squares=squares
    )


def is_numbered(text: GameText) -> bool:
    if text.moves:
        return text.moves[0].text[0].isdigit()
    return not re.search("(:[wb]|,)k?[a-h][1-8]", "".join(text.tags.get("fen", "").lower().split()))


def _is_chess(text: GameText) -> bool:
    stray = str(text.fault[0].details.get("text", "")) if text.fault else ""
    if text.tags.get("fen", "").count("/") == 7 or CHESS_MOVE.match(stray):
        return True
    if not text.moves or "fen" in text.tags or "variant" in text.tags:
        return False
    first = [move.text.lower() for move in text.moves[:2]]
    pawns = all(re.fullmatch(f"[a-h][{rows}]", move) for move, rows in zip(first, ("34", "56"), strict=False))
    return bool(_CHESS_OPENING.fullmatch(first[0])) or (pawns and not LARGE.numbers.keys() >= set(first))


def _is_morris(text: GameText) -> bool:
    """Only there does a game begin with a single field."""
    if "morris" in text.tags.get("variant", "").lower() or text.tags.get("fen", "").count("/") == 2:
        return True
    return bool(text.moves) and bool(re.fullmatch("@?[a-h][1-8]", text.moves[0].text.lower()))


def doubt(text: GameText, kind: Kind) -> Note:
    """What to add to the refusal of a game that was only assumed."""
    if kind.game != "checkers":
        return Note("assumed", game=kind.game)
    fen = text.tags.get("fen", "").lower().partition(":h")[0]
    written = (number for part in (fen, *(move.text for move in text.moves)) for number in _numbers(part))
    highest = max(written, default=0)
    start, *_, end = _numbers(text.moves[0].text) if text.moves[:1] and is_numbered(text) else (0, 0)
    if highest > 50:
        return Note("assumed-not-canadian", game=kind.game)
    if highest > 32 or (not fen and start > 30 and 26 <= end <= 30):
        return Note("assumed-not-international", game=kind.game)
    if not fen and 21 <= start <= 24:
        return Note("assumed-not-white-first", game=kind.game)
    return Note("assumed", game=kind.game)


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,2}", text)]
