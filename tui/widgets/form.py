"""Rows of choices and names, as in the set-up and the settings."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from tui.actions import Action
from tui.paint.canvas import width_of
from tui.widgets.bindings import rebindable
from tui.widgets.field import Field
from tui.widgets.text import padded


class Typing(NamedTuple):
    """A row's text field. While `text` is empty it shows the row's value. `aside` stands after it."""

    text: str
    take: Callable[[str], object]
    longest: int
    digits_only: bool = False
    aside: str = ""


class Choice(NamedTuple):
    """`step` goes to the next or previous value. `help` is for the screen to show."""

    label: str
    value: str
    step: Callable[[int], object]
    typing: Typing | None = None
    help: str = ""
    shown: bool = True
    spaced: bool = False  # it begins a new group


class FormRow(Widget):
    """A label and a value that ← and → change. A `Select` would need two more keys for each change."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        rebindable(Action.LEFT, "h", "step(-1)"),
        rebindable(Action.RIGHT, "l", "step(1)"),
    ]

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.choice = choice
        self.field: Field | None = None
        self.can_focus = choice.typing is None
        self._left = 0
        self._current = self._stacked = False
        self._is_editing = False  # clicked or typed in, since the cursor came or the value was stepped
        if typing := choice.typing:
            self.field = Field(typing.text, longest=typing.longest, reserved="?")
            self.field.restrict = "[0-9]*" if typing.digits_only else None

    def compose(self) -> ComposeResult:
        if self.field:
            yield self.field

    @property
    def _aside(self) -> str:
        return f" {self.choice.typing.aside}" if self.choice.typing and self.choice.typing.aside else ""

    def show(self, choice: Choice, left: int, width: int, *, current: bool) -> None:
        """If the label or the value is too long for them to share a line, the value goes under it."""
        before = (self.choice.label, self.choice.value, self._aside, self._left, self._current)
        is_long = not self.field and width_of(choice.value) > width - left - 4
        self._stacked = is_long or width_of(choice.label) > left - 3
        self.choice, self._left, self._current = choice, 2 if self._stacked else left, current
        self._is_editing &= current
        self.display, self.styles.height = choice.shown, 2 if self._stacked else 1
        if self.field and choice.typing:
            self.field.styles.margin = (int(self._stacked), 2 + width_of(self._aside), 0, self._left + 2)
            self.field.placeholder = choice.value
            if self.field.value != choice.typing.text:
                self.field.set_text(choice.typing.text)
        if before != (choice.label, choice.value, self._aside, self._left, current):
            self.refresh()

    def render(self) -> Content:
        current, arrow = self._current, "$gold" if self._current else "$faint"
        label = f"{self.choice.label}\n " if self._stacked else padded(self.choice.label, self._left - 3)
        width = self.size.width - self._left - 4 - width_of(self._aside)
        value = padded("" if self.field else self.choice.value, width)
        return Content.assemble(
            (f"▸ {label}" if current else f"  {label}", "bold $gold" if current else "$muted"),
            (" ◂ ", arrow),
            (value, "bold on $raised" if current else ""),
            (self._aside, "$good"),
            (" ▸", arrow),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In a text that is being edited, the arrows move the caret until it is at that end."""
        field = self.field
        if action != "step" or field is None or field.is_all_selected:
            return True
        return field.cursor_at_end if parameters == (1,) else field.cursor_at_start

    def action_step(self, by: int) -> None:
        self.choice.step(by)
        self._is_editing = False
        if self.field:
            self.field.select_all()  # so that the other arrow steps back

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.choice.typing and event.value != self.choice.typing.text:
            self._is_editing = True
            self.choice.typing.take(event.value)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x = event.screen_x - self.region.x
        self.screen.set_focus(self.field or self)
        if self.field and not self._is_editing:
            self.field.select_all()  # a finger must tap to get a keyboard, and then types over the text
        self._is_editing = True
        if self._stacked and event.screen_y == self.region.y:
            return  # on the label
        if abs(x - self._left) <= 1:
            self.action_step(-1)
        elif x >= self.size.width - 2 or (x > self._left and not self.field):
            self.action_step(1)


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """`choices` is asked anew at each change, since one choice can change the others. Their number stays."""

    BINDINGS: ClassVar[list[BindingType]] = [
        rebindable(Action.DOWN, "down,tab,j", "move(1)"),
        rebindable(Action.UP, "up,shift+tab,k", "move(-1)"),
        Binding("home,pageup", "go_to(0)"),
        Binding("end,pagedown", "go_to(-1)"),
    ]

    def __init__(self, choices: Callable[[], Sequence[Choice]]) -> None:
        super().__init__()
        self._choices = choices
        self.rows = [FormRow(choice) for choice in choices()]

    def compose(self) -> ComposeResult:
        yield from self.rows

    @property
    def _shown(self) -> list[FormRow]:
        return [row for row in self.rows if row.choice.shown]

    @property
    def current(self) -> FormRow:
        focused = self.screen.focused
        return next((row for row in self._shown if focused is (row.field or row)), self._shown[0])

    def update(self, width: int, height: int) -> None:
        """Shows the current choices, with a blank line between groups if there is room."""
        choices = self._choices()
        shown = [choice for choice in choices if choice.shown]
        needs = [width_of(choice.label) + 4 for choice in shown]
        left = min(max((need for need in needs if need <= width // 2 + 1), default=0), width // 2)
        roomy, current = len(shown) + sum(choice.spaced for choice in shown) <= height, self.current
        for row, choice in zip(self.rows, choices, strict=True):
            row.show(choice, left, width, current=row is current)
            row.set_class(choice.spaced and roomy, "spaced")
        self._focus(self.current)

    def _focus(self, row: FormRow) -> None:
        if self.screen.focused is not (row.field or row):
            self.screen.set_focus(row.field or row, scroll_visible=False)
            self.call_after_refresh(self.scroll_to_widget, row, animate=False)

    def action_move(self, by: int) -> None:
        self.action_go_to((self._shown.index(self.current) + by) % len(self._shown))

    def action_go_to(self, index: int) -> None:
        self._focus(self._shown[index])
