"""The computer at the dice games, level against level: `python -m tests.benchmarks.dice`.

Two players, default options. Game N has seed N, the sides alternate, and a tie is half a point.
"""

import time

from rules import Match
from rules.computer.dice.scoring import rivals_at
from tests.benchmarks.opponents import against_level
from tests.benchmarks.size import sized

GAMES = sized(2000, 2)
PLAYED_FOR_POINTS = ("macao", "boese-drei", "hohe-hausnummer", "niedrige-hausnummer", "chicago")


def first_answer(game):
    """The CPU time of `hard` as the first of eight players, before it has calculated anything."""
    rivals_at.cache_clear()
    match = Match(game, list("ABCDEFGH"), seed=1)
    while match.chance:
        match.roll()
    started = time.process_time()
    match.suggest("hard")
    return time.process_time() - started


def main():
    for game in (*PLAYED_FOR_POINTS, "todessprung"):
        seconds = first_answer(game)
        scores = (
            f"against {rival} {sum(map(against_level(game, rival, GAMES).play, range(GAMES))) / GAMES:.1%}"
            for rival in ("easy", "medium")
        )
        print(f"{game}: hard {', '.join(scores)}, first answer of eight {seconds:.2f} s")


if __name__ == "__main__":
    main()
