"""The positions of other programs as ours, and back: PDN's for draughts, and Sanmill's for Mühle."""

import re
from collections.abc import Iterator

from rules.fields import fields_in
from rules.games.draughts.game import Draughts
from rules.games.draughts.numbers import NUMBERS
from rules.games.draughts.play import Board
from rules.games.mills.engine import Mills, Stones
from rules.notes import SetupError, excerpt
from rules.pdn.kinds import Kind
from rules.pdn.squares import colours
from rules.pdn.text import GameText

_FEN = re.compile(r"([wb?]):([wb])([^:]*):([wb])([^:]*)(?::[hf][0-9]+)*\.?")
_PIECES = re.compile(r"(k?)(?:([a-h][1-8])|([0-9]{1,2})(?:-k?([0-9]{1,2}))?)")
# From the inner ring outwards, and each clockwise from the top.
_RINGS = [fields_in(ring) for ring in ("d5e5e4e3d3c3c4c5", "d6f6f4f2d2b2b4b6", "d7g7g4g1d1a1a4a7")]
_STONES = "O@"  # by seat
_MILLS_FEN = re.compile(
    r"((?:[O@*X]{8}/){2}[O@*X]{8}) ([wb]) \w ([psr?]) \d+ (\d) \d+ (\d)(?: .*)?", re.ASCII
)


def position_of(text: GameText, kind: Kind) -> str | None:
    """Raises SetupError."""
    if not (fen := " ".join(text.tags.get("fen", "").split())):
        return None
    if kind.game == "muehle":
        return _mills_position(fen)
    found = _FEN.fullmatch(fen.lower().replace(" ", ""))
    if found is None or found[2] == found[4]:
        raise SetupError("pdn-fen", fen=excerpt(fen))
    ours = {colour[0].lower(): letter for colour, letter in zip(kind.colours, "WB", strict=True)}
    sides = {ours[found[at]]: list(_pieces(found[at + 1], kind)) for at in (2, 4)}
    mover = ours.get(found[1]) or ("B" if _makes_first_move(sides["B"], text, kind) else "W")
    lists = (letter + ",".join(sides[letter]) for letter in "WB")
    return ":".join(filter(None, [mover, *lists, text.tags.get("reserves")]))


def _makes_first_move(pieces: list[str], text: GameText, kind: Kind) -> bool:
    first = re.match("[0-9]+|[a-h][1-8]", text.moves[0].text.lower()) if text.moves else None
    return first is not None and kind.squares.field(first[0]) in [piece.lstrip("K") for piece in pieces]


def _pieces(listed: str, kind: Kind) -> Iterator[str]:
    for piece in filter(None, listed.rstrip(".").split(",")):
        found = _PIECES.fullmatch(piece)
        if found is None or (found[4] and int(found[4]) < int(found[3])):
            raise SetupError("pdn-fen", fen=excerpt(piece))
        king, field, first, last = found.groups()
        for written in [field] if field else map(str, range(int(first), int(last or first) + 1)):
            yield king.upper() + kind.squares.field(written)


def _mills_position(fen: str) -> str:
    if not (found := _MILLS_FEN.fullmatch(fen)) or found[3] == "r":  # a stone is still to be removed
        raise SetupError("mills-fen", fen=excerpt(fen))
    rings = zip(_RINGS, found[1].split("/"), strict=True)
    stones = {point: sign for ring, signs in rings for point, sign in zip(ring, signs, strict=True)}
    white, black = (",".join(point for point in stones if stones[point] == sign) for sign in _STONES)
    return f"{found[2].upper()}:W{white}:B{black}:{found[4]},{found[5]}"


def mills_fen(rules: Mills, state: Stones) -> str:
    pieces = rules.pieces(state)
    rings = ("".join(_STONES[pieces[at].seat] if at in pieces else "*" for at in ring) for ring in _RINGS)
    phase = "p p" if any(state.hands) else "m s"
    counts = " ".join(
        f"{board.bit_count()} {hand}" for board, hand in zip(state.boards, state.hands, strict=True)
    )
    return f"{'/'.join(rings)} {'wb'[state.seat]} {phase} {counts} 0 0 0 0 0 0 0 0 1"


def draughts_fen(game: str, rules: Draughts, state: Board) -> str:
    letters = [colour[0] for colour in colours(game)]
    sides: dict[str, list[str]] = {"W": [], "B": []}
    pieces, is_numbered = rules.pieces(state), game == "checkers"
    for field in sorted(pieces, key=lambda field: NUMBERS[field] if is_numbered else 0):
        seat, kind = pieces[field]
        sides[letters[seat]].append(f"{'K' * (kind == 'king')}{NUMBERS[field] if is_numbered else field}")
    return ":".join([letters[state.seat], *(letter + ",".join(listed) for letter, listed in sides.items())])
