"""How strong the computer is: `python -m tests.benchmarks.opponents [ROW ...]`.

A ROW is the beginning of a row's name, such as `gomoku`, `easy` or `easy/dame`; `--list` names them all.
Sides alternate, game N has seed N, and a draw is half a point.
"""

import argparse
import random
import sys
import time
from collections import Counter
from functools import partial
from typing import NamedTuple

from rules import Match
from tests.benchmarks import opponents_limits as limits
from tests.benchmarks import opponents_peers as peers

EQUAL_TIMES = (0.1, 0.05)
MILLS_TIME = 0.02
NODES = 1_500  # against our own levels, so that those figures are the same on every machine
OTHER_NODES = {  # on the Halma board a position costs ten times as much; in the others, only depth tells
    **dict.fromkeys(("halma", "schnell-halma", "treff-halma"), 200),
    "franzoesische-dame": 12_000,
    **dict.fromkeys(("schlag-dame", "pyramidenschieben"), 6_000),
}
RACE_NODES = 100_000  # more than `hard` ever needs there
RACES = {
    "fang-den-hut": (200, 95),
    "malefiz": (200, 95),
    "pachisi": (1000, 78),
    "huetchen-pachisi": (1000, 74),
}
DUELS = [
    *("muehle", "dame", "franzoesische-dame", "englische-dame", "italienische-dame", "tuerkische-dame"),
    *("schlag-dame", "altdeutsche-dame", "contract-checkers", "checkers", "gobang", "halma", "schnell-halma"),
    *("treff-halma", "schachhalma", "eckdame", "halma-dame", "zoellner-und-schmuggler", "pyramidenschieben"),
]
LADDER = {  # positions a move for `hard` against `medium`, less than it has in the app
    **dict.fromkeys(("muehle", "dame", "checkers"), 10_000),
    **dict.fromkeys(("gobang", "schachhalma", "pyramidenschieben"), 3_000),
}
DRAWISH = ["blockade", "tippy", "katzen-und-maeuse"]


class Level(peers.Player):
    def __init__(self, level, seed=None, **budget):
        self._level, self._budget = level, budget

    def move(self, match):
        return match.suggest(self._level, **self._budget)


class Child(peers.Player):
    """Knows only that pieces count. It looks at the reply to its move 9 times in 10."""

    def __init__(self, seed):
        self._rng = random.Random(seed)

    def move(self, match):
        rules, seat = match.rules, match.turn

        def worth(state, sees_reply):
            if result := rules.result(state):
                return 99 * ((seat in result.winners) - (1 - seat in result.winners))
            if sees_reply:
                return min(worth(rules.apply(state, reply), False) for reply in rules.choices(state))
            return rules.lost(state, 1 - seat) - rules.lost(state, seat)

        moves, careful = list(rules.choices(match.state)), self._rng.random() < 0.9
        self._rng.shuffle(moves)
        return rules.write(max(moves, key=lambda move: worth(rules.apply(match.state, move), careful)))


class Duel(NamedTuple):
    """`opening` moves are random, and the same for the two games in which the sides are swapped."""

    game: str
    rival: object
    games: int
    target: int | None
    budget: dict
    opening: int = 2
    options: dict | None = None
    level: str = "hard"

    def play(self, number):
        """What our `level` scores."""
        match, own = Match(self.game, ["A", "B"], self.options, seed=number), number % 2
        ours, rival = Level(self.level, **self.budget), self.rival(seed=number)
        rng = random.Random(number // 2)
        try:
            while not match.over and not rival.drawn:
                if match.chance:
                    match.roll()
                    continue
                if len(match.plies) < self.opening:
                    match.play(rng.choice(match.legal()))
                else:
                    match.play((ours if match.turn == own else rival).move(match))
                rival.hear(match.plies[-1].text)
        except peers.TooSlowError:
            print(f"  game {number} is played again: the peer took over a minute", file=sys.stderr)
        else:
            return (own in match.winners) / len(match.winners) if match.winners else 0.5
        finally:
            rival.close()
        return self.play(number)

    def __call__(self, share):
        games, scores = max(2, round(self.games * share)), Counter()
        for number in range(games):
            scores[self.play(number)] += 1
            if sys.stderr.isatty():
                print(f"{number + 1}/{games}", end="\r", file=sys.stderr)
        score = (scores[1] + scores[0.5] / 2) / games
        target = f", target {self.target}%" if self.target else ""
        return f"{score:.1%} of {games} games (+{scores[1]} ={scores[0.5]} -{scores[0]}){target}"


def against_level(game, level, games, target=None):
    """For the games with dice, whose throws vary the openings."""
    return Duel(game, partial(Level, level, nodes=RACE_NODES), games, target, {"nodes": RACE_NODES}, 0)


def rows():
    for seconds in EQUAL_TIMES:
        for name, peer, target in (
            ("mcts/checkers", peers.CheckersMcts, 90),
            ("py-draughts", peers.PyDraughts, 95),
        ):
            yield (
                f"{name}/{seconds}",
                Duel("checkers", partial(peer, seconds), 40, target, {"seconds": seconds}),
            )
    mcts = partial(peers.MillsMcts, 10 * MILLS_TIME)
    yield "mcts/muehle", Duel("muehle", mcts, 40, 95, {"seconds": MILLS_TIME}, 2, {"all_in_mills": "take"})
    free_style = {"pegs": "unlimited", "size": "19"}
    yield "gomoku", Duel("gobang", partial(peers.BsdGomoku, None), 40, 80, {"seconds": 1}, 0, free_style)
    easy = partial(Level, "easy", nodes=NODES)
    for game in DUELS + DRAWISH:
        budget = {"nodes": OTHER_NODES.get(game, NODES)}
        yield f"easy/{game}", Duel(game, easy, 20, 85 if game in DUELS else None, budget)
    for game, nodes in LADDER.items():
        budget = {"nodes": nodes}
        yield f"levels/hard/{game}", Duel(game, partial(Level, "medium", **budget), 20, None, budget)
        yield f"levels/medium/{game}", Duel(game, easy, 20, None, budget, level="medium")
    for game in ("kleine-muehle", "muehle", "dame", "checkers"):
        yield f"levels/easy/{game}", Duel(game, Child, 100, None, {"nodes": NODES}, level="easy")
    for level in ("easy", "medium"):
        rival = partial(Level, level, nodes=0)
        yield f"rakado/{level}", Duel("rakado", rival, 200, None, {"nodes": 0}, 0)
    for game, (games, target) in RACES.items():
        yield f"race/random/{game}", against_level(game, "random", games, target)
        yield f"race/easy/{game}", against_level(game, "easy", 100)
    yield from limits.rows()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--share", type=float, default=1.0, help="play only this share of the games")
    parser.add_argument("--list", action="store_true", help="name the rows, and play nothing")
    asked, table = parser.parse_args(), dict(rows())
    for wanted in asked.rows:
        if not any(name.startswith(wanted) for name in table):
            parser.error(f"no row begins with {wanted!r}")
    for name, run in table.items():
        if not name.startswith(tuple(asked.rows or [""])):
            continue
        if asked.list:
            print(name)
            continue
        started = time.monotonic()
        try:
            print(f"{name}: {run(asked.share)}, in {time.monotonic() - started:.0f} s", flush=True)
        except ImportError as missing:
            print(f"{name}: not run, for want of a peer ({missing})", flush=True)


if __name__ == "__main__":
    main()
