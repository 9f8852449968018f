"""The catalogue: every game by its id, in the order of the box."""

from collections.abc import Mapping
from types import MappingProxyType

from rules.entry import Entry
from rules.games import crossing, dice, draughts, enclosing, mills, pegs, race, tabletop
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
)

catalogue: Mapping[str, Entry] = MappingProxyType(
    {entry.id: entry for family in _FAMILIES for entry in family.ENTRIES}
)

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def find_entry(game: str) -> Entry:
    """By its id, which may be typed as `Kleine Mühle` too."""
    entry = catalogue.get("-".join(str(game).lower().translate(_UMLAUTS).split()))
    if entry is None:
        raise SetupError("unknown-game", name=excerpt(game))
    return entry
