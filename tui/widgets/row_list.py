"""A list to choose from."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.style import Style as RichStyle
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.actions import Action
from tui.paint.canvas import fit, width_of, wrap
from tui.widgets.bindings import rebindable
from tui.widgets.text import heading, spread, with_pointer

Value = TypeVar("Value")


class Row(NamedTuple, Generic[Value]):
    """A row without a `value` is a heading. Without a text as well, it is a gap.

    `aside` stands at its right, and `detail` under it. A `tail` follows the text as far as there is room.
    """

    text: str = ""
    value: Value | None = None
    aside: str = ""
    detail: str = ""
    tail: str = ""


class _RowVisual(Visual):
    def __init__(self, row: Row[Any], heading_style: str) -> None:
        self._row = row
        self._heading_style = heading_style

    def _lines(self, width: int, quiet: str) -> list[Content]:
        text, value, aside, detail, tail = self._row
        if value is None:
            return [heading(text, width, self._heading_style) if text else Content(" ")]
        room = width - 2 - (width_of(aside) + 3 if aside else 0)
        if tail and width_of(text) + 7 <= room:
            text = fit(text + tail, room)
        first, *rest = [text] if width_of(text) <= room else wrap(text, room)
        lines = [spread(Content(f"  {fit(first, room)}"), Content.styled(aside, quiet), width - 1)]
        lines += [Content(f"    {fit(line, width - 4)}") for line in rest]
        return [*lines, Content.styled(f"  {fit(detail, width - 3)}", quiet)] if detail else lines

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        lines = self._lines(
            width, "" if style.bold else "$muted"
        )  # the chosen row is bold, and of one colour
        return [line.render_strips(width, 1, style, options)[0] for line in lines]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._lines(width, ""))


class RowList(OptionList, Generic[Value]):
    """A click moves the cursor, and a second one chooses; with `one_click` the first does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        rebindable(Action.DOWN, "j,tab", "cursor_down"),
        rebindable(Action.UP, "k,shift+tab", "cursor_up"),
        Binding("space", "select"),
    ]

    def __init__(
        self, *, one_click: bool = False, focusable: bool = True, heading_style: str = "$muted"
    ) -> None:
        super().__init__(markup=False)
        self.can_focus = focusable
        self.rows: Sequence[Row[Value]] = ()
        self._one_click = one_click
        self._heading_style = heading_style

    @property
    def current(self) -> Value | None:
        return None if self.highlighted is None else self.rows[self.highlighted].value

    def show_rows(self, rows: Sequence[Row[Value]], current: Value | None = None) -> None:
        """The cursor goes to `current`, or else to the first row."""
        if rows != self.rows:
            top, self.rows = self.scroll_y, rows
            self.set_options(
                Option(_RowVisual(row, self._heading_style), disabled=row.value is None) for row in rows
            )
            self.scroll_y = top
        choices = [at for at, row in enumerate(rows) if row.value is not None]
        self.highlighted = next(
            (at for at in choices if rows[at].value == current), min(choices, default=None)
        )

    def action_page_up(self) -> None:
        """A list that has no room on the screen, or none yet, has no pages, and Textual would fail."""
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]

    def scroll_to_highlight(self, top: bool = False) -> None:
        """A heading comes into view with the row under it."""
        super().scroll_to_highlight(top)
        if self.highlighted == 1 and self.rows[0].value is None:
            self.scroll_to(y=0, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if (row := _row_in(line)) is None:
            return Strip.blank(line.cell_length, self.rich_style)  # the list's ground, and not a row's
        if row != self.highlighted:
            return line
        if self.get_component_rich_style("option-list--option-highlighted").reverse:
            line = line.apply_style(RichStyle(reverse=True))  # an OptionList leaves that out
        is_first = y == 0 or _row_in(super().render_line(y - 1)) != self.highlighted
        return with_pointer(line) if is_first else line

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)

    def on_click(self, event: events.Click) -> None:
        at = event.style.meta.get("option")
        if at not in (None, self.highlighted) and not self._one_click and self.rows[at].value is not None:
            event.prevent_default()
            self.highlighted = at

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._move_by_wheel(event, range((self.highlighted or 0) + 1, len(self.rows)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._move_by_wheel(event, range((self.highlighted or 0) - 1, -1, -1))

    def _move_by_wheel(self, event: events.MouseEvent, way: range) -> None:
        """The wheel moves the cursor, and stops at the ends. A swipe comes with Alt, and moves the list."""
        if event.meta:
            return
        event.prevent_default()
        event.stop()
        self.highlighted = next((at for at in way if self.rows[at].value is not None), self.highlighted)


def _row_in(line: Strip) -> int | None:
    first = next(iter(line), None)
    return first.style.meta.get("option") if first and first.style else None
