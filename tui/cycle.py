"""Going round a list of choices."""

from collections.abc import Sequence
from typing import TypeVar

from tui.actions import Action, Press

Value = TypeVar("Value")


def stepped(choices: Sequence[Value], current: Value | None, by: int) -> Value:
    """From outside the list, a step forward leads to its first choice, and one back to its last."""
    at = choices.index(current) if current in choices else -(by > 0)
    return choices[(at + by) % len(choices)]


def tabbed(choices: Sequence[Value], current: Value | None, action: Press) -> Value:
    """Where Tab or Shift+Tab leads."""
    return stepped(choices, current, 1 if action is Action.NEXT else -1)
