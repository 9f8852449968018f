"""Kniffel, Schocken, Zehntausend and Mäxchen, beyond their vectors. Values are worked out by hand."""

import random

import pytest

from rules import IllegalMove, Match
from rules.computer import Budget, SearchContext, advise
from rules.computer.dice import kniffel, schocken, zehntausend
from rules.games.dice.engine import STOP, Move
from rules.games.dice.kniffel import EMPTY_CARD
from tests.benchmarks import pub
from tests.rules.dice.playing import play_out, played

GAMES = ("kniffel", "schocken", "zehntausend", "maexchen")


def refusal(match, move):
    with pytest.raises(IllegalMove) as refused:
        match.play(move)
    return refused.value.code


def feats(match):
    return {name: list(counts) for name, counts in match.rules.feats(match.state).items()}


def last_appraisal(match):
    review = match.begin_review()
    for look in review.looks():
        review.add(look, look.appraise(review.appraiser, 0, 1))
    return review.appraisals[len(match.plies) - 1]


# Kniffel


def test_a_further_kniffel_brings_its_extra_outside_the_upper_sum():
    match = played("kniffel", 1, "result 50 kniffel, result 6 6 6 6 6 sixes, result 5 ones", extra=100)
    assert (match.scores, feats(match)) == ([50 + 130 + 105], {"kniffels": [3]})
    assert [total.values for total in match.rules.totals(match.state)] == [(285,), (35,), (0,), (200,)]


def test_a_struck_kniffel_brings_no_extra():
    assert played("kniffel", 1, "result 0 kniffel, result 2 2 2 2 2 chance", extra=50).scores == [10]


def test_the_bonus_stays_with_its_player():
    moves = "result 30 sixes, result 1 ones, result 25 fives, result 2 twos, result 8 fours"
    match = played("kniffel", 2, moves)
    assert (match.scores, match.turn, refusal(match, "result 77 threes")) == ([98, 3], 1, "impossible-points")


def test_the_table_holds_the_known_averages():
    assert kniffel.to_come(kniffel.Rest.of(EMPTY_CARD)) == pytest.approx(245.87, abs=0.005)
    assert kniffel.to_come(kniffel.Rest.of((0,) * 12 + (None,))) == pytest.approx(70 / 3, abs=0.005)


def only_chance_left(lead):
    """Anna has finished `lead` points ahead, and Ben has 5 5 5 5 4 with one throw left."""
    rows = "twos threes fours fives sixes three-alike four-alike full-house small-straight large-straight"
    moves = [f"result 0 {row}" for row in ("ones", *rows.split(), "kniffel") for _ in "AB"]
    return played("kniffel", 2, ", ".join([*moves, f"result {lead} chance", "5 5 5 5 4, keep 5 5 5 5, 4"]))


@pytest.mark.parametrize(("lead", "move"), [(23, "write chance"), (25, "keep 5 5 5 5")])
def test_in_the_last_round_hard_plays_to_win(lead, move):
    assert only_chance_left(lead).suggest(nodes=1) == move


def test_the_review_says_the_points_that_a_row_cost():
    match = played("kniffel", 1, "3 3 3 3 3, write threes")
    appraisal = last_appraisal(match)
    assert (appraisal.best, appraisal.reason.code) == (Move("write", text="kniffel"), "costs-points")
    assert match.review(nodes=1)[0].verdict == "blunder"


# Zehntausend


@pytest.mark.parametrize(
    ("moves", "move", "code"),
    [
        ("1 5 2 3 4 4", "stop", "below-minimum"),
        ("1 1 1 5 5 5", "stop", "must-confirm"),
        ("1 5 2 3 4 4", "keep 1 2", "must-all-score"),
        ("1 5 2 3 4 4", "keep", "keep-something"),
        ("1 5 2 3 4 4", "keep 1 1", "not-thrown"),
    ],
)
def test_zehntausend_says_why_not(moves, move, code):
    assert refusal(played("zehntausend", 2, moves), move) == code


def test_a_huge_turn_is_worth_its_chance_to_survive():
    """Neither of two dice is a 1 or a 5 in 16 of 36 throws."""
    turn = zehntausend.turn_for_average(played("zehntausend", 1, "").rules.scoring)
    assert turn.before_throw(100_000, 2) == pytest.approx(100_000 * 20 / 36)


@pytest.mark.parametrize(("anna", "move"), [(0, "stop"), (3000, "keep")])
def test_hard_does_not_stop_short_of_a_rival_who_has_finished(anna, move):
    match = played("zehntausend", 2, f"result {anna}, 1 1 1 5 2 3", target=3000)
    assert match.suggest(nodes=1).startswith(move)


# Schocken


def test_the_risk_of_a_second_player_is_calculated():
    """Against Schock 6 in two throws, the last die must be a 1: an equal throw is the later one."""
    match = played("schocken", 2, "1 1 2, keep 1 1, 6, stop, 1 1 3")
    safeties = schocken.safeties(match.rules, match.state)
    assert (safeties[STOP], safeties[Move("keep", (1, 1))]) == (0, pytest.approx(1 / 6))
    assert match.suggest(nodes=1) == "keep 1 1"


def test_a_leaver_gives_the_coasters_back_and_those_who_are_out_stay_out():
    moves = "result 0 takes 6, result 1 takes 6, result 2 takes 1, leave 1"
    match = played("schocken", 4, moves)
    assert (match.rules.stock(match.state), match.state.own.playing) == (6, (0, 2))


def test_a_wrong_loser_is_corrected_although_somebody_else_then_opens():
    match = played("schocken", 3, "result 2 takes 3, result 1 takes 2")
    match.correct(0, "result 0 takes 3")
    assert match.state.own.coasters == (3, 2, 0)


def test_a_leavers_half_sends_nobody_to_a_final():
    match = played("schocken", 3, "result 0 takes all, leave 0, result 2 takes all")
    assert (match.over, match.losers, match.winners) == (True, [2], [1])


def test_when_a_finalist_leaves_the_other_has_lost():
    match = played("schocken", 3, "result 0 takes all, result 2 takes all, leave 2")
    assert (match.losers, match.winners) == ([0], [1])


def test_a_newcomer_joins_only_for_the_second_half():
    match = played("schocken", 2, "result 0 takes 3")
    assert [refusal(match, move) for move in ("join Clara", "skip")] == ["join-at-half", "no-skipping"]
    match = played("schocken", 2, "result 0 takes all, join Clara, result 2 takes all from 1")
    assert refusal(match, "join Dora") == "no-joining"
    assert (match.scores, feats(match)["schock-aus"]) == ([1, 0, 1], [0, 2, 0])


@pytest.mark.parametrize("game", ["schocken", "maexchen"])
@pytest.mark.parametrize("seed", range(25))
def test_a_game_ends_with_a_winner_whenever_somebody_leaves(game, seed):
    rng, match = random.Random(seed), Match(game, ["A", "B", "C", "D", "E"], seed=seed)
    for seat in rng.sample(range(5), 3):
        play_out(match, seed, most=len(match.plies) + rng.randrange(60))
        if not match.over:
            match.play(f"leave {seat}")
            assert match.turn not in match.gone
    assert play_out(match, seed, most=9000).winners
    assert set(match.gone).isdisjoint(match.winners + match.losers)


# Mäxchen and its secret


def test_places_follow_the_order_of_going_out():
    match = played("maexchen", 3, "result 1 loses 1, result 0 loses 1", lives=1)
    assert (match.places, match.losers) == ([2, 3, 1], [1])


def test_a_leave_voids_the_round():
    match = played("maexchen", 4, "3 1, say 43, believe, 5 5, say 55, leave 3")
    assert (match.turn, match.chance, match.scores) == (1, True, [3, 3, 3, 3])


def seen(match, seats):
    return [match.seen_after(moves, seats) for moves in range(len(match.plies) + 1)]


def test_only_the_thrower_can_tell_two_games_apart():
    one, other = (played("maexchen", 3, f"{dice}, say 54, say 61, believe") for dice in ("3 1", "6 6"))
    assert seen(one, [1, 2]) == seen(other, [1, 2])
    assert seen(one, []) == seen(other, [])
    assert [ply.text for ply in seen(one, [0])][1] == "3 1"
    for match in (one, other):
        match.play("resign 0")
    assert seen(one, []) != seen(other, [])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_does_not_see_under_the_cup(level):
    """With 66 under it, a computer that looked would never doubt, and with 31 always."""

    def answers(dice):
        match = played("maexchen", 2, f"{dice}, say 63")
        context = SearchContext(level, Budget(nodes=1), random.Random(1))
        return [advise("dice", match.rules, match.state, context) for _ in range(40)]

    assert answers("3 1") == answers("6 6")


def test_the_review_waits_for_the_end_unless_nothing_is_hidden():
    with pytest.raises(IllegalMove):
        played("maexchen", 2, "3 1, say 54").review(nodes=1)
    assert played("maexchen", 2, "result 0 loses 1").review(nodes=1) == []


@pytest.mark.slow
def test_no_reply_wins_more_than_52_of_100_rounds():
    assert 0.5 <= (pub.best_response(0) + pub.best_response(1)) / 2 <= 0.52


# All four


@pytest.mark.parametrize("game", GAMES)
def test_the_review_finds_no_fault_with_hard(game):
    options = {"target": 3000} if game == "zehntausend" else {}
    match = play_out(Match(game, ["Anna", "Ben", "Clara"], options, seed=2), level="hard")
    assert {decision.verdict for decision in match.review(nodes=1)} <= {"best", "forced"}
