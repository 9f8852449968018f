"""One table of actions feeds the keys, the footer, the menu, the help and the mouse."""

from typing import Any, NamedTuple


class Press(NamedTuple):
    """An action, by key or by click. `value` is the digit, the field or the row that it was about."""

    action: str
    value: Any = None


class Action(NamedTuple):
    """`keys` are Textual's names, and `cap` is what the footer shows. Its words are `action.<name>`."""

    keys: tuple[str, ...] = ()
    cap: str = ""
    in_menu: bool = False


def _letter(key: str) -> Action:
    return Action((key,), key, in_menu=True)


# In the order of the menu. No key needs a function key, Alt, or a Ctrl key that tmux or screen takes.
ACTIONS = {
    "up": Action(("up", "k"), "↑↓"),
    "down": Action(("down", "j"), "↑↓"),
    "left": Action(("left", "h"), "←→"),
    "right": Action(("right", "l"), "←→"),
    "next": Action(("tab",), "Tab"),
    "previous": Action(("shift+tab",), "Shift+Tab"),
    "choose": Action(("enter", "space"), "Enter"),
    "digit": Action(tuple("0123456789"), "1-6"),
    "erase": Action(("backspace", "delete"), "Backspace"),
    "page-up": Action(("pageup",), "PgUp"),
    "page-down": Action(("pagedown",), "PgDn"),
    "first": Action(("home",), "Home"),
    "last": Action(("end",), "End"),
    "back": Action(("escape",), "Esc"),
    "menu": Action(("m", "ctrl+p"), "m"),
    "leave": Action(in_menu=True),
    "lobby": Action(in_menu=True),
    "chat": _letter("c"),
    "read-chat": Action(in_menu=True),
    "hand-over": Action(in_menu=True),
    "rematch": _letter("n"),
    "evening": _letter("g"),
    "throw-out": Action(("a",), "a"),
    "totals": _letter("o"),
    "stop": Action(("s",), "s"),
    "turn": Action(("w",), "w"),
    "spoke": _letter("x"),
    "undo": _letter("u"),
    "redo": _letter("r"),
    "hint": _letter("t"),
    "flip": _letter("f"),
    "edit": _letter("e"),
    "type": Action(("slash",), "/", in_menu=True),
    "earlier": Action(("comma",), ",", in_menu=True),
    "later": Action(("full_stop",), "."),
    "huff": Action(in_menu=True),
    "resign": Action(in_menu=True),
    "draw": Action(in_menu=True),
    "rename": Action(in_menu=True),
    "export": Action(in_menu=True),
    "history": Action(in_menu=True),
    "rules": Action(("question_mark",), "?", in_menu=True),
    "settings": Action(in_menu=True),
    "quit": _letter("q"),
}

_BY_KEY = {key: name for name, action in ACTIONS.items() for key in action.keys}


def press_of(key: str) -> Press | None:
    """Caps Lock does no harm."""
    action = _BY_KEY.get(key.lower() if len(key) == 1 else key)
    return None if action is None else Press(action, key if action == "digit" else None)


class Offer(NamedTuple):
    """An action in the footer. `label` and `cap` are given where they differ from the action's own."""

    action: str
    label: str = ""
    cap: str = ""
