"""The numbered fields of `checkers`, and what the reader and the writer both have to know."""

from rules.fields import field_name

OWN_TAG = "Spielkiste"  # holds a game's id and options
CHECKERS_TYPE, TURKISH_TYPE = 21, 30

# Counted from the side that moves first: 1 is g1, 4 is a1, 5 is h2 and 32 is b8.
SQUARES = {
    4 * row + place + 1: field_name(6 + row % 2 - 2 * place, row) for row in range(8) for place in range(4)
}
NUMBERS = {field: number for number, field in SQUARES.items()}


def colours(game: str) -> tuple[str, str]:
    """By seat. In `checkers` it is Black who moves first."""
    return ("Black", "White") if game == "checkers" else ("White", "Black")
