"""What `hard` gives away in Chicago for two, against perfect play: `python -m tests.benchmarks.chicago`.

The whole game is solved here, from the rules as the rulebook has them and with numpy, which comes with the
`peers` extra. Each decision of a level is charged with the chance of winning that it costs.
"""

from collections import Counter
from functools import cache, reduce
from itertools import combinations, product

import numpy as np

from rules import Match
from tests.benchmarks.size import sized

TARGET, GAMES = sized((1000, 500), (100, 2))
POINTS = {1: 100, 2: 2, 3: 3, 4: 4, 5: 5, 6: 60}
THROWS = {dice: Counter(tuple(sorted(faces)) for faces in product(POINTS, repeat=dice)) for dice in (1, 2, 3)}


def one_turn(ending):
    """The worth of a turn, and of each move in it, where `ending` gives that of its points."""
    ending = cache(ending)

    @cache
    def throwing(kept, thrown):
        throws = THROWS[3 - len(kept)]
        total = sum(
            ways * reduce(np.maximum, moves(kept, faces, thrown + 1).values())
            for faces, ways in throws.items()
        )
        return total / throws.total()

    def moves(kept, loose, thrown):
        worths = {"stop": ending(sum(POINTS[face] for face in kept + loose))}
        for count in range(len(loose) if thrown < 3 else 0):
            for more in combinations(loose, count):
                worths[" ".join(["keep", *map(str, more)])] = throwing(tuple(sorted(kept + more)), thrown)
        if thrown == 1 and (turned := loose.count(6) - 1) > 0:
            worths["turn"] = reduce(np.maximum, moves((1,) * turned, loose[:-turned], 1).values())
        return worths

    return throwing((), 0), moves


def endings(chances, own, rival):
    return lambda points: np.where(points >= own, 1.0, 1 - chances[rival, np.maximum(own - points, 0)])


def solve():
    """The thrower's chance of winning, by the points that it and the rival still need."""
    chances = np.zeros((TARGET + 1, TARGET + 1))
    for both in range(2, 2 * TARGET + 1):
        own = np.arange(max(1, both - TARGET), min(TARGET, both - 1) + 1)
        chances[own, both - own] = one_turn(endings(chances, own, both - own))[0]
    return chances


def given_away(chances, level, seed):
    """By each of the two players, on average."""
    match, cost = Match("chicago", ["A", "B"], {"target": str(TARGET)}, seed=seed), 0.0
    while not match.over:
        if match.chance:
            match.roll()
            continue
        state, move = match.state, match.suggest(level, nodes=0)
        own, rival = (TARGET - match.scores[seat] for seat in (match.turn, 1 - match.turn))
        kept, loose = (
            tuple(sorted(die.face for die in state.dice if die.kept == aside)) for aside in (True, False)
        )
        worths = one_turn(endings(chances, own, rival))[1](kept, loose, state.own.throws)
        assert set(worths) == set(match.legal())
        cost += max(worths.values()) - worths[move]
        match.play(move)
    return cost / 2


def main():
    chances = solve()
    print(f"With perfect play the first player wins {chances[TARGET, TARGET]:.2%}.")
    for level in ("hard", "medium", "easy"):
        cost = sum(given_away(chances, level, seed) for seed in range(GAMES)) / GAMES
        print(f"{level} gives away {100 * cost:.5f} percentage points a game")


if __name__ == "__main__":
    main()
