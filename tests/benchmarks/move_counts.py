"""Counts `checkers` moves to depth 7, with every last move played, against py-draughts.

Run with `python -m tests.benchmarks.move_counts`. It needs the `peers` extra.
"""

import sys
import time

from rules import Match
from tests.benchmarks.size import exit_status, sized
from tests.peers import CompulsoryBoard

DEPTH, LEAVES = sized((7, 179_740), (4, 1469))
RUNS = 5
TARGET = 2.0


def count_ours(game, state, depth):
    if not depth:
        return 1
    if game.result(state):
        return 0
    return sum([count_ours(game, game.apply(state, move), depth - 1) for move in game.legal(state)])


def count_theirs(board, depth):
    if not depth:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += count_theirs(board, depth - 1)
        board.pop()
    return leaves


def cpu_seconds(count):
    started = time.process_time()
    leaves = count()
    seconds = time.process_time() - started
    assert leaves == LEAVES, leaves
    return seconds


def main():
    match = Match("checkers", ["A", "B"])
    counts = (
        lambda: count_ours(match.rules, match.state, DEPTH),
        lambda: count_theirs(CompulsoryBoard(), DEPTH),
    )
    runs = [[cpu_seconds(count) for count in counts] for _ in range(RUNS)]
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"{LEAVES:,} moves, best of {RUNS}: Spielkiste {ours:.2f} s, py-draughts {theirs:.2f} s")
    print(f"{theirs / ours:.1f} times as fast; the target is {TARGET:.0f}")
    return exit_status(theirs / ours >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
