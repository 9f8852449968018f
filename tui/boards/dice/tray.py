"""Draws the felt tray: the dice, what they come to, and the buttons."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from tui.actions import Action, Digit, Press
from tui.boards.dice.numerals import draw_numerals
from tui.boards.dice.presses import MoveCursor
from tui.boards.large_keys import KEY_ROWS, digit_keys, draw_key, keypad_rows, paint_large_keypad
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of, wrap
from tui.paint.colours import Colour
from tui.paint.shapes import DIE_SIZES, PaintedButton, draw_button, draw_die

_RED = (Colour("#c8322d", "red", 160), colours.IVORY)
_BODIES = {
    "red": _RED,
    "hell": _RED,
    "black": (colours.EBONY, colours.IVORY),
}
_KEPT = Colour("#f7dc8a", "bright_yellow", 222)
_BLANK = Colour("#2d6b56", "cyan", 29)
_GAP = 2
_NARROW_DIE = (5, 3)
_STRIP, _WIDE_STRIP = 5, 74  # its rows, and the columns from which its halves stand side by side
_DIE_ROWS = 3
_ROWS_ABOVE_KEYS = 9


class ShownDie(NamedTuple):
    """Without a face it is still to be thrown. `label` stands under it, and `group_label` beside its pair."""

    face: int | None
    kept: bool = False
    group: str = ""
    group_label: str = ""
    label: str = ""
    current: bool = False
    press: Press | None = None


class Tray(NamedTuple):
    """A number is typed on a `slip` in the place of the dice, or into a `field` under them.

    The `picture` is drawn only where it gets `picture_rows`. `controls` rows are kept free at the bottom,
    so that the dice stay where they are from turn to turn. `for_fingers` makes keys and buttons large.
    """

    title: str
    dice: Sequence[ShownDie]
    lifts: bool = False  # whether dice are kept in this game, and need room to lie higher
    slip: str | None = None
    field: str | None = None
    working: str = ""
    cheer: bool = False
    picture: Callable[[Canvas], None] | None = None
    picture_rows: int = 0
    need: str = ""
    buttons: Sequence[PaintedButton] = ()
    keypad: str = ""
    controls: int = 1
    for_fingers: bool = False


def paint_tray(canvas: Canvas, tray: Tray) -> None:
    canvas.fill(canvas.area, colours.FELT)
    margin, gap = int(canvas.height >= 16), int(canvas.height >= 26)
    canvas.text(2, margin, fit(tray.title, canvas.width - 4), colours.ON_FELT, bold=True)
    y = canvas.height - 1 - margin
    if tray.for_fingers and canvas.height >= _ROWS_ABOVE_KEYS + _key_rows(tray, canvas.width) + KEY_ROWS:
        y = paint_large_keypad(canvas, canvas.height, digit_keys(tray.keypad, erases=True), on_felt=True)
        paint_buttons(canvas, y - KEY_ROWS, tray.buttons, is_large=True)
        y -= KEY_ROWS + 1 + margin
    else:
        paint_keypad(canvas, y, tray.keypad)
        paint_buttons(canvas, y - 1 - gap if tray.keypad else y, tray.buttons)
        y -= tray.controls * (1 + gap) + margin
    need = wrap(tray.need, canvas.width - 2)
    for line, text in enumerate([need[0], " ".join(need[1:])][: 1 + margin], y):
        canvas.centre(Rect(1, line, canvas.width - 2), text, colours.SOFT_ON_FELT)
    room = Rect(1, 1 + margin + gap, canvas.width - 2, y - 1 - margin - 2 * gap)
    if tray.picture:
        room = _paint_picture(canvas, room, tray, tray.picture)
    if tray.slip is not None:
        _paint_slip(canvas, room, tray.slip)
    elif tray.dice:
        under = paint_dice(canvas, room._replace(height=room.height - 1), tray.dice, lifts=tray.lifts)
        _paint_working(canvas, Rect(room.x, min(under + gap, room.bottom - 1), room.width), tray)


def strip_rows(width: int, height: int) -> int:
    if width < _WIDE_STRIP:
        return 2 * _STRIP
    return _STRIP + 2 if height >= 26 else _STRIP


def paint_strip(canvas: Canvas, tray: Tray) -> None:
    """The tray above a sheet that needs the whole width: the dice in one half, and the words in the other."""
    canvas.fill(canvas.area, colours.FELT)
    if canvas.width < _WIDE_STRIP:
        dice, words = canvas.part(Rect(0, 0, canvas.width, _STRIP)), canvas.below(_STRIP)
    else:
        half = canvas.width // 2 - 1
        dice = canvas.part(Rect(0, 0, half, canvas.height))
        words = canvas.part(Rect(half, (canvas.height - _STRIP) // 2, canvas.width - half, _STRIP))
    dice.centre(Rect(1, 0, dice.width - 2), tray.title, colours.ON_FELT, bold=True)
    room = dice.area.inset(1, 1)
    if tray.slip is not None:
        _paint_slip(dice, room, tray.slip)
    elif tray.dice:
        _paint_row_of_dice(dice, room, tray.dice)
    need = wrap(tray.need, words.width - 2)
    for y, text in enumerate([need[0], " ".join(need[1:])], 0 if need[1:] or tray.buttons else 1):
        words.centre(Rect(1, y, words.width - 2), text, colours.SOFT_ON_FELT)
    top = 2 if need[1:] or tray.buttons else 0
    if tray.dice:
        _paint_working(words, Rect(1, top, words.width - 2), tray)
    paint_buttons(words, 3, tray.buttons)
    paint_keypad(words, 4 if tray.buttons else 3, tray.keypad)


def _key_rows(tray: Tray, width: int) -> int:
    return keypad_rows(len(digit_keys(tray.keypad, erases=True)), width)


def finger_strip_rows(tray: Tray, width: int) -> int:
    """What `paint_finger_strip` would like to have."""
    above = 1 + _DIE_ROWS + (3 if tray.dice else 1)
    return above + KEY_ROWS * bool(tray.buttons) + _key_rows(tray, width)


def paint_finger_strip(canvas: Canvas, tray: Tray) -> None:
    """Above a sheet on a phone. The large keys come first, and the rest gets the rows that are left."""
    canvas.fill(canvas.area, colours.FELT)
    bottom = paint_large_keypad(canvas, canvas.height, digit_keys(tray.keypad, erases=True), on_felt=True)
    line = Rect(1, 0, canvas.width - 2)
    if bottom < _DIE_ROWS + bool(tray.buttons):
        typed = (
            tray.slip if tray.slip is not None else " ".join(str(die.face) for die in tray.dice if die.face)
        )
        canvas.centre(line._replace(y=bottom // 2), f"{tray.title}: {typed}_", colours.CROWN, bold=True)
        return
    if tray.buttons:
        is_large = bottom >= 1 + _DIE_ROWS + KEY_ROWS
        bottom -= KEY_ROWS if is_large else 1
        paint_buttons(canvas, bottom, tray.buttons, is_large=is_large)
    top = int(bottom > _DIE_ROWS)
    canvas.centre(line, tray.title if top else "", colours.ON_FELT, bold=True)
    above, room = canvas.part(Rect(0, 0, canvas.width, bottom)), line._replace(y=top, height=_DIE_ROWS)
    y = room.bottom
    if tray.slip is not None:
        _paint_slip(above, room, tray.slip)
    elif tray.dice:
        has_labels = bottom - y >= 3 or (bottom - y == 2 and not tray.need)
        _paint_row_of_dice(above.part(above.area._replace(height=y + has_labels)), room, tray.dice)
        y += has_labels
        if tray.working or tray.field is not None:
            _paint_working(above, line._replace(y=y), tray)
            y += 1
    need = wrap(tray.need, line.width)
    if len(need) <= bottom - y:
        for row, text in enumerate(need, bottom - len(need)):
            above.centre(line._replace(y=row), text, colours.SOFT_ON_FELT)


def paint_low_strip(canvas: Canvas, tray: Tray) -> None:
    """In five or six rows, above a long sheet: the dice, and under them the buttons and the keypad."""
    canvas.fill(canvas.area, colours.FELT)
    top = canvas.height - _STRIP
    canvas.centre(Rect(1, 0, canvas.width - 2), tray.title if top else "", colours.ON_FELT, bold=True)
    room = Rect(1, top, canvas.width - 2, 3)
    if tray.slip is not None:
        _paint_slip(canvas, room, tray.slip)
    else:
        _paint_row_of_dice(canvas, room, tray.dice)
    paint_buttons(canvas, room.bottom + (not tray.keypad), tray.buttons)
    paint_keypad(canvas, room.bottom + 1, tray.keypad)


def _paint_slip(canvas: Canvas, room: Rect, typed: str) -> None:
    slip = room.centred(min(room.width, 30), 5 if room.height >= 5 else 3)
    canvas.fill(slip, colours.PAPER, marked=True)
    draw_numerals(canvas, slip, typed or "_", colours.BLUE_INK if typed else colours.RULED)


def _smallest_die(across: int) -> tuple[int, int]:
    return _NARROW_DIE if across > 4 else DIE_SIZES[0]


def _paint_row_of_dice(canvas: Canvas, room: Rect, dice: Sequence[ShownDie]) -> None:
    """A group's name stands under each of its dice."""
    fitting = [
        size for size in DIE_SIZES if len(dice) * (size[0] + 1) <= room.width and size[1] <= room.height
    ]
    width, height = max(fitting, default=_smallest_die(len(dice)))
    gap = _GAP if len(dice) * (width + _GAP) <= room.width else 1
    block = room.centred(len(dice) * (width + gap) - gap, height)
    for at, die in enumerate(dice):
        rect = Rect(block.x + at * (width + gap), block.y, width, height)
        _paint_die(canvas, rect, die)
        if not die.label:
            canvas.centre(Rect(rect.x, rect.bottom, width), die.group_label, colours.SOFT_ON_FELT)


def _paint_picture(canvas: Canvas, room: Rect, tray: Tray, picture: Callable[[Canvas], None]) -> Rect:
    """Returns the room that is left above it. In a large tray, dice and picture share what is spare."""
    rows = max(1, len({die.group for die in tray.dice}))
    above = 0 if not tray.dice and tray.slip is None else rows * DIE_SIZES[1][1] + 1
    if tray.lifts:
        above += 2
    if room.height - above < tray.picture_rows:
        return room
    if above:
        above += min(6, max(0, room.height - above - tray.picture_rows - 1) * 2 // 5)
    margin = int(room.height - above > tray.picture_rows)
    picture(
        canvas.part(Rect(room.x + 1, room.y + above + margin, room.width - 2, room.height - above - margin))
    )
    return room._replace(height=above)


def _paint_working(canvas: Canvas, line: Rect, tray: Tray) -> None:
    if tray.field is None:
        canvas.centre(line, f"★ {tray.working} ★" if tray.cheer else tray.working, colours.CROWN, bold=True)
        return
    field = line.centred(20, 1)
    canvas.fill(field, colours.PAPER, marked=True)
    end = canvas.text(field.x + 1, field.y, tray.field[3 - field.width :], colours.BLUE_INK, bold=True)
    canvas.text(end, field.y, "_", colours.PENCIL)


def paint_keypad(canvas: Canvas, y: int, keys: str) -> None:
    """For the mouse, with a key that erases. Where they touch, every other one is lighter."""
    if keys:
        keys += "←"
    width = 3 if 3 * len(keys) <= canvas.width else 2
    gap = int(4 * len(keys) <= canvas.width)
    left = (canvas.width - (width + gap) * len(keys) + gap) // 2
    for at, key in enumerate(keys):
        rect = Rect(left + at * (width + gap), y, width)
        canvas.fill(rect, _BLANK if at % 2 and not gap else colours.DARK_FELT)
        label = f"[{key}]" if gap and not canvas.terminal.colourful else f" {key}"
        canvas.text(rect.x, y, label, colours.ON_FELT)
        canvas.link(rect, Action.ERASE if key == "←" else Digit(key))


def _width_of_buttons(buttons: Sequence[PaintedButton]) -> int:
    return sum(width_of(button.label) + 3 for button in buttons) - 1


def _fitting_buttons(buttons: Sequence[PaintedButton], width: int) -> slice:
    """All of them, or else the page that holds the current one, with room for an arrow at each end."""
    if _width_of_buttons(buttons) <= width:
        return slice(0, len(buttons))
    current, start = next((at for at, button in enumerate(buttons) if button.current), 0), 0
    for at in range(1, len(buttons)):
        if _width_of_buttons(buttons[start : at + 1]) > width - 4:
            if at > current:
                return slice(start, at)
            start = at
    return slice(start, len(buttons))


def paint_buttons(
    canvas: Canvas, y: int, buttons: Sequence[PaintedButton], *, is_large: bool = False
) -> None:
    """Large ones take `KEY_ROWS` from `y` down, and are wider where there is room."""
    rows = KEY_ROWS if is_large else 1
    wider = [button._replace(label=f" {button.label} ") for button in buttons]
    if is_large and _width_of_buttons(wider) <= canvas.width:
        buttons = wider
    shown = _fitting_buttons(buttons, canvas.width)
    if shown.start > 0:
        canvas.text(0, y + rows // 2, "◂", colours.ON_FELT, bold=True)
        canvas.link(Rect(0, y, 2, rows), MoveCursor(buttons[shown.start - 1].press))
    if shown.stop < len(buttons):
        canvas.text(canvas.width - 1, y + rows // 2, "▸", colours.ON_FELT, bold=True)
        canvas.link(Rect(canvas.width - 2, y, 2, rows), MoveCursor(buttons[shown.stop].press))
    x = (canvas.width - _width_of_buttons(buttons[shown])) // 2
    for button in buttons[shown]:
        rect = Rect(x, y, width_of(button.label) + 2, rows)
        if is_large:
            draw_key(canvas, rect, button, on_felt=True)
        else:
            draw_button(
                canvas,
                x,
                y,
                button.label,
                current=button.current,
                ground=colours.DARK_FELT,
                ink=colours.ON_FELT,
            )
            canvas.link(rect, button.press)
        x = rect.right + 1


def paint_dice(canvas: Canvas, room: Rect, dice: Sequence[ShownDie], *, lifts: bool) -> int:
    """Each group lies in a row of its own, with its name. Kept dice lie higher. Returns the row below."""
    rows = [list(row) for _, row in groupby(dice, key=lambda die: die.group)]
    across = max(map(len, rows), default=1)
    name_width = max((width_of(die.group_label) + 1 for die in dice if die.group_label), default=0)
    lift = 2 if lifts and room.height >= DIE_SIZES[1][1] + 2 else 0
    gap = _GAP if across * (DIE_SIZES[0][0] + _GAP) - _GAP + name_width <= room.width else 1
    fitting = [
        (width, height)
        for width, height in DIE_SIZES
        if across * (width + gap) - gap + name_width <= room.width
        and len(rows) * height + lift <= room.height
    ]
    width, height = max(fitting, default=_smallest_die(across))
    block = room.centred(across * (width + gap) - gap + name_width, len(rows) * height + lift)
    for number, row in enumerate(rows):
        top = block.y + lift // 2 + number * height
        canvas.text(block.x, top + height // 2, row[0].group_label, colours.SOFT_ON_FELT)
        for column, die in enumerate(row):
            x, y = block.x + name_width + column * (width + gap), top - lift // 2 if die.kept else top
            _paint_die(canvas, Rect(x, y, width, height), die)
    return block.bottom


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
        canvas.link(rect, die.press)
