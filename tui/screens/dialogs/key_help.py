"""The keys of the table, as the help lists them under the rules."""

from collections.abc import Callable

from textual.binding import Binding
from textual.content import Content

from tui.actions import DEFAULT_KEYS, STANDARD_KEYS, Action
from tui.paint.canvas import wrap
from tui.screens import keys
from tui.text.words import Words
from tui.widgets.bindings import action_of
from tui.widgets.text import padded

_CAP_WIDTH = 12


def key_help_lines(words: Words, width: int, can: Callable[[Action], bool] | None) -> list[Content]:
    """Each action of the table that has a text `help.key.<action>`. Those not available now are muted."""
    bound = (action_of(each) if each.id else Action.DIGIT for each in keys.TABLE if isinstance(each, Binding))
    lines, details = [], {"letters": _cursor_letters(words)}
    for action in dict.fromkeys(bound):
        text = words.find([f"help.key.{action.value}"], details)
        if not text:
            continue
        cap = words.find([f"help.cap.{action.value}"]) or words.key_for(action)
        style = "$muted" if can and not can(action) else ""
        for row in wrap(text, max(10, width - _CAP_WIDTH)):
            lines.append(Content.styled(padded(cap, _CAP_WIDTH) + row, style))
            cap = ""
    return lines


def _cursor_letters(words: Words) -> str:
    """`h j k l`, or the user's own."""
    names = []
    for action in (Action.LEFT, Action.DOWN, Action.UP, Action.RIGHT):
        own = words.user_keys.get(action, DEFAULT_KEYS[action].split(","))
        names.append(words.key_name(next((key for key in own if key not in STANDARD_KEYS), own[0])))
    return " ".join(names)
