"""The catalogue: every game by its id, in the order of the box."""

from collections.abc import Mapping
from types import MappingProxyType

from rules.entry import Entry
from rules.games import crossing, dice, draughts, enclosing, mills, pegs, race, sheet, tabletop
from rules.notes import SetupError, excerpt

_FAMILIES = (
    mills,
    draughts,
    enclosing,
    crossing,
    pegs,
    race,
    tabletop,
    dice,
    sheet,
)

# These serve another game. They are found by their id, and never listed.
UNLISTED = {dice.STECHEN.id: dice.STECHEN}


class _Entries(dict[str, Entry]):
    def __missing__(self, id: str) -> Entry:
        return UNLISTED[id]


catalogue: Mapping[str, Entry] = MappingProxyType(
    _Entries({entry.id: entry for family in _FAMILIES for entry in family.ENTRIES})
)

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def find_entry(game: str) -> Entry:
    """By its id, which may be typed as `Kleine Mühle` too."""
    try:
        return catalogue["-".join(str(game).lower().translate(_UMLAUTS).split())]
    except KeyError:
        raise SetupError("unknown-game", name=excerpt(game)) from None
