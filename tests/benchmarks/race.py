"""The computer at the race games, against a weaker level: `python -m tests.benchmarks.race [SHARE]`.

Two players, default options. Game N has seed N, the sides alternate, and a draw is half a point. SHARE
shortens every match to that share of its games.
"""

import sys
import time

from rules import Match

NODES = 100_000  # more than `hard` ever needs here, so the figures are repeatable
MATCHES = [
    ("fang-den-hut", "random", 200),
    ("malefiz", "random", 200),
    ("pachisi", "random", 1000),
    ("huetchen-pachisi", "random", 1000),
    *((game, "easy", 100) for game in ("fang-den-hut", "malefiz", "pachisi", "huetchen-pachisi")),
]


def play(game, rival, number):
    """What `hard` scores, and the CPU time of its longest move."""
    match, own, longest = Match(game, ["A", "B"], seed=number), number % 2, 0.0
    while not match.over:
        if match.chance:
            match.roll()
            continue
        started = time.process_time()
        match.play(match.suggest("hard" if match.turn == own else rival, nodes=NODES))
        longest = max(longest, time.process_time() - started)
    return (own in match.winners) / len(match.winners) if match.winners else 0.5, longest


def main(share=1.0):
    for game, rival, games in MATCHES:
        scores, times = zip(*(play(game, rival, n) for n in range(max(2, round(games * share)))), strict=True)
        score = sum(scores) / len(scores)
        print(
            f"{game}: hard against {rival}, {len(scores)} games, {score:.1%}, longest move {max(times):.2f} s"
        )


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]))
