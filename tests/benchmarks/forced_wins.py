"""The review of forced wins: `python -m tests.benchmarks.forced_wins`.

`training/forced_wins.py` has proved them.
"""

import sys
from collections import Counter

from tests.benchmarks.size import exit_status, sized
from training.forced_wins import GAMES, counted, stored


def main():
    is_met = True
    for game in GAMES:
        matches, verdicts = list(stored(game))[: sized(None, 1)], Counter()
        for match in matches:
            verdicts.update(each.verdict for each in match.review() if each.number in counted(match))
        print(f"{game}: {verdicts.total()} moves of {len(matches)} forced wins: {dict(verdicts)}")
        is_met &= not (verdicts["mistake"] or verdicts["blunder"])
        is_met &= verdicts["inaccuracy"] <= verdicts.total() / 100
    return exit_status(is_met)


if __name__ == "__main__":
    sys.exit(main())
