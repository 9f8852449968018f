"""Which keys each screen and dialog binds. A key only names an action; the screen's commands do the rest.

They are all in this file, so that a user's own keys can be checked for clashes on every screen.
"""

from textual.binding import Binding, BindingType

from tui.actions import ARROWS, DEFAULT_KEYS, Action
from tui.widgets.bindings import rebindable

Layout = list[BindingType]


def bind(action: Action, keys: str = "", *, priority: bool = False, keep_all: bool = False) -> Binding:
    """Without `keys`, the action has its default ones."""
    perform = f"perform({action.value!r})"
    return rebindable(action, keys or DEFAULT_KEYS[action], perform, priority=priority, keep_all=keep_all)


def _usual(*actions: Action, priority: bool = False) -> Layout:
    return [bind(action, priority=priority) for action in actions]


def _beside_field(action: Action, keys: str = "") -> Binding:
    """A user's letter would be typed into the field, so the default sign stays as well."""
    return bind(action, keys, priority=True, keep_all=True)


_DIGITS: Layout = [Binding(digit, f"digit('{digit}')") for digit in "0123456789"]
_TABS = _usual(Action.NEXT, Action.PREVIOUS, priority=True)
_PAGING = _usual(Action.PAGE_UP, Action.PAGE_DOWN, Action.FIRST, Action.LAST)
_BOARD = [*_usual(*ARROWS), *_TABS, bind(Action.CHOOSE), *_DIGITS, bind(Action.ERASE)]
_RULES = bind(Action.RULES, priority=True)

DIALOG = _usual(Action.BACK, Action.MENU, Action.PALETTE, Action.NEXT_GAME)
PAGE = [*DIALOG, bind(Action.QUIT)]

# Screens

TABLE = [  # in the order of the help
    *_BOARD,
    *_PAGING,
    *DIALOG,
    *_usual(Action.CHAT, Action.REMATCH, Action.EVENING, Action.THROW_OUT, Action.TOTALS, Action.PANEL),
    *_usual(Action.STOP, Action.TURN, Action.SPOKE, Action.SKIP, Action.JOIN, Action.DEPART),
    *_usual(Action.UNDO, Action.REDO, Action.HINT, Action.FLIP, Action.COMMENT, Action.SHELF),
    *_usual(Action.EDIT, Action.TYPE, Action.EARLIER, Action.LATER, Action.LESSON, Action.FINE),
    *_usual(Action.RULES, Action.QUIT),  # without priority, so that a number being typed gets the key first
]
_PRACTICE = [
    *PAGE,
    *_BOARD,
    _RULES,
    *_usual(Action.STOP, Action.TURN, Action.HINT, Action.UNDO, Action.PUZZLES),
]
LESSON = [*_PRACTICE, bind(Action.LESSON)]
PUZZLES = [
    *_PRACTICE,
    bind(Action.PAGE_DOWN, "n,pagedown"),
    *_usual(Action.PAGE_UP, Action.FLIP, Action.TYPE),
]
REVIEW = [
    *PAGE,
    *_TABS,
    *_PAGING,
    _RULES,
    *_usual(*ARROWS, Action.CHOOSE, Action.HINT, Action.EARLIER, Action.LATER),
    *_usual(Action.RETRY, Action.NEXT_PLAYER, Action.PANEL, Action.FLIP),
]
SKETCH = [
    *PAGE,
    *_BOARD,
    *_usual(Action.FLIP, Action.PANEL, Action.BEGIN, Action.OTHER_SIDE, Action.CLEAR_BOARD),
    *_usual(Action.USUAL_START, Action.MORE, Action.FEWER),
]
PICKER = [
    *PAGE,
    *_TABS,
    _beside_field(Action.RULES),
    bind(Action.UP, "up"),
    bind(Action.DOWN, "down"),
    bind(Action.LEFT, "left", priority=True),
    bind(Action.RIGHT, "right", priority=True),
    *_usual(Action.CHOOSE, Action.PAGE_UP, Action.PAGE_DOWN, Action.FIRST, Action.LAST, priority=True),
]
EVENING = [
    *PICKER,
    _beside_field(Action.JOIN, "plus"),
    _beside_field(Action.DETAILS, "number_sign"),
    _beside_field(Action.SETTLE),
    _beside_field(Action.FINE),
    bind(Action.EARLIER, "comma,shift+up"),
    bind(Action.LATER, "full_stop,shift+down"),
]
SETUP = [*PAGE, bind(Action.CHOOSE), _beside_field(Action.RULES)]
RATINGS = [*PAGE, *_usual(Action.UP, Action.DOWN, Action.FILTER)]
HISTORY = [
    *PAGE,
    *_TABS,
    *_usual(Action.LEFT, Action.RIGHT, priority=True),
    bind(Action.CHOOSE, "enter"),
    *_usual(Action.UP, Action.DOWN, Action.DETAILS, Action.FILTER, Action.RENAME, Action.REVIEW),
    *_usual(Action.COUNT, Action.DELETE, Action.EXPORT, Action.SEASON, Action.THEIR_GAMES),
    *_usual(Action.FINE, Action.EXPENSE, Action.KITTY),
]
LOBBY = [*PAGE, *_usual(Action.WATCH, Action.NEW_TABLE, Action.DECLINE, Action.PEOPLE, Action.CHAT)]
TOURNAMENTS = [*PAGE, bind(Action.NEW_TOURNAMENT)]
TOURNAMENT = [
    *PAGE,
    *_TABS,
    bind(Action.CHOOSE, priority=True),
    *_usual(Action.RESULT, Action.EXPORT, Action.BEGIN, Action.DECLINE, Action.RULES),
]

# Dialogs

FORM = [*DIALOG, bind(Action.CHOOSE)]
LINK = [*DIALOG, bind(Action.CHOOSE, "enter")]
SEARCH = [*DIALOG, bind(Action.DOWN, "down,tab"), bind(Action.UP, "up,shift+tab")]
TALK = [
    *DIALOG,
    bind(Action.UP, "up"),
    bind(Action.DOWN, "down"),
    *_usual(Action.PAGE_UP, Action.PAGE_DOWN, priority=True),
]
READER = [
    *DIALOG,
    *_usual(Action.UP, Action.DOWN, priority=True),
    bind(Action.PAGE_DOWN, "pagedown,space", priority=True),
    bind(Action.CHOOSE, "enter"),
    *_usual(Action.RULES, Action.QUIT),
]
RULES_READER = [*READER, *_usual(Action.LESSON, Action.PUZZLES)]
PERSON = [*READER, bind(Action.THEIR_GAMES)]
STANDINGS = [*FORM, *_usual(Action.EVENING, Action.DETAILS, Action.KEEP_SCORE)]
CORRECTION = [*DIALOG, *_usual(Action.INSERT, Action.DELETE, Action.NEXT, Action.PREVIOUS)]

SCREENS = (
    TABLE,
    LESSON,
    PUZZLES,
    REVIEW,
    SKETCH,
    PICKER,
    EVENING,
    SETUP,
    HISTORY,
    RATINGS,
    LOBBY,
    TOURNAMENTS,
    TOURNAMENT,
)
DIALOGS = (DIALOG, FORM, LINK, SEARCH, TALK, READER, RULES_READER, PERSON, STANDINGS, CORRECTION)
