"""Finds and proves the forced wins on which the review is measured: `python -m training.forced_wins`.

Each is played out: the loser holds out longest, and of the winner's quickest moves the one is taken that the
network likes least, which a review is most likely to mark.
"""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from rules import Match
from rules.computer.mills.endings import exact_value
from rules.sketch import Sketch
from training.networks import weights_of
from training.recipes import macros
from training.selfplay import SelfPlay, seen_by_the_mover

FILE = Path(__file__).parents[1] / "tests" / "vectors" / "forced-wins.jsonl"
GAMES = ("muehle", "dame")
MOVES = 500  # of the winner, in each game
SHORTEST, LONGEST = 5, 16  # moves of the winner
WIDTH, EFFORT = 2, 300_000  # the winner's tries in a position, and the positions of a proof
PROMISING = 900  # the network's output from which on a proof is tried
EVERY_MOVE, NO_LIMIT = 256, 2**30
PLAYERS = ("A", "B")


class Prover:
    def __init__(self, game: str) -> None:
        self.game, self.rules, self._weights = game, Match(game, PLAYERS).rules, weights_of(game)
        self._native = SelfPlay({**macros(game), "UNITS": self._weights.shape[1]})

    def value(self, state: Any) -> int:
        return self._native.evaluate(self._weights, seen_by_the_mover(state))

    def distance(self, state: Any, most: int, width: int = WIDTH, effort: int = EFFORT) -> int:
        """0 if no win is found."""
        return self._native.moves_to_win(self._weights, seen_by_the_mover(state), most, width, effort)

    def longest_defence(self, state: Any, most: int) -> tuple[Any, int] | None:
        """The move, and how many the winner then needs. None if a defence is not proved to lose."""
        found = None
        for move in self.rules.legal(state):
            if not (moves := self.distance(self.rules.apply(state, move), most)):
                return None
            if not found or moves > found[1]:
                found = move, moves
        return found

    def play_out(self, match: Match, moves: int) -> bool:
        """Whether the win was shown to its end."""
        rules = self.rules
        while not match.over:
            afters = {move: rules.apply(match.state, move) for move in rules.legal(match.state)}
            if ending := [
                move for move, after in afters.items() if (end := rules.result(after)) and end.winners
            ]:
                match.play(rules.write(ending[0]))
                return True
            for move in sorted(afters, key=lambda move: -self.value(afters[move])):
                if not rules.result(afters[move]) and (
                    defence := self.longest_defence(afters[move], moves - 1)
                ):
                    match.play(rules.write(move))
                    match.play(rules.write(defence[0]))
                    moves = defence[1]
                    break
            else:
                return False
        return False

    def first_win(self, seed: int) -> Match | None:
        """In a game between two `medium` players who sometimes slip."""
        match, rng, tries = Match(self.game, PLAYERS), Random(seed), 0
        while not match.over and len(match.plies) < 100 and tries < 6:
            if len(match.plies) > 18 and self.value(match.state) > PROMISING and rng.random() < 0.5:
                tries += 1
                if moves := self.distance(match.state, LONGEST):
                    if moves < SHORTEST or self.distance(match.state, SHORTEST - 1, EVERY_MOVE, NO_LIMIT):
                        return None
                    win = Sketch(match).as_match()
                    return win if self.play_out(win, moves) and len(win.plies) >= 2 * SHORTEST - 1 else None
            slips = len(match.plies) < 4 or rng.random() < 0.1
            match.play(rng.choice(match.legal()) if slips else match.suggest("medium", nodes=60))
        return None


def counted(match: Match) -> list[int]:
    """The winner's moves, without those that the review only looks up in Mühle's tables."""
    rules: Any = match.rules
    own = range(0, len(match.plies), 2)
    return [at for at in own if match.game != "muehle" or exact_value(rules, match.after(at).state) is None]


def mine(game: str) -> Iterator[Match]:
    prover, moves, seeds = Prover(game), 0, count()
    while moves < MOVES:
        if (match := prover.first_win(next(seeds))) and counted(match):
            moves += len(counted(match))
            yield match


def stored(game: str) -> Iterator[Match]:
    for line in map(json.loads, FILE.read_text().splitlines()):
        if line["game"] == game:
            match = Match(game, PLAYERS, position=line["position"])
            for move in line["moves"].split():
                match.play(move)
            yield match


def main() -> None:
    with FILE.open("w") as file:
        for game in GAMES:
            for match in mine(game):
                line = {"game": game, "position": match.position, "moves": " ".join(match.moves)}
                print(json.dumps(line), file=file, flush=True)


if __name__ == "__main__":
    main()
