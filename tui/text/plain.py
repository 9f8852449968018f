"""Text that stays text: no control characters, and ASCII where the terminal knows nothing else."""

import unicodedata

from rules.players import is_text

_SPELLED_OUT = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ü": "ue",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "ß": "ss",
        "€": "EUR",
        "…": "...",
        "→": "->",
        "←": "<-",
    }
)
# One character for one, so that drawings keep their shape.
_LOOKALIKES = {
    "-": "─━–—−╌",
    "=": "═",
    "|": "│┃║╎",
    "+": "┌┐└┘├┤┬┴┼╪╭╮╰╯╔╗╚╝",
    "/": "╱÷",
    "\\": "╲",
    ".": "·",
    "*": "★•◆",
    ">": "▸▶›→»",
    "<": "◂◀‹←«",
    "^": "▲▴↑",
    "v": "▼▾↓✓",
    "x": "×✗",
    "E": "€",
    "O": "○◯",
    "X": "●╳",
    "#": "■█▓▒░",
    '"': "„“”",
    "'": "‚‘’°",
}
_LOOKALIKE = {character: plain for plain, characters in _LOOKALIKES.items() for character in characters}


def without_controls(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(character if is_text(character) else "?" for character in text)


def lookalike(character: str) -> str:
    """The one ASCII character that stands for this one."""
    if character.isascii():
        return character
    base = unicodedata.normalize("NFKD", character)[0]
    return _LOOKALIKE.get(character, base if base.isascii() else "?")


def to_ascii(text: str) -> str:
    if text.isascii():
        return text
    spelled = unicodedata.normalize("NFC", text).replace(" · ", " - ").translate(_SPELLED_OUT)
    return "".join(lookalike(character) for character in spelled if not unicodedata.combining(character))
