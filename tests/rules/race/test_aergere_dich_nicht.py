"""Mensch ärgere Dich nicht. Red starts on e1, ends its lap on f1, and has its goal from f2 to f5."""

import pytest

from rules import IllegalMove
from rules.staging import StagedMatch


def staged(red, green, throws, **options):
    match = StagedMatch("mensch-aergere-dich-nicht", ["Anna", "Ben"], options, [red, green], 0)
    for throw in throws.split():
        match.play(throw)
    return match


@pytest.mark.parametrize(
    ("red", "green", "throw", "options", "legal"),
    [
        ("e3", "g11", "6", {}, ["@e1"]),
        ("e1 b5", "g11", "2", {}, ["e1-e3"]),
        ("e1 e3", "g11", "2", {}, ["e3-e5"]),
        ("e2 e4", "b5", "4", {}, ["e2-d5", "e4-b5"]),
        ("e2 e4", "b5", "4", {"must_capture": "on"}, ["e4-b5"]),
        ("f2 f1", "g11", "2", {}, ["f1-f3", "f2-f4"]),
        ("f2 f1", "g11", "2", {"goal_jumping": "off"}, ["f2-f4"]),
    ],
)
def test_legal_moves(red, green, throw, options, legal):
    assert sorted(staged(red, green, throw, **options).legal()) == legal


@pytest.mark.parametrize(
    ("red", "throws", "tries", "turn"),
    [
        ("", "1 2", "on", 0),
        ("", "1 2 3", "on", 1),
        ("", "1", "off", 1),
        ("f5 f4", "1 2", "on", 0),
        ("f5 f3", "3", "on", 1),  # f3 can still move up
    ],
)
def test_tries_for_a_six(red, throws, tries, turn):
    assert staged(red, "g11", throws, three_tries=tries).turn == turn


@pytest.mark.parametrize(
    ("red", "throw", "move", "code"),
    [("e3", "6", "e3-a5", "must-enter"), ("e1 e4", "1", "e4-e5", "must-clear-start")],
)
def test_a_duty_is_named(red, throw, move, code):
    with pytest.raises(IllegalMove) as refused:
        staged(red, "g11", throw).play(move)
    assert refused.value.code == code
