"""What can be clicked on the dice tray, besides the actions that every table has."""

from dataclasses import dataclass

from rules.games.dice.engine import Move
from tui.actions import Command


@dataclass(frozen=True)
class PickDie(Command):
    index: int


@dataclass(frozen=True)
class Decide(Command):
    move: Move
