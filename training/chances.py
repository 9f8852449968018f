"""Fits the review's chances to self-play: `python -m training.chances GAMES GAME...`.

It prints by how much a game's scale or spread is to be multiplied, and by how many of the new scale the first
seat is further ahead than the review says. A review that needs no change has 1 and 0. Of two shapes of a
curve, the one with the lower loss is the better.
"""

import argparse
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rules.computer.review import Appraisal, Appraiser, appraiser_for
from rules.computer.review.appraisal import Chances, final_chances
from rules.review import Played, Review
from training.sparring import sparring_at

SEEDS = range(20_000)  # the benchmark has those that follow
PAIRS = 5  # of moves that are reviewed in each game
NODES = 150  # for each of those moves
_SURE = 0.03  # a chance nearer to 0 or 1 says little about the curve
_STEPS = 20  # of Newton's method


class Sample(NamedTuple):
    """The chances after a move, and how the game ended.

    It stands for `weight` moves. Else the moves of short games would count more, in which a lead held.
    `swing` is half the fall of the mover's chance with the next move, if that is the rival's and no fault.
    """

    chances: Chances
    outcome: Chances
    weight: float
    swing: float | None = None


class Fit(NamedTuple):
    """`loss` is the mean squared error of the chances as they are."""

    factor: float
    lead: float
    loss: float


def reviewed(appraiser: Appraiser[Any, Any], stretch: Sequence[Played]) -> dict[int, Appraisal]:
    """Deeper looks serve to confirm a mark, so here one look answers for them all."""
    review, found = Review(appraiser.game, appraiser, stretch), dict[int, Appraisal]()
    for look in review.looks():
        if (number := look.played.number) not in found:
            found[number] = look._replace(effort=1).appraise(appraiser, 0, NODES)
        review.add(look, found[number])
    return review.appraisals


def sampled(appraiser: Appraiser[Any, Any], played: Sequence[Played]) -> Iterator[Sample]:
    """Moves that follow each other, but none whose figures are exact or that ends the game."""
    rules, places = appraiser.game, range(len(played) - 2)
    if not (result := rules.result(rules.apply(played[-1].state, played[-1].move))):
        return
    outcome, chosen = final_chances(result, 2), Random(len(played)).sample(places, min(PAIRS, len(places)))
    for at in chosen:
        found = reviewed(appraiser, played[at : at + (3 if appraiser.uses_hindsight else 2)])
        first, second, seat, weight = found[at], found[at + 1], played[at].seat, len(places) / len(chosen)
        _, rival, state, _ = played[at + 1]
        is_fault = not rules.is_chance(state) and second.cost(rival) >= appraiser.limits[0]
        swing = None if rival == seat or is_fault else (first.chances[seat] - second.chances[seat]) / 2
        if not (first.exact or second.exact):
            yield Sample(first.chances, outcome, weight, swing)
            yield Sample(second.chances, outcome, weight)


def samples_of(game: str, seeds: range) -> list[list[Sample]]:
    """A list for each game that was played."""
    sparring = sparring_at(game)
    if not (appraiser := appraiser_for(sparring.family, sparring.rules)):
        raise SystemExit(f"{game} has no review")
    return [list(sampled(appraiser, sparring.play(seed))) for seed in seeds]


def fitted(samples: Sequence[Sample]) -> Fit:
    """By logistic regression. None of the chances near 0 and 1 counts, except in the loss."""
    said, won, seat, weight = np.array(
        [
            (chance, each.outcome[seat], seat, each.weight)
            for each in samples
            for seat, chance in enumerate(each.chances)
            if _SURE < chance < 1 - _SURE
        ]
    ).T
    inputs, factors = np.stack([np.log(said / (1 - said)), 1 - 2 * seat], axis=1), np.zeros(2)
    for _ in range(_STEPS):
        now = 1 / (1 + np.exp(-inputs @ factors))
        curvature = inputs.T * (weight * now * (1 - now)) @ inputs
        factors += np.linalg.lstsq(curvature, inputs.T @ (weight * (won - now)), rcond=None)[0]
    losses = [(each.chances[0] - each.outcome[0]) ** 2 for each in samples]
    loss = np.average(losses, weights=[each.weight for each in samples])
    return Fit(float(1 / factors[0]) if factors[0] else inf, float(factors[1]), float(loss))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.chances", description=__doc__)
    parser.add_argument("games", type=int, help="how many are played of each")
    parser.add_argument("game", nargs="+")
    asked = parser.parse_args()
    for game in asked.game:
        factor, lead, loss = fitted([each for one in samples_of(game, SEEDS[: asked.games]) for each in one])
        print(f"{game}: times {factor:.2f}, lead {lead:+.2f}, loss {loss:.4f}", flush=True)


if __name__ == "__main__":
    main()
