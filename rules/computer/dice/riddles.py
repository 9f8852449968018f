"""Fünfzehn and the tricks: there is one right answer, and the weaker levels sometimes miss it."""

from typing import Any

from rules.computer.context import Advice, SearchContext
from rules.games.dice.controls import Control
from rules.games.dice.engine import State, faces_of
from rules.games.dice.fuenfzehn import PASS, Fuenfzehn
from rules.games.dice.tricks import Trick
from rules.notes import Note

# How often a level finds the answer.
_FINDS_ADDITION = {"easy": 0.8, "medium": 1.0, "hard": 1.0}
_FINDS_OTHER = {"easy": 0.3, "medium": 0.75, "hard": 1.0}


def advise_sum(game: Fuenfzehn, state: State[Any], context: SearchContext) -> Advice:
    for move in game.legal_by(state, Control.SUM):
        finds = _FINDS_ADDITION if move.text.count("+") == 2 else _FINDS_OTHER
        if context.rng.random() < finds[context.level]:
            return Advice(move, Note("makes-fifteen"))
    return Advice(PASS)


def advise_guess(game: Trick, state: State[Any], context: SearchContext) -> Advice:
    moves = game.legal(state)
    if context.rng.random() >= _FINDS_OTHER[context.level]:
        return Advice(context.rng.choice(moves))
    # The lower die of the tower is hidden, and any face in its place gives the same answer.
    hidden = (1,) * (game.dice - len(state.dice))
    answer = sum(game.asked(hidden + faces_of(state)))
    return Advice(next(move for move in moves if move.values == (answer,)), Note("opposite-faces"))
