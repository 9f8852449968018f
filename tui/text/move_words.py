"""A record's moves have English words, such as `keep 1 6`. People read and type them in their own."""

import re
from collections.abc import Mapping, Sequence

_WORDED_THROUGHOUT = {"place", "write", "result"}
_LOSS = r"(\D\S* )??({seat})( \S+ \S+)(?:( \S+ )({seat}))?"  # as in `result 2 takes 3 from 0`


def reworded(move: str, words: Mapping[str, str]) -> str:
    """Its first word, and the others in moves such as `place 6 front`. A name or a sum stays as it is."""
    first, *rest = move.split() or [""]
    worded = words.get(first.lower(), first)
    if first.isdecimal() or _WORDED_THROUGHOUT & {first.lower(), worded}:
        rest = [words.get(word.lower(), word) for word in rest]
    return " ".join([worded, *rest])


def with_names(entry: str, names: Sequence[str]) -> str:
    """`Clara takes 3 from Anna` for `2 takes 3 from 0`, in any language."""
    return _with_seats_replaced(entry, {str(seat): name for seat, name in enumerate(names)})


def with_seat_numbers(entry: str, names: Sequence[str]) -> str:
    """The reverse of `with_names`."""
    return _with_seats_replaced(entry, {name.lower(): str(seat) for seat, name in enumerate(names)})


def _with_seats_replaced(entry: str, seats: Mapping[str, str]) -> str:
    pattern = _LOSS.format(seat="|".join(map(re.escape, sorted(seats, key=len, reverse=True))))
    if not (found := re.fullmatch(pattern, " ".join(entry.split()), re.IGNORECASE)):
        return entry
    lead, loser, loss, to, winner = found.groups("")
    return lead + seats.get(loser.lower(), loser) + loss + to + seats.get(winner.lower(), winner)
