"""Bindings of typed actions. They feed the keys, the footer, the menu, the palette and the help.

No key needs a function key, Alt, or a Ctrl key that tmux or screen takes.
"""

from textual.binding import Binding

from tui.actions import Action


def bind(action: Action, keys: str, cap: str = "", *, priority: bool = False) -> Binding:
    """`cap` is what the footer shows; by default the first key. Caps Lock does no harm."""
    names = keys.split(",")
    capitals = [name.upper() for name in names if len(name) == 1]
    return Binding(
        ",".join(names + capitals),
        f"perform({action.value!r})",
        key_display=cap or names[0],
        priority=priority,
        id=action.value,
    )


CHOOSE = bind(Action.CHOOSE, "enter,space", "Enter")
BACK = bind(Action.BACK, "escape", "Esc")
RULES = bind(Action.RULES, "question_mark", "?", priority=True)
NEXT = bind(Action.NEXT, "tab", "Tab", priority=True)
PREVIOUS = bind(Action.PREVIOUS, "shift+tab", "Shift+Tab", priority=True)
MENU = bind(Action.MENU, "m")
PALETTE = bind(Action.PALETTE, "ctrl+p", "Ctrl+P")
NEXT_GAME = bind(Action.NEXT_GAME, "ctrl+n", "Ctrl+N")
QUIT = bind(Action.QUIT, "q")
LESSON = bind(Action.LESSON, "y")
PUZZLES = bind(Action.PUZZLES, "z")

# In the order of the help, which any screen can show.
AT_THE_TABLE = [
    bind(Action.UP, "up,k", "↑↓"),
    bind(Action.DOWN, "down,j", "↑↓"),
    bind(Action.LEFT, "left,h", "←→"),
    bind(Action.RIGHT, "right,l", "←→"),
    NEXT,
    PREVIOUS,
    CHOOSE,
    *(
        Binding(digit, f"digit('{digit}')", key_display="1-6", id=Action.DIGIT.value)
        for digit in "0123456789"
    ),
    bind(Action.ERASE, "backspace,delete", "Backspace"),
    bind(Action.PAGE_UP, "pageup", "PgUp"),
    bind(Action.PAGE_DOWN, "pagedown", "PgDn"),
    bind(Action.FIRST, "home", "Home"),
    bind(Action.LAST, "end", "End"),
    BACK,
    MENU,
    PALETTE,
    NEXT_GAME,
    bind(Action.CHAT, "c"),
    bind(Action.REMATCH, "n"),
    bind(Action.EVENING, "g"),
    bind(Action.THROW_OUT, "a"),
    bind(Action.TOTALS, "o"),
    bind(Action.PANEL, "b"),
    bind(Action.STOP, "s"),
    bind(Action.TURN, "w"),
    bind(Action.SPOKE, "x"),
    bind(Action.SKIP, "p"),
    bind(Action.JOIN, "i"),
    bind(Action.DEPART, "v"),
    bind(Action.UNDO, "u"),
    bind(Action.REDO, "r"),
    bind(Action.HINT, "t"),
    bind(Action.FLIP, "f"),
    bind(Action.COMMENT, "z"),
    bind(Action.SHELF, "d"),
    bind(Action.EDIT, "e"),
    bind(Action.TYPE, "slash", "/"),
    bind(Action.EARLIER, "comma", ","),
    bind(Action.LATER, "full_stop", "."),
    LESSON,
    RULES,
    QUIT,
]
