"""The puzzles that `training/puzzles.py` has mined, and one of them being solved."""

import asyncio
import json
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Literal

from rules.game import Steps
from rules.puzzles import Puzzle, proof_of
from tui.learning.exercise import Exercise, Learner
from tui.learning.shelf import puzzle_file
from tui.table.turns import Turns

_DECOYS = 2
_REPLY_NODES = 1_500
_SLOWER_NODES = 25_000  # about half a second, in which a slower way is looked for


@cache
def puzzles_for(game: str) -> Sequence[Puzzle]:
    """From easy to hard."""
    lines = puzzle_file(game).read_text(encoding="utf-8").splitlines()
    return [Puzzle(**json.loads(line)) for line in lines]


class PuzzleExercise(Exercise):
    """Any legal move is played, and the rival's reply shows what it was worth.

    After every move the solver has as many left as after the first, so a detour later on counts too.
    `left` is how many the quickest way takes. A move that gets there, but not in time, ends as `slower`.
    """

    def __init__(self, puzzle: Puzzle, learner: Learner) -> None:
        match = puzzle.match()
        super().__init__(match, match.rules.turn(match.state), learner)
        self.puzzle = puzzle
        self.left = puzzle.moves
        self.outcome: Literal["solved", "slower", "failed"] | None = None
        self.took_detour = False  # with the last move
        self.slower_moves = 0  # that the last move would take in all, if it is too slow
        self._began = len(match.plies)
        self._proof = proof_of(match.rules, match.state, puzzle.goal)
        self._is_refuted = False

    @property
    def is_finished(self) -> bool:
        return self.outcome is not None

    @property
    def has_begun(self) -> bool:
        return len(self.match.plies) > self._began

    @property
    def _horizon(self) -> int:
        return self._proof.reach(self.state, self.puzzle.moves - 1)

    def play(self, text: str | None) -> None:
        if text is None or not self.may_move:
            return
        self.record(text)
        if self._proof.is_reached(self.state):
            self.outcome = "solved"
        elif self.match.over or not self._horizon:
            self.outcome = "failed"

    async def find_reply(self) -> str:
        """One that holds, or else the one that holds out longest.

        The computer's own move is tried first, since many that hold for long enough are of no use after that.
        """
        turns, best, longest = Turns(), None, -1
        sound = self.match.read(await asyncio.to_thread(self.match.suggest, nodes=_REPLY_NODES)).move
        for move, distance in self._proof.defences(self.state, self._horizon, first=sound):
            if distance is None:
                self._is_refuted = True
                rest = await asyncio.to_thread(
                    self._proof.slower_way, self.state, self._horizon, _SLOWER_NODES
                )
                self.slower_moves = 0 if rest is None else rest + 1
                return self.game.write(move)
            if distance > longest:
                best, longest = move, distance
            await turns.give_way()
        self.took_detour, self.left = longest >= self.left, longest
        return self.game.write(best)

    def record(self, move: str) -> None:
        super().record(move)
        if self.slower_moves:
            self.outcome = "slower"
        elif self._is_refuted or self.match.over:
            self.outcome = "solved" if self.seat in self.match.winners else "failed"

    def take_back(self) -> None:
        """The move that failed, with its reply."""
        self.match.undo()
        if self.match.turn != self.seat:
            self.match.undo()
        self.table.version += 1
        self.outcome, self._is_refuted, self.slower_moves, self.took_detour = None, False, 0, False

    def solution(self) -> Hashable:
        if not self.has_begun:
            return self.match.read(self.puzzle.solution).move
        move: Hashable = next(self._proof.solutions(self.state, self.left))
        return move

    def clue(self) -> tuple[Literal["piece", "fields"], Steps]:
        """The piece to move, or where that tells nothing a few fields, of which one is right."""
        game, state = self.game, self.state
        right = game.path(state, self.solution())
        paths = [game.path(state, move) for move in self._proof.likely(state, game.legal(state))]
        if len(right) > 1 and any(path[0] != right[0] for path in paths):
            return "piece", right[:1]
        decoys = list(dict.fromkeys(path[-1] for path in paths if path[-1] != right[-1]))
        return "fields", tuple(sorted([right[-1], *decoys[:_DECOYS]]))
