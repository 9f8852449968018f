"""Each dice game's own picture, which the tray draws under the dice.

A picture works out no rule: it shows what the state holds.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from tui.boards.dice.pictures import counters, edges, matches, plates, runs
from tui.boards.dice.pictures.scene import PictureScene


class Picture(NamedTuple):
    """It needs so many `rows`. One that `shows_throws` has nothing to show for a short entry."""

    paint: Callable[[PictureScene[Any]], None]
    rows: int = 6
    shows_throws: bool = False


BARS = Picture(counters.bars, 4)

_PICTURES = {
    "zehntausend": Picture(counters.way_to_target, 4),
    "macao": Picture(runs.macao, shows_throws=True),
    "die-21-eins": Picture(counters.ones),
    "filzlaus": Picture(runs.trail, shows_throws=True),
    "schaukel": Picture(runs.seesaw, shows_throws=True),
    "boese-drei": Picture(runs.trail, shows_throws=True),
    "stumme-jule": Picture(runs.stairs),
    "scheiterhaufen": Picture(matches.bonfire),
    "kuhschwanz": Picture(matches.tail),
    "xanthippe": Picture(runs.trail, shows_throws=True),
    "todessprung": Picture(edges.leap),
    "elf-hoch": Picture(counters.pot),
    "puenktchen": Picture(counters.dots),
    "koenig-pasch": Picture(counters.hat),
    "doppeltes-lottchen": Picture(edges.lottchen),
    "hohe-hausnummer": Picture(plates.door_plate),
    "niedrige-hausnummer": Picture(plates.door_plate),
    "piefke": Picture(plates.model),
    "nacktfrosch": Picture(plates.duel),
    # The dice are the picture: they are turned over.
    "wuerfelzauber": None,
    "wuerfelturm": None,
}


def picture_of(game: str) -> Picture | None:
    """Games that are simply played for points show everybody's score as a bar."""
    return _PICTURES.get(game, BARS)
