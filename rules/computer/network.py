"""A small neural network that values a position, in two or three microseconds of pure Python.

A position is described by a few words of 64 bits, such as the fields of one's own men. Each set bit is an
input, and so is the count of a word's bits. Every unit sums its weights for the inputs, and counts if that is
above zero: the even units for the seat to move, and the odd ones against it.

All units lie side by side in one long integer, 16 bits each, so one addition serves them all.
"""

from collections.abc import Sequence
from functools import cache
from struct import Struct

from rules.computer import learned
from rules.fields import bits

WORDS, WORD_INPUTS = 6, 96
INPUTS = WORDS * WORD_INPUTS
SURE = 2048  # the expected result, from -1 to 1, is tanh(output / SURE)
HEADER = Struct("<HH")  # the number of units, and the output that a piece is worth; the weights follow

_PIECE = 100
_MOST_KEPT = 12_000  # sums for one word, which bounds the memory


class Sums(dict[int, int]):
    """What each value of one word adds to the units. A search meets the same values again and again."""

    def __init__(self, fields: Sequence[int], counts: Sequence[int], base: int) -> None:
        self._fields, self._counts, self._base = fields, counts, base

    def __missing__(self, word: int) -> int:
        if len(self) > _MOST_KEPT:
            self.clear()
        total = self._base + self._counts[word.bit_count()] if word else self._base
        total = self[word] = sum(map(self._fields.__getitem__, bits(word)), total)
        return total


class Network:
    def __init__(self, stored: bytes) -> None:
        units, piece = HEADER.unpack_from(stored)
        self._piece: int = piece
        self._signs = signs = int.from_bytes(b"\x00\x80" * units, "little")
        self._odd = int.from_bytes(b"\x00\x00\xff\xff" * (units // 2), "little")
        rows = (stored[at : at + 2 * units] for at in range(HEADER.size, len(stored), 2 * units))
        self._weights = [(int.from_bytes(row, "little") ^ signs) - signs for row in rows]

    def sums(self, word: int, *, turned: bool = False) -> Sums:
        """With `turned`, bit 63 is taken for bit 0. The first word lifts all units above zero."""
        weights = self._weights[word * WORD_INPUTS : (word + 1) * WORD_INPUTS]
        return Sums(weights[63::-1] if turned else weights[:64], weights[64:], 0 if word else self._signs)

    def value(self, total: int) -> int:
        """Of the words' sums added up, on the scale on which a piece is about 100."""
        positive = total & self._signs
        counted = total & positive - (positive >> 15)
        # Modulo 0xFFFF a number is the sum of its 16-bit digits, and an inverted digit is its negative.
        output = (counted ^ self._odd) % 0xFFFF
        return (output - 0xFFFF if output > 0x7FFF else output) * _PIECE // self._piece


@cache
def network_for(game: str) -> Network:
    return Network(learned.read(game))
