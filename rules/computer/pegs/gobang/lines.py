"""Gobang's board as one long line, on which a few shifts find every row of every direction at once.

Each field is on it four times, once for each direction, and a gap stands between two lines. A window is
five fields in a line on which no rival stands, and is known by its first field.
"""

from functools import cache
from typing import NamedTuple

from rules.fields import bits
from rules.games.pegs.gobang import ROW
from rules.grid import LINES, grid_of


class Rows(NamedTuple):
    """One colour's windows, by the pegs in them."""

    free: int
    ones: int
    twos: int
    threes: int
    fours: int

    def gaps(self, windows: int) -> int:
        """The free fields in these windows."""
        pairs = windows | windows << 1
        return (pairs | pairs << 2 | windows << 4) & self.free

    def open(self, windows: int) -> int:
        """The stretches of six fields with both ends free, whose pegs all stand on the inner four."""
        return windows and windows & windows >> 1 & self.free & self.free >> ROW

    def openings(self, windows: int) -> int:
        """The fields on which one more peg leaves a row open at both ends."""
        stretches = self.open(windows)
        pairs = stretches << 1 | stretches << 2
        return (pairs | pairs << 2) & self.free


class BoardLines:
    def __init__(self, size: int) -> None:
        grid = grid_of(size)
        self._field_at: list[int] = []
        spots = [0] * size * size
        for right, up in LINES:
            for first in bits(grid.everything ^ grid.shifted(grid.everything, (right, up))):
                line = [first, *grid.ray(first, (right, up))]
                if len(line) >= ROW:
                    for field in line:
                        spots[field] |= 1 << len(self._field_at)
                        self._field_at.append(field)
                    self._field_at.append(-1)
        self.spots = tuple(spots)  # by field
        self.everything = sum(spots)
        self.windows = {  # by their first spots, as boards
            start: sum(1 << field for field in self._field_at[start : start + ROW] if field >= 0)
            for start in bits(self.everything)
        }
        self.zones = tuple(self._within_a_window(spot) for spot in spots)  # by field

    def _within_a_window(self, spots: int) -> int:
        for _ in range(ROW - 1):
            spots |= (spots << 1 | spots >> 1) & self.everything
        return spots

    def lined(self, board: int) -> int:
        return sum(self.spots[field] for field in bits(board))

    def fields(self, spots: int) -> list[int]:
        """Each field once, in however many directions it is meant."""
        fields = []
        while spots:
            fields.append(field := self._field_at[spots.bit_length() - 1])
            spots ^= spots & self.spots[field]
        return fields

    def rows(self, own: int, others: int) -> Rows:
        """Adds up the five fields of all windows at once, with a number for each binary digit."""
        room = self.everything ^ others
        pairs = room & room >> 1
        clear = pairs & pairs >> 2 & room >> 4
        next_to, last = own >> 1, own >> 4
        odd, both = own ^ next_to, own & next_to
        odd_on, both_on = odd >> 2, both >> 2
        odd_of_four = odd ^ odd_on
        carry = odd & odd_on | odd_of_four & last
        ones, either = (odd_of_four ^ last) & clear, both ^ both_on
        twos = (either ^ carry) & clear
        fours = (both & both_on | either & carry) & clear
        threes = ones & twos
        return Rows(room ^ own, ones ^ threes, twos ^ threes, threes, fours)

    def parries(self, rows: Rows) -> list[int]:
        """The fields that leave none of a colour's threes open."""
        stretches = [self.fields(63 << start & rows.free) for start in bits(rows.open(rows.threes))]
        return [field for field in stretches[0] if all(field in stretch for stretch in stretches)]


@cache
def lines_of(size: int) -> BoardLines:
    return BoardLines(size)
