"""Coming and going: the moves `leave N`, `skip` and `join NAME` as text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.notes import IllegalMove, SetupError
from rules.players import check_name, quoted, unquoted

_LEAVE = re.compile(r"leave ?([0-9]{1,3})")
JOIN = re.compile(r"join(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


class Change(NamedTuple):
    """`seat` leaves, skips its turn, or is the new one that `name` takes."""

    word: Literal["leave", "skip", "join"]
    seat: int
    name: str = ""

    @property
    def text(self) -> str:
        if self.word == "join":
            return join_text(self.name)
        return f"leave {self.seat}" if self.word == "leave" else self.word


def join_text(name: str) -> str:
    """In quotes where a record would read the name otherwise."""
    return "join " + (quoted(name) if name != name.strip() or set(name) & set('#"') else name)


def joining(typed: str) -> str | None:
    """The name in a `join`, and None for any other move. Raises IllegalMove."""
    if not (found := JOIN.fullmatch(typed.strip())):
        return None
    try:
        return check_name(unquoted(found[1] or ""))
    except SetupError as refusal:
        raise IllegalMove(refusal.code, **refusal.details) from refusal


def read_change(typed: str, turn: int, seats: int) -> Change | None:
    """None for any other move. Raises IllegalMove."""
    if (name := joining(typed)) is not None:
        return Change("join", seats, name)
    text = " ".join(typed.lower().split())
    if left := _LEAVE.fullmatch(text):
        return Change("leave", int(left[1]))
    return Change("skip", turn) if text == "skip" else None


def sits_among(name: str, names: Iterable[str]) -> bool:
    """The computer may have any number of seats."""
    wanted, *others = (
        " ".join(unicodedata.normalize("NFKC", each).casefold().split()) for each in (name, *names)
    )
    return wanted in others and not wanted.startswith("cpu:")
