"""A Stechen is the same for every seat, and no game ends while a turn is owed."""

import random
from collections import Counter

import pytest

from rules import Match
from rules.stechen import stechen
from tests.rules.dice.playing import DICE_GAMES, play_out, played

FOR_SEVERAL = [entry for entry in DICE_GAMES if entry.players[-1] > 1]
WITH_SKIPPING = [entry for entry in FOR_SEVERAL if entry.build(2, {}).each_alone]


def by_id(entry):
    return entry.id


def scores_after(game, options, turns):
    """The scores when each seat in order plays its turn with that turn's own dice and decisions."""
    match = Match(game, list("ABC"[: len(turns)]), options)
    dice = [random.Random(turn) for turn in turns]
    while not match.over:
        rng = dice[match.turn]
        if match.chance:
            match.play(match.rules.write(match.rules.draw(match.state, rng.getrandbits(64))))
        else:
            match.play(rng.choice(match.legal()))
    return match.scores


@pytest.mark.parametrize("entry", FOR_SEVERAL, ids=by_id)
def test_a_stechen_gives_the_same_dice_the_same_score_in_any_seat(entry):
    game, options = stechen(entry.id, {})
    for seed in range(0, 60, 3):
        first, second, third = scores_after(game, options, (seed, seed + 1, seed + 2))
        assert scores_after(game, options, (seed + 1, seed + 2, seed)) == [second, third, first]


def test_where_a_round_favours_a_seat_each_throws_once():
    assert stechen("piefke", {}) == stechen("elf-hoch", {}) == ("stechen", {})
    assert stechen("nackter-spatz", {}) == ("nackter-spatz", {"rounds": "1"})
    game, options = stechen("piefke", {})
    wins = Counter(tuple(play_out(Match(game, ["A", "B"], options, seed)).winners) for seed in range(1000))
    assert 400 < wins[0,] < 490 and 400 < wins[1,] < 490  # 44.4% each, and the rest are ties


@pytest.mark.parametrize(
    ("moves", "closing", "behind"),
    [
        ("result 5", "end", (1, 2)),
        ("result 5, result 5, result 5", "end", None),
        ("", "end", None),
        ("result 5, skip, result 5", "end", (1,)),
        ("result 5, result 5, leave 2", "end", None),
        ("result 5, result 5, result 5, join Dora", "end", (3,)),
        ("result 5, result 5", "won 0", (2,)),
        ("result 5", "won 0", None),
        ("result 5", "lost 1", None),
        ("result 5", "result 5", None),
    ],
)
def test_closing_a_free_sheet_warns_of_those_who_had_no_turn(moves, closing, behind):
    match = played("zettel", 3, moves)
    warning = match.rules.warning(match.state, match.read(closing).move)
    assert (warning and warning.details["seats"]) == behind
