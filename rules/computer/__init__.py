"""Opponents and hints. They are given a game and a state, so they never see the seed or a coming throw.
The state holds only what the seat on turn may know.

Each family has a package of its name here, with `advise(game, state, context)`.
"""

from importlib import import_module
from typing import Any

from rules.computer.context import LEVELS, Advice, Budget, SearchContext
from rules.computer.ladder import EVEN, RUNGS, on_rung
from rules.game import AnyGame
from rules.notes import Note, SetupError, excerpt

__all__ = ["LEVELS", "Advice", "Budget", "SearchContext", "advise", "sole"]


def sole(move: Any) -> Advice:
    """Where there is nothing to think about."""
    return Advice(move, Note("only-move"))


def advise(family: str, game: AnyGame, state: Any, context: SearchContext) -> Advice:
    """A move in a state where a decision is due."""
    if context.level not in LEVELS:
        raise SetupError("unknown-level", level=excerpt(context.level), choices=", ".join(LEVELS))
    if context.rung not in range(RUNGS + 1):
        raise SetupError("unknown-rung", rung=excerpt(str(context.rung)), rungs=RUNGS)
    state = game.state_seen_by(state, [game.turn(state)])
    moves = game.choices(state)
    if len(moves) == 1:
        return sole(moves[0])
    if context.level == "random":
        return Advice(context.rng.choice(moves))
    if context.level == EVEN:
        context = on_rung(context)
    advice: Advice = import_module(f"{__name__}.{family}").advise(game, state, context)
    return advice
