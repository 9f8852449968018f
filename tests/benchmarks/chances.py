"""Whether the review's chances come true: `python -m tests.benchmarks.chances [GAMES [GAME...]]`.

The games are those of `training/sparring.py`, with other seeds than the estimates were fitted on. A few moves
of each are reviewed, with a short search and without knowing how the game ended. A draw counts half.
"""

import sys
from math import hypot

from rules import Match, catalogue
from rules.computer.review import appraiser_for
from tests.benchmarks.size import ARGUMENTS, exit_status, sized
from training.chances import SEEDS, samples_of

EXACT = ("kleine-muehle", "wolf-und-schafe", "todessprung", "streichhoelzer", "wuerfelzauber", "wuerfelturm")
EXACT += ("macao", "boese-drei", "hohe-hausnummer", "niedrige-hausnummer")  # with their one round
BANDS, WIDTH, TOLERANCE = (0.2, 0.5, 0.8), 0.1, 0.08
MOST_SWING = 0.02
FEWEST_GAMES = 10  # with a chance in a band; of fewer, the standard error itself is a guess


def estimated_games():
    return [
        entry.id
        for entry in catalogue.values()
        if 2 in entry.players
        and entry.id not in EXACT
        and appraiser_for(entry.family, Match(entry.id, ["A", "B"]).rules)
    ]


def mean_and_error(games):
    """Of each game's values with their weights. Those of one game depend on each other."""
    total = sum(weight for game in games for _, weight in game)
    mean = sum(value * weight for game in games for value, weight in game) / total
    return mean, hypot(*(sum((value - mean) * weight for value, weight in game) for game in games)) / total


def misses(games, band):
    """By how much the result exceeded each chance near `band`, for the games that have one."""
    seats = (0,) if band == 0.5 else (0, 1)  # or the two would cancel out
    found = (
        [
            (won[at] - said[at], weight)
            for said, won, weight, _ in game
            for at in seats
            if abs(said[at] - band) <= WIDTH
        ]
        for game in games
    )
    return [game for game in found if game]


def report(game, games):
    """Returns whether the target is met."""
    bands = {
        band: mean_and_error(found) for band in BANDS if len(found := misses(games, band)) >= FEWEST_GAMES
    }
    swings = [[(each.swing, each.weight) for each in one if each.swing is not None] for one in games]
    swing, swing_error = mean_and_error(swings) if any(swings) else (0, 0)
    figures = [
        f"{band:.0%} as {band + mean:.0%} ± {100 * error:.1f}" for band, (mean, error) in bands.items()
    ]
    figures.append(f"swing {100 * swing:+.1f} ± {100 * swing_error:.1f}")
    print(f"{game}, {len(games)} games: {', '.join(figures)}", flush=True)
    return all(abs(mean) <= TOLERANCE for mean, _ in bands.values()) and abs(swing) <= MOST_SWING


def main():
    count, names = int(ARGUMENTS[0]) if ARGUMENTS else sized(400, 1), ARGUMENTS[1:] or estimated_games()
    seeds = range(SEEDS.stop, SEEDS.stop + count)
    are_met = [report(game, samples_of(game, seeds)) for game in names[:: sized(1, 8)]]
    return exit_status(all(are_met))


if __name__ == "__main__":
    sys.exit(main())
