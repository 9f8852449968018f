"""Tries moves of any dice game by playing it out at random."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from rules.computer.context import OutOfBudgetError, SearchContext
from rules.games.dice.engine import AnyDiceGame, Move, State

Outcome = list[float]  # by seat: 1 for a win, and a half for all after a draw

_LONGEST = 300  # moves; after that, whoever is ahead counts as the winner
_MOST_TRIALS = 500


def play_out(game: AnyDiceGame, state: State[Any], rng: Random) -> Outcome:
    seats = range(len(state.scores))
    for _ in range(_LONGEST):
        if result := game.result(state):
            winners = result.winners or [
                seat for seat in seats if result.losers and seat not in result.losers
            ]
            break
        is_throw = game.is_chance(state)
        state = game.apply(
            state, game.draw(state, rng.getrandbits(64)) if is_throw else rng.choice(game.legal(state))
        )
    else:
        winners = game.ahead(state)
    if not winners and len(seats) > 1:
        return [0.5] * len(seats)
    return [float(seat in winners) for seat in seats]


def trials(
    game: AnyDiceGame, state: State[Any], moves: Sequence[Move | None], context: SearchContext, least: int
) -> dict[Move | None, list[Outcome]]:
    """At least so many outcomes for each move; None plays on from `state` itself.

    In one trial all moves meet the same luck, so that they differ by their merit sooner.
    """
    outcomes: dict[Move | None, list[Outcome]] = {move: [] for move in moves}
    with suppress(OutOfBudgetError):
        for trial in range(_MOST_TRIALS):
            if trial >= least:
                context.budget.spend(len(moves))
            imagined, seed = game.imagined(state, context.rng), context.rng.getrandbits(32)
            for move, found in outcomes.items():
                found.append(
                    play_out(game, imagined if move is None else game.apply(imagined, move), Random(seed))
                )
    return outcomes


def win_rates(outcomes: Sequence[Outcome]) -> list[float]:
    return [sum(wins) / len(outcomes) for wins in zip(*outcomes, strict=True)]
