"""Whether the review's chances come true: `python -m tests.benchmarks.chances [GAMES [GAME...]]`.

Two `medium` players play seeded games, other than those on which the estimates were fitted. A few moves of
each are reviewed, with a short search and without knowing how the game ended. A draw counts half.
"""

import random
import sys
from math import hypot
from statistics import fmean
from typing import NamedTuple

from rules import Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.review import appraiser_for
from rules.computer.review.appraisal import final_chances
from rules.review import Review
from tests.benchmarks.size import ARGUMENTS, exit_status, sized

EXACT = ("kleine-muehle", "wolf-und-schafe", "todessprung", "streichhoelzer", "wuerfelzauber", "wuerfelturm")
EXACT += ("macao", "boese-drei", "hohe-hausnummer", "niedrige-hausnummer")  # with their one round
FIRST_SEED = 10_000  # the estimates were fitted on seeds below it
OPENING, MOST_MOVES = 2, 1500  # moves at random, so that the games differ; and in all
PAIRS = 4  # of moves, in each game
STRETCH = 4  # moves that are reviewed with a pair, where the later ones bear on it
PLAYER_NODES, REVIEW_NODES = 200, 300
BANDS, WIDTH, TOLERANCE = (0.2, 0.5, 0.8), 0.1, 0.08
MOST_SWING = 0.02


def appraiser_of(game):
    return appraiser_for(catalogue[game].family, Match(game, ["A", "B"]).rules)


def estimated_games():
    return [
        entry.id
        for entry in catalogue.values()
        if 2 in entry.players and entry.id not in EXACT and appraiser_of(entry.id)
    ]


def self_play(game, seed):
    match, rng = Match(game, ["A", "B"], seed=seed), random.Random(seed)
    rules = match.rules
    while not match.over and len(match.plies) < MOST_MOVES:
        if match.chance:
            match.roll()
        elif len(match.plies) < OPENING and not rules.has_chance:
            match.play(rng.choice(match.legal()))
        else:
            context = SearchContext("medium", Budget(nodes=PLAYER_NODES), rng)
            match.play(rules.write(advise(match.entry.family, rules, match.state, context).move))
    return match


class Sample(NamedTuple):
    """After a move. `swing` is half the fall of its mover's chance with the next, if that is the rival's."""

    chances: list[float]
    outcome: list[float]
    swing: float | None


def sampled(match, appraiser):
    """Pairs of moves that follow each other, but none whose figures are exact or that ends the game."""
    outcome = final_chances(match.after(len(match.plies)).result, 2)
    played = list(match.begin_review().played.values())[:-1]
    for at in random.Random(len(played)).sample(range(len(played) - 1), min(PAIRS, max(0, len(played) - 1))):
        pair = played[at : at + 2]
        review = Review(
            match.rules, appraiser, played[at : at + (STRETCH if appraiser.uses_hindsight else 2)]
        )
        for look in review.looks():
            review.add(look, look.appraise(appraiser, 0, REVIEW_NODES))
        first, second = (review.appraisals[each.number] for each in pair)
        seat = pair[0].seat
        swing = (first.chances[seat] - second.chances[seat]) / 2 if pair[1].seat != seat else None
        if not (first.exact or second.exact):
            yield from (Sample(first.chances, outcome, swing), Sample(second.chances, outcome, None))


def samples_of(game, seeds):
    appraiser, matches = appraiser_of(game), (self_play(game, seed) for seed in seeds)
    return [list(sampled(match, appraiser)) for match in matches if match.over]


def miss(games, band):
    """How much more often a chance near `band` comes true than it says, and the standard error of that.

    None if no such chance was given.
    """
    seats = (0,) if band == 0.5 else (0, 1)  # or the two would cancel out
    errors = [
        [won[at] - said[at] for said, won, _ in game for at in seats if abs(said[at] - band) <= WIDTH]
        for game in games
    ]
    if not (total := sum(map(len, errors))):
        return None
    mean = sum(map(sum, errors)) / total
    return mean, hypot(*(sum(each) - mean * len(each) for each in errors)) / total


def report(game, games):
    """Returns whether the target is met."""
    misses = {band: found for band in BANDS if (found := miss(games, band))}
    swing = fmean([sample.swing for each in games for sample in each if sample.swing is not None] or [0])
    figures = (
        f"{band:.0%} as {band + mean:.0%} ± {100 * error:.0f}" for band, (mean, error) in misses.items()
    )
    print(f"{game}, {len(games)} games: {', '.join(figures)}; swing {100 * swing:+.1f}", flush=True)
    return all(abs(mean) <= TOLERANCE for mean, _ in misses.values()) and abs(swing) <= MOST_SWING


def main():
    count, names = int(ARGUMENTS[0]) if ARGUMENTS else sized(400, 1), ARGUMENTS[1:] or estimated_games()
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    are_met = [report(game, samples_of(game, seeds)) for game in names[:: sized(1, 8)]]
    return exit_status(all(are_met))


if __name__ == "__main__":
    sys.exit(main())
