"""The mice's plan: the fields that would shut the cats in, and which mouse goes to each.

In the open that takes more mice than there are. So the plan waits until the cats come to an edge or a corner.
"""

from functools import lru_cache

from rules.fields import bits
from rules.grid import EVERY_WAY, grid_of, leaps, neighbours

_GRID = grid_of(16)
_ALL = _GRID.everything
_NOT_A, _NOT_P = (_GRID.shifted(_ALL, (right, 0)) for right in (1, -1))
FAR = 7  # steps, for a field that no spare mouse is nearer to


def grown(board: int) -> int:
    """With all fields that are one step away."""
    row = board | board << 1 & _NOT_A | board >> 1 & _NOT_P
    return (row | row << 16 | row >> 16) & _ALL


@lru_cache(maxsize=1 << 10)
def cage(cats: int) -> int:
    """The fields next to the cats, and those on which they would land after a jump."""
    fields = 0
    for cat in bits(cats):
        fields |= neighbours(16, EVERY_WAY)[cat]
        fields |= sum(1 << onto for over, onto in leaps(16, EVERY_WAY)[cat] if not cats >> over & 1)
    return fields & ~cats


@lru_cache(maxsize=256)
def _rings(field: int) -> tuple[int, ...]:
    rings = [grown(1 << field)]
    while len(rings) < FAR - 1:
        rings.append(grown(rings[-1]))
    return tuple(rings)


def steps_to_close(cats: int, mice: int) -> int:
    """About how many steps the mice need, if the cats stay. Each gap takes the nearest spare mouse."""
    fields = cage(cats)
    spare, steps = mice & ~fields, 0
    for gap in bits(fields & ~mice):
        for away, ring in enumerate(_rings(gap), 1):
            if near := ring & spare:
                spare ^= near & -near
                steps += away
                break
        else:
            steps += FAR
    return steps
