"""Draws matches on their lattice, in quarter blocks. Lengths are in columns, and a row is two of them."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.fields import field_name
from rules.games.tabletop.lattice import Lattice, Point
from tui.actions import PickField
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.sprites import QUARTERS

Spot = tuple[float, float]

_THICK_FROM = 18  # a match of this length is twice as thick
_APEX = (0.7, 0.7, 0.5, 0.0)  # how far above their feet standing matches meet, by their number
_SHORTEST = 0.4  # of its length must be seen of a leaning match


class MatchColours(NamedTuple):
    """A `faint` match is only a trace, and is dotted where there are no colours."""

    wood: Colour
    head: Colour
    faint: bool = False


_HEAD = Colour("#e8402f", "bright_red", 196)
PLAIN = MatchColours(Colour("#ecd09a", "bright_white", 223), _HEAD)
CURRENT = MatchColours(Colour("#ffe14d", "bright_yellow", 226), Colour("#ff7a1a", "bright_red", 208))
HINTED = MatchColours(Colour("#cfa6ff", "bright_magenta", 183), _HEAD)
ANSWER = MatchColours(Colour("#8ff0d0", "bright_cyan", 122), _HEAD)
_TRACE, _AIM = Colour("#2f6b57", "black", 29), Colour("#a9b85a", "yellow", 143)
TRACE, AIMED = MatchColours(_TRACE, _TRACE, faint=True), MatchColours(_AIM, _AIM, faint=True)


class MatchTable:
    """A lattice in the middle of so many cells, as large as it fits."""

    def __init__(self, lattice: Lattice, width: int, height: int) -> None:
        self.lattice = lattice
        self._lean = 0.5 if lattice.triangular else 0.0
        across, up = lattice.columns - 1 + self._lean * (lattice.rows - 1), lattice.rows - 1
        # A match that stands on the top row needs room above it.
        headroom = _APEX[1] if any("up" in name for name in lattice.names) else 0
        margin = 10 if height > 26 else 6
        self.unit = max(
            6, min(int((width - 5) / across), int((2 * height - margin) / (up + headroom)), 24) // 2 * 2
        )
        self.thick = self.unit >= _THICK_FROM
        self._left = (width - int(across * self.unit)) // 2 + 1
        self._bottom = (height - 2 + int((up + headroom) * self.unit) // 2) // 2

    def spot(self, point: Point) -> Spot:
        """The middle of the upper half of the point's cell, or for thick matches the cell's left edge."""
        x, y = (
            self._left + (point[0] + self._lean * point[1]) * self.unit,
            2 * self._bottom - point[1] * self.unit,
        )
        return (x, y + 1) if self.thick else (x + 0.5, y + 0.5)

    def ends(self, place: str, figure: Iterable[str] = ()) -> tuple[Spot, Spot]:
        """A standing match leans towards the others of the `figure`, or else all of them stand upright."""
        ends = self.lattice.ends[self.lattice.numbers[place]]
        if len(ends) == 2:
            return self.spot(ends[0]), self.spot(ends[1])
        standing = sorted(p for p in {place, *figure} if "up" in p)
        feet = [self.spot(self.lattice.ends[self.lattice.numbers[p]][0]) for p in standing]
        x, y = (sum(part) / len(feet) for part in zip(*feet, strict=True))
        foot, apex = self.spot(ends[0]), (x, y - self.unit * _APEX[min(len(feet), 3)])
        # Where the others meet over one of the feet, as three in a row do, that match would have no length.
        if any(math.dist(other, apex) < self.unit * _SHORTEST for other in feet):
            return foot, (foot[0], foot[1] - self.unit * _APEX[1])
        return foot, apex

    def middle(self, place: str, figure: Iterable[str] = ()) -> Rect:
        (x, y), (end_x, end_y) = self.ends(place, figure)
        return Rect(int((x + end_x) / 2), int((y + end_y) / 4), 1)

    def paint_points(self, canvas: Canvas) -> None:
        for point in self.lattice.points:
            x, y = self.spot(point)
            x, y, name = int(x), int(y / 2 - 0.1), field_name(*point)
            canvas.text(x, y, "·", colours.SOFT_ON_FELT)
            if point[0] == 0:
                canvas.text(x - 3, y, name[1], colours.SOFT_ON_FELT)
            if point[1] == 0:
                canvas.text(x, y + 1 + (self.unit > 8), name[0], colours.SOFT_ON_FELT)

    def paint(self, canvas: Canvas, looks: Mapping[str, MatchColours]) -> None:
        solid = [place for place, look in looks.items() if not look.faint]
        for place, look in looks.items():
            draw_match(canvas, *self.ends(place, solid), look, 1.0 if self.thick else 0.5)

    def link(self, canvas: Canvas, places: Iterable[str], figure: Iterable[str]) -> None:
        """A click anywhere means the nearest place."""
        middles = tuple((place, *self.ends(place, figure)) for place in places)
        for rect, place in _nearest_places(middles, canvas.width, canvas.height, self.unit):
            canvas.link(rect, PickField(place))


@lru_cache(maxsize=8)
def _nearest_places(
    places: tuple[tuple[str, Spot, Spot], ...], width: int, height: int, unit: int
) -> list[tuple[Rect, str]]:
    best: dict[tuple[int, int], tuple[float, str]] = {}
    for place, start, end in places:
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        for y in range(int(middle[1] - unit / 2) // 2, int(middle[1] + unit / 2) // 2 + 1):
            for x in range(int(middle[0] - unit / 2), int(middle[0] + unit / 2) + 1):
                away = (math.dist((x + 0.5, 2 * y + 1), middle), place)
                best[x, y] = min(best.get((x, y), away), away)
    runs: list[tuple[Rect, str]] = []
    for x, y in sorted(best, key=lambda cell: cell[::-1]):
        if runs and runs[-1][1] == best[x, y][1] and (runs[-1][0].right, runs[-1][0].y) == (x, y):
            runs[-1] = (runs[-1][0]._replace(width=runs[-1][0].width + 1), runs[-1][1])
        elif 0 <= x < width and 0 <= y < height:
            runs.append((Rect(x, y, 1), best[x, y][1]))
    return runs


@lru_cache(maxsize=512)
def _quarters(start: Spot, end: Spot, radius: float) -> Mapping[tuple[int, int], tuple[int, int]]:
    """For each cell, the quarters that are wood and those that are head."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    gap, head = 2 * radius - 0.2, 1.7 + (radius > 0.5)
    cells: dict[tuple[int, int], tuple[int, int]] = {}
    for y in range(int(min(start[1], end[1])) - 2, int(max(start[1], end[1])) + 3):
        for x in range(2 * int(min(start[0], end[0])) - 4, 2 * int(max(start[0], end[0])) + 6):
            right, down = x / 2 + 0.25 - start[0], y + 0.5 - start[1]
            along, aside = right * dx + down * dy, abs(right * dy - down * dx)
            is_head = along > length - gap - head
            if gap <= along <= length - gap and aside <= radius * (1.55 if is_head and radius > 0.5 else 1):
                wood, red = cells.get((x // 2, y // 2), (0, 0))
                bit = 1 << (x % 2 + 2 * (y % 2))
                cells[x // 2, y // 2] = (wood, red | bit) if is_head else (wood | bit, red)
    return cells


def draw_match(canvas: Canvas, start: Spot, end: Spot, look: MatchColours, radius: float = 0.5) -> None:
    """Its head is at the `end`."""
    terminal = canvas.terminal
    slope = math.degrees(math.atan2(start[1] - end[1], end[0] - start[0])) % 180
    stroke = "=/|\\="[bisect_left((20, 75, 105, 160), slope)]
    for (x, y), (wood, head) in _quarters(start, end, radius).items():
        ink = look.head if head.bit_count() >= wood.bit_count() else look.wood
        if look.faint and (not terminal.blocks or terminal.few_colours):
            canvas.text(x, y, "." if terminal.ascii_only else "·", ink)
        elif terminal.ascii_only:
            if (wood | head).bit_count() > 1:
                canvas.text(x, y, "O" if ink is look.head else stroke, ink, bold=True)
        elif wood and head and wood | head == 15 and terminal.blocks:
            canvas.text(x, y, QUARTERS[head], look.head, look.wood)
        else:
            canvas.text(x, y, QUARTERS[wood | head], ink, colours.FELT)
