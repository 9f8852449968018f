"""`hard` at the pub games against its targets: `python -m tests.benchmarks.pub [GAME] [--games N]`.

The rivals are written here from their descriptions. Seats alternate, and the dice are seeded.
"""

import argparse
import time
from collections import Counter, defaultdict
from functools import cache, partial
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from rules import catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.dice import kniffel, maexchen
from rules.games.dice.engine import STOP, THROW, Move, loose
from rules.games.dice.kniffel import EMPTY_CARD
from tests.benchmarks.size import ARGUMENTS, sized

STOPS = (350, 400, 450, 500, 600, 750, 1000)


class Hard:
    """Keeps the longest time that a move took, loading its tables included."""

    def __init__(self):
        self.slowest, self._rng = 0.0, Random(0)

    def __call__(self, game, state):
        began = time.process_time()
        move = advise("dice", game, state, SearchContext("hard", Budget(seconds=0.8), self._rng)).move
        self.slowest = max(self.slowest, time.process_time() - began)
        return move


def play(game, players, rng):
    state = game.start()
    while not state.over:
        if game.is_chance(state):
            state = game.apply(state, game.draw(state, rng.getrandbits(64)))
        else:
            state = game.apply(state, players[state.seat](game, state))
    return state


def wins(game_id, player, rival, games):
    """The share that `player` wins. A tie counts half."""
    game, won = catalogue[game_id].build(2, {}), 0.0
    for number in range(games):
        seat = number % 2
        winners = game.result(
            play(game, [rival, player] if seat else [player, rival], Random(number))
        ).winners
        won += (seat in winners) / len(winners)
    return won / games


def share(value, games):
    return f"{value:.1%} ± {sqrt(value * (1 - value) / games):.1%} of {games} games"


def kniffel_alone(hard, games):
    game = catalogue["kniffel"].build(1, {})
    scores = [play(game, [hard], Random(number)).scores[0] for number in range(games)]
    print(f"The table's start value is {kniffel.to_come(kniffel.Rest.of(EMPTY_CARD)):.2f} (target: 245.87).")
    print(
        f"{games} games average {fmean(scores):.2f} ± {pstdev(scores) / sqrt(games):.2f} (target: within 1)."
    )
    for seats in (2, 3, 8):  # only for the time that the last turns take against rivals
        for number in range(1 + games // 1000):
            play(catalogue["kniffel"].build(seats, {}), [hard] * seats, Random(number))


def stop_at(points, game, state):
    """Sets aside all that scores, and stops as soon as the turn has so many points."""
    if game.at_risk(state) >= points and not game.why_not_stop(state):
        return STOP
    keeps = game.scoring.keeps(loose(state))
    return Move("keep", max(keeps, key=keeps.get))


def zehntausend(hard, games):
    """The best N is the one that does best against stopping at the minimum."""
    rivals = {points: partial(stop_at, points) for points in STOPS}
    rates = {points: wins("zehntausend", rival, rivals[STOPS[0]], games) for points, rival in rivals.items()}
    print("Against stop at 350:", ", ".join(f"{points} wins {rate:.1%}" for points, rate in rates.items()))
    best = max(rates, key=rates.get)
    won = wins("zehntausend", hard, rivals[best], games)
    print(f"Against stop at {best}, hard wins {share(won, games)} (target: 55%).")


def ones_aside(game, state):
    """Sets ones aside, and stops on a Straße or better."""
    if game.rank_of(state).name.code != "number":
        return STOP
    return Move("keep", (1,) * loose(state).count(1))


def schocken(hard, games):
    print(f"hard loses {share(1 - wins('schocken', hard, ones_aside, games), games)} (target: at most 45%).")


def best_response(opener):  # noqa: C901 - its parts share the game and their caches
    """The share of rounds that the best reply to `hard` wins from seat 0, calculated through the rules.

    It knows the strategy, and all that its seat sees. Positions that it cannot tell apart get one move.
    """
    game = catalogue["maexchen"].build(2, {})
    throws = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=2))

    @cache
    def before_throw(state):
        thrown = {game.apply(state, Move(THROW, faces)): ways / 36 for faces, ways in throws.items()}
        if state.seat == 0:
            return sum(value({each: chance}) for each, chance in thrown.items())
        return value(thrown)

    @cache
    def with_known_dice(state):
        return decide({state: 1.0})

    def value(chances):
        """Of positions that look alike, each with the chance of getting there."""
        state = next(iter(chances))
        if state.round:
            return sum(chance for each, chance in chances.items() if each.own.last.seat == 1)
        if game.is_chance(state):
            fresh = state._replace(own=state.own._replace(to_beat=0), thrower=0)
            return before_throw(fresh) * sum(chances.values())
        return with_known_dice(state) * chances[state] if len(chances) == 1 else decide(chances)

    def after(chances, move):
        moved = Counter()
        for state, chance in chances.items():
            moved[game.apply(state, move)] += chance
        return value(moved)

    def decide(chances):
        state = next(iter(chances))
        if state.seat == 0:
            return max(after(chances, move) for move in game.legal(state))
        by_move = defaultdict(dict)
        for each, chance in chances.items():
            mix = maexchen.strategy(game, game.state_seen_by(each, [1]))
            for move, weight in mix.items():
                if weight:
                    by_move[move][each] = chance * weight / sum(mix.values())
        return sum(after(reached, move) for move, reached in by_move.items())

    return before_throw(game.start()._replace(seat=opener))


def maexchen_for_two(hard, games):
    opening, answering = best_response(0), best_response(1)
    print(f"The best response wins {opening:.2%} as the opener, and else {answering:.2%}.")
    print(f"That is {(opening + answering) / 2:.2%} (target: at most 52%).")
    wins("maexchen", hard, hard, games)


BENCHMARKS = {
    "kniffel": (kniffel_alone, 10_000),
    "zehntausend": (zehntausend, 4000),
    "schocken": (schocken, 4000),
    "maexchen": (maexchen_for_two, 200),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=BENCHMARKS)
    parser.add_argument("--games", type=int)
    asked, hard = parser.parse_args(ARGUMENTS), Hard()
    for game in [asked.game] if asked.game else BENCHMARKS:
        benchmark, games = BENCHMARKS[game]
        benchmark(hard, asked.games or sized(games, 2))
    print(f"The slowest move took {hard.slowest:.2f} s of processor time (target: 0.9 s).")


if __name__ == "__main__":
    main()
