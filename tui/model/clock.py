"""A time control, and what a game's two clocks have shown."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from rules.game import AnyGame
from rules.notes import SetupError, excerpt

SHORTEST_SECONDS = 6
MOST_MINUTES = MOST_INCREMENT = 180

_TYPED = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?)(?:\+([0-9]{1,4}))?")


class TimeControl(NamedTuple):
    """Each side begins with `seconds`, and gets `increment` more for each turn."""

    seconds: int
    increment: int = 0

    def __str__(self) -> str:
        """In minutes and seconds, as players say it: `5+3`."""
        return f"{round(self.seconds / 60, 2):g}+{self.increment}"


def checked_control(seconds: int, increment: int) -> TimeControl:
    if not (SHORTEST_SECONDS <= seconds <= 60 * MOST_MINUTES and 0 <= increment <= MOST_INCREMENT):
        raise SetupError("clock-limits", minutes=MOST_MINUTES, increment=MOST_INCREMENT)
    return TimeControl(seconds, increment)


def read_control(typed: str) -> TimeControl | None:
    """`5+3`, `5` or `0.5+0`. An empty text means no clock."""
    if not (text := re.sub(r"\s*\+\s*", "+", typed.strip())):
        return None
    if not (found := _TYPED.fullmatch(text)):
        raise SetupError("clock-form", clock=excerpt(typed))
    return checked_control(round(float(found[1].replace(",", ".")) * 60), int(found[2] or 0))


def takes_clock(family: str, rules: AnyGame) -> bool:
    """Only the board games do, when two play."""
    return rules.seats == 2 and not rules.has_sheet and family != "tabletop"


class Readings:
    """In milliseconds: what the side on turn had `left` after each move, and has `spent` since the last.

    A move that no clock has timed has None.
    """

    def __init__(self, stored: str = "") -> None:
        self.left: list[int | None] = []
        self.spent = 0
        with suppress(ValueError, TypeError):  # damage here must not cost the game
            spent, *left = json.loads(stored or "[0]")
            self.spent, self.left = int(spent), [None if each is None else int(each) for each in left]

    def text(self, moves: int) -> str:
        """As it is stored for a game of so many moves. Later ones were taken back, and may be redone."""
        return json.dumps([self.spent, *self.left[:moves]], separators=(",", ":")) if self.left else ""
