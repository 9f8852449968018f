"""How a file calls the fields and the sides, and what the reader and the writer both have to know."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rules.fields import field_name, fields_in
from rules.games.draughts.numbers import FIELDS
from rules.notes import Note, SetupError

OWN_TAG = "Spielkiste"  # holds a game's id and options
CHECKERS_TYPE, TURKISH_TYPE, MORRIS_TYPE = 21, 30, 70
BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT = range(4)  # as the side that moves first sees them

_POINTS = fields_in("a7d7g7b6d6f6c5d5e5a4b4c4e4f4g4c3d3e3b2d2f2a1d1g1")  # of Mühle, in reading order
_QUOTED = ("field", "fields", "move", "choices")


def colours(game: str) -> tuple[str, str]:
    """By seat. In `checkers` it is Black who moves first."""
    return ("Black", "White") if game == "checkers" else ("White", "Black")


@cache
def _spellings(numbers_from: int, names_from: int, mirrored: bool) -> Mapping[str, str]:
    """Our field for each of a file's numbers and names."""

    def field(corner: int, column: int, row: int) -> str:
        is_right, is_top = (corner in (BOTTOM_RIGHT, TOP_RIGHT)) != mirrored, corner >= TOP_LEFT
        return field_name(7 - column if is_right else column, 7 - row if is_top else row)

    places = [(column, row) for row in range(8) for column in range(8)]
    dark = (name for place in places if (name := field(numbers_from, *place)) in FIELDS.values())
    names = {field_name(*place): field(names_from, *place) for place in places}
    return names | {str(number): name for number, name in enumerate(dark, 1)}


class Squares(NamedTuple):
    """The corners in which the numbers and the names begin. A `mirrored` board has a light corner at a1."""

    game: str
    numbers_from: int = BOTTOM_RIGHT
    names_from: int = BOTTOM_LEFT
    mirrored: bool = False

    def field(self, written: str) -> str:
        """Raises SetupError for a number that no field has."""
        if not written.isdecimal():
            return _spellings(*self[1:]).get(written, written)
        if self.game == "muehle" and 1 <= int(written) <= len(_POINTS):
            return _POINTS[int(written) - 1]
        if self.game != "checkers":
            raise SetupError("pdn-needs-names", game=self.game)
        if int(written) not in FIELDS:
            raise SetupError("pdn-square", square=int(written))
        return _spellings(*self[1:])[str(int(written))]

    def as_written(self, note: Note, *, numbered: bool) -> Note:
        """The note with its fields as the file has them."""
        spellings = _spellings(*self[1:]).items()
        written = {field: text for text, field in spellings if text.isdecimal() == numbered}

        def respelled(text: str) -> str:
            return re.sub("[a-h][1-8]", lambda field: written.get(field[0], field[0]), text)

        quoted = () if note.code.startswith(("option", "unknown", "pdn")) else _QUOTED
        details = {
            name: respelled(value) if name in quoted else value for name, value in note.details.items()
        }
        return Note(note.code, **details)
