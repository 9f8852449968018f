"""Where the cursor goes when an arrow is pressed."""

import math
from collections.abc import Iterable, Mapping

from tui.actions import Action, Press
from tui.paint.canvas import Rect

WAYS: Mapping[Press, tuple[int, int]] = {
    Action.UP: (0, -1),
    Action.DOWN: (0, 1),
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
}
TABS = (Action.NEXT, Action.PREVIOUS)
_SIDEWAYS_COST = 3.0


def _offset(start: Rect, end: Rect) -> tuple[int, int]:
    """In columns both ways: a row is two columns high."""
    return end.middle[0] - start.middle[0], 2 * (end.middle[1] - start.middle[1])


def neighbour(
    spots: Mapping[str, Rect], field: str, way: Press, home: str, sideways_cost: float = _SIDEWAYS_COST
) -> str:
    """The nearest field that way; among equals the one in line with `home`, where this run of keys began."""
    (right, down), (from_x, from_y), (home_x, home_y) = WAYS[way], spots[field].middle, spots[home].middle
    best, least = field, (math.inf, 0)
    for other, (left, top, width, height) in spots.items():
        x, y = left + width // 2 - from_x, 2 * (top + height // 2 - from_y)
        if (along := x * right + y * down) > 0 and along <= least[0]:
            if right:
                cost = along + _SIDEWAYS_COST * abs(y), abs(y + 2 * (from_y - home_y))
            else:
                cost = along + sideways_cost * abs(x), abs(x + from_x - home_x)
            if cost < least:
                best, least = other, cost
    return best


def nearest(spots: Mapping[str, Rect], field: str, among: Iterable[str]) -> str:
    return min(among, key=lambda other: sum(part**2 for part in _offset(spots[field], spots[other])))
