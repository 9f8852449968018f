"""What games are played on. Each family has a module of its name here, with `make_stage(sitting)`."""

from importlib import import_module

from tui.boards.stage import Stage
from tui.table.sitting import Sitting


def stage_for(sitting: Sitting) -> Stage:
    stage: Stage = import_module(f"{__name__}.{sitting.match.entry.family}").make_stage(sitting)
    return stage
