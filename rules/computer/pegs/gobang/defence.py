"""Keeps the seat to move at Gobang out of its rival's chains of threats."""

from collections.abc import Sequence

from rules.computer.context import Budget
from rules.computer.pegs.gobang.lines import lines_of
from rules.computer.pegs.gobang.threats import DEPTHS, Threats
from rules.games.pegs.gobang import Gobang, Pegs
from rules.grid import NOWHERE
from rules.stepping import Step

_LOOKING, _SIFTING = 0.2, 0.5  # shares of what is left of the budget


class Defence:
    def __init__(self, game: Gobang, state: Pegs, budget: Budget) -> None:
        lines, colour = lines_of(game.grid.size), game.colour(state.seat)
        self._spots, self._budget, self._threats = lines.spots, budget, Threats(lines, budget)
        self._own, self._other = (lines.lined(state.boards[side]) for side in (colour, 1 - colour))
        self._pegs, self._free = sum(state.hands[1 - colour :: 2]), game.free(state)

    def answers(self, moves: Sequence[Step]) -> list[Step]:
        """If the rival would win were it their turn: the moves that stop this, or else put it off longest."""
        threats, left, danger = self._threats, list(moves), 0
        with self._budget.share(_LOOKING):
            wins = (
                each
                for each in DEPTHS
                if threats.attack(self._other, self._own, self._pegs, each) is not None
            )
            danger = next(wins, 0)
        if not danger:
            return left
        in_the_chain = (Step(NOWHERE, field) for field in threats.wins if self._free >> field & 1)
        left += [move for move in in_the_chain if move not in left]
        with self._budget.share(_SIFTING):
            for depth in DEPTHS[DEPTHS.index(danger) :][:2]:
                for move in left[::-1]:
                    if len(left) > 1 and self._loses(move, depth):
                        left.remove(move)
            # A threat of one's own only puts the danger off, and gives the rival one more peg for it.
            afters = {move: self._own | self._spots[move.target] for move in left}
            left = [
                move
                for move in left
                if not threats.only_delays(afters[move], self._other, self._pegs, danger)
            ] or left
        return left

    def first_safe(self, moves: Sequence[Step]) -> Step:
        """The first move that is not found to lose, with all that is left of the budget."""
        left = list(moves)
        with self._budget.share(1):
            for depth in DEPTHS:
                while len(left) > 1 and self._loses(left[0], depth):
                    del left[0]
        return left[0]

    def _loses(self, move: Step, depth: int) -> bool:
        after = self._own | self._spots[move.target]
        return self._threats.attack(self._other, after, self._pegs, depth) is not None
