"""Games of one of our levels against another player. Sides alternate, and a draw is half a point."""

import random
import sys
import time
from collections import Counter
from functools import cache
from typing import NamedTuple

from rules import Match
from tests.benchmarks import opponents_peers as peers


class Level(peers.Player):
    def __init__(self, level, seed=None, **budget):
        self._level, self._budget = level, budget

    def move(self, match):
        return match.suggest(self._level, **self._budget)


@cache
def opening(game, length, number):
    """Random moves. No two numbers get the same, while there are others to be found."""
    rng, earlier = random.Random(number), {opening(game, length, each) for each in range(number)}
    for _ in range(200):
        match = Match(game, ["A", "B"])
        for _ in range(length):
            moves = match.legal()
            if game == "gobang":  # a peg far from the middle is a move lost
                moves = [move for move in moves if all(5 <= at <= 10 for at in _place(match, move))]
            match.play(rng.choice(moves))
        if tuple(match.moves) not in earlier:
            break
    return tuple(match.moves)


def _place(match, move):
    return match.rules.grid.places[match.rules.grid.numbers[move.removeprefix("@")]]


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

    def play(self, number, spent=None):
        """What our `level` scores. `spent` adds up both sides' moves and their seconds of CPU."""
        match, own = Match(self.game, ["A", "B"], self.options, seed=number), number % 2
        ours, rival = Level(self.level, **self.budget), self.rival(seed=number)
        first = opening(self.game, self.opening, number // 2) if self.opening else ()
        spent = Counter() if spent is None else spent
        try:
            while not match.over and not rival.drawn and rival.concedes is None:
                if match.chance:
                    match.roll()
                    continue
                if len(match.plies) < len(first):
                    match.play(first[len(match.plies)])
                else:
                    match.play(_timed(ours if match.turn == own else rival, match, match.turn == own, spent))
                rival.hear(match.plies[-1].text)
        except peers.ReplayError as why:
            print(f"  game {number} is played again: {why}", file=sys.stderr)
        else:
            if not match.over and rival.concedes is not None:
                return rival.concedes
            return (own in match.winners) / len(match.winners) if match.winners else 0.5
        finally:
            rival.close()
        return self.play(number, spent)

    def __call__(self, share):
        games, scores, spent = max(2, round(self.games * share)), Counter(), Counter()
        for number in range(games):
            scores[self.play(number, spent)] += 1
            if sys.stderr.isatty():
                print(f"{number + 1}/{games} {tally(scores)}", end="\r", file=sys.stderr)
        target = f", target {self.target}%" if self.target else ""
        ours, theirs = (spent[side, "seconds"] / max(spent[side, "moves"], 1) for side in (True, False))
        return f"{tally(scores)}{target}, {ours:.3f} s and {theirs:.3f} s of CPU a move"


def _timed(player, match, side, spent):
    started = time.process_time() + player.seconds_elsewhere
    move = player.move(match)
    if len(match.rules.choices(match.state)) > 1:
        spent[side, "seconds"] += time.process_time() + player.seconds_elsewhere - started
        spent[side, "moves"] += 1
    return move


def tally(scores):
    games = scores.total()
    score = (scores[1] + scores[0.5] / 2) / games
    return f"{score:.1%} of {games} games (+{scores[1]} ={scores[0.5]} -{scores[0]})"
