"""Places at the end of a game, and the Stechen after a tie."""

import pytest

from rules import Match, catalogue
from rules.stechen import stechen


def played(game, seats, moves, **options):
    match = Match(game, list("ABCDEFGH"[:seats]), options)
    for move in moves.split(", "):
        match.play(move)
    return match


@pytest.mark.parametrize(
    ("game", "moves", "places"),
    [
        ("hohe-hausnummer", "result 111, result 654, result 654, result 222", [4, 1, 1, 3]),
        ("niedrige-hausnummer", "result 111, result 654, result 654, result 222", [1, 3, 3, 2]),
        ("macao", "result 0, result 0", [1, 1]),
        ("macao", "result 7, result 9, resign 1", [1, 3, 2]),
        # B goes out before D, though neither has won a duel.
        ("nacktfrosch", "6666, 1111, 6666, 1111, 1111, 6666", [2, 4, 1, 3]),
        ("dame", "resign 0", [2, 1]),
        ("dame", "draw", [1, 1]),
    ],
)
def test_places(game, moves, places):
    match = played(game, len(places), moves)
    assert match.places == places
    match.undo()
    assert match.places == []


def test_a_stechen_is_one_turn_each():
    match = Match("chicago", ["A", "B"], stechen("chicago", {"target": "500"})[1])
    match.play("result 2 2 3")
    match.play("result 2 2 4")
    assert match.winners == [1]
    assert stechen("macao", {}) == ("macao", {})
    assert stechen("haendchen", {"dice": "3"}) == ("haendchen", {"rounds": "1", "dice": "3"})
    assert {stechen(game, {})[0] for game in ("dame", "puenktchen", "stumme-jule")} == {"stechen"}
    assert played("stechen", 3, "6 1, 4 4, 1 2").places == [2, 1, 3]
    assert "stechen" not in catalogue
