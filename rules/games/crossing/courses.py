"""The crossing games: where each seat starts, and how its pieces go. Directions are seat 0's."""

from typing import NamedTuple

from rules.grid import BACKWARD, DIAGONAL, EVERY_WAY, FORWARD, Way, Ways

LARGE_CAMP = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3 c3 d3 a4 b4 c4 a5 b5"
SMALL_CAMP = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 a4 b4"
BAND = "e1 e2 d3 c4 a5 b5"


class Course(NamedTuple):
    """The aim is to fill the fields opposite `home`, which lie towards `heading`."""

    special: str  # what the header says
    home: str
    crowded_home: str = ""  # for more than two players
    size: int = 16
    dark_only: bool = False
    heading: Way = (1, 1)
    ways: Ways = EVERY_WAY
    way: str = "peg-way"  # what a player is told who moves a piece wrongly
    hops_own: bool = True
    home_blocks_nobody: bool = True
    no_move_loses: bool = False
    marked: bool = False


HALMA = Course("fill-the-camp", LARGE_CAMP, SMALL_CAMP)
SOLO = Course("fewest-moves", LARGE_CAMP)
QUICK = Course("band-to-band", BAND)
TARGET = Course("marked-to-corner", LARGE_CAMP, SMALL_CAMP, marked=True)
CHESSBOARD = Course("fill-the-camp", "a1 b1 c1 a2 b2 c2 a3 b3", size=8)

_ON_DARK = Course("", "", size=8, dark_only=True, heading=(0, 1))
CORNER = _ON_DARK._replace(
    special="never-back",
    home="a1 a3 b2 c1 a5 b4 c3 d2 e1",
    heading=(1, 1),
    ways=((1, 1), (-1, 1), (1, -1)),
    way="corner-way",
    hops_own=False,
)
HALMA_DRAUGHTS = _ON_DARK._replace(
    special="forward-only",
    home="a1 c1 e1 g1 b2 d2 f2 h2",
    ways=FORWARD,
    way="forward-way",
    home_blocks_nobody=False,
)
SMUGGLERS = _ON_DARK._replace(
    special="no-move-loses",
    home="a1 c1 e1 g1 b2 d2 f2 h2 a3 c3 e3 g3",
    ways=DIAGONAL,
    way="diagonal-way",
    hops_own=False,
    no_move_loses=True,
)
PYRAMID = HALMA_DRAUGHTS._replace(home="b8 d8 f8 h8 c7 e7 g7 d6 f6 e5", heading=(0, -1), ways=BACKWARD)
