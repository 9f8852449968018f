"""The table of moves. Each move has a fingerprint of the game up to it, which shows any damage."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

JOIN = "join "


def anonymous(move: str) -> str:
    """A newcomer's name is a label, which their seat has too. It does not make a game another one."""
    return JOIN if move.startswith(JOIN) else move


def fingerprint_after(before: int, move: str) -> int:
    return crc32(f"{JOIN if move.startswith(JOIN) else move}\n".encode(), before)


def fingerprints(moves: Iterable[str], before: int = 0) -> Iterator[int]:
    for move in moves:
        yield (before := fingerprint_after(before, move))


def fingerprint_of(moves: Iterable[str]) -> int:
    return [0, *fingerprints(moves)][-1]


def leads_to(earlier: Sequence[str], later: Sequence[str]) -> bool:
    """Whether `later` has the same moves, and perhaps more."""
    return list(map(anonymous, earlier)) == list(map(anonymous, later[: len(earlier)]))


def follows(row: sqlite3.Row, number: int, before: int) -> bool:
    """Whether this row is the undamaged move of that number, after moves with the fingerprint `before`."""
    _, its_number, text, fingerprint = row
    return bool(
        its_number == number and isinstance(text, str) and fingerprint == fingerprint_after(before, text)
    )


def read_moves(connection: sqlite3.Connection, game: int) -> list[str]:
    """Up to the first that is lost or damaged."""
    moves, before = list[str](), 0
    for row in connection.execute("SELECT * FROM moves WHERE game = ? ORDER BY number", (game,)):
        if not follows(row, len(moves), before):
            break
        moves.append(row["text"])
        before = row["fingerprint"]
    return moves


def write_moves(
    connection: sqlite3.Connection, game: int, moves: Sequence[str], first: int = 0, before: int = 0
) -> None:
    """`moves` take the place of all from the number `first` on. `before` is the fingerprint of the others."""
    connection.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, first))
    add_moves(connection, game, moves, first, before)


def add_moves(
    connection: sqlite3.Connection, game: int, moves: Sequence[str], first: int = 0, before: int = 0
) -> None:
    pairs = enumerate(zip(moves, fingerprints(moves, before), strict=True), first)
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", [(game, at, *pair) for at, pair in pairs])


def has_intact_moves(connection: sqlite3.Connection) -> bool:
    """Of all games. One whose last moves were lost in an earlier rescue is intact."""
    last_game, expected, before = None, 0, 0
    for game, number, text, fingerprint in connection.execute("SELECT * FROM moves ORDER BY game, number"):
        if game != last_game:
            last_game, expected, before = game, 0, 0
        if number != expected or fingerprint != fingerprint_after(before, str(text)):
            return False
        expected, before = number + 1, fingerprint
    return connection.execute("PRAGMA foreign_key_check(moves)").fetchone() is None
