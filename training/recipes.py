"""For each game: its rules as the self-play needs them, and how much it is trained."""

from typing import NamedTuple

from rules import catalogue
from rules.computer.draughts.learned import counts_steps
from rules.computer.mills.symmetry import SYMMETRIES
from rules.games.draughts.game import Draughts
from rules.games.mills.plans import LARGE
from rules.grid import EVERY_WAY
from training.selfplay import Style


class Recipe(NamedTuple):
    units: int  # a multiple of 128
    rounds: int  # of playing and fitting
    positions: int  # played in each round
    style: Style
    parent: str | None = None  # the game whose network it starts from
    passes: int = 5  # how often a position is fitted, on average


RECIPES = {
    "checkers": Recipe(256, 60, 130_000, Style(90), passes=12),
    "dame": Recipe(256, 40, 120_000, Style(80, patience=24)),
    "englische-dame": Recipe(256, 10, 100_000, Style(80, patience=24), parent="dame"),
    "italienische-dame": Recipe(256, 10, 100_000, Style(80, patience=24), parent="dame"),
    "contract-checkers": Recipe(256, 12, 100_000, Style(80, patience=24), parent="dame"),
    "franzoesische-dame": Recipe(128, 30, 60_000, Style(60, patience=24)),
    "schlag-dame": Recipe(128, 30, 60_000, Style(100, patience=24)),
    "tuerkische-dame": Recipe(128, 30, 60_000, Style(50, opening=20, patience=16)),
    "altdeutsche-dame": Recipe(128, 60, 110_000, Style(50, opening=16, patience=16), passes=8),
    "muehle": Recipe(128, 40, 80_000, Style(120, opening=6, patience=30)),
}


def macros(game: str) -> dict[str, object]:
    rules = catalogue[game].build(2, {})
    if not isinstance(rules, Draughts):
        rows, neighbours = (",".join(map(str, boards)) for boards in (LARGE.rows, LARGE.neighbours))
        return {"RULES": '"mills.h"', "ROWS": rows, "NEIGHBOURS": neighbours}
    found: dict[str, object] = {"RULES": '"draughts.h"', "HOME": f"{rules.start().sides[0]}ull"}
    for name, value in rules.variant._asdict().items():
        if name.endswith(("_step", "_capture")):
            found[name.upper()] = sum(1 << EVERY_WAY.index(way) for way in value)
        elif isinstance(value, int):
            found[name.upper()] = int(value)
    return found | {"COUNTS_STEPS": int(counts_steps(rules.variant))}


def symmetries(game: str) -> list[list[int]]:
    """The ways to rearrange the fields that change nothing in the game."""
    rules, same = catalogue[game].build(2, {}), list(range(64))
    if not isinstance(rules, Draughts):
        return [[*points, *same[len(points) :]] for points in SYMMETRIES]
    return [same] if rules.variant.dark_only else [same, [field ^ 7 for field in same]]
