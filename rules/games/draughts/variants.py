"""The capturing games. Each is Dame but for what it says; directions are White's."""

from typing import NamedTuple

from rules.grid import AHEAD, BACKWARD, DIAGONAL, EVERY_WAY, FORWARD, SIDEWAYS, STRAIGHT, Ways


class Variant(NamedTuple):
    special: str = "kings-fly"  # what the header says
    man_way: str = "man-way"  # what a player is told who moves a piece wrongly
    king_way: str = "king-way"
    rows: tuple[int, ...] = (1, 2, 3)
    dark_only: bool = True
    reserves: int = 0
    men_step: Ways = FORWARD
    men_capture: Ways = FORWARD
    men_capture_kings: bool = True
    men_stop_on_far_row: bool = True
    kings_step: Ways = DIAGONAL
    kings_capture: Ways = DIAGONAL
    kings_fly: bool = True
    most_pieces: bool = False
    captured_leave_at_once: bool = False
    last_man_loses: bool = False
    losing_wins: bool = False
    one_king_each_draws: bool = True
    quiet_rounds: int = 25
    dark_starts: bool = False
    numbered: bool = False


DAME = Variant()
FRENCH = Variant("men-capture-backward", man_way="man-way-french", men_capture=BACKWARD)
ENGLISH = Variant("kings-capture-straight", king_way="king-way-english", kings_capture=EVERY_WAY)
ITALIAN = Variant("men-spare-kings", men_capture_kings=False, most_pieces=True)
LOSING = Variant("losing-wins", losing_wins=True, one_king_each_draws=False)
CONTRACT = Variant("reserves-enter", reserves=2)
CHECKERS = Variant(
    "kings-step",
    king_way="king-way-short",
    kings_fly=False,
    one_king_each_draws=False,
    quiet_rounds=40,
    dark_starts=True,
    numbered=True,
)
TURKISH = Variant(
    "nothing-diagonal",
    man_way="man-way-straight",
    king_way="king-way-straight",
    rows=(2, 3),
    dark_only=False,
    men_step=AHEAD + SIDEWAYS,
    men_capture=AHEAD + SIDEWAYS,
    men_stop_on_far_row=False,
    kings_step=STRAIGHT,
    kings_capture=STRAIGHT,
    captured_leave_at_once=True,
    last_man_loses=True,
)
OLD_GERMAN = Variant(
    "men-capture-five-ways",
    man_way="man-way-old",
    king_way="king-way-any",
    rows=(1, 2),
    dark_only=False,
    men_capture=FORWARD + AHEAD + SIDEWAYS,
    kings_step=EVERY_WAY,
    kings_capture=EVERY_WAY,
    most_pieces=True,
)
