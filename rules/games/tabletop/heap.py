"""A heap of Mikado sticks, and how risky each is to take.

A heap's number fixes it on every machine and in every release, so all of this is integer arithmetic, and
the way in which the sticks fall may never change.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations, count
from math import isqrt
from typing import NamedTuple

from rules.chance import ticket

Point = tuple[int, int]

POINTS = {"mikado": 20, "mandarin": 10, "bonze": 5, "samurai": 3, "kuli": 2}
KINDS = ("mikado",) + ("mandarin",) * 3 + ("bonze",) * 3 + ("samurai",) * 12 + ("kuli",) * 12
GRIPS = ("lift", "slide", "press", "flick")

WIDTH, HEIGHT = 1500, 1000  # of the table, whose middle is (0, 0)
_HALF = 205  # of a stick's length
_ROLLS, _HIGHEST_PILE = 40, 3
_NEAR = 24
_WAY_OUT = 110  # the room that a stick needs beyond a tip, to be drawn out


class Stick(NamedTuple):
    kind: str
    tail: Point
    tip: Point


class Touch(NamedTuple):
    """How a stick lies among those that are left, which are named by their numbers."""

    above: tuple[int, ...]
    below: tuple[int, ...]
    near: tuple[int, ...]
    tip_down: bool  # one of its tips rests on the table
    way_out: bool  # nothing lies across its way, at one end at least

    @property
    def alone(self) -> bool:
        return not (self.above or self.below or self.near)


class Heap:
    """`sticks` are numbered from 1 as they fell, so where two cross the higher number lies on top."""

    def __init__(self, number: int) -> None:
        draws = (ticket(number, drawn) for drawn in count())
        kinds = list(KINDS)
        self.sticks: dict[int, Stick] = {}
        for n in range(1, len(KINDS) + 1):
            self.sticks[n] = _settle(kinds.pop(next(draws) % len(kinds)), draws, self.sticks.values())
        self._crossings: dict[int, dict[int, bool]] = {n: {} for n in self.sticks}
        self._near: dict[int, list[int]] = {n: [] for n in self.sticks}
        for (a, first), (b, second) in combinations(self.sticks.items(), 2):
            if _cross(first.tail, first.tip, second):
                self._crossings[a][b] = _cross(first.tail, _middle(first), second)
                self._crossings[b][a] = _cross(second.tail, _middle(second), first)
            elif _close(first, second) or _close(second, first):
                self._near[a].append(b)
                self._near[b].append(a)
        self._in_way = {n: self._beyond_tips(n) for n in self.sticks}

    def _beyond_tips(self, number: int) -> list[set[int]]:
        _, tail, tip = self.sticks[number]
        ways = []
        for (x, y), (from_x, from_y) in ((tail, tip), (tip, tail)):
            beyond = (x + (x - from_x) * _WAY_OUT // (2 * _HALF), y + (y - from_y) * _WAY_OUT // (2 * _HALF))
            ways.append(
                {n for n, other in self.sticks.items() if n != number and _cross((x, y), beyond, other)}
            )
        return ways

    def touch(self, number: int, left: Collection[int]) -> Touch:
        crossing = [other for other in self._crossings[number] if other in left]
        below = tuple(other for other in crossing if other < number)
        return Touch(
            above=tuple(other for other in crossing if other > number),
            below=below,
            near=tuple(other for other in self._near[number] if other in left),
            tip_down=len({self._crossings[number][other] for other in below}) < 2,  # not borne on both halves
            way_out=any(way.isdisjoint(left) for way in self._in_way[number]),
        )


@lru_cache(maxsize=64)
def heap(number: int) -> Heap:
    return Heap(number)


# In percent: the risk of the grip itself, and that of each stick above, below and near.
_RISKS = {"lift": (2, 60, 11, 5), "slide": (6, 17, 8, 3), "press": (5, 50, 4, 7), "flick": (3, 35, 2, 3)}
_UNSUITED = 35
_HOPELESS = 95


def suits(grip: str, touch: Touch) -> bool:
    return {
        "lift": not touch.above,
        "slide": touch.way_out,
        "press": touch.tip_down,
        "flick": bool(touch.below),
    }[grip]


def risk(grip: str, touch: Touch) -> int:
    """The chance in percent that another stick moves."""
    if touch.alone:
        return 0
    own, above, below, near = _RISKS[grip]
    dangers = [own, *[above] * len(touch.above), *[below] * len(touch.below), *[near] * len(touch.near)]
    still = 10**6
    for danger in dangers if suits(grip, touch) else [*dangers, _UNSUITED]:
        still = still * (100 - danger) // 100
    return min(_HOPELESS, 100 - still // 10**4)


def _settle(kind: str, draws: Iterator[int], lying: Collection[Stick]) -> Stick:
    """A stick rolls off one that it falls along, and off a high pile. That keeps a heap easy to read."""
    for _ in range(_ROLLS):
        stick = _fall(kind, draws)
        crossed = sum(_cross(stick.tail, stick.tip, other) for other in lying)
        if crossed <= _HIGHEST_PILE and not any(_along(stick, other) for other in lying):
            break
    return stick


def _along(first: Stick, second: Stick) -> bool:
    """Whether the two are nearly parallel, and side by side."""
    run = (second.tip[0] - second.tail[0], second.tip[1] - second.tail[1])
    parallel = (
        abs(_side(first.tail, first.tip, (first.tail[0] + run[0], first.tail[1] + run[1]))) < 2 * _HALF**2
    )
    points = (first.tail, _middle(first), first.tip)
    return parallel and any(squared_distance(point, second) < 55**2 for point in points)


def _fall(kind: str, draws: Iterator[int]) -> Stick:
    """A stick falls outward from the middle, give or take, and stays on the table."""
    while True:
        x, y = _in_disc(draws, 430)
        out_x, out_y = _scaled((x, y), 100)
        skew_x, skew_y = _in_disc(draws, 125)
        half_x, half_y = _scaled((out_x + skew_x, out_y + skew_y), _HALF)
        fanned = (half_x or half_y) and x * x + y * y > 110**2
        x = x * 14 // 10
        if fanned and abs(x) + abs(half_x) < WIDTH // 2 and abs(y) + abs(half_y) < HEIGHT // 2:
            return Stick(kind, (x - half_x, y - half_y), (x + half_x, y + half_y))


def _in_disc(draws: Iterator[int], radius: int) -> Point:
    while True:
        x, y = (next(draws) % (2 * radius + 1) - radius for _ in range(2))
        if x * x + y * y <= radius * radius:
            return x, y


def _scaled(vector: Point, length: int) -> Point:
    x, y = vector
    size = isqrt((x * x + y * y) * 10_000) or 1
    return x * length * 100 // size, y * length * 100 // size


def _middle(stick: Stick) -> Point:
    return (stick.tail[0] + stick.tip[0]) // 2, (stick.tail[1] + stick.tip[1]) // 2


def _side(a: Point, b: Point, point: Point) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _cross(a: Point, b: Point, stick: Stick) -> bool:
    _, c, d = stick
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def _close(first: Stick, second: Stick) -> bool:
    """Whether a tip of the first is near the second."""
    return any(squared_distance(point, second) <= _NEAR**2 for point in (first.tail, first.tip))


def squared_distance(point: Point, stick: Stick) -> int:
    (x, y), (tail_x, tail_y), (tip_x, tip_y) = point, stick.tail, stick.tip
    length = (tip_x - tail_x) ** 2 + (tip_y - tail_y) ** 2
    along = (x - tail_x) * (tip_x - tail_x) + (y - tail_y) * (tip_y - tail_y)
    if 0 < along < length:
        return _side(stick.tail, stick.tip, point) ** 2 // length
    return min((x - tail_x) ** 2 + (y - tail_y) ** 2, (x - tip_x) ** 2 + (y - tip_y) ** 2)
