"""What games are played on. Each family has a module of its name here, with `make_stage(sitting)`."""

from importlib import import_module

from rules import Match
from tui.boards.stage import Stage
from tui.panels.indexes import build_index
from tui.table.sitting import Sitting


def stage_for(sitting: Sitting) -> Stage:
    stage: Stage = import_module(f"{__name__}.{sitting.match.entry.family}").make_stage(sitting)
    return stage


def warm_up(match: Match) -> None:
    """Does ahead of `stage_for` the work that grows with a game's length. It is never needed, only quicker.

    It may run in another thread, as long as nothing else uses the match meanwhile.
    """
    import_module(f"{__name__}.{match.entry.family}")
    build_index(match)
