"""Puzzles: a position in which one first move wins, or gains a piece, by force."""

from typing import Any, Literal, NamedTuple

from rules.game import AnyGame
from rules.games.pegs.gobang import Gobang
from rules.match import Match
from rules.puzzles.gobang import GobangProof
from rules.puzzles.proof import GainProof, Proof

Goal = Literal["win", "gain"]


class Puzzle(NamedTuple):
    """The goal takes so many `moves` of the solver's, and no first move but `solution` reaches it in time.

    It starts from a `position`, or in a game without position texts after the moves of `opening`.
    """

    game: str
    goal: Goal
    moves: int
    solution: str
    position: str | None = None
    opening: str = ""

    def match(self, players: tuple[str, str] = ("A", "B")) -> Match:
        match = Match(self.game, players, position=self.position)
        for move in self.opening.split():
            match.play(move)
        return match


def proof_of(game: AnyGame, start: Any, goal: Goal) -> Proof:
    if isinstance(game, Gobang):
        return GobangProof(game, start)
    return GainProof(game, start) if goal == "gain" else Proof(game, start)
