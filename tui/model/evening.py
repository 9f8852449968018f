"""An evening: a date, a group, a way of counting, and what a mark costs."""

import time
from datetime import date
from typing import Literal, NamedTuple

from tui.model.ids import new_uid

LONGEST_BREAK = 3 * 60 * 60  # seconds without a game or a move, after which an evening is over
LONGEST_GROUP = 40
HIGHEST_STAKE = 1_000_000  # cents; also the highest dues

Counting = Literal["last", "wins", "places"]


class Evening(NamedTuple):
    """A `kept` evening is one of keeping score. Its owner is the keeper, and all who sat in it see it whole.

    Any other evening only gathers the games that its owner happened to open.
    """

    id: int  # its number in this file; 0 while it is not stored
    uid: str
    owner: str
    started: float
    active: float  # when it was last played on
    date: date
    group: str = ""
    counting: Counting = "wins"
    stake: int = 0  # cents a mark, for the games that begin from now on
    dues: int = 0  # cents for each who attends
    people: tuple[str, ...] = ()  # who is ticked to play
    closed: bool = False
    kept: bool = False
    by_hand: bool = False  # its details were chosen, for it or for the evening that it took them from

    @property
    def running(self) -> bool:
        """An evening that is not running is settled."""
        return not self.closed and abs(time.time() - self.active) <= LONGEST_BREAK


def blank_evening(owner: str, started: float) -> Evening:
    return Evening(0, new_uid(), owner, started, started, date.fromtimestamp(started))


def kept_evening(owner: str, started: float, last: Evening | None) -> Evening:
    """A new evening of keeping score, with the details of the keeper's `last`."""
    new = blank_evening(owner, started)._replace(counting="last", kept=True)
    if last is None:
        return new
    return new._replace(
        group=last.group, counting=last.counting, stake=last.stake, dues=last.dues, by_hand=True
    )
