"""The mined puzzles. `python -m training.puzzles --check` proves them all."""

import pytest

from rules import Match
from rules.puzzles import Puzzle, proof_of
from rules.puzzles.proof import Proof
from training.puzzles import is_proved
from tui.learning.puzzle import puzzles_for

GAMES = ("dame", "checkers", "muehle", "gobang")


def wins_within(match, moves):
    """The moves that win, by the public `Match` alone: no table, no order and no shortcut."""

    def holds(move):
        match.play(move)
        won = solver in match.winners
        if not match.over and moves > 1:
            won = all(map(loses, match.legal()))
        match.undo()
        return won

    def loses(reply):
        match.play(reply)
        lost = solver in match.winners if match.over else any(wins_within(match, moves - 1))
        match.undo()
        return lost

    solver = match.turn
    return (move for move in match.legal() if holds(move))


@pytest.mark.parametrize("game", GAMES)
def test_there_are_fifty_from_easy_to_hard(game):
    puzzles = puzzles_for(game)
    assert len({(puzzle.position, puzzle.opening) for puzzle in puzzles}) == len(puzzles) == 50
    lengths = [puzzle.moves for puzzle in puzzles]
    assert lengths == sorted(lengths)
    assert set(lengths) == {2, 3, 4}
    assert all(puzzle.solution in puzzle.match().legal() for puzzle in puzzles)


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_proved_again(game):
    assert all(map(is_proved, puzzles_for(game)[2::10]))


@pytest.mark.parametrize("game", GAMES)
def test_a_false_claim_is_not_proved(game):
    puzzle = puzzles_for(game)[0]
    other = next(move for move in puzzle.match().legal() if move != puzzle.solution)
    assert not is_proved(puzzle._replace(solution=other))
    assert not is_proved(puzzle._replace(moves=puzzle.moves - 1))
    assert not is_proved(puzzle._replace(moves=puzzle.moves + 1))


@pytest.mark.parametrize("game", ["dame", "checkers", "muehle"])
def test_a_plain_search_finds_the_same_wins(game):
    wins = [puzzle for puzzle in puzzles_for(game) if puzzle.goal == "win" and puzzle.moves <= 3]
    assert wins
    for puzzle in wins:
        assert list(wins_within(puzzle.match(), puzzle.moves)) == [puzzle.solution]


def test_gobang_loses_nothing_by_leaving_idle_fields_out():
    match = puzzles_for("gobang")[0].match()
    game, state = match.rules, match.state
    assert list(Proof(game, state).solutions(state, 2)) == list(
        proof_of(game, state, "win").solutions(state, 2)
    )


@pytest.mark.parametrize(
    ("position", "move", "gains"),
    [
        ("W:Wc3,a1:Bd4,h8", "c3xe5", True),
        ("W:Wc3,a1:Bd4,f6,g7", "c3xe5", False),  # f6 takes back, so it is only an exchange
    ],
)
def test_a_gain_counts_when_all_captures_are_over(position, move, gains):
    assert is_proved(Puzzle("dame", "gain", 1, move, position)) == gains
    assert move in Match("dame", ["A", "B"], position=position).legal()
