"""What a review does with appraisals that are made up: hindsight, deeper looks, and whose luck a throw is."""

import pytest

from rules import Match
from rules.computer.review import Appraisal
from rules.notes import Note

EVEN = (0.5, 0.5)


def reviewed(*moves, **more):
    """Four moves of Dame, none forced. Each has the chance with the best move and with the played one.

    A list gives those for each look. Returns the review, and the numbers of the moves as they were looked at.
    """
    match, looked_at = Match("dame", ["Anna", "Ben"]), []
    for move in ["a3-b4", "h6-g5", "b2-a3", "g7-h6"]:
        match.play(move)
    review = match.begin_review()
    for look in review.looks():
        number, seat, state, move = look.played
        told = moves[number]
        before, after = told[looked_at.count(number)] if isinstance(told, list) else told
        looked_at.append(number)
        best = move if before == after else next(each for each in match.rules.legal(state) if each != move)
        both = [1 - after, after] if seat else [after, 1 - after]
        assert review.verdict(number) is None
        review.add(look, Appraisal(before, both, best, **(more if number == 0 else {})))
    return review, looked_at


def verdicts(*moves, **more):
    return [each.verdict for each in reviewed(*moves, **more)[0].decisions()]


def test_it_works_backwards_and_looks_once_at_a_sound_move():
    review, looked_at = reviewed(EVEN, EVEN, EVEN, EVEN)
    assert looked_at == [3, 2, 1, 0]
    assert [(each.number, each.verdict) for each in review.decisions()] == list(enumerate(["best"] * 4))


@pytest.mark.parametrize(
    ("looks", "verdict"),
    [
        ([(0.5, 0.2), EVEN], "best"),
        ([(0.5, 0.2), (0.5, 0.2)], "blunder"),
        ([(0.5, 0.42), (0.5, 0.42), (0.5, 0.48)], "good"),
        ([(0.5, 0.42), (0.5, 0.42), (0.5, 0.42)], "inaccuracy"),
    ],
)
def test_a_mark_needs_a_deeper_look_and_a_doubtful_one_two(looks, verdict):
    review, looked_at = reviewed(EVEN, EVEN, EVEN, looks)
    assert (looked_at.count(3), review.verdict(3)) == (len(looks), verdict)


def test_a_move_that_turns_out_badly_is_looked_at_again_but_not_blamed_for_that_alone():
    winning, losing = (0.9, 0.9), (0.1, 0.1)
    review, looked_at = reviewed(EVEN, winning, losing, winning)
    assert (looked_at.count(0), review.verdict(0)) == (3, "best")
    assert verdicts([EVEN, (0.5, 0.1), (0.5, 0.1)], winning, losing, winning)[0] == "blunder"


def test_a_move_whose_point_shows_later_is_no_fault():
    assert verdicts((0.8, 0.6), (0.4, 0.4), (0.6, 0.6), (0.0, 0.0))[0] == "good"


def test_a_fault_stays_one_if_only_the_rivals_mistake_made_up_for_it():
    assert verdicts((0.8, 0.6), (0.4, 0.4), (0.6, 0.6), (0.4, 0.0)) == ["mistake", "best", "best", "blunder"]


def test_a_chance_that_comes_back_counts_for_less_the_later_it_does():
    nearly_80 = (0.21, 0.21)
    assert verdicts((0.8, 0.6), nearly_80, (0.79, 0.79), nearly_80)[0] == "good"
    assert verdicts((0.8, 0.6), (0.4, 0.4), (0.6, 0.6), nearly_80)[0] == "inaccuracy"


def test_a_piece_given_away_on_the_way_to_a_win_is_an_inaccuracy():
    gift = {"least_cost": 0.12, "harm": Note("loses-pieces", count=1)}
    assert verdicts((0.9, 0.6), (0.4, 0.4), (0.6, 0.6), (0.0, 0.0), **gift)[0] == "inaccuracy"


def test_the_chance_before_a_fault_is_that_after_the_move_before_it():
    review, _ = reviewed((0.6, 0.6), (0.55, 0.3), (0.7, 0.7), (0.3, 0.3))
    assert review.appraisals[0].chances[1] == pytest.approx(review.appraisals[1].before)


def test_a_throwers_luck_is_the_others_loss_as_far_as_each_had_a_chance():
    match = Match("chicago", ["Anna", "Ben", "Clara"])
    for move in ("1 1 4", "stop", "join Dora"):
        match.play(move)
    review = match.begin_review()
    review.add(next(review.looks()), Appraisal(0.3, [0.6, 0.3, 0.1], None))
    assert [review.luck(seat) for seat in range(4)] == pytest.approx([0.3, -0.225, -0.075, 0], abs=1e-4)
