"""A record's moves have English words, such as `keep 1 6`. People read and type them in their own."""

from collections.abc import Mapping


def reworded(move: str, words: Mapping[str, str]) -> str:
    """Its first word, and the last of `place 6 front`. A name or a sum after the first stays as it is."""
    first, *rest = move.split() or [""]
    worded = words.get(first.lower(), first)
    if rest and "place" in (first.lower(), worded):
        rest[-1] = words.get(rest[-1].lower(), rest[-1])
    return " ".join([worded, *rest])
