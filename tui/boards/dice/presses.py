"""What can be clicked on the dice tray, besides the actions that every table has."""

from rules.games.dice.engine import Move
from tui.actions import Press, Target


class PickDie(Target):
    index: int


class Decide(Target):
    move: Move


class MoveCursor(Target):
    """To a button that is out of view."""

    to: Press
