"""The call in Todessprung: `medium` is least likely to fall on it, and `hard` most likely to win."""

from collections import Counter
from functools import cache

from rules.chance import all_throws
from rules.computer.context import Advice, SearchContext
from rules.games.dice.edges import GameState, Todessprung
from rules.notes import Note

_TOTALS = Counter(map(sum, all_throws(Todessprung.dice)))


def advise(game: Todessprung, state: GameState, context: SearchContext) -> Advice:
    if context.level == "easy":
        return Advice(context.rng.choice(game.legal(state)))
    living = len(state.own.living)
    if context.level == "hard":
        call = best_call(living, game.calls)
    else:
        call = min(game.calls, key=lambda call: falls(call, living)[0])
    reason = Note(
        "good-call",
        percent=round(100 * wins(call, living, game.calls)[0]),
        risk=round(100 * falls(call, living)[0]),
    )
    return Advice(next(move for move in game.legal(state) if move.values == (call,)), reason)


@cache
def falls(way: int, living: int) -> tuple[float, ...]:
    """Each player's chance of falling, counted from the one before the next thrower."""
    chances = [0.0] * living
    for total, count in _TOTALS.items():
        after = (1.0,) if total >= way else falls(way - total, living)
        for place, chance in enumerate(after):
            chances[(place + 1) % living] += chance * count / _TOTALS.total()
    return tuple(chances)


def wins(call: int, living: int, calls: range) -> list[float]:
    """Each player's chance of winning, counted from the caller, if each later call is the best of `calls`."""
    later = wins(best_call(living - 1, calls), living - 1, calls) if living > 2 else [1.0]
    return [
        sum(
            chance * later[(place - fallen - 1) % living]
            for fallen, chance in enumerate(falls(call, living))
            if fallen != place
        )
        for place in range(living)
    ]


@cache
def best_call(living: int, calls: range) -> int:
    return max(calls, key=lambda call: wins(call, living, calls)[0])
