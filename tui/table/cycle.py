"""Going round a list of choices."""

from collections.abc import Sequence
from typing import TypeVar

from tui.actions import Action, Press

Choice = TypeVar("Choice")


def stepped(choices: Sequence[Choice], current: Choice | None, by: int) -> Choice:
    """From outside the list, a step forward leads to its first choice, and one back to its last."""
    at = choices.index(current) if current in choices else -(by > 0)
    return choices[(at + by) % len(choices)]


def tabbed(choices: Sequence[Choice], current: Choice | None, action: Press) -> Choice:
    """Where Tab or Shift+Tab leads."""
    return stepped(choices, current, 1 if action is Action.NEXT else -1)
