"""A heap of Mikado sticks in braille. A cell belongs to its topmost stick, so a lower one shows a gap."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.games.tabletop.heap import HEIGHT, POINTS, WIDTH, Stick, heap
from tui.actions import Command
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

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
ABOVE, BELOW = Colour("#4a1c34", "bright_black", 53), Colour("#172f52", "bright_black", 18)
NEAR = Colour("#27322f", "black", 236)
_DIMMED = Colour("#46534f", "bright_black", 239)

_BAND = Colour("#8a8a80", "white", 244)  # a Mandarin's black would not show on the cloth
_WORTH_A_TAG = 5
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_TIP = 0.1  # of a stick's length, at each end, is pointed


@lru_cache(maxsize=8)
def stick_cells(number: int, width: int, height: int) -> Mapping[int, StickCells]:
    """Each stick of a heap, on a table of so many cells."""
    scale = min((2 * width - 2) / WIDTH, (4 * height - 2) / HEIGHT)
    drawn = {}
    for stick, (_, *ends) in heap(number).sticks.items():
        (x, y), (end_x, end_y) = ((width + x * scale, 2 * height - y * scale) for x, y in ends)
        steep = abs(end_y - y) > abs(end_x - x)
        steps = math.ceil(max(abs(end_x - x), abs(end_y - y)))
        cells: dict[tuple[int, int], int] = {}
        for step in range(steps + 1):
            along = step / steps
            for aside in (-0.5, 0.5) if _TIP < along < 1 - _TIP else (0,):
                right, down = (aside, 0) if steep else (0, aside)
                dot_x = int(x + (end_x - x) * along + right)
                dot_y = int(y + (end_y - y) * along + down)
                cell = (dot_x // 2, dot_y // 4)
                cells[cell] = cells.get(cell, 0) | _DOTS[dot_x % 2][dot_y % 4]
        drawn[stick] = cells
    return drawn


@dataclass(frozen=True)
class PickStick(Command):
    number: int


class Spotlight(NamedTuple):
    """The stick that stands out, and those that it touches."""

    stick: int = 0
    above: Collection[int] = ()
    below: Collection[int] = ()
    near: Collection[int] = ()
    alone: bool = False  # all the others are dimmed

    def ground(self, stick: int) -> Colour | None:
        marks = (((self.stick,), LIT), (self.above, ABOVE), (self.below, BELOW), (self.near, NEAR))
        return next((colour for sticks, colour in marks if stick in sticks), None)


def draw_heap(canvas: Canvas, number: int, left: Collection[int], light: Spotlight, shake: int = 0) -> None:
    """A stick with another on it is darker. `shake` shifts those in the spotlight. A click names a stick."""
    sticks, drawn = heap(number).sticks, stick_cells(number, canvas.width, canvas.height)
    # Nothing hides the stick in the spotlight, except what really lies on it.
    order = sorted(left, key=lambda stick: (stick in light.above, stick == light.stick, stick))
    for stick in order:
        for x, y in drawn[stick]:
            canvas.link(Rect(x - 1, y, 3), PickStick(stick))
    for stick in order:
        ground, (bright, dark) = light.ground(stick), KIND_COLOURS[sticks[stick].kind]
        ink = dark if heap(number).touch(stick, left).above and not ground else bright
        ink = colours.IVORY if stick == light.stick else _DIMMED if light.alone and not ground else ink
        plain = _slant(sticks[stick]) if canvas.terminal.ascii_only else ""
        for place, ((x, y), dots) in enumerate(drawn[stick].items()):
            if plain and dots.bit_count() < 3:
                continue  # a whole character for a corner of the cell would make it too thick
            at, glyph = x + shake if ground else x, plain or chr(0x2800 + dots)
            banded = sticks[stick].kind == "mandarin" and ink in (bright, dark) and place % 4 == 2
            canvas.text(
                at,
                y,
                glyph,
                _BAND if banded else ink,
                ground or CLOTH,
                bold=bool(ground),
                marked=stick == light.stick,
            )
            canvas.link(Rect(x, y, 1), PickStick(stick))
    for stick in order:
        if POINTS[sticks[stick].kind] >= _WORTH_A_TAG or stick == light.stick:
            _draw_tag(canvas, drawn[stick], stick, sticks[stick].kind, lit=stick == light.stick)


def _draw_tag(canvas: Canvas, cells: StickCells, stick: int, kind: str, *, lit: bool) -> None:
    """A stick's points, at its outer tip."""
    middle_x, middle_y = canvas.area.middle
    x, y = max(cells, key=lambda cell: (cell[0] - middle_x) ** 2 + 4 * (cell[1] - middle_y) ** 2)
    text = f"[{POINTS[kind]}]" if lit else str(POINTS[kind])
    if x < middle_x:
        x -= len(text) - 1
    x = max(0, min(x, canvas.width - len(text)))
    bright = KIND_COLOURS[kind][0]
    for row in (y, y + 1, y - 1):  # two tags in one place would read as one number
        cells_there = filter(None, (canvas.at(at, row) for at in range(x - 1, x + len(text) + 1)))
        if 0 <= row < canvas.height and not any(cell[0].isdecimal() for cell in cells_there):
            y = row
            break
    canvas.text(x, y, text, *((colours.EBONY, bright) if lit else (bright, CLOTH)), bold=True, marked=lit)
    canvas.link(Rect(x, y, len(text)), PickStick(stick))


def _slant(stick: Stick) -> str:
    _, (x, y), (end_x, end_y) = stick
    slope = math.degrees(math.atan2(end_y - y, end_x - x)) % 180
    return "-/|\\-"[(slope > 25) + (slope > 72) + (slope > 108) + (slope > 155)]
