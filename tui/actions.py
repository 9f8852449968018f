"""What a player can ask for, and by which keys. A drawing links its parts to these too."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, dataclass_transform


class Action(Enum):
    """The name of a command. Its words are `action.<value>`, and `keys.toml` calls it by its value."""

    # Everywhere
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    NEXT = "next"
    PREVIOUS = "previous"
    CHOOSE = "choose"
    PAGE_UP = "page-up"
    PAGE_DOWN = "page-down"
    FIRST = "first"
    LAST = "last"
    BACK = "back"
    MENU = "menu"
    PALETTE = "palette"
    OVERFLOW = "overflow"  # lists what the footer has no room for
    # Parts of a move
    DIGIT = "digit"  # stands for them all in the footer and the help
    ERASE = "erase"
    ENTER = "enter"
    THROW = "throw"
    THROW_OUT = "throw-out"
    STOP = "stop"
    TURN = "turn"
    TURN_BACK = "turn-back"
    # In the menu, the likeliest first
    LEAVE = "leave"
    LOBBY = "lobby"
    NEXT_GAME = "next-game"
    NEW_TABLE = "new-table"
    PEOPLE = "people"
    CHAT = "chat"
    NEW_TOURNAMENT = "new-tournament"
    RESULT = "result"
    RETIRE = "retire"
    INVITE = "invite"
    LINK = "link"
    WITHDRAW = "withdraw"
    CLOSE_TABLE = "close-table"
    STAND_UP = "stand-up"
    HAND_OVER = "hand-over"
    CLAIM = "claim"
    TAKE_BACK = "take-back"
    ASK_IN = "ask-in"
    REMATCH = "rematch"
    EVENING = "evening"
    BEGIN = "begin"
    OTHER_SIDE = "other-side"
    CLEAR_BOARD = "clear-board"
    USUAL_START = "usual-start"
    COMMENT = "comment"
    SHELF = "shelf"
    PANEL = "panel"
    SPOKE = "spoke"
    HUFF = "huff"
    UNDO = "undo"
    HINT = "hint"
    RETRY = "retry"
    NEXT_PLAYER = "next-player"
    EDIT = "edit"
    FINE = "fine"
    JOIN = "join"
    SKIP = "skip"
    DEPART = "depart"
    DISCARD = "discard"
    RESIGN = "resign"
    DRAW = "draw"
    REVIEW = "review"
    RELATIVES = "relatives"
    HOUSE_RULES = "house-rules"
    DETAILS = "details"
    SETTLE = "settle"
    EXPENSE = "expense"
    FILTER = "filter"
    THEIR_GAMES = "their-games"
    COUNT = "count"
    DELETE = "delete"
    SEASON = "season"
    KITTY = "kitty"
    RATINGS = "ratings"
    TOURNAMENTS = "tournaments"
    HISTORY = "history"
    PAST_EVENINGS = "past-evenings"
    RULES = "rules"
    REDO = "redo"
    EARLIER = "earlier"
    TOTALS = "totals"
    TRAIL = "trail"
    RENAME = "rename"
    EXPORT = "export"
    FLIP = "flip"
    NUMBERS = "numbers"
    TYPE = "type"
    LESSON = "lesson"
    PUZZLES = "puzzles"
    OPEN_GAME = "open-game"
    SKETCH = "sketch"
    SETTINGS = "settings"
    ADD_DEVICE = "add-device"
    ACCOUNT = "account"
    QUIT = "quit"
    # Of one screen or dialog
    LATER = "later"
    MORE = "more"
    FEWER = "fewer"
    AGREE = "agree"
    DECLINE = "decline"
    WATCH = "watch"
    INSERT = "insert"
    KEEP_SCORE = "keep-score"


ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)
# What a game's view makes its moves from.
MOVE_ACTIONS = (
    *ARROWS,
    *(Action.NEXT, Action.PREVIOUS, Action.CHOOSE, Action.PAGE_UP, Action.PAGE_DOWN),
    *(Action.DIGIT, Action.ERASE, Action.ENTER, Action.THROW, Action.THROW_OUT),
    *(Action.STOP, Action.TURN, Action.TURN_BACK),
)

# Textual's own lists and fields use these keys too, so a user's keys neither take nor replace them.
STANDARD_KEYS = frozenset(
    {"up", "down", "left", "right", "shift+up", "shift+down", "pageup", "pagedown", "home", "end"}
    | {"tab", "shift+tab", "enter", "space", "escape", "backspace", "delete", "insert"}
)
# By Textual's names. The first key is the one that is shown. `screens/keys.py` says which screen binds which.
# None is a function key, needs Alt, or is a Ctrl key that tmux or screen takes.
DEFAULT_KEYS = {
    Action.UP: "up,k",
    Action.DOWN: "down,j",
    Action.LEFT: "left,h",
    Action.RIGHT: "right,l",
    Action.NEXT: "tab",
    Action.PREVIOUS: "shift+tab",
    Action.CHOOSE: "enter,space",
    Action.PAGE_UP: "pageup",
    Action.PAGE_DOWN: "pagedown",
    Action.FIRST: "home",
    Action.LAST: "end",
    Action.BACK: "escape",
    Action.MENU: "m",
    Action.PALETTE: "ctrl+p",
    Action.NEXT_GAME: "ctrl+n",
    Action.RULES: "question_mark",
    Action.QUIT: "q",
    Action.ERASE: "backspace,delete",
    Action.THROW: "space",  # a prompt names it for throwing; the key is bound to CHOOSE
    Action.THROW_OUT: "a",
    Action.STOP: "s",
    Action.TURN: "w",
    Action.SPOKE: "x",
    Action.SKIP: "p",
    Action.JOIN: "i",
    Action.DEPART: "v",
    Action.UNDO: "u",
    Action.REDO: "r",
    Action.HINT: "t",
    Action.FLIP: "f",
    Action.EDIT: "e",
    Action.TYPE: "slash",
    Action.EARLIER: "comma",
    Action.LATER: "full_stop",
    Action.TOTALS: "o",
    Action.PANEL: "b",
    Action.CHAT: "c",
    Action.REMATCH: "n",
    Action.EVENING: "g",
    Action.COMMENT: "z",
    Action.SHELF: "d",
    Action.LESSON: "y",
    Action.PUZZLES: "z",
    Action.RETRY: "r",
    Action.NEXT_PLAYER: "p",
    Action.BEGIN: "s",
    Action.OTHER_SIDE: "w",
    Action.CLEAR_BOARD: "c",
    Action.USUAL_START: "n",
    Action.MORE: "plus",
    Action.FEWER: "minus",
    Action.DETAILS: "number_sign,e",
    Action.SETTLE: "equals_sign",
    Action.FINE: "exclamation_mark",
    Action.EXPENSE: "a",
    Action.KITTY: "c",
    Action.KEEP_SCORE: "n",
    Action.FILTER: "f",
    Action.RENAME: "r",
    Action.REVIEW: "t",
    Action.COUNT: "x",
    Action.DELETE: "d,delete",
    Action.INSERT: "i,insert",
    Action.EXPORT: "p",
    Action.SEASON: "s",
    Action.THEIR_GAMES: "g",
    Action.WATCH: "w",
    Action.NEW_TABLE: "n",
    Action.DECLINE: "d,delete",
    Action.PEOPLE: "p",
    Action.NEW_TOURNAMENT: "n",
    Action.RESULT: "e",
}


@dataclass_transform(frozen_default=True)
class Target:
    """A press on one thing, such as a field. One that only one game needs is defined with its view.

    Every kind is a dataclass. They share the methods below, since generating them would slow the start.
    """

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Digit(Target):
    text: str


class Letter(Target):
    """For a view that `takes_letters`."""

    text: str


class PickField(Target):
    field: str


class LookAt(Target):
    moves: int


class EditEntry(Target):
    index: int


class RenameSeat(Target):
    seat: int


class PickRow(Target):
    row: int


class Leaf(Target):
    """Scrolls a score sheet."""

    rows: int = 0
    players: int = 0


Press = Action | Target


class Offer(NamedTuple):
    """An action for the footer, which shows it while it is available.

    `label` and `cap`, the name of its key, are given where they differ from the action's own.
    """

    action: Action
    label: str = ""
    cap: str = ""
    for_keys: bool = False  # left out on a touch screen, where the board itself is tapped
    urgent: bool = False  # stays in the footer however narrow that is
