"""The numbers by which books on `checkers` call the fields."""

import re

from rules.fields import field_name
from rules.notes import IllegalMove

# Counted from the side that moves first: 1 is g1, 4 is a1, 5 is h2 and 32 is b8.
FIELDS = {
    4 * row + place + 1: field_name(6 + row % 2 - 2 * place, row) for row in range(8) for place in range(4)
}
NUMBERS = {field: number for number, field in FIELDS.items()}

_MOVE = re.compile(r"[0-9]{1,2}(?:(?: ?[-x:] ?| )[0-9]{1,2})+")


def by_names(text: str) -> str | None:
    """`f6-g5` for `22-17`; None unless it is a move by numbers. Raises IllegalMove."""
    if not _MOVE.fullmatch(text):
        return None
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    for number in numbers:
        if number not in FIELDS:
            raise IllegalMove("pdn-square", square=number)
    return ("x" if "x" in text or ":" in text else "-").join(FIELDS[number] for number in numbers)


def by_numbers(text: str) -> str:
    """Any text, with numbers in the place of the playing fields' names."""
    return re.sub(r"(?<![a-wA-Z])[a-h][1-8](?![0-9])", lambda name: str(NUMBERS.get(name[0], name[0])), text)
