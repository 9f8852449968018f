"""Gobang's lined board against plain counting, and its wins by threats against the rules."""

import random
from collections import Counter

import pytest

from rules.computer import Budget
from rules.computer.pegs.gobang.lines import lines_of
from rules.computer.pegs.gobang.threats import Threats
from rules.grid import LINES, grid_of
from tests.rules.boards import begin


@pytest.mark.parametrize("size", [15, 16, 19])
def test_windows_are_counted_as_field_by_field(size):
    rng, grid, lines = random.Random(size), grid_of(size), lines_of(size)
    windows = [[field, *grid.ray(field, way)][:5] for field in range(size * size) for way in LINES]
    windows = [set(window) for window in windows if len(window) == 5]
    for _ in range(20):
        fields = rng.sample(range(size * size), 80)
        own, others = set(fields[:60]), set(fields[60:])
        counts = Counter(len(window & own) for window in windows if not window & others)
        if counts[5]:
            continue
        rows = lines.rows(*(lines.lined(sum(1 << field for field in side)) for side in (own, others)))
        assert [starts.bit_count() for starts in rows[1:]] == [counts[pegs] for pegs in (1, 2, 3, 4)]
        fives = {min(w - own) for w in windows if len(w & own) == 4 and not w & others}
        assert set(lines.fields(rows.gaps(rows.fours))) == fives


def attack(match, depth=10):
    lines, state = lines_of(match.rules.grid.size), match.state
    own, other = (lines.lined(state.boards[seat]) for seat in (state.seat, 1 - state.seat))
    return Threats(lines, Budget()).attack(own, other, state.hands[state.seat], depth)


def test_a_win_by_threats_holds_against_the_best_defence():
    won = 0
    for opening in ("@h8 @a1", "@h8 @h9", "@h8 @i9", "@g7 @j9", "@h8 @k8", "@f6 @g6"):
        match = begin("gobang", moves=opening, pegs="unlimited")
        while not match.over and attack(match, 6) is None:
            match.play(match.suggest("easy", nodes=1))
        attacker = match.turn
        while not match.over:
            if match.turn == attacker:
                match.play("@" + match.rules.grid.names[next(f for d in range(9) if (f := attack(match, d)))])
            else:
                match.play(match.suggest("hard", nodes=300))
        won += match.winners == [attacker]
    assert won == 6


def test_a_double_three_takes_three_pegs():
    moves = "@f8 @a1 @g8 @a4 @h6 @p1 @h7 @p4"
    assert attack(begin("gobang", moves=moves, pegs=7)) == grid_of(16).numbers["h8"]
    assert attack(begin("gobang", moves=moves, pegs=6)) is None
