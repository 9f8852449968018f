"""Choosing a move by playing the game to its end, many times, where no count of a position says who leads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import log, sqrt

from rules.computer.thought import OutOfBudgetError, Thought
from rules.game import Game, Move, State

_CURIOSITY = 0.5  # how much a move that has been tried little is favoured
_MOST = 5_000  # games, beyond which nothing is learnt


def best_by_playouts(
    game: Game[State, Move],
    state: State,
    moves: Sequence[Move],
    thought: Thought,
    habit: Callable[[State], Move],
    worth: Callable[[State], float],
) -> Move:
    """Everybody plays on by `habit`, and `worth` rates the end from 0 to 1. The first move is the default."""
    totals, tries = dict.fromkeys(moves, 0.5), dict.fromkeys(moves, 1)
    with suppress(OutOfBudgetError):
        for played in range(2, _MOST if len(moves) > 1 else 0):
            doubt = _CURIOSITY * log(played)
            move = max(moves, key=lambda move: totals[move] / tries[move] + sqrt(doubt / tries[move]))
            thought.budget.spend()
            now = game.apply(state, move)
            while not game.result(now):
                thought.budget.spend()
                now = game.apply(now, habit(now))
            totals[move] += worth(now)
            tries[move] += 1
    return max(moves, key=totals.__getitem__)
