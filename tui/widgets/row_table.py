"""A table of any length, with a cursor on one row."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.strip import Strip
from textual.widgets import DataTable

from tui.actions import Action
from tui.paint.canvas import fit
from tui.widgets.bindings import rebindable
from tui.widgets.text import with_pointer

_HELD = 60  # rows that the table holds at a time
_GUTTER = 3  # columns for the pointer and the scrollbar


class Column(NamedTuple):
    """Without a `width` it takes what the others leave."""

    head: str
    width: int = 0
    right: bool = False


def spare_width(columns: Sequence[Column], width: int) -> int:
    """What a table of this width leaves for its column without one."""
    return width - _GUTTER - sum(column.width + 1 for column in columns)


class RowTable(DataTable[Text]):
    """It holds only the rows around its cursor, and asks `row_at` for them. `index` counts among them all."""

    BINDINGS: ClassVar[list[BindingType]] = [
        rebindable(Action.DOWN, "down,j", "step(1)"),
        rebindable(Action.UP, "up,k", "step(-1)"),
        Binding("pagedown", "leap(10)"),
        Binding("pageup", "leap(-10)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("space", "select_cursor"),
    ]

    def __init__(self, *, id: str | None = None, header_height: int = 1) -> None:
        """A header of two lines has a rule."""
        super().__init__(id=id, cursor_type="row", cell_padding=0)
        self.show_header, self.header_height = header_height > 0, header_height
        self.row_height = 1
        self._heads: Sequence[Column] = ()
        self._row_at: Callable[[int], Sequence[str | Text]] = lambda index: ()
        self._count = self._first = self._laid_out = 0

    @property
    def index(self) -> int:
        return self._first + self.cursor_row

    def show_rows(
        self, columns: Sequence[Column], count: int, row_at: Callable[[int], Sequence[str | Text]], index: int
    ) -> None:
        self._heads, self._count, self._row_at = columns, count, row_at
        self._laid_out = self.size.width
        spare = spare_width(columns, self.size.width or 80)
        self.clear(columns=True)
        self.add_column(" \n ─", width=2)
        for head, width, right in columns:
            room = max(1, width or spare)
            self.add_column(self._cell(head, room, right) + f"\n{'─' * (room + 1)}", width=room + 1)
        self._first = self._first_around(index)
        for at in range(self._first, min(count, self._first + _HELD)):
            self.add_row(*self._cells(at), height=self.row_height)
        self.go_to(index)

    def on_resize(self) -> None:
        if self._heads and self.size.width != self._laid_out:
            self.show_rows(self._heads, self._count, self._row_at, self.index)

    def _first_around(self, index: int) -> int:
        return max(0, min(index - _HELD // 2, self._count - _HELD))

    def _cell(self, text: str | Text, width: int, right: bool) -> Text:
        cell = Text(fit(text, width)) if isinstance(text, str) else text
        cell.truncate(max(1, width), overflow="ellipsis")
        cell.align("right" if right else "left", max(0, width))
        return cell

    def _cells(self, index: int) -> list[Text]:
        columns = zip(self._row_at(index), self.ordered_columns[1:], self._heads, strict=True)
        return [Text(), *(self._cell(text, column.width - 1, head.right) for text, column, head in columns)]

    def go_to(self, index: int) -> None:
        index = max(0, min(index, self._count - 1))
        if not self._first <= index < self._first + self.row_count:
            before, self._first = self._first, self._first_around(index)
            for row in range(self.row_count):
                for column, cell in enumerate(self._cells(self._first + row)):
                    self.update_cell_at(Coordinate(row, column), cell)
            self.scroll_to(y=self.scroll_y + before - self._first, animate=False, immediate=True)
        self.move_cursor(row=index - self._first, scroll=False)

    def action_step(self, by: int) -> None:
        if self._count:
            self.go_to((self.index + by) % self._count)

    def action_leap(self, by: int) -> None:
        self.go_to(self.index + by)

    def action_first(self) -> None:
        self.go_to(0)

    def action_last(self) -> None:
        self.go_to(self._count)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_leap(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_leap(-1)

    def render_line(self, y: int) -> Strip:
        line, row = super().render_line(y), y - self.header_height
        is_current = row >= 0 and row + self.scroll_offset.y == self.cursor_row * self.row_height
        return with_pointer(line) if is_current and self.show_cursor and self._count else line
