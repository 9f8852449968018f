"""From what a move cost to its verdict, and from a result to the next rung of the ladder."""

import pytest

from rules import Match
from rules.computer.ladder import RUNGS, climbed
from rules.computer.review import Appraisal


def verdict(cost, least_cost=0.0):
    """On a first move at Dame, where the limits are 6, 12 and 25 points of chance."""
    match = Match("dame", ["Anna", "Ben"])
    played, other = match.rules.legal(match.state)[:2]
    match.play(match.rules.write(played))
    review = match.begin_review()
    appraisal = Appraisal(0.5, [0.5 - cost, 0.5 + cost], other, least_cost=least_cost)
    for look in review.looks():
        review.add(look, appraisal)
    return review.verdict(0)


@pytest.mark.parametrize(
    ("cost", "expected"),
    [
        (0.0, "good"),
        (0.059, "good"),
        (0.061, "inaccuracy"),
        (0.119, "inaccuracy"),
        (0.121, "mistake"),
        (0.249, "mistake"),
        (0.25, "blunder"),
    ],
)
def test_a_verdict_follows_the_cost(cost, expected):
    assert verdict(cost) == expected


def test_a_move_counts_for_at_least_its_least_cost_unless_the_chance_hardly_moves():
    assert verdict(0.03, least_cost=0.06) == "inaccuracy"
    assert verdict(0.03, least_cost=0.12) == "mistake"
    assert verdict(0.3, least_cost=0.06) == "blunder"
    assert verdict(0.01, least_cost=0.12) == "good"


def test_no_mark_is_given_at_a_chance_of_99():
    match = Match("checkers", ["A", "B"], position="W:Wc3,a1,c1,e1,g1,h2,f2,a3,g3,b2,d2:Be5,b8,h8")
    match.play("c3-d4")
    (decision,) = match.review(nodes=1000)
    assert (decision.verdict, decision.chance) == ("good", pytest.approx(0.99, abs=0.015))


@pytest.mark.parametrize(
    ("rung", "winners", "losers", "expected"),
    [
        (1, [1], [0], 1),
        (2, [1], [0], 1),
        (1, [0], [1], 2),
        (RUNGS, [0], [1], RUNGS),
        (RUNGS, [1], [0], RUNGS - 1),
        (5, [], [], 5),
    ],
)
def test_the_ladder_has_a_floor_and_a_top(rung, winners, losers, expected):
    assert climbed(rung, 0, [1], winners, losers) == expected
