"""The review's chances, and the fitting of them to self-play."""

import pytest

from rules import Match
from rules.computer.review import appraiser_for
from rules.computer.review.appraisal import logistic
from training.chances import Sample, fitted
from training.sparring import sparring_at


def appraiser_and_start(game):
    match = Match(game, ["A", "B"])
    return appraiser_for(match.entry.family, match.rules), match.state


@pytest.mark.parametrize("game", ["dame", "muehle"])
def test_a_lead_counts_less_the_longer_nothing_comes_of_it(game):
    appraiser, state = appraiser_and_start(game)
    fresh, stalled = (appraiser.chance(state._replace(seen=(None,) * moves), 200) for moves in (0, 40))
    assert 0.5 < stalled < fresh - 0.1


def test_both_can_win_at_memory_since_a_tie_is_a_win_for_both():
    appraiser, state = appraiser_and_start("memory")
    first, second = appraiser.estimate(state, 0)
    assert first == pytest.approx(second)
    assert 0.52 < first < 0.58


def test_the_fit_finds_the_scale_and_the_lead_of_made_up_results():
    samples = []
    for lead in (-2, -1, 0, 1, 2):
        said, true = logistic(lead), logistic(lead / 2 + 0.3)
        samples += [Sample([said, 1 - said], [1, 0], true), Sample([said, 1 - said], [0, 1], 1 - true)]
    assert fitted(samples)[:2] == pytest.approx((2, 0.3))


def test_a_seed_gives_the_same_game_whatever_was_played_before():
    sparring = sparring_at("franzoesische-dame")
    first, other, again = map(sparring.play, (1, 2, 1))
    assert first == again != other
    assert sparring.rules.result(sparring.rules.apply(first[-1].state, first[-1].move))
