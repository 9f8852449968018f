"""The rows that are no plain duel: the ladder of `even`, Mühle's endings, and the mice."""

import random
from collections import Counter
from functools import partial

from rules import Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.ladder import FIRST_RUNG, climbed
from rules.computer.mills.endings import MOST_STONES, best_moves, exact_value
from rules.computer.search import WIN
from rules.fields import bits
from rules.games.mills.engine import Stones
from rules.games.pegs.katzen_und_maeuse import MICE, Chase
from tests.benchmarks.children import CHILDREN
from tests.benchmarks.duel import Level, tally
from tests.benchmarks.released import Released

GAMES, WARMING_UP = 50, 10
NODES = {"dame": 3000, "muehle": 3000, "gobang": 2000, "halma": 100}  # for `medium` and the top rungs
MICE_NODES, CATS_NODES = 1000, 20_000
_SHORTEST = 5  # moves to the end, of a won ending that counts


class Seeded(Level):
    """With random numbers of its own, so that its games differ without a random opening."""

    def __init__(self, level, nodes, seed, rung=0):
        self._level, self._nodes, self._rung, self._rng = level, nodes, rung, random.Random(seed)

    def choose(self, family, rules, state):
        context = SearchContext(self._level, Budget(nodes=self._nodes), self._rng, self._rung)
        return advise(family, rules, state, context).move

    def move(self, match):
        return match.rules.write(self.choose(match.entry.family, match.rules, match.state))


def even(game, rival, share):
    """What `even` scores once it has found its rung."""
    rung, scores, rungs = FIRST_RUNG, Counter(), []
    for number in range(max(WARMING_UP + 2, round(GAMES * share))):
        match, own = Match(game, ["A", "B"]), number % 2
        ours, theirs = Seeded("even", NODES[game], f"even {number}", rung), rival(seed=number)
        while not match.over:
            match.play((ours if match.turn == own else theirs).move(match))
        if number >= WARMING_UP:
            scores[(own in match.winners) / len(match.winners) if match.winners else 0.5] += 1
            rungs.append(rung)
        rung = climbed(rung, 1 - own, [own], match.winners, match.losers)
    return f"{tally(scores)} on rungs {min(rungs)} to {max(rungs)}, target 35% to 65%"


def won_endings(game, rng):
    """Random positions of the tables that the seat to move wins, but not at once. Each table has its turn."""
    while True:
        for counts in [
            (3, 3),
            *(pair for count in range(4, MOST_STONES + 1) for pair in ((count, 3), (3, count))),
        ]:
            for _ in range(2000):
                points = [1 << point for point in rng.sample(range(24), sum(counts))]
                state = Stones(0, (sum(points[: counts[0]]), sum(points[counts[0] :])), (0, 0))
                if 0 < exact_value(game, state) <= WIN - _SHORTEST:
                    yield state
                    break


def endings(share):
    game, rng, won, longest = catalogue["muehle"].build(2, {}), random.Random(1), 0, 0
    positions, ours = won_endings(game, rng), Seeded("hard", 1000, 1)
    for _ in range(count := max(2, round(200 * share))):
        state, moves = next(positions), 0
        while not (result := game.result(state)):
            move = rng.choice(best_moves(game, state)) if state.seat else ours.choose("mills", game, state)
            state, moves = game.apply(state, move), moves + 1
        won, longest = won + (0 in result.winners), max(longest, moves)
    return f"{won} of {count} won, the longest in {longest} moves, target all"


def cornered(game, rng):
    """Both cats near a corner, with the mice in a loose wall round them."""
    pen, walls = (
        sum(1 << row * 16 + column for row in range(high) for column in range(high + 1)) for high in (3, 5)
    )
    cats = sum(1 << field for field in rng.sample(list(bits(pen)), 2))
    return Chase(MICE, cats, walls ^ pen | game.grid.board("g1"), 0)


def mice(player, share, *, in_corner=False):
    """Against `medium` cats."""
    ends = Counter()
    for number in range(max(2, round(20 * share))):
        match = Match("katzen-und-maeuse", ["A", "B"])
        cats, ours = Seeded("medium", CATS_NODES, number), player(seed=number)
        if in_corner:
            game, state = match.rules, cornered(match.rules, random.Random(number))
            while not (result := game.result(state)):
                state = game.apply(state, (ours if state.seat == MICE else cats).choose("pegs", game, state))
        else:
            match.play(random.Random(number).choice(match.legal()))
            while not (result := match.result):
                match.play((ours if match.turn == MICE else cats).move(match))
        ends[float(MICE in result.winners) if result.winners else 0.5] += 1
    return tally(ends)


def rows():
    for game, child in CHILDREN.items():
        for level in ("easy", "medium"):
            yield f"even/{game}/{level}", partial(even, game, partial(Seeded, level, NODES[game]))
        yield f"even/{game}/child", partial(even, game, child)
    yield "endings", endings
    yield "mice/today", partial(mice, partial(Seeded, "hard", MICE_NODES))
    yield "mice/released", partial(mice, partial(Released, MICE_NODES))
    yield "mice/cornered", partial(mice, partial(Seeded, "hard", MICE_NODES), in_corner=True)
