"""The solved games, against values that another program worked out, and against plain minimax."""

import random
from functools import cache

import pytest

from rules.computer.enclosing.solved import wolf_wins
from rules.computer.mills.solved import solve
from rules.computer.search import WIN
from rules.games.enclosing.wolf_und_schafe import SHEEP, WOLF
from tests.rules.boards import begin


def outcome(match):
    """Who wins Kleine Mühle from here, and with which move of the game."""
    value = solve(match.rules, match.state)[match.state]
    return value and (match.turn if value > 0 else 1 - match.turn, len(match.moves) + WIN - abs(value))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "centre_first", "expected"),
    [("", "on", (0, 9)), ("", "off", 0), ("@b2", "on", (0, 9)), ("@a1", "on", 0), ("@b1", "on", (1, 8))],
)
@pytest.mark.parametrize("board", ["diagonals", "plain", "diamond"])
def test_kleine_muehle_with_best_play(board, first, centre_first, expected):
    expected = expected if board == "diagonals" else 0
    match = begin("kleine-muehle", moves=first, board=board, centre_first=centre_first)
    assert outcome(match) == expected
    while not match.over:
        match.play(match.suggest("hard", nodes=0))
    assert ((*match.winners, len(match.moves)) if match.winners else 0) == expected


@pytest.mark.slow
@pytest.mark.parametrize("board", ["diagonals", "plain", "diamond"])
def test_hard_takes_the_shortest_win_and_lets_no_draw_slip(board):
    rng, rules = random.Random(3), begin("kleine-muehle", board=board).rules

    @cache
    def wins_within(state, seat, moves):
        if (result := rules.result(state)) or not moves:
            return bool(result) and seat in result.winners
        after = (rules.apply(state, move)._replace(seen=()) for move in rules.legal(state))
        return (any if state.seat == seat else all)(wins_within(on, seat, moves - 1) for on in after)

    won = 0
    for _ in range(30):
        match = begin("kleine-muehle", board=board)
        while not match.over and len(match.moves) < 9:
            before, seat = match.state, match.turn
            after = match.read(match.suggest("hard", nodes=0)).state
            shortest = next((moves for moves in range(1, 14) if wins_within(before, seat, moves)), None)
            if shortest:
                won += 1
                assert wins_within(after, seat, shortest - 1)
            else:
                assert wins_within(before, 1 - seat, 13) == wins_within(after, 1 - seat, 12)
            match.play(rng.choice(match.legal()))
    assert won > 20


def test_a_position_that_no_game_reaches_is_solved_too():
    assert begin("kleine-muehle", "W:Wa1,b1,c2:Bb3").suggest("hard", nodes=0) == "c2-c1"


@pytest.mark.parametrize(("wolf_start", "starts"), [("far-row", 4), ("anywhere", 28)])
def test_the_sheep_win_from_every_start(wolf_start, starts):
    match = begin("wolf-und-schafe", wolf_start=wolf_start)
    assert [wolf_wins(match.read(start).state) for start in match.legal()] == [False] * starts


@pytest.mark.parametrize("wolf", ["random", "easy", "medium", "hard"])
def test_hard_sheep_shut_in_every_wolf(wolf):
    for start in begin("wolf-und-schafe").legal():
        match = begin("wolf-und-schafe", moves=start)
        while not match.over:
            match.play(match.suggest("hard" if match.turn == SHEEP else wolf, nodes=5))
        assert match.winners == [SHEEP]


@pytest.mark.slow
def test_the_wolfs_table_agrees_with_plain_minimax_and_hard_keeps_the_win():
    rng, rules, seen = random.Random(4), begin("wolf-und-schafe").rules, set()

    @cache
    def winner(state):
        if result := rules.result(state):
            return result.winners[0]
        won = any(winner(rules.apply(state, move)) == state.seat for move in rules.legal(state))
        return state.seat if won else 1 - state.seat

    for start in begin("wolf-und-schafe").legal():
        match = begin("wolf-und-schafe", moves=start)
        while not match.over:
            if len(match.moves) > 20:
                seen.add((match.turn, winner(match.state)))
                assert wolf_wins(match.state) == (winner(match.state) == WOLF)
                assert winner(match.read(match.suggest("hard", nodes=5)).state) == winner(match.state)
            careful = match.turn == SHEEP and rng.random() < 0.9
            match.play(match.suggest("hard", nodes=5) if careful else rng.choice(match.legal()))
    assert len(seen) == 4
