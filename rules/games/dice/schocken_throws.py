"""How a throw of Schocken ranks, and what a player may do with it."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.chance import Faces
from rules.notes import Note

DICE, THROWS = 3, 3
KINDS = ("number", "street", "general", "schock", "jule", "schock-aus")  # from the worst to the best
ALL = 0  # what Schock aus costs
SCHOCK_AUS = (1, 1, 1)


class Rank(NamedTuple):
    """The better throw is the greater one."""

    kind: int
    number: int

    @property
    def cost(self) -> int:
        return (1, 2, 3, self.number, 7, ALL)[self.kind]

    @property
    def name(self) -> Note:
        return Note(KINDS[self.kind], number=self.number)


class HouseRules(NamedTuple):
    jule: bool
    any_aside: bool
    sixes: bool

    def rank(self, faces: Faces, *, at_once: bool) -> Rank:
        """`at_once`: all three dice fell in one throw."""
        return _rank(tuple(sorted(faces)), at_once, self.jule)

    def keeps(self, thrown: Faces) -> list[Faces]:
        """What may be set aside from the latest throw. At least one die is thrown again."""
        allowed = sorted(face for face in thrown if self.any_aside or face == 1)
        return list({kept: None for count in range(len(thrown)) for kept in combinations(allowed, count)})

    def turned(self, thrown: Faces) -> Faces | None:
        """The ones that turning the sixes sets aside, with those that were thrown."""
        if not self.sixes or thrown.count(6) < 2:
            return None
        return (1,) * (thrown.count(6) - 1 + thrown.count(1))


@cache
def _rank(faces: Faces, at_once: bool, jule: bool) -> Rank:
    low, middle, high = faces
    kind, number = "number", 100 * high + 10 * middle + low
    if faces == SCHOCK_AUS:
        kind = "schock-aus"
    elif jule and faces == (1, 2, 4):
        kind = "jule"
    elif middle == 1:
        kind, number = "schock", high
    elif at_once and low == high:
        kind, number = "general", high
    elif at_once and low + 1 == middle == high - 1:
        kind, number = "street", 100 * low + 10 * middle + high
    return Rank(KINDS.index(kind), number)
