"""`checkers`, move for move against py-draughts."""

import random

import pytest

from tests.rules.boards import begin

pytest.importorskip("draughts.boards.american", reason="needs the `peers` extra")
from tests.peers import CompulsoryBoard, move_text

GAMES = 200


def outcomes(match, moves):
    return {match.read(move).state for move in moves}


def test_random_games_have_the_same_moves():
    endings = set()
    for seed in range(GAMES):
        ours, theirs, rng = begin("checkers"), CompulsoryBoard(), random.Random(seed)
        while not ours.over:
            moves = {move_text(move): move for move in theirs.legal_moves}
            # A king can take a ring of pieces either way round, which py-draughts lists as one move.
            assert set(moves) <= set(ours.legal()), ours.moves
            assert outcomes(ours, moves) == outcomes(ours, ours.legal()), ours.moves
            text = rng.choice(sorted(moves))
            ours.play(text)
            theirs.push(moves[text])
        if ours.winners:  # the two draw by different rules
            assert not theirs.legal_moves
        endings.add(ours.result.reason.code)
    assert {"no-piece", "no-move"} <= endings
