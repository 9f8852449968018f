"""The date of a game, as far as its file knows it."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

Precision = Literal["day", "month", "year", "none"]

_YEARS = range(1000, 3000)


class KnownDate(NamedTuple):
    """Where the month or the day is not known, `day` has the first."""

    day: date
    precision: Precision


def read_date(text: str) -> KnownDate | None:
    """From `1981.03.??`, `1971-3-1`, `18.12.2025` or `1847`. A part that no calendar has is unknown."""
    parts = re.findall(r"[0-9?]+", text)[:3]
    if parts and len(parts[0]) <= 2:
        parts.reverse()
    if not (parts and len(parts[0]) == 4 and parts[0].isdecimal() and int(parts[0]) in _YEARS):
        return None
    year, month, day = [*parts, "", ""][:3]
    with suppress(ValueError, OverflowError):
        return KnownDate(date(int(year), int(month), int(day)), "day")
    with suppress(ValueError, OverflowError):
        return KnownDate(date(int(year), int(month), 1), "month")
    return KnownDate(date(int(year), 1, 1), "year")
