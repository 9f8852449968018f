"""Positions as text: `W:Wc3,Kd4:Be5,f6`, and stones in hand last, `W:Wa1,d1:Bb2:7,8`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.fields import fields_in
from rules.game import Piece
from rules.notes import SetupError, excerpt

_PIECES = r"(?:k?[a-w][0-9]{1,2}(?:,k?[a-w][0-9]{1,2})*)?"
_POSITION = re.compile(rf"([wb]):([wb])({_PIECES}):([wb])({_PIECES})(?::([0-9]{{1,2}}),([0-9]{{1,2}}))?\.?")


class Position(NamedTuple):
    """`white`, `black` and `kings` are bitboards."""

    seat: int
    white: int
    black: int
    kings: int
    hands: tuple[int, int]


def write_position(seat: int, pieces: Mapping[str, Piece], hands: tuple[int, int] = (0, 0)) -> str:
    sides = (
        ",".join(
            "K" * (kind == "king") + field for field, (own, kind) in sorted(pieces.items()) if own == side
        )
        for side in (0, 1)
    )
    parts = ["WB"[seat], *(letter + listed for letter, listed in zip("WB", sides, strict=True))]
    return ":".join([*parts, f"{hands[0]},{hands[1]}"] if any(hands) else parts)


def read_position(text: str, numbers: Mapping[str, int], most: int, *, kings: bool, hand: int) -> Position:
    """Reads a position on a board whose playing fields have these `numbers`.

    A side has at `most` so many pieces in all, and at most `hand` of them off the board.
    """
    found = _POSITION.fullmatch("".join(text.lower().split()))
    if found is None or found[2] == found[4]:
        raise SetupError("position-unreadable", position=excerpt(text))
    lists = {found[2]: found[3], found[4]: found[5]}
    hands = (int(found[6] or 0), int(found[7] or 0))
    boards, crowned = [0, 0], 0
    for seat, letter in enumerate("wb"):
        for piece in filter(None, lists[letter].split(",")):
            field = fields_in(piece)[0]
            if field not in numbers:
                raise SetupError("position-field", field=field)
            bit = 1 << numbers[field]
            if bit & (boards[0] | boards[1]):
                raise SetupError("position-twice", field=field)
            if piece != field and not kings:
                raise SetupError("position-king", field=field)
            boards[seat] |= bit
            crowned |= bit if piece != field else 0
        if hands[seat] > hand:
            raise SetupError("position-hand", most=hand)
        if boards[seat].bit_count() + hands[seat] > most:
            raise SetupError("position-too-many", most=most)
    if not any((*boards, *hands)):
        raise SetupError("position-empty")
    return Position("wb".index(found[1]), boards[0], boards[1], crowned, hands)
