"""The proof for Gobang, whose hundreds of moves are mostly the same move.

While pegs are placed, the end depends only on the rows of five that a side can still fill in the moves that
are left. A peg outside all of them changes nothing, so one such field is searched for all.
"""

from collections.abc import Sequence

from rules.games.pegs.gobang import ROW, Gobang, Pegs
from rules.grid import EVERY_WAY, neighbours
from rules.puzzles.proof import Proof
from rules.stepping import Step


class GobangProof(Proof):
    game: Gobang

    def reach(self, state: Pegs, moves: int) -> int:
        return min(moves, state.hands[self.solver])

    def tries(self, state: Pegs, moves: int) -> Sequence[Step]:
        game, seat = self.game, state.seat
        attacking, free = seat == self.solver, game.free(state)
        own, other = (self._gaps(state.boards[side], state.boards[1 - side]) for side in (seat, 1 - seat))
        if urgent := own[1] or other[1]:  # to make five, or else to stop it
            return game.placements(urgent & free)
        mine, theirs = own[min(moves, ROW)], other[min(moves - attacking, ROW)]
        if attacking and not mine:
            return []
        idle = free & ~(mine | theirs)
        if attacking:
            return game.placements(mine & free) + game.placements(theirs & free & ~mine | idle & -idle)
        first = other[min(moves, 2)] & free  # the defence is most likely found here
        rest = (mine | theirs) & free & ~first
        return game.placements(idle & -idle) + game.placements(first) + game.placements(rest)

    def likely(self, state: Pegs, moves: Sequence[Step]) -> Sequence[Step]:
        """Those that lie in the solver's fullest rows, and close to the solver's pegs."""
        grid, pegs = self.game.grid, state.boards[self.solver]
        rows, near = self._gaps(pegs, state.boards[1 - self.solver]), neighbours(grid.size, EVERY_WAY)

        def appeal(move: Step) -> tuple[int, int]:
            return sum(fields >> move.target & 1 for fields in rows), (near[move.target] & pegs).bit_count()

        return sorted(moves, key=appeal, reverse=True)

    def _gaps(self, own: int, other: int) -> list[int]:
        """By the number of moves: the fields of the rows that this side can fill with so many."""
        fields = [0] * (ROW + 1)
        for shift, starts in self.game.lines:
            blocked = other | other >> shift
            open_rows = starts & ~(blocked | blocked >> 2 * shift | other >> 4 * shift)
            one = two = three = four = 0  # the rows that hold at least so many
            for along in range(ROW):
                peg = own >> along * shift
                four, three, two, one = four | three & peg, three | two & peg, two | one & peg, one | peg
            for missing, rows in enumerate((four, three, two, one, open_rows), 1):
                if rows := rows & open_rows:
                    pairs = rows | rows << shift
                    fields[missing] |= pairs | pairs << 2 * shift | rows << 4 * shift
        return fields
