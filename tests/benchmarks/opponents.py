"""How strong the computer is: `python -m tests.benchmarks.opponents [ROW ...]`.

A ROW is the beginning of a row's name, such as `gomoku`, `easy` or `easy/dame`; `--list` names them all.
Sides alternate, game N has seed N, and a draw is half a point.
"""

import argparse
import time
from functools import partial

from tests.benchmarks import opponents_limits as limits
from tests.benchmarks import opponents_peers as peers
from tests.benchmarks import opponents_special as special
from tests.benchmarks.children import Child
from tests.benchmarks.duel import Duel, Level
from tests.benchmarks.released import Released
from tests.benchmarks.samuel import Samuel

SAMUEL_NODES = 110_000  # what the app's 0.9 s give
AGAINST_RELEASED = {  # our positions a move and the release's, which take it at least as long
    "dame": (2000, 1000),
    "checkers": (2500, 1000),
    "englische-dame": (1100, 700),
    "italienische-dame": (1200, 700),
    "contract-checkers": (500, 700),
    "franzoesische-dame": (700, 700),
    "schlag-dame": (600, 700),
    "tuerkische-dame": (400, 700),
    "altdeutsche-dame": (640, 700),
    "muehle": (480, 700),
    "gobang": (1400, 1500),
}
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
TINY_ROWS = (  # a quick one of each kind
    *("released/franzoesische-dame", "py-draughts/0.05", "easy/eckdame", "levels/easy/kleine-muehle"),
    *("rakado/easy", "race/easy/pachisi", "even/gobang/child", "endings", "camps/eckdame"),
)
DRAWISH = ["blockade", "tippy", "katzen-und-maeuse"]


def against_level(game, level, games, target=None):
    """For the games with dice, whose throws vary the openings."""
    return Duel(game, partial(Level, level, nodes=RACE_NODES), games, target, {"nodes": RACE_NODES}, 0)


def rows():
    yield "samuel", Duel("checkers", partial(Samuel, 16), 40, 50, {"nodes": SAMUEL_NODES})
    for game, (ours, theirs) in AGAINST_RELEASED.items():
        games, target = (100, 75) if game in ("dame", "checkers") else (60, 60)
        yield f"released/{game}", Duel(game, partial(Released, theirs), games, target, {"nodes": ours}, 3)
    ours, theirs = AGAINST_RELEASED["gobang"]
    unlimited = {"pegs": "unlimited"}
    yield (
        "threats",
        Duel("gobang", partial(Released, 2 * theirs), 60, None, {"nodes": 2 * ours}, 3, unlimited),
    )
    yield from special.rows()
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
    parser.add_argument("--tiny", action="store_true", help="play a few quick rows, to show that they run")
    asked, table = parser.parse_args(), dict(rows())
    if asked.tiny:
        asked.rows, asked.share = asked.rows or TINY_ROWS, 0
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
