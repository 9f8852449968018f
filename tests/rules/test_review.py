import random
from functools import cache
from itertools import count, islice, product

import pytest

from rules import IllegalMove, Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.review import FAULTS
from training.forced_wins import stored

VERDICTS = {"forced", "best", "good", "inaccuracy", "mistake", "blunder"}


def played(game, *moves, players=("Anna", "Ben"), **more):
    match = Match(game, players, **more)
    for move in moves:
        match.play(move)
    return match


def reviewed(match, nodes=400):
    review = match.begin_review()
    for look in review.looks():
        review.add(look, look.appraise(review.appraiser, 0, nodes))
    return review


def at_random(game, players, moves, seed=1, options=None):
    match, rng = (
        Match(game, "ABCDEFGH"[:players].replace("", " ").split(), options, seed),
        random.Random(seed),
    )
    while not match.over and len(match.plies) < moves:
        match.roll() if match.chance else match.play(rng.choice(match.legal()))
    return match


@pytest.mark.parametrize("entry", [each for each in catalogue.values() if each.id != "zettel"], ids=str)
def test_every_decision_of_every_game_gets_a_verdict(entry):
    for players in {entry.players[0], entry.players[:3][-1]}:
        match = at_random(entry.id, players, 60 if entry.family in ("dice", "race") else 8)
        if match.rules.hides_past:
            match.play("resign 0")
        decided = [
            number
            for number, ply in enumerate(match.plies)
            if ply.move is not None and not match.rules.is_chance(match.after(number).state)
        ]
        decisions = match.review(nodes=20)
        assert [each.number for each in decisions] == decided
        for number, seat, move, best, verdict, chance in decisions:
            before = match.until(number)
            assert (seat, move) == (before.turn, match.moves[number])
            before.read(best)
            assert verdict in VERDICTS and 0 <= chance <= 1
            assert (verdict == "forced") == (len(before.legal()) == 1)
            assert (best == move) == (verdict in ("forced", "best"))


def test_a_piece_given_away_is_a_fault_with_its_punishment():
    match = played("checkers", "c3-d4", "e5xc3", position="W:Wc3,a1,g1,e1:Be5,b8,d8,h8")
    review = reviewed(match, 2000)
    first, second = review.decisions()
    assert (first.verdict, second.verdict) in {("blunder", "forced"), ("mistake", "forced")}
    assert first.best != "c3-d4"
    assert review.appraisals[0].harm.code in ("loses-pieces", "loses")
    assert match.rules.write(review.appraisals[0].line[0]) == "e5xc3"
    assert first.chance < 0.5 < second.chance


def test_of_two_captures_the_better_is_not_praised_for_capturing():
    # After e3xg5 Black takes back with h6xf4. After e3xc5 nothing is taken.
    match = played("checkers", "e3xg5", position="W:We3,a1,c1,g1:Bd4,f4,h6,b8,d8")
    appraisal = reviewed(match, 2000).appraisals[0]
    assert (match.rules.write(appraisal.best), appraisal.reason.code) == ("e3xc5", "better-capture")


def test_no_move_is_praised_once_an_open_four_has_decided_the_game():
    match = played("gobang", *["@h8", "@a1", "@i8", "@a3", "@j8", "@o1", "@k8"])
    context = SearchContext("hard", Budget(nodes=500), random.Random(0))
    assert advise("pegs", match.rules, match.state, context).reason.code == "holds-out"
    match.play("@o15")
    review = reviewed(match)
    assert review.was_lost(7) and not review.was_lost(6)
    assert review.decisions()[7].best in ("@g8", "@l8")


IGNORED_FOUR = "@a1 @o1 @o15 @b1 @m3 @m13 @c1 @k5 @k11 @d1 @h9 @f13"


@pytest.mark.parametrize(
    "match",
    [at_random("halma", 2, 9), played("gobang", *IGNORED_FOUR.split(), players=("Anna", "Ben", "Clara"))],
    ids=["halma", "gobang for three"],
)
def test_a_mark_is_confirmed_by_a_longer_search_in_the_other_board_games_too(match):
    review, efforts = match.begin_review(), {}
    for look in review.looks():
        efforts[look.played.number] = look.effort
        review.add(look, look.appraise(review.appraiser, 0, 50))
    marked = [each.number for each in review.decisions() if each.verdict in FAULTS]
    assert marked and all(efforts[number] > 1 for number in marked)


def test_the_same_game_gets_the_same_review_however_fast_the_clock_runs(monkeypatch):
    match = at_random("dame", 2, 16)
    first, clock = match.review(0.005), count(step=60)
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    assert match.review(0.005) == first


@pytest.mark.parametrize("game", ["muehle", "dame"])
def test_the_moves_of_a_forced_win_are_no_mistakes_even_to_a_short_search(game):
    for match in islice(stored(game), 4):
        assert match.winners == [match.plies[0].seat]
        assert not {each.verdict for each in match.review(nodes=200)[::2]} & {"mistake", "blunder"}


def test_an_even_game_of_fang_den_hut_is_even_whoever_has_moved():
    match = played("fang-den-hut", "1", "a1-b2", "1", "o15-n14")
    review = reviewed(match)
    assert [each.chances[0] for each in review.appraisals.values()] == pytest.approx([0.5] * 4, abs=0.01)


def plain_solver(rules):
    """Who wins from a state, by a search that shares nothing with the computer's."""

    @cache
    def winner(state):
        if result := rules.result(state):
            return result.winners[0]
        mover = rules.turn(state)
        return (
            mover
            if any(winner(rules.apply(state, move)) == mover for move in rules.legal(state))
            else 1 - mover
        )

    return winner


@pytest.mark.parametrize("seed", range(3))
def test_wolf_und_schafe_agrees_with_a_plain_search(seed):
    match = at_random("wolf-und-schafe", 2, 99, seed)
    winner = plain_solver(match.rules)
    for number, seat, _, _, verdict, chance in match.review(nodes=1)[-6:]:
        before, after = (winner(match.after(at).state) == seat for at in (number, number + 1))
        assert chance == after
        assert (verdict in FAULTS) == (before and not after)


def test_the_cost_of_a_decision_at_dice_is_calculated():
    """Ben needs more than 443. With a 5 in front he has won; with it at the back, he has not yet."""
    match = played("hohe-hausnummer", options={"rounds": "1"})
    for move in ("4 1 1", "place 4 front", "4 1", "place 4 middle", "3", "5 1 1", "place 5 back"):
        match.play(move)
    last = match.review()[-1]
    assert (last.seat, last.best, last.verdict) == (1, "place 5 front", "blunder")

    def placed(face):
        in_front = sum(100 * face + 10 * third + 5 > 443 for third in range(1, 7))
        in_the_middle = sum(100 * third + 10 * face + 5 > 443 for third in range(1, 7))
        return max(in_front, in_the_middle) / 6

    chance = sum(max(map(placed, throw)) for throw in product(range(1, 7), repeat=2)) / 36
    assert last.chance == pytest.approx(chance, abs=0.001)


def test_luck_and_costs_add_up_to_the_result_where_it_is_exact():
    for seed in range(5):
        match = at_random("todessprung", 2, 500, seed)
        review = reviewed(match)
        start = review.appraisals[0].before
        assert start + review.luck(0) - review.cost(0) + review.cost(1) == pytest.approx(
            float(0 in match.winners)
        )
        assert review.luck(1) == pytest.approx(-review.luck(0))


def test_the_luck_of_all_throws_evens_out():
    gains = []
    for faces in product(range(1, 7), repeat=3):
        gains.append(reviewed(played("chicago", " ".join(map(str, faces)))).gain(0))
    assert sum(gains) == pytest.approx(0, abs=0.01)
    assert gains[0] == max(gains) > 0  # three ones


def test_a_sheet_of_results_and_comings_and_goings_can_be_reviewed():
    match = played("chicago", "result 165", "join Clara", "1 6 4", "stop", "skip", "leave 0", "2 2 3", "stop")
    assert [(each.number, each.seat) for each in match.review()] == [(3, 1), (7, 1)]


def test_memory_is_reviewed_only_once_it_is_over():
    with pytest.raises(IllegalMove) as refusal:
        at_random("memory", 2, 6).review()
    assert refusal.value.code == "review-later"
