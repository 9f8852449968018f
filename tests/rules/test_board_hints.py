"""What the computer at the board games says about its moves, and how it keeps to a budget."""

import os
import random
import subprocess
import sys

import pytest

from rules import catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.context import OutOfBudgetError
from rules.notes import Note
from tests.rules.boards import begin
from tui.learning.puzzle import puzzles_for
from tui.text.words import LANGUAGES, Words

FAMILIES = ("mills", "draughts", "enclosing", "crossing", "pegs")
GAMES = [entry.id for entry in catalogue.values() if entry.family in FAMILIES]


def hint(match, level="hard", **budget):
    context = SearchContext(level, Budget(**budget or {"nodes": 3000}), random.Random(0), explains=True)
    move, reason = advise(match.entry.family, match.rules, match.state, context)
    return match.rules.write(move), reason


@pytest.mark.parametrize("game", GAMES)
def test_every_hint_has_a_worded_reason_even_with_no_time(game):
    match, rng = begin(game, players=catalogue[game].players[-1]), random.Random(1)
    match.seed = 1
    speakers = [Words(language).for_game(game, match.players) for language in LANGUAGES]
    while not match.over and len(match.plies) < 100:
        if match.chance:
            match.roll()
            continue
        level = ("hard", "medium", "easy")[len(match.plies) % 3]
        move, reason = hint(match, level, **rng.choice([{"nodes": 20}, {"seconds": 0}]))
        assert all(0 < len(speaker.note("hint", reason)) <= 56 for speaker in speakers), reason
        match.play(move if rng.random() < 0.8 else rng.choice(match.legal()))


@pytest.mark.parametrize(
    ("game", "position", "moves", "move", "reason"),
    [
        ("checkers", "W:Wc3,a1:Bd4,h8", "", "c3xe5", Note("only-move")),
        ("checkers", "W:Wc7:Bh6", "", None, Note("crowns")),
        ("kleine-muehle", None, "", "@b2", Note("wins-in", count=5)),
        ("kleine-muehle", None, "@a1", "@b2", Note("keeps-draw")),
        ("kleine-muehle", None, "@a1 @b1 @a2 @c3", "@a3", Note("wins")),
        ("muehle", "W:Wb2,b6,e5,c3:Bd1,d2,e3,g7", "", "c3-d3", Note("blocks-mill")),
        ("muehle", "W:Wa1,d1,g4,b4,c5:Bb6,d7,f4,e3,d2", "", None, Note("closes-mill")),
        ("gobang", None, "@e5 @d5 @f5 @a1 @g5 @a3 @h5", "@i5", Note("blocks-row", count=4)),
        ("gobang", None, "@f8 @a1 @g8 @a4 @h6 @p1 @h7 @p4", None, Note("threats-win")),
    ],
)
def test_the_reason_fits(game, position, moves, move, reason):
    advised, why = hint(begin(game, position, moves))
    assert (advised, why) == (move or advised, reason)


def test_a_two_for_one_is_explained():
    match = begin("checkers", "W:Wa1,b2,c3,e3:Bc5,e5,f8,h8")
    move, reason = hint(match)
    assert (move, reason) == ("c3-d4", Note("sacrifice", given=1, count=2))


def test_a_hint_says_where_moves_are_equal():
    assert hint(begin("dame"), nodes=8000)[1].code in ("equal", "all-equal")


def test_a_hint_warns_of_the_move_that_loses_a_piece():
    """Of the two steps, e5 takes the one to d4."""
    move, reason = hint(begin("checkers", "W:Wc3,h2:Be5,h4,h8"))
    assert move == "c3-b4"
    assert reason.code in ("others-lose", "others-lose-game")


@pytest.mark.parametrize(("game", "solution"), [("dame", "b6-a5"), ("checkers", "d8-e7")])
def test_a_hint_tells_what_a_quiet_move_wins_and_when(game, solution):
    """The puzzles are proved by a search that shares nothing with the computer's."""
    puzzle = next(each for each in puzzles_for(game) if each[1:4] == ("gain", 3, solution))
    assert hint(puzzle.match(), nodes=20_000) == (solution, Note("gains-in", count=1, moves=3))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_with_no_time_a_mill_is_still_closed(level):
    assert begin("muehle", "W:Wb2,f2,d3,a7,c5:Bd1,g7,e4,b6,a4").suggest(level, seconds=0).startswith("d3-d2x")


def test_a_share_of_the_budget_leaves_the_rest():
    budget = Budget(nodes=100)
    with budget.share(0.3):
        while True:
            budget.spend()
    assert budget.spent == 31
    for _ in range(69):
        budget.spend()
    with pytest.raises(OutOfBudgetError):
        budget.spend()


@pytest.mark.slow
def test_nodes_repeat_in_another_process():
    script = f"""
from rules import Match, catalogue
for game in {GAMES}:
    match = Match(game, list("ABCD"[: catalogue[game].players[-1]]), seed=1)
    while not match.over and len(match.plies) < 12:
        match.roll() if match.chance else match.play(match.suggest("hard", nodes=15))
    print(match.moves)
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.count(b"\n") == len(GAMES)
