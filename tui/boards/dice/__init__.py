"""The dice games: a felt tray beside a score sheet."""

from tui.boards.dice.stage import DiceStage
from tui.boards.stage import Stage
from tui.table.sitting import Sitting


def make_stage(sitting: Sitting) -> Stage:
    return DiceStage(sitting)
