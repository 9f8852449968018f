"""What can be clicked on the dice tray, besides the actions that every table has."""

from dataclasses import dataclass

from rules.games.dice.engine import Move
from tui.actions import Command, Press


@dataclass(frozen=True)
class PickDie(Command):
    index: int


@dataclass(frozen=True)
class Decide(Command):
    move: Move


@dataclass(frozen=True)
class MoveCursor(Command):
    """To a button that is out of view."""

    to: Press
