"""The program's dice pass a chi-square test, singly and in pairs."""

from collections import Counter

import pytest

from rules import Match
from rules.chance import all_throws

# The values that fair dice exceed once in a thousand trials, with 5 and 35 degrees of freedom.
CRITICAL = {1: 20.515, 2: 66.619}


def chi_square(throws):
    kinds, counts = all_throws(len(throws[0])), Counter(throws)
    expected = len(throws) / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def thrown(seed, players=8, rounds=1000):
    match = Match("himmel-und-hoelle", list("ABCDEFGH"[:players]), {"rounds": rounds}, seed)
    return [tuple(map(int, match.roll().split())) for _ in range(players * rounds)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2**63 - 1])
def test_the_dice_are_fair(seed):
    throws = thrown(seed)
    for die in (0, 1):
        faces = [throw[die] for throw in throws]
        assert chi_square([(face,) for face in faces]) < CRITICAL[1]
        assert chi_square(list(zip(faces[::2], faces[1::2], strict=True))) < CRITICAL[2], (
            "one throw and the next"
        )
    assert chi_square(throws) < CRITICAL[2], "the two dice of one throw"


def test_neighbouring_seeds_open_with_fair_throws():
    assert chi_square([thrown(seed, 1, 1)[0] for seed in range(2000)]) < CRITICAL[2]


def test_a_loaded_die_would_fail():
    loaded = [(6,) if number % 25 == 0 else throw[:1] for number, throw in enumerate(thrown(0))]
    assert chi_square(loaded) > CRITICAL[1]
