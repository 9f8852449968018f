"""Seeded games between two equal players of middling strength, on which chances are fitted and measured.

They are `medium` with a short search. Where a game has a network, a compiled player of about that strength
takes its place, since it is ten times as fast.
"""

from random import Random
from typing import Any

from rules import catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.review.appraisal import final_chances
from rules.computer.search import WIN
from rules.review import Played
from training.networks import weights_of
from training.recipes import RECIPES, macros
from training.selfplay import SelfPlay, seen_by_the_mover

OPENING = 2  # moves at random in a game without chance, so that the games differ
MOST_MOVES = 1500
NODES = 200  # of `medium`, for a move
DEPTH, NOISE = 2, 300  # the compiled player looks so far beyond its move, and misjudges by so much


class Sparring:
    def __init__(self, game: str) -> None:
        self.family, self.rules = catalogue[game].family, catalogue[game].build(2, {})

    def choose(self, state: Any, rng: Random) -> Any:
        return advise(self.family, self.rules, state, SearchContext("medium", Budget(nodes=NODES), rng)).move

    def play(self, seed: int) -> list[Played]:
        """The moves after the opening, to the end or until there are too many."""
        rules, rng, played = self.rules, Random(seed), list[Played]()
        state = rules.start()
        for _ in range(0 if rules.has_chance else OPENING):
            state = rules.apply(state, rng.choice(rules.legal(state)))
        while not rules.result(state) and len(played) < MOST_MOVES:
            is_throw = rules.is_chance(state)
            move = rules.draw(state, rng.getrandbits(64)) if is_throw else self.choose(state, rng)
            played.append(Played(len(played), rules.turn(state), state, move))
            state = rules.apply(state, move)
        return played


class CompiledSparring(Sparring):
    def __init__(self, game: str) -> None:
        super().__init__(game)
        self._weights = weights_of(game)
        self._native = SelfPlay({**macros(game), "UNITS": self._weights.shape[1]})

    def _worth(self, state: Any, move: Any) -> float:
        after = self.rules.apply(state, move)
        if result := self.rules.result(after):
            return WIN * (2 * final_chances(result, 2)[self.rules.turn(state)] - 1)
        return -self._native.worth(self._weights, seen_by_the_mover(after), DEPTH)

    def choose(self, state: Any, rng: Random) -> Any:
        moves = self.rules.choices(state)
        return max(moves, key=lambda move: self._worth(state, move) + rng.gauss(0, NOISE))

    def play(self, seed: int) -> list[Played]:
        self._native.forget()
        return super().play(seed)


def sparring_at(game: str) -> Sparring:
    return CompiledSparring(game) if game in RECIPES else Sparring(game)
