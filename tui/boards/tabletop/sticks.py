"""A heap of Mikado sticks. A free stick is solid, and a covered one is a thin line of braille."""

import math
from bisect import bisect_left
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.games.tabletop.heap import HEIGHT, WIDTH, Stick, heap
from tui.actions import Target
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.sprites import QUARTERS

StickCells = Mapping[tuple[int, int], int]  # the braille dots in each cell

KIND_COLOURS = {  # lying free, and covered
    "mikado": (Colour("#6bbcff", "bright_blue", 75), Colour("#3f86d6", "blue", 32)),
    "mandarin": (Colour("#fff06a", "bright_yellow", 227), Colour("#c2b32e", "yellow", 142)),
    "bonze": (Colour("#ffab45", "bright_magenta", 214), Colour("#cc7a1f", "magenta", 172)),
    "samurai": (Colour("#86f291", "bright_green", 120), Colour("#45b257", "green", 34)),
    "kuli": (Colour("#ff7d70", "bright_red", 210), Colour("#dc4a40", "red", 160)),
}
CLOTH = Colour("#101816", "black", 233)
LIT = Colour("#6b5410", "cyan", 58)
ABOVE = Colour("#4a1c34", "bright_black", 53)
_DIMMED = Colour("#46534f", "bright_black", 239)

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_QUARTER_DOTS = (0x03, 0x18, 0x44, 0xA0)


@lru_cache(maxsize=8)
def stick_cells(number: int, width: int, height: int) -> Mapping[int, StickCells]:
    """Each stick of a heap, on a table of so many cells."""
    scale = min((2 * width - 2) / WIDTH, (4 * height - 2) / HEIGHT)
    drawn = {}
    for stick, (_, *ends) in heap(number).sticks.items():
        (x, y), (end_x, end_y) = ((width + x * scale, 2 * height - y * scale) for x, y in ends)
        steps = math.ceil(max(abs(end_x - x), abs(end_y - y)))
        cells: dict[tuple[int, int], int] = {}
        for step in range(steps + 1):
            along = step / steps
            dot_x, dot_y = int(x + (end_x - x) * along), int(y + (end_y - y) * along)
            cell = (dot_x // 2, dot_y // 4)
            cells[cell] = cells.get(cell, 0) | _DOTS[dot_x % 2][dot_y % 4]
        drawn[stick] = cells
    return drawn


class PickStick(Target):
    number: int


class Spotlight(NamedTuple):
    """The stick under the cursor. Once it is `chosen`, only it and those `above` it keep their colours."""

    stick: int = 0
    above: Collection[int] = ()
    chosen: bool = False

    def ground(self, stick: int) -> Colour | None:
        if not self.chosen:
            return None
        return LIT if stick == self.stick else ABOVE if stick in self.above else None


def draw_heap(canvas: Canvas, number: int, left: Collection[int], light: Spotlight, shake: int = 0) -> None:
    """`shake` shifts the sticks in the spotlight. A click names a stick."""
    sticks, drawn = heap(number).sticks, stick_cells(number, canvas.width, canvas.height)
    free = {stick for stick in left if not heap(number).touch(stick, left).above}
    # Nothing hides the chosen stick, except what really lies on it.
    order = sorted(left, key=lambda stick: (bool(light.ground(stick)), stick in free, stick))
    for stick in order:
        for x, y in drawn[stick]:
            canvas.link(Rect(x - 1, y, 3), PickStick(stick))
    crossed: dict[tuple[int, int], int] = {}  # thin lines share a cell, so that none is broken
    for stick in order:
        ground = light.ground(stick)
        bright, dull = KIND_COLOURS[sticks[stick].kind]
        ink = bright if stick in free or ground else dull
        if light.chosen and not ground:
            ink = _DIMMED
        for (x, y), dots in drawn[stick].items():
            crossed[x, y] = dots if ground else dots | crossed.get((x, y), 0)
            if canvas.terminal.ascii_only:
                glyph = "#" if stick in free else _slant(sticks[stick])
            elif stick in free:
                glyph = QUARTERS[sum(1 << at for at, part in enumerate(_QUARTER_DOTS) if dots & part)]
            else:
                glyph = chr(0x2800 + crossed[x, y])
            canvas.text(x + shake if ground else x, y, glyph, ink, ground or CLOTH, marked=ground is LIT)
            canvas.link(Rect(x, y, 1), PickStick(stick))
    if light.stick:
        first, *_, last = drawn[light.stick]
        for (x, y), sign, step in zip(sorted((first, last)), "[]", (-1, 1), strict=True):
            x = max(0, min(x + step, canvas.width - 1))
            draw_end(canvas, x, y, sign)
            canvas.link(Rect(x, y, 1), PickStick(light.stick))


def draw_end(canvas: Canvas, x: int, y: int, sign: str) -> None:
    """One of the brackets at the ends of the stick under the cursor."""
    canvas.text(x, y, sign, colours.EBONY, colours.IVORY, marked=True)


def draw_sample(canvas: Canvas, x: int, y: int, kind: str, *, free: bool, ground: Colour = CLOTH) -> None:
    solid, thin = "#-" if canvas.terminal.ascii_only else "▄⠤"
    bright, dull = KIND_COLOURS[kind]
    canvas.text(x, y, 3 * (solid if free else thin), bright if free else dull, ground)


def _slant(stick: Stick) -> str:
    _, (x, y), (end_x, end_y) = stick
    slope = math.degrees(math.atan2(end_y - y, end_x - x)) % 180
    return "-/|\\-"[bisect_left((25, 72, 108, 155), slope)]
