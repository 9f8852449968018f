"""Where the cursor goes when an arrow is pressed."""

from collections.abc import Iterable, Mapping

from tui.paint.canvas import Rect

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_ASKEW = 3.0


def _offset(start: Rect, end: Rect) -> tuple[int, int]:
    """In columns both ways: a row is two columns high."""
    return end.middle[0] - start.middle[0], 2 * (end.middle[1] - start.middle[1])


def neighbour(
    spots: Mapping[str, Rect], field: str, way: str, home: str, sideways_cost: float = _ASKEW
) -> str:
    """The nearest field that way; among equals the one in line with `home`, where this run of keys began."""
    right, down = WAYS[way]

    def cost(other: str) -> tuple[float, int]:
        x, y = _offset(spots[field], spots[other])
        drift = _offset(spots[home], spots[other])
        if right:
            return abs(x) + _ASKEW * abs(y), abs(drift[1])
        return abs(y) + sideways_cost * abs(x), abs(drift[0])

    def lies_that_way(other: str) -> bool:
        x, y = _offset(spots[field], spots[other])
        return x * right + y * down > 0

    return min(filter(lies_that_way, spots), key=cost, default=field)


def nearest(spots: Mapping[str, Rect], field: str, among: Iterable[str]) -> str:
    return min(among, key=lambda other: sum(part**2 for part in _offset(spots[field], spots[other])))
