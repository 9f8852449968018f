"""Throws as text, and the program's dice."""

import hashlib
import re
from itertools import product

from rules.notes import IllegalMove, excerpt

Faces = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)
_THROW = re.compile(r"[0-9][0-9 ,;-]*")


def ticket(seed: int, throws: int) -> int:
    """The number that settles a match's next throw, after so many.

    A hash, since the methods of `random` may change between Python versions.
    """
    return int.from_bytes(hashlib.sha256(f"{seed}:{throws}".encode()).digest()[:16])


def all_throws(dice: int) -> list[Faces]:
    return list(product(FACES, repeat=dice))


def is_throw(text: str) -> bool:
    """Whether the text is meant as a throw: `1 6 4`, `164`, `1-6-4` or `1,6,4`."""
    return _THROW.fullmatch(text) is not None


def read_faces(text: str, dice: int | None = None) -> Faces:
    """The faces in a throw, which must be of so many `dice` if that is given."""
    if not is_throw(text):
        raise IllegalMove("unreadable", move=excerpt(text))
    faces = tuple(int(digit) for digit in text if digit.isdigit())
    for face in faces:
        if face not in FACES:
            raise IllegalMove("no-such-face", face=face)
    if dice is not None and len(faces) != dice:
        raise IllegalMove("dice-count", count=dice, given=len(faces))
    return faces


def write_faces(faces: Faces) -> str:
    return " ".join(map(str, faces))
