"""Going round a list of choices."""

from collections.abc import Sequence
from typing import TypeVar

from tui.actions import Action, Press

Value = TypeVar("Value")


def stepped(choices: Sequence[Value], current: Value | None, by: int) -> Value:
    """From outside the list, a step forward leads to its first choice, and one back to its last."""
    if current not in choices:
        return choices[0] if by > 0 else choices[-1]
    return choices[(choices.index(current) + by) % len(choices)]


def tabbed(choices: Sequence[Value], current: Value | None, action: Press) -> Value:
    """Where Tab or Shift+Tab leads."""
    return stepped(choices, current, 1 if action is Action.NEXT else -1)
