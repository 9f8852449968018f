"""Sums of dice faces: read as people type them, worked out exactly, and found."""

import operator
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from rules.chance import Faces
from rules.games.dice.engine import DASHES
from rules.notes import IllegalMove, excerpt

LONGEST_SUM = 60  # which also bounds how deep brackets go

_SPELLINGS = str.maketrans("x×·∙⋅:÷[]{}", "*****//()()")
_TOKEN = re.compile(r"[0-9]+|\S")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class Sum(NamedTuple):
    """`text` is spelt with `+ - * /` and no spaces. A sum that divides by zero has no `value`."""

    text: str
    numbers: tuple[int, ...]
    value: Fraction | None


def read_sum(typed: str) -> Sum:
    """Whole numbers with + − × ÷ and brackets. Raises IllegalMove.

    >>> read_sum("6 : 2 x 5")
    Sum(text='6/2*5', numbers=(6, 2, 5), value=Fraction(15, 1))
    """
    if len(typed) > LONGEST_SUM:
        raise IllegalMove("sum-unreadable", sum=excerpt(typed))
    tokens = _TOKEN.findall(typed.lower().translate(_SPELLINGS).translate(DASHES))
    try:
        value = _Reader(tokens).whole()
    except SyntaxError:
        raise IllegalMove("sum-unreadable", sum=excerpt(typed)) from None
    return Sum("".join(tokens), tuple(int(token) for token in tokens if token.isdigit()), value)


class _Reader:
    """Recursive descent. A division by zero gives None, and reading goes on."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = tokens[::-1]

    def whole(self) -> Fraction | None:
        value = self._sum()
        if self._rest:
            raise SyntaxError
        return value

    def _take(self, *signs: str) -> str | None:
        return self._rest.pop() if self._rest and self._rest[-1] in signs else None

    def _sum(self) -> Fraction | None:
        value = _work("-", Fraction(0), self._product()) if self._take("-") else self._product()
        while sign := self._take("+", "-"):
            value = _work(sign, value, self._product())
        return value

    def _product(self) -> Fraction | None:
        value = self._factor()
        while sign := self._take("*", "/"):
            value = _work(sign, value, self._factor())
        return value

    def _factor(self) -> Fraction | None:
        if self._take("("):
            value = self._sum()
            if self._take(")"):
                return value
        elif self._rest and self._rest[-1][0] in "0123456789":
            return Fraction(int(self._rest.pop()))
        raise SyntaxError


def _work(sign: str, left: Fraction | None, right: Fraction | None) -> Fraction | None:
    if left is None or right is None or (sign == "/" and not right):
        return None
    return Fraction(_OPERATIONS[sign](left, right))


def solutions(faces: Faces, wanted: int) -> Iterator[str]:
    """Every way to make `wanted` from three faces, those without brackets first."""
    orders = sorted(set(permutations(faces)), reverse=True)
    for shape in ("{0}{3}{1}{4}{2}", "({0}{3}{1}){4}{2}", "{0}{3}({1}{4}{2})"):
        for signs, order in product(product("+*-/", repeat=2), orders):
            if read_sum(text := shape.format(*order, *signs)).value == wanted:
                yield text


def on_paper(text: str) -> str:
    """`6/2*5` as `6 ÷ 2 × 5`."""
    spaced = re.sub(r"(?<=[0-9)])([-+*/])", r" \1 ", text)
    return spaced.translate(str.maketrans("*/-", "×÷−"))
