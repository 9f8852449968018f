"""What can be clicked on the dice tray, besides the actions that every table has."""

from dataclasses import dataclass

from rules.games.dice.engine import Move
from tui.actions import Press, Target


@dataclass(frozen=True)
class PickDie(Target):
    index: int


@dataclass(frozen=True)
class Decide(Target):
    move: Move


@dataclass(frozen=True)
class MoveCursor(Target):
    """To a button that is out of view."""

    to: Press
