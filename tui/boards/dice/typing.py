"""Which keys are part of a number. None of them may be dropped, or the number would become another."""

_SEPARATORS = " ,;.-"  # between the faces of a throw
_COMMANDS = " ,/?!"  # the table's keys that are no letters, and with which no number begins


def begins_number(character: str) -> bool:
    """Also a sign that the sheet will refuse: `.5` or `~5` must not be taken for 5."""
    return character.isprintable() and not character.isalpha() and character not in _COMMANDS


def separates_faces(character: str) -> bool:
    return character in _SEPARATORS
