"""What things are worth in the capturing games, where a man is 100."""

from dataclasses import dataclass, replace

from rules.games.draughts.variants import Variant


@dataclass(frozen=True, eq=False)  # hashed by identity, which is quick as the key of a cache
class Weights:
    crown: int  # what a king is worth more than a man
    first_crown: int
    exchanging: int  # a lead grows by this many times itself, shared among the pieces left
    runaway: int  # a man that nothing can keep from the far row
    rows: tuple[int, ...]  # a man on each row, from its own side
    guard: int  # a man on its home row
    bridge: int
    centred: int
    at_the_side: int
    covered: int  # each man behind another
    lopsided: int  # the cost of each man more on one wing
    rows_in_ending: tuple[int, ...]
    guard_in_ending: int
    bridge_in_ending: int


_STEPPING_KINGS = Weights(
    crown=58,
    first_crown=23,
    exchanging=18,
    runaway=17,
    rows=(0, 10, -3, -10, -4, -3, 7, 0),
    guard=28,
    bridge=11,
    centred=4,
    at_the_side=8,
    covered=7,
    lopsided=3,
    rows_in_ending=(0, 1, 1, 1, 5, 6, 9, 0),
    guard_in_ending=11,
    bridge_in_ending=28,
)
_FLYING_KINGS = Weights(
    crown=100,
    first_crown=140,
    exchanging=1,
    runaway=62,
    rows=(0, 5, -3, -7, -9, 1, 26, 0),
    guard=36,
    bridge=7,
    centred=12,
    at_the_side=4,
    covered=7,
    lopsided=5,
    rows_in_ending=(0, -5, -5, 3, 15, 25, 39, 0),
    guard_in_ending=17,
    bridge_in_ending=16,
)
_ALL_FIELDS = Weights(  # no home row keeps a man out here, so it pays to advance
    crown=220,
    first_crown=0,
    exchanging=6,
    runaway=0,
    rows=(0, 0, 1, 3, 5, 10, 16, 0),
    guard=6,
    bridge=8,
    centred=5,
    at_the_side=-3,
    covered=2,
    lopsided=0,
    rows_in_ending=(0, 3, 6, 10, 14, 19, 24, 0),
    guard_in_ending=0,
    bridge_in_ending=0,
)
_BEGINNERS = replace(_ALL_FIELDS, crown=80, guard=0, bridge=0, covered=0)  # all run for the far row


def weights_for(variant: Variant, level: str) -> Weights:
    if level == "easy":
        return _BEGINNERS
    if not variant.dark_only:
        return _ALL_FIELDS
    return _FLYING_KINGS if variant.kings_fly else _STEPPING_KINGS
