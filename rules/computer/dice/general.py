"""Plays any dice game from its rules alone.

Where each throws for their own points, it searches the turn. Where players depend on one another, points say
too little, so it plays the game out.
"""

from typing import Any, TypeGuard

from rules.computer.context import Advice, SearchContext
from rules.computer.dice.playouts import trials, win_rates
from rules.computer.dice.turn_search import MOST_THROWS, AnyState, TurnSearch
from rules.games.dice.engine import AnyDiceGame
from rules.games.dice.turns import FixedRounds, RaceToTarget, Scored
from rules.notes import Note

_SLIPS = 0.4  # how often `easy` does not think
_THROWS_AHEAD = {"easy": 1, "medium": 2, "hard": MOST_THROWS}
_LEAST_TRIALS = 12
_TRIAL_BUDGET = {"easy": 0.0, "medium": 0.2, "hard": 1.0}
_WIN = 1e6  # in points


def is_for_points(game: AnyDiceGame) -> TypeGuard[Scored[Any]]:
    return isinstance(game, FixedRounds | RaceToTarget) and game.each_alone


def prospects(game: AnyDiceGame, state: AnyState, seat: int) -> float:
    """A seat's points with those still to come, signed so that more is better."""
    points = state.scores[seat] + game.points_to_come(state, seat)
    return -points if game.lowest_wins else points


def advise(game: AnyDiceGame, state: AnyState, context: SearchContext) -> Advice:
    slips = context.level == "easy" and context.overlooks(_SLIPS)
    if is_for_points(game):
        return _by_turn_search(game, state, context, 0 if slips else _THROWS_AHEAD[context.level])
    if slips:
        return Advice(context.rng.choice(game.legal(state)))
    return _by_playouts(game, state, context)


def _by_turn_search(game: AnyDiceGame, state: AnyState, context: SearchContext, throws: int) -> Advice:
    def worth(ended: AnyState) -> float:
        result = game.result(ended)
        wins = result is not None and state.seat in result.winners
        return prospects(game, ended, state.seat) + (_WIN if wins else 0)

    search = TurnSearch(game, game.imagined(state, context.rng), worth)
    values = search.values(game.legal(state), context.budget, least=min(1, throws), most=throws)
    return Advice(max(values, key=values.__getitem__), Note("best-prospects"))


def _by_playouts(game: AnyDiceGame, state: AnyState, context: SearchContext) -> Advice:
    context = context._replace(budget=context.budget.part(_TRIAL_BUDGET[context.level]))
    outcomes = trials(game, state, game.legal(state), context, _LEAST_TRIALS)
    rates = {move: win_rates(found)[state.seat] for move, found in outcomes.items()}
    best = max(rates, key=rates.__getitem__)
    return Advice(best, Note("won-most-trials", percent=round(100 * rates[best])))
