"""Field names: a column letter and a row number, `a1` at the bottom left."""

import re
from collections.abc import Iterator

_NAME = re.compile(r"[a-w][0-9]{1,2}")


def field_name(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{chr(ord('a') + column)}{row + 1}"


def column_and_row(field: str) -> tuple[int, int]:
    return ord(field[0]) - ord("a"), int(field[1:]) - 1


def fields_in(text: str) -> tuple[str, ...]:
    return tuple(_NAME.findall(text))


def bits(board: int) -> Iterator[int]:
    """The numbers of the fields that are set in a bitboard, lowest first."""
    while board:
        lowest = board & -board
        yield lowest.bit_length() - 1
        board ^= lowest
