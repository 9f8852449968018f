"""The boards of Fang den Hut, the two Pachisis and Malefiz."""

from rules.games.race.engine import Race
from tui.boards.race.stage import RaceStage
from tui.boards.stage import Stage
from tui.table.sitting import Sitting


def make_stage(sitting: Sitting) -> Stage:
    assert isinstance(sitting.game, Race)
    return RaceStage(sitting, sitting.game)
