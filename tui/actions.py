"""What a player can ask for. Screens bind keys to these, and a drawing links its parts to them."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Action(Enum):
    """Its words are `action.<value>`. A screen's `action_<name>` does it, or else the game's view."""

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
    # Parts of a move
    DIGIT = "digit"  # stands for them all in the footer and the help
    ERASE = "erase"
    ENTER = "enter"
    THROW = "throw"
    THROW_OUT = "throw-out"
    STOP = "stop"
    TURN = "turn"
    TURN_BACK = "turn-back"
    # In the menu, in its order
    LEAVE = "leave"
    LOBBY = "lobby"
    NEXT_GAME = "next-game"
    NEW_TABLE = "new-table"
    PEOPLE = "people"
    CHAT = "chat"
    INVITE = "invite"
    LINK = "link"
    WITHDRAW = "withdraw"
    CLOSE_TABLE = "close-table"
    STAND_UP = "stand-up"
    HAND_OVER = "hand-over"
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
    TOTALS = "totals"
    SPOKE = "spoke"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    REVIEW = "review"
    RETRY = "retry"
    NEXT_PLAYER = "next-player"
    FLIP = "flip"
    NUMBERS = "numbers"
    EDIT = "edit"
    TRAIL = "trail"
    TYPE = "type"
    EARLIER = "earlier"
    HUFF = "huff"
    JOIN = "join"
    SKIP = "skip"
    DEPART = "depart"
    RESIGN = "resign"
    DRAW = "draw"
    RENAME = "rename"
    EXPORT = "export"
    HOUSE_RULES = "house-rules"
    DETAILS = "details"
    SETTLE = "settle"
    FILTER = "filter"
    COUNT = "count"
    DELETE = "delete"
    SEASON = "season"
    HISTORY = "history"
    LESSON = "lesson"
    PUZZLES = "puzzles"
    OPEN_GAME = "open-game"
    SKETCH = "sketch"
    RULES = "rules"
    SETTINGS = "settings"
    ADD_DEVICE = "add-device"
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


@dataclass(frozen=True)
class Command:
    """An action that is about something. One that only one game needs stands beside that game's view."""


@dataclass(frozen=True)
class Digit(Command):
    text: str


@dataclass(frozen=True)
class PickField(Command):
    field: str


@dataclass(frozen=True)
class LookAt(Command):
    moves: int


@dataclass(frozen=True)
class EditEntry(Command):
    index: int


@dataclass(frozen=True)
class RenameSeat(Command):
    seat: int


@dataclass(frozen=True)
class PickRow(Command):
    row: int


@dataclass(frozen=True)
class Leaf(Command):
    """Through a score sheet."""

    rows: int = 0
    players: int = 0


Press = Action | Command


class Offer(NamedTuple):
    """An action in the footer. `label` and `cap` are given where they differ from the action's own."""

    action: Action
    label: str = ""
    cap: str = ""
    for_keys: bool = False  # a finger does it on the board
