"""Rows of choices and names, as in the set-up and the settings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.actions import Press
from tui.dialogs.line import LineEdit
from tui.dialogs.rows import RowCursor
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of


class Field(NamedTuple):
    """`step` goes to the next or previous value. With a `line`, text can be typed there too."""

    label: str
    value: str
    step: Callable[[int], object]
    line: LineEdit | None = None
    spaced: bool = False  # it begins a new group


class Form:
    """`fields` is asked anew each time, since one choice can change the others."""

    def __init__(self, fields: Callable[[], Sequence[Field]]) -> None:
        self._fields = fields
        self.cursor = RowCursor()

    def type_key(self, key: str, character: str | None) -> bool:
        line = self._fields()[self.cursor.at].line
        return line is not None and key not in ("left", "right") and line.type_key(key, character)

    def act(self, press: Press) -> None:
        fields = self._fields()
        if press.action == "step":
            self.cursor.at, by = press.value
            fields[self.cursor.at].step(by)
        elif press.action in ("left", "right"):
            fields[self.cursor.at].step(1 if press.action == "right" else -1)
        else:
            self.cursor.steer(press, len(fields))

    def rows(self, height: int) -> list[int | None]:
        """Each field's index, with None between groups if there is room."""
        fields = self._fields()
        rows = [row for index, field in enumerate(fields) for row in [None, index][not field.spaced :]]
        return rows if len(rows) <= height else list(range(len(fields)))

    def paint(self, canvas: Canvas) -> None:
        fields, rows = self._fields(), self.rows(canvas.height)
        left = min(max(width_of(field.label) for field in fields) + 4, canvas.width // 2)
        for y, row in enumerate(self.cursor.window(len(rows), canvas.height, rows.index(self.cursor.at))):
            if (index := rows[row]) is not None:
                self._paint_field(canvas.part(Rect(0, y, canvas.width)), index, fields[index], left)

    def _paint_field(self, canvas: Canvas, index: int, field: Field, left: int) -> None:
        current = index == self.cursor.at
        label = ("▸ " if current else "  ") + fit(field.label, left - 3)
        canvas.text(0, 0, label, colours.GOLD if current else colours.MUTED, bold=current)
        value = Rect(left + 2, 0, canvas.width - left - 4)
        if current and field.line:
            field.line.paint(canvas, value)
        else:
            canvas.fill(value, colours.RAISED if current else colours.PANEL)
            canvas.text(
                value.x, 0, fit(field.line.text if field.line else field.value, value.width), bold=current
            )
        if field.line and width_of(field.line.text) + width_of(field.value) + 2 < value.width:
            canvas.right(value.right, 0, field.value, colours.MUTED)
        canvas.link(canvas.area, "row", index)
        if not field.line:
            canvas.link(value, "step", (index, 1))
        for x, arrow, by in ((left, "◂", -1), (canvas.width - 1, "▸", 1)):
            canvas.text(x, 0, arrow, colours.GOLD if current else colours.FAINT)
            canvas.link(Rect(x - 1, 0, 3), "step", (index, by))
