"""Keys and buttons that a fingertip can hit."""

import math
from collections.abc import Iterable, Sequence

from tui.actions import Action, Digit
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import PaintedButton

KEY_ROWS = 3
PHONE_COLUMNS = 50  # so narrow a window is taken for a phone's, also over SSH
_PITCH, _WIDEST_PITCH = 6, 7  # columns, with the gap
_WHOLE_WIDTH = 41  # for the six faces and the key that erases
_ERASE = "←"


def digit_keys(signs: Iterable[str], *, erases: bool = False) -> list[PaintedButton]:
    keys = [PaintedButton(sign, Digit(sign)) for sign in signs]
    return [*keys, PaintedButton(_ERASE, Action.ERASE)] if keys and erases else keys


def _lines(count: int, width: int) -> int:
    """In a tray beside the sheet the keys are a little slimmer, or they would leave the dice no room."""
    pitch = _PITCH if width >= _WHOLE_WIDTH else _PITCH - 1
    return math.ceil(count / max(1, (width + 1) // pitch))


def keypad_rows(count: int, width: int) -> int:
    return KEY_ROWS * _lines(count, width)


def draw_key(canvas: Canvas, rect: Rect, button: PaintedButton, *, on_felt: bool) -> None:
    """The gap at its right belongs to it."""
    label, press, current = button
    looks: tuple[Colour, Colour] = (colours.ON_FELT, colours.DARK_FELT)
    if current or not on_felt:
        looks = (colours.ON_SELECTED, colours.SELECTED) if current else (colours.TEXT, colours.RAISED)
    canvas.fill(rect, looks[1], marked=current)
    if canvas.terminal.blocks:  # a seam, since the next row of keys touches this one
        canvas.text(rect.x, rect.bottom - 1, "▁" * rect.width, colours.FELT if on_felt else colours.PANEL)
    shown = label if canvas.terminal.colourful else f"[{label}]"
    canvas.centre(rect._replace(y=rect.middle[1]), shown, looks[0], bold=True)
    canvas.link(rect._replace(width=rect.width + 1), press)


def paint_large_keypad(canvas: Canvas, bottom: int, keys: Sequence[PaintedButton], *, on_felt: bool) -> int:
    """In as few rows of keys as may be, which end above `bottom`. Returns the first row that it takes."""
    if not keys:
        return bottom
    across = math.ceil(len(keys) / _lines(len(keys), canvas.width))
    pitch = min(_WIDEST_PITCH, (canvas.width + 1) // across)
    left, top = (canvas.width + 1 - across * pitch) // 2, bottom - keypad_rows(len(keys), canvas.width)
    for at, key in enumerate(keys):
        line, column = divmod(at, across)
        rect = Rect(left + column * pitch, top + line * KEY_ROWS, pitch - 1, KEY_ROWS)
        draw_key(canvas, rect, key, on_felt=on_felt)
    return top
