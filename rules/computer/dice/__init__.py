"""The computer at the dice games."""

from typing import Any

from rules.computer.context import Advice, SearchContext
from rules.computer.dice import calls, scoring
from rules.games.dice.edges import Todessprung
from rules.games.dice.engine import AnyDiceGame, Move, State, faces_of
from rules.games.dice.fuenfzehn import PASS, Fuenfzehn, solution
from rules.games.dice.tricks import Trick
from rules.notes import Note

# How often a level sees a sum that only adds, and one that takes more thought.
_SEES = {"easy": (0.8, 0.3), "medium": (1.0, 0.75), "hard": (1.0, 1.0)}


def advise(game: AnyDiceGame, state: State[Any], context: SearchContext) -> Advice:
    if isinstance(game, Todessprung):
        return calls.advise(game, state, context)
    plain, tricky = _SEES[context.level]
    if isinstance(game, Fuenfzehn):
        found = solution(faces_of(state))
        if found and context.rng.random() < (plain if found.count("+") == 2 else tricky):
            return Advice(Move("sum", text=found), Note("makes-fifteen"))
        return Advice(PASS)
    if isinstance(game, Trick):
        if context.rng.random() < tricky:
            # The lower die of the tower is hidden, and any face in its place gives the same answer.
            return Advice(
                Move("guess", (sum(game.asked((1, *faces_of(state))[-2:])),)), Note("opposite-faces")
            )
        return Advice(context.rng.choice(game.legal(state)))
    return scoring.advise(game, state, context)
