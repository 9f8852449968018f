"""Opponents and hints. They are given a game and a state, so they never see the seed or a coming throw.

Each family has a module of its name here, with `advise(game, state, thought)`.
"""

from importlib import import_module
from typing import Any

from rules.computer.thought import LEVELS, Advice, Budget, Thought
from rules.game import AnyGame
from rules.notes import Note, SetupError, excerpt

__all__ = ["LEVELS", "Advice", "Budget", "Thought", "advise", "sole"]


def sole(move: Any) -> Advice:
    """Where there is nothing to think about."""
    return Advice(move, Note("only-move"))


def advise(family: str, game: AnyGame, state: Any, thought: Thought) -> Advice:
    """A move in a state where a decision is due."""
    if thought.level not in LEVELS:
        raise SetupError("unknown-level", level=excerpt(thought.level), choices=", ".join(LEVELS))
    moves = game.choices(state)
    if len(moves) == 1:
        return sole(moves[0])
    if thought.level == "random":
        return Advice(thought.whim.choice(moves))
    advice: Advice = import_module(f"{__name__}.{family}").advise(game, state, thought)
    return advice
