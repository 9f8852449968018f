"""Dates, times, money and averages, as they are written and typed."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Literal

from rules.notes import RefusalError, excerpt
from tui.text.words import Words

_DATE_FORMS = ("%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y")
_MONEY = re.compile(r"€? ?(?P<whole>\d{0,9})(?:[.,](?P<part>\d\d?|-))? ?(?:€|eur|euro)?")
_CENTS = re.compile(r"(\d{1,9}) ?(?:c|ct|cents?)")


def day(when: date, words: Words) -> str:
    return when.strftime(words("history.date"))


def read_date(text: str) -> date:
    """`2026-12-18`, `18.12.2026` or `18.12.26`."""
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text.strip().replace(". ", "."), form).date()
    raise RefusalError("bad-date", date=excerpt(text))


def decimal(number: float, places: int, words: Words) -> str:
    return f"{number:.{places}f}".replace(".", words("figure.point"))


def money(cents: int, words: Words) -> str:
    amount = words("figure.money", amount=decimal(abs(cents) / 100, 2, words))
    return words.shown("−") + amount if cents < 0 else amount


def read_money(text: str) -> int:
    """In cents, from `0,50`, `1.5 €` or `20 ct`. An empty text is 0."""
    typed = text.strip().lower()
    if found := _CENTS.fullmatch(typed):
        return int(found[1])
    if found := _MONEY.fullmatch(typed):
        return 100 * int(found["whole"] or 0) + int((found["part"] or "").strip("-").ljust(2, "0"))
    raise RefusalError("bad-money", amount=excerpt(text))


def ago(seconds: float, words: Words, kind: Literal["ago", "since"] = "since") -> str:
    """`for 3 days`, or `3 days ago`."""
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= length:
            return words(f"{kind}.{unit}", count=int(seconds // length))
    return words(f"{kind}.now")


def time_left(seconds: float, words: Words) -> str:
    """`3 days left`, `5 hours left` or `overdue`. It is rounded to the nearest day, or down to the hour."""
    if seconds >= 36 * 3600:
        return words("left.days", count=round(seconds / 86400))
    if seconds >= 3600:
        return words("left.hours", count=int(seconds // 3600))
    return words("left.minutes", count=max(1, int(seconds // 60))) if seconds > 0 else words("left.none")


def clock_time(seconds: int) -> str:
    """`4:07`, or `1:30:00`."""
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
