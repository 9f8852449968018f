"""A Stechen is the same for every seat, and no game ends while a turn is owed."""

import random
from collections import Counter

import pytest

from rules import Match, catalogue
from rules.games.dice.engine import rota_of
from rules.stechen import stechen
from tests.rules.dice.playing import DICE_GAMES, play_out, played
from tests.rules.dice.test_company import figures, turns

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


def test_chicago_waits_for_three_owed_turns():
    match = played("chicago", 2, "result 111, skip, " * 3 + "result 116")
    assert (match.over, match.scores) == (False, [1160, 0])
    assert turns(match, 9, "result 111") == "B1 B2 B3"
    assert (match.winners, figures(match, 1)) == ([0], [300, 300, 300, None])


@pytest.mark.parametrize(
    ("moves", "order", "winners"),
    [
        ("skip, result 111", "A1", [0, 1]),
        ("result 223, skip, skip, result 116", "B1 C1", [1, 2]),
        ("result 223, result 223, result 223, skip, result 116", "A2", [0]),
        ("result 223, result 223, result 223, " * 2 + "join Dora, result 116", "D2", [3]),
        ("result 223, skip, skip, result 116, skip", "C1 B1", [1, 2]),
        ("result 223, skip, result 223, result 116, leave 1", "", [0]),
    ],
)
def test_only_owed_turns_follow_the_target_and_then_the_best_wins(moves, order, winners):
    match = played("chicago", 3, moves, target=250)
    assert turns(match, 9, "result 111") == order
    assert match.winners == winners


@pytest.mark.parametrize("entry", WITH_SKIPPING, ids=by_id)
def test_no_game_ends_while_a_turn_is_owed(entry):
    for seed in range(6):
        match, rng = Match(entry.id, ["A", "B", "C"], seed=seed), random.Random(seed)
        while not match.over:
            before = match.state
            if match.turn == 1 and not match.rules.in_turn(before) and rng.random() < 0.7:
                match.play("skip")
            else:
                play_out(match, rng.random(), most=len(match.plies) + 1)
        if entry.id == "stumme-jule":  # it counts throws, and ends when all are through
            assert match.state.own.made == (12, 12, 12)
        else:
            owed = rota_of(before).owed
            assert [seat for seat in range(3) for _ in range(owed[seat])] in ([], [before.seat])


RECORD = "game: chicago\nplayers: Anna, Ben\noptions: {}\n\nresult 2 2 3\nskip\nresult 1 1 1\n"


def test_a_record_from_before_the_mended_rule_keeps_its_result():
    match = Match.from_record(RECORD.format("target=300 finish_round=off"))
    assert (match.winners, match.places) == ([0], [1, 2])
    assert Match.from_record(match.record()).winners == [0]
    assert "owed_turns" not in stechen("chicago", match.options)[1]


def test_a_new_record_and_one_typed_by_hand_wait_for_the_owed_turn():
    typed = Match.from_record(RECORD.format("target=300"))
    assert typed.turn == Match.from_record(typed.record()).turn == 1
    assert "owed_turns" not in catalogue["chicago"].options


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
