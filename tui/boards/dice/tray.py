"""Draws the felt tray: the dice, what they come to, and the buttons."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tui.actions import Press
from tui.boards.throw_entry import paint_keypad
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.paint.colours import Colour
from tui.paint.shapes import DIE_SIZES, draw_button, draw_die

_BODIES = {
    "red": (Colour("#c8322d", "red", 160), colours.IVORY),
    "black": (colours.EBONY, colours.IVORY),
}
_KEPT = Colour("#f7dc8a", "bright_yellow", 222)
_BLANK = Colour("#2d6b56", "cyan", 29)
_GAP = 2


class ShownDie(NamedTuple):
    """Without a face it is still to be thrown. `label` stands under it, and `group_label` beside its pair."""

    face: int | None
    kept: bool = False
    group: str = ""
    group_label: str = ""
    label: str = ""
    current: bool = False
    press: Press | None = None


class Button(NamedTuple):
    label: str
    press: Press
    current: bool = False


class Tray(NamedTuple):
    title: str
    dice: Sequence[ShownDie]
    working: str = ""
    need: str = ""
    buttons: Sequence[Button] = ()
    keypad: str = ""
    cheer: bool = False


def paint_tray(canvas: Canvas, tray: Tray) -> None:
    canvas.fill(canvas.area, colours.FELT)
    roomy = canvas.height >= 16
    canvas.text(2, roomy, fit(tray.title, canvas.width - 4), colours.ON_FELT, bold=True)
    y = canvas.height - 1 - roomy
    if tray.keypad:
        paint_keypad(canvas, y, tray.keypad)
    _paint_buttons(canvas, y - 2 * bool(tray.keypad), tray.buttons)
    y -= 4 if tray.keypad and tray.buttons else 2
    canvas.centre(Rect(1, y, canvas.width - 2), tray.need, colours.SOFT_ON_FELT)
    y -= 1 + (canvas.height >= 24)
    working = f"★ {tray.working} ★" if tray.cheer else tray.working
    canvas.centre(Rect(1, y, canvas.width - 2), working, colours.CROWN, bold=True)
    _paint_dice(canvas, Rect(1, 1 + roomy, canvas.width - 2, y - 1 - roomy), tray.dice)


def _paint_buttons(canvas: Canvas, y: int, buttons: Sequence[Button]) -> None:
    x = (canvas.width - sum(width_of(button.label) + 3 for button in buttons) + 1) // 2
    for label, press, current in buttons:
        rect = draw_button(
            canvas, x, y, label, current=current, ground=colours.DARK_FELT, ink=colours.ON_FELT
        )
        canvas.link(rect, *press)
        x = rect.right + 1


def _paint_dice(canvas: Canvas, room: Rect, dice: Sequence[ShownDie]) -> None:
    """Each pair of one colour lies in a row of its own, with its name. Kept dice lie higher."""
    rows = [list(row) for _, row in groupby(dice, key=lambda die: die.group)]
    across = max(map(len, rows), default=1)
    name_width = max((width_of(die.group_label) + 1 for die in dice if die.group_label), default=0)
    lift = 0 if len(rows) != 1 else 2
    fitting = [
        (width, height)
        for width, height in DIE_SIZES
        if across * (width + _GAP) - _GAP + name_width <= room.width
        and len(rows) * height + lift <= room.height
    ]
    width, height = max(fitting, default=DIE_SIZES[0])
    block = room.centred(across * (width + _GAP) - _GAP + name_width, len(rows) * height + lift)
    for number, row in enumerate(rows):
        top = block.y + lift // 2 + number * height
        canvas.text(block.x, top + height // 2, row[0].group_label, colours.SOFT_ON_FELT)
        for column, die in enumerate(row):
            rect = Rect(block.x + name_width + column * (width + _GAP), top - die.kept, width, height)
            _paint_die(canvas, rect, die)


def _paint_die(canvas: Canvas, rect: Rect, die: ShownDie) -> None:
    body, pips = _BODIES.get(die.group, (_KEPT if die.kept else colours.IVORY, colours.EBONY))
    draw_die(canvas, rect, die.face, _BLANK if die.face is None else body, pips)
    if die.face is None:
        canvas.text(*rect.middle, "?", colours.ON_FELT, bold=True)
    canvas.centre(Rect(rect.x - 1, rect.bottom, rect.width + 2), die.label, colours.CROWN)
    if die.current:
        canvas.text(rect.x - 1, rect.middle[1], "▸", colours.CROWN, bold=True)
        canvas.text(rect.right, rect.middle[1], "◂", colours.CROWN, bold=True)
    if die.press:
        canvas.link(rect, *die.press)
