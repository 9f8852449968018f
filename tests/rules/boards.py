"""Short ways to set up a board game and to ask why a move is refused."""

import pytest

from rules import IllegalMove, Match


def begin(game, position=None, moves="", players=2, **options):
    match = Match(game, ["Anna", "Ben", "Clara", "Dora"][:players], options, position=position)
    for move in moves.split():
        match.play(move.replace("_", " "))
    return match


def refusal(match, move):
    with pytest.raises(IllegalMove) as refused:
        match.play(move)
    return refused.value.code


def last_events(match):
    before = match.after(len(match.plies) - 1).state
    return [note.code for note in match.rules.events(before, match.plies[-1].move, match.state)]
