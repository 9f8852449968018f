"""How the levels differ in the games in which every move has a calculated value."""

from collections.abc import Mapping

from rules.computer.context import SearchContext
from rules.games.dice.engine import Move

# How often a level is careless, and how large a loss it then overlooks, in small losses.
_CARELESS = {"easy": (0.6, 4.0), "medium": (0.4, 1.0)}


def best_of(values: Mapping[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def chosen(values: Mapping[Move, float], small_loss: float, context: SearchContext) -> Move:
    """`hard` takes the best move. The others now and then take one that is nearly as good."""
    best = best_of(values)
    if context.level not in _CARELESS:
        return best
    share, overlooked = _CARELESS[context.level]
    if not context.overlooks(share):
        overlooked /= 4
    return context.rng.choice(
        [move for move in values if values[move] >= values[best] - overlooked * small_loss]
    )


def percent(chance: float) -> int:
    return round(100 * min(1.0, max(0.0, chance)))
