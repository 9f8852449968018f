"""Where a race plan's fields and homes lie on the screen, at each scale."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from rules.games.race.plans import Circuit, Plan, Yard
from tui.boards.game_view import Size
from tui.paint.canvas import Rect

_LEFT = 2  # room for the row numbers


class RaceLayout:
    """`columns` and `rows` go from the left and from the top. `spots` are the fields and the homes."""

    def __init__(self, plan: Plan, widths: Sequence[int], heights: Sequence[int], houses: int = 0) -> None:
        drawn = [plan.places[field] for field in plan.marks]
        first_column, top_row = min(column for column, _ in drawn), max(row for _, row in drawn)
        lefts, tops = accumulate(widths, initial=_LEFT), accumulate(heights, initial=0)
        self.columns = dict(enumerate(zip(lefts, widths, strict=False), first_column))
        self.rows = {top_row - down: row for down, row in enumerate(zip(tops, heights, strict=False))}
        self.size: Size = (_LEFT + sum(widths), sum(heights) + houses + 1)
        self.spots = {field: self.block(plan.places[field], plan.places[field]) for field in plan.marks}
        for home, start in zip(plan.homes, plan.starts, strict=True):
            self.spots[home] = (
                self._house(self.spots[start], houses) if houses else self._yard(plan.yards[home])
            )

    def block(self, low: tuple[int, int], high: tuple[int, int]) -> Rect:
        """The rectangle from one place's lower left to another's upper right."""
        x, y = self.columns[low[0]][0], self.rows[high[1]][0]
        return Rect(x, y, sum(self.columns[high[0]]) - x, sum(self.rows[low[1]]) - y)

    def _house(self, door: Rect, height: int) -> Rect:
        width = 4 * door.width - 1
        return Rect(door.middle[0] - width // 2, door.bottom, width, height)

    def _yard(self, yard: Yard) -> Rect:
        return self.block((yard.left, yard.bottom), (yard.right, yard.top))


def _ring(narrow: int, broad: int) -> list[int]:
    return [broad, *[narrow] * 5] * 2 + [broad]


def _cross(narrow: int, broad: int, arm: int) -> list[int]:
    return [narrow] * arm + [broad] * 3 + [narrow] * arm


def layouts(plan: Plan) -> list[RaceLayout]:
    """From the smallest to the largest. Fields are oblong across their track, as on a cloth board."""
    if any(yard.top < 0 for yard in plan.yards.values()):  # houses under the board
        return [
            RaceLayout(plan, [w] * 17, [h] * 14, house) for w, h, house in ((3, 1, 3), (5, 2, 4), (7, 3, 5))
        ]
    arm = max(column for column, _ in plan.places.values()) // 2 - 1
    lanes = partial(_cross, arm=arm) if isinstance(plan, Circuit) else _ring
    scales = (((3, 5), (1, 1)), ((3, 5), (1, 3)), ((5, 7), (2, 3)), ((7, 11), (3, 5)))
    return [RaceLayout(plan, lanes(*widths), lanes(*heights)) for widths, heights in scales]
