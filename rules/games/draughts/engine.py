"""Steps and captures on the 8x8 board. A set of fields is a bitboard: `a1` is bit 0 and `h8` bit 63."""

from typing import NamedTuple

from rules.fields import bits, field_name

NAMES = tuple(field_name(field % 8, field // 8) for field in range(64))
DARK = sum(1 << field for field in range(64) if (field % 8 + field // 8) % 2 == 0)
FAR_ROWS = (0xFF << 56, 0xFF)  # by seat

Rays = tuple[tuple[tuple[int, ...], ...], ...]


class Move(NamedTuple):
    """A huff has a path of one field, which is also what it captures."""

    path: tuple[int, ...]
    captured: int = 0


def _rays(*directions: tuple[int, int]) -> Rays:
    """For each field, the fields that lie each way from it, nearest first."""

    def ray(field: int, right: int, up: int) -> tuple[int, ...]:
        places = ((field % 8 + right * far, field // 8 + up * far) for far in range(1, 8))
        return tuple(row * 8 + column for column, row in places if 0 <= column < 8 and 0 <= row < 8)

    return tuple(tuple(filter(None, (ray(field, *way) for way in directions))) for field in range(64))


FORWARD = (_rays((-1, 1), (1, 1)), _rays((-1, -1), (1, -1)))  # by seat
DIAGONAL = _rays((-1, 1), (1, 1), (-1, -1), (1, -1))


def quiet_moves(seat: int, own: int, other: int, kings: int) -> list[Move]:
    moves = []
    taken = own | other
    for field in bits(own):
        king = kings >> field & 1
        for ray in (DIAGONAL if king else FORWARD[seat])[field]:
            for target in ray if king else ray[:1]:
                if taken >> target & 1:
                    break
                moves.append(Move((field, target)))
    return moves


def captures(seat: int, own: int, other: int, kings: int, *, lands_anywhere: bool) -> list[Move]:
    moves: list[Move] = []
    for field in bits(own):
        taken = (own | other) ^ 1 << field
        if kings >> field & 1:
            moves += _king_captures(Move((field,)), taken, other, lands_anywhere)
        else:
            moves += _man_captures(Move((field,)), taken, other, FORWARD[seat])
    return moves


def _man_captures(so_far: Move, taken: int, other: int, rays: Rays) -> list[Move]:
    moves: list[Move] = []
    for ray in rays[so_far.path[-1]]:
        if len(ray) > 1 and other >> ray[0] & 1 and not taken >> ray[1] & 1:
            jump = Move((*so_far.path, ray[1]), so_far.captured | 1 << ray[0])
            moves += _man_captures(jump, taken, other, rays) or [jump]
    return moves


def _king_captures(so_far: Move, taken: int, other: int, lands_anywhere: bool) -> list[Move]:
    """Captured pieces stay in `taken`: they are in the way until the move ends."""
    moves: list[Move] = []
    for ray in DIAGONAL[so_far.path[-1]]:
        at = next((at for at, field in enumerate(ray) if taken >> field & 1), None)
        if at is None or not (other & ~so_far.captured) >> ray[at] & 1:
            continue
        jumps = []
        for landing in ray[at + 1 : None if lands_anywhere else at + 2]:
            if taken >> landing & 1:
                break
            jumps.append(Move((*so_far.path, landing), so_far.captured | 1 << ray[at]))
        onward = [move for jump in jumps for move in _king_captures(jump, taken, other, lands_anywhere)]
        moves += onward or jumps
    return moves
