"""Each dice game's own picture, which the tray draws under the dice.

A face works out no rule: it shows what the state holds.
"""

from collections.abc import Callable
from typing import NamedTuple

from tui.boards.dice.faces import counters, edges, matches, plates, runs
from tui.boards.dice.faces.scene import Scene


class Face(NamedTuple):
    """It needs so many `rows`. One that `shows_throws` has nothing to show for a short entry."""

    paint: Callable[[Scene], None]
    rows: int = 6
    shows_throws: bool = False


BARS = Face(counters.bars, 4)

_FACES = {
    "macao": Face(runs.macao, shows_throws=True),
    "die-21-eins": Face(counters.ones),
    "filzlaus": Face(runs.trail, shows_throws=True),
    "schaukel": Face(runs.seesaw, shows_throws=True),
    "boese-drei": Face(runs.trail, shows_throws=True),
    "stumme-jule": Face(runs.stairs),
    "scheiterhaufen": Face(matches.bonfire),
    "kuhschwanz": Face(matches.tail),
    "xanthippe": Face(runs.trail, shows_throws=True),
    "todessprung": Face(edges.leap),
    "elf-hoch": Face(counters.pot),
    "puenktchen": Face(counters.dots),
    "koenig-pasch": Face(counters.hat),
    "doppeltes-lottchen": Face(edges.lottchen),
    "hohe-hausnummer": Face(plates.door_plate),
    "niedrige-hausnummer": Face(plates.door_plate),
    "piefke": Face(plates.model),
    "nacktfrosch": Face(plates.duel),
    # The dice are the picture: they are turned over.
    "wuerfelzauber": None,
    "wuerfelturm": None,
}


def face_of(game: str) -> Face | None:
    """Games that are simply played for points show everybody's score as a bar."""
    return _FACES.get(game, BARS)
