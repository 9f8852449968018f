"""What a review does with appraisals that are made up: where it looks again, and whose luck a throw is."""

import pytest

from rules import Match
from rules.computer.review import Appraisal


def first_looks(chances):
    """A Dame with no forced move. Each has the mover's chance before and after a move, and is called best."""
    match = Match("dame", ["Anna", "Ben"])
    for move in ["a3-b4", "h6-g5", "b2-a3", "g7-h6"]:
        match.play(move)
    review = match.begin_review()
    looks, taken = review.looks(), []
    for before, after in chances:
        taken.append(look := next(looks))
        both = [1 - after, after] if look.played.seat else [after, 1 - after]
        review.add(look, Appraisal(before, both, look.played.move))
    return review, taken, next(looks)


def test_the_costliest_move_gets_a_long_second_look():
    review, taken, second = first_looks([(0.5, 0.5), (0.5, 0.5), (0.5, 0.5), (0.5, 0.3)])
    assert [look.effort for look in taken] == [0.5] * 4
    assert (second.played.number, second.effort) == (3, 3.0)
    assert (review.progress, review.is_done) == (0.5, False)
    review.add(second, review.appraisals[3])
    assert (review.progress, review.is_done) == (1, True)
    assert [each.verdict for each in review.decisions()] == ["best"] * 4


def test_a_move_is_suspect_if_its_players_chance_falls_before_their_next_turn():
    _, _, second = first_looks([(0.5, 0.5), (0.5, 0.5), (0.2, 0.2), (0.8, 0.7)])
    assert second.played.number == 0


def test_a_throwers_luck_is_the_others_loss_as_far_as_each_had_a_chance():
    match = Match("chicago", ["Anna", "Ben", "Clara"])
    for move in ("1 1 4", "stop", "join Dora"):
        match.play(move)
    review = match.begin_review()
    review.add(next(review.looks()), Appraisal(0.3, [0.6, 0.3, 0.1], None))
    assert [review.luck(seat) for seat in range(4)] == pytest.approx([0.3, -0.225, -0.075, 0], abs=1e-4)
