"""The kinds of decision in a dice game. A game names one for each of its move words."""

from enum import Enum, auto


class Control(Enum):
    """How a move is made at the tray, which also says what its `values` and its `text` mean."""

    BUTTON = auto()  # a button for each legal move
    STOP = auto()  # a button that ends the turn; the table's key for stopping presses it
    TURN = auto()  # a button that changes the dice; the table's key for turning presses it
    THROW_ON = auto()  # made by throwing again
    KEEP = auto()  # made by marking dice and throwing the others; `values` are the faces, in rising order
    PLACE = auto()  # one die goes to one place; `values` is its face, and `text` names the place
    ROW = auto()  # the turn is written into a row of the sheet; there is one legal move for each free row
    CALL = auto()  # a number, typed in the place of the dice
    NUMBER = auto()  # a number, typed while the dice stay in view
    SUM = auto()  # a sum of the faces, typed while the dice stay in view; it is the move's `text`


BUTTONS = (Control.BUTTON, Control.STOP, Control.TURN)
TYPED = (Control.CALL, Control.NUMBER, Control.SUM)
