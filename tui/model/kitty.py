"""A line in a group's kitty."""

from datetime import date
from typing import Literal, NamedTuple

HIGHEST_AMOUNT = 100_000_000  # cents
LONGEST_NOTE = 60

# Marks and dues are worked out from the evenings. The other three are entered, and stored.
EntryKind = Literal["marks", "dues", "fine", "payment", "expense"]


class KittyEntry(NamedTuple):
    """An entry that was made on an `evening` has that evening's group and date."""

    uid: str  # empty for marks and dues, and until it is stored
    owner: str
    group: str
    kind: EntryKind
    name: str  # empty for an expense
    amount: int  # cents
    note: str
    date: date
    made: float
    evening: int | None = None
