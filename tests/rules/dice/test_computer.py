"""The computer's exact values, and what it makes of its rivals' scores."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules import Match
from rules.computer import Budget, SearchContext, advise
from rules.computer.dice.calls import falls, wins
from rules.computer.dice.scoring import rivals_at
from rules.notes import Note
from tests.rules.dice.playing import played


def hint(match):
    return advise("dice", match.rules, match.state, SearchContext("hard", Budget(nodes=1), Random(0)))


@pytest.mark.parametrize(
    ("game", "average"),
    [
        ("chicago", "4729/27"),
        ("macao", "65/9"),
        ("boese-drei", "752622479289397/101559956668416"),
        ("hohe-hausnummer", "1005179/1728"),
        ("niedrige-hausnummer", "337477/1728"),
    ],
)
def test_the_best_average_of_a_turn(game, average):
    rivals = rivals_at(type(played(game, 1, "").rules))
    assert abs(rivals.turn.value(lambda points: Fraction(rivals.sign * points))) == Fraction(average)


@pytest.mark.parametrize(
    ("game", "moves", "best", "worth", "second", "second_worth"),
    [
        ("chicago", "1 6 4", "keep 1 6", 206, "keep 1", 192),
        ("chicago", "6 4 2", "keep 6", 152, "keep", 138),
        ("chicago", "1 1 6", "stop", 260, "keep 1 1", 246),
        ("chicago", "6 6 3", "turn", 206, "keep 6 6", 166),
        ("chicago", "6 6 3, turn", "keep 6", 206, "keep", 192),
        ("chicago", "1 4 3, keep 1, 6 6", "stop", 220, "keep 6", 189),
        ("macao", "1, 2, 4", "again", 8.33, "stop", 7),
        ("macao", "2, 2, 4", "stop", 8, "again", 7),
        ("boese-drei", "6, again, 6, again, 5", "again", 17.17, "stop", 17),
        ("boese-drei", "6, again, 6, again, 5, again, 2", "stop", 19, "again", 18.83),
        ("hohe-hausnummer", "4 2 1", "place 4 middle", 516.85, "place 4 back", 509.97),
        ("hohe-hausnummer", "5 5 4", "place 5 front", 550.60, "place 5 middle", 526.85),
        ("hohe-hausnummer", "6 1 3, place 6 front, 2 3", "place 3 back", 638, "place 2 back", 637),
        ("niedrige-hausnummer", "3 4 6", "place 3 middle", 260.15, "place 3 back", 267.03),
        ("niedrige-hausnummer", "2 5 6", "place 2 front", 226.40, "place 2 middle", 250.15),
    ],
)
def test_the_best_two_moves_for_the_average(game, moves, best, worth, second, second_worth):
    match = played(game, 1, moves)
    rivals = rivals_at(type(match.rules))
    values = rivals.turn.moves(match.state, lambda points: rivals.sign * points)
    ranked = sorted(values, key=values.get, reverse=True)[:2]
    assert [(match.rules.write(move), round(abs(values[move]), 2)) for move in ranked] == [
        (best, worth),
        (second, second_worth),
    ]
    assert match.suggest("hard") == match.suggest("medium") == best


@pytest.mark.parametrize(
    ("game", "options", "moves", "medium", "hard"),
    [
        ("macao", {}, "result 11, 4, 4, 2", "stop", "again"),
        ("macao", {}, "result 0, 1, 1, 1", "again", "again"),
        ("macao", {}, "result 6, 1, 2, 4", "again", "stop"),
        ("boese-drei", {}, "result 4, 5", "again", "stop"),
        ("boese-drei", {}, "result 30, 6, again, 6, again, 6, again, 6", "stop", "again"),
        ("boese-drei", {}, "result 5000, 6, again, 6, again, 6, again, 6", "stop", "again"),
        ("boese-drei", {}, "result 5000, 6", "again", "again"),
        ("hohe-hausnummer", {}, "result 611, 5 5 4", "place 5 front", "place 5 middle"),
        (
            "hohe-hausnummer",
            {"rounds": 2},
            "result 111, result 111, result 611, 5 5 4",
            "place 5 front",
            "place 5 middle",
        ),
        ("niedrige-hausnummer", {}, "result 366, 3 4 6", "place 3 middle", "place 3 front"),
        ("chicago", {"target": 300}, "result 1 1 6, 1 1 6", "stop", "keep 1 1"),
        ("chicago", {"target": 200, "finish_round": "on"}, "result 1 1 1, 1 1 6", "stop", "keep 1 1"),
        ("chicago", {"target": 150}, "1 6 4", "stop", "stop"),
    ],
)
def test_hard_takes_the_rivals_into_account(game, options, moves, medium, hard):
    match = played(game, 2, moves, **options)
    assert (match.suggest("medium"), match.suggest("hard")) == (medium, hard)


def test_the_chance_of_holding_a_lead_at_macao_is_exact():
    """Counted over all 1,296 ways to throw: the rival stops on 10 or more, and below that throws again."""
    finals = [sum(dice[:3]) if sum(dice[:3]) >= 10 else sum(dice) for dice in product(range(1, 7), repeat=4)]
    chance = rivals_at(type(played("macao", 1, "").rules)).in_one_turn_each(None, 1)(10)
    assert chance == pytest.approx(sum(final not in (11, 12) for final in finals) / 1296)


def test_a_hint_gives_its_reason():
    assert hint(played("chicago", 2, "1 6 4")).reason == Note("worth-more", count=164, average=206)
    assert hint(played("macao", 2, "result 11, 4, 4, 2")).reason == Note("only-chance", percent=33)


def test_the_odds_of_a_call():
    assert falls(3, 3) == pytest.approx((0, 35 / 36, 1 / 36))
    assert sum(wins(17, 6, range(2, 30))) == pytest.approx(1)
    assert played("todessprung", 2, "").suggest("hard") == "call 2"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("lowest", [13, 29])
def test_the_computer_keeps_to_the_lowest_call(level, lowest):
    for players in range(2, 9):
        call = played("todessprung", players, "", lowest_call=lowest).suggest(level, nodes=1)
        assert lowest <= int(call.removeprefix("call ")) <= 29


def test_the_odds_of_a_call_know_what_may_be_called_later():
    # Of three, the next player falls on a 2. The third calls, and with a 2 is sure to win.
    assert wins(2, 3, range(2, 30)) == pytest.approx([0, 0, 1])
    assert wins(2, 3, range(13, 30))[0] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"), [("chicago", {"target": 500}), ("hohe-hausnummer", {}), ("boese-drei", {})]
)
def test_hard_beats_easy(game, options):
    won = {"hard": 0, "easy": 0}
    for seed in range(200):
        levels = ["hard", "easy"][:: 1 if seed % 2 else -1]
        match = Match(game, levels, options, seed)
        while not match.over:
            if match.chance:
                match.roll()
            else:
                match.play(match.suggest(levels[match.turn], nodes=1))
        for seat in match.winners:
            won[levels[seat]] += 1
    assert won["hard"] > 1.15 * won["easy"]
