"""`hard`'s search for Dame and its closest relatives: below the first move it works on bare numbers.

A call costs Python as much as a move does, so one long function does all the work for a position. That
makes it several times as fast as the shared search, which it follows in everything else.
"""

import weakref
from collections import defaultdict
from collections.abc import Callable

from rules.computer.context import SearchContext
from rules.computer.draughts.bitboards import After, moves_for
from rules.computer.draughts.learned import LearnedJudge, network_of, sums_for
from rules.computer.search import WIN, Search
from rules.games.draughts.engine import FAR_ROWS, GRID
from rules.games.draughts.game import Draughts
from rules.games.draughts.hunt import Move
from rules.games.draughts.play import Board

Look = Callable[[int, int, int, int, int, int, int], int]
Known = tuple[int, int, int, int]  # the depth, the least and the most value, and the best move

_DARK = GRID.dark  # a step off the side of the board lands on a light field
_DECIDED, _ENDLESS = WIN // 2, 2 * WIN
_BATCH = 64  # positions between two looks at the budget
_MOST_KNOWN = 120_000
_LONGEST = 100
_SAFE_LEAD, _LEAD_A_MOVE = 22, 14  # a quiet position that leads by so much is not searched near the end
_CUT_LEAD, _CUT_A_MOVE = 8, 3  # nor, anywhere, one that does after a shallow search


class QuickSearch(Search[Board, Move]):
    def __init__(self, game: Draughts, state: Board, context: SearchContext, variety: int) -> None:
        super().__init__(game, context, LearnedJudge(game).evaluate, variety=variety)
        self._rules, self._root = game, state
        self._tables: tuple[dict[After, Known], ...] = ({}, {})
        self._lines: tuple[set[After], ...] = (set(), set())
        for seat, sides, kings in (*state.seen, state[:3]):
            self._lines[seat].add((sides[seat], sides[1 - seat], kings))
        (white, meet_black), (black, meet_white) = self._look_for(0), self._look_for(1)
        meet_black(black)
        meet_white(white)
        self._looks = white, black

    def _value(self, state: Board, depth: int, alpha: int, beta: int, ply: int) -> int:
        self._spend()
        seat, sides, kings = state[:3]
        if result := self._rules.result(state):
            return self._final_value(result, seat, ply)
        return self._looks[seat](sides[seat], sides[1 - seat], kings, depth, alpha, beta, ply)

    def _table_move(self, state: Board) -> Move | None:
        seat, sides, kings = state[:3]
        own, other = sides[seat], sides[1 - seat]
        known = self._tables[seat].get((own, other, kings))
        for move in self._rules.choices(state) if known else ():
            after = self._rules.apply(state, move).sides
            if known and known[3] == after[seat] ^ own ^ after[1 - seat] ^ other:
                return move
        return None

    def _look_for(self, seat: int) -> tuple[Look, Callable[[Look], None]]:  # noqa: C901
        """The search of this seat's positions, and the way to give it that of the rival's."""
        game, root, network = self._rules, self._root, network_of(self._rules.variant)
        moves, rival_moves = moves_for(game.engine, seat), moves_for(game.engine, 1 - seat)
        by_7, by_9, captures = moves.steps_by_7, moves.steps_by_9, moves.captures
        jumping_kings, king_steps = moves.jumping_kings, moves.king_steps
        own_men, other_men, own_kings, other_kings = sums_for(network, seat)[:4]
        value_of, far_row, spend = network.value, FAR_ROWS[seat], self._context.budget.spend
        table, line, merits = self._tables[seat], self._lines[seat], defaultdict[int, int](int)
        merit_of, values = merits.__getitem__, dict[After, int]()
        spares_kings, one_king_draws = not game.variant.men_capture_kings, game.variant.one_king_each_draws
        # After so many plies the game is drawn, unless a man has moved or a piece has gone.
        patience, everyone = 2 * game.variant.quiet_rounds - len(root.seen), sum(root.sides)
        unchanged = everyone ^ root.kings, everyone.bit_count()
        # The two seats' functions hold each other, so their tables would wait for the garbage collector.
        search: QuickSearch = weakref.proxy(self)
        for held in (table, values):
            weakref.finalize(self, held.clear)
        unspent = 0
        reply: Look

        def meet(rival: Look) -> None:
            nonlocal reply
            reply = rival

        def look(own: int, other: int, kings: int, depth: int, alpha: int, beta: int, ply: int) -> int:  # noqa: C901
            nonlocal unspent
            unspent += 1
            taken, key = own | other, (own, other, kings)
            free, men, prey = _DARK ^ taken, own, other
            crowned = own & kings
            if kings:
                men ^= crowned
                if spares_kings:
                    prey &= ~kings
                if crowned and crowned != kings:
                    if key in line or (ply >= patience and (taken ^ kings, taken.bit_count()) == unchanged):
                        return search._final_value(None, seat, ply)
                    if one_king_draws and taken.bit_count() == 2:
                        state = Board(seat, (other, own) if seat else (own, other), kings)
                        if game.result(state):
                            return search._final_value(None, seat, ply)
            if seat:
                jumpers = men & ((free << 7 & prey) << 7 | (free << 9 & prey) << 9)
            else:
                jumpers = men & ((free >> 7 & prey) >> 7 | (free >> 9 & prey) >> 9)
            if crowned:
                jumpers |= jumping_kings(crowned, taken, other)

            if jumpers:
                afters = captures(jumpers, own, other, kings)
                if len(afters) == 1:  # a forced move costs no depth
                    own, other, kings = afters[0]
                    return -reply(other, own, kings, depth if depth > 0 else -1, -beta, -alpha, ply + 1)
            else:
                value = values.get(key, _ENDLESS)
                if value == _ENDLESS:
                    ahead = men >> 7 | men >> 9 if seat else men << 7 | men << 9
                    if not (ahead & free or king_steps(crowned, taken)):
                        return ply - WIN
                    total = own_men[men] + other_men[other & ~kings]
                    if kings:
                        total += own_kings[crowned] + other_kings[kings ^ crowned]
                    value = values[key] = value_of(total)
                if ply > _LONGEST or (depth <= 0 and (depth or value <= alpha)):
                    return value
                if not depth or (
                    depth < 4 and value - _SAFE_LEAD - _LEAD_A_MOVE * depth >= beta == alpha + 1 > -_DECIDED
                ):
                    if seat:
                        threat = other & ((free >> 7 & own) >> 7 | (free >> 9 & own) >> 9)
                    else:
                        threat = other & ((free << 7 & own) << 7 | (free << 9 & own) << 9)
                    if not threat and not (
                        kings != crowned and rival_moves.jumping_kings(kings ^ crowned, taken, own)
                    ):
                        return value

            if unspent >= _BATCH:
                count, unspent = unspent, 0
                spend(count)
                if len(table) + len(values) > 2 * _MOST_KNOWN:
                    table.clear()
                    values.clear()
            first = 0
            if known := table.get(key):
                known_depth, least, most, first = known
                if known_depth >= depth:
                    if least >= beta:
                        return least - ply if least > _DECIDED else least
                    if most <= alpha:
                        return most + ply if most < -_DECIDED else most
            narrow = beta - alpha == 1
            if narrow and depth > 3 and -_DECIDED < beta < _DECIDED and (jumpers or value >= beta):
                lead = _CUT_LEAD + _CUT_A_MOVE * depth
                found = look(own, other, kings, depth * 2 // 5, alpha + lead, beta + lead, ply)
                if found >= beta + lead:
                    return found - lead if found < _DECIDED else found

            best, floor = -_ENDLESS, alpha
            if jumpers:
                if first:
                    afters.sort(key=lambda after: after[0] ^ after[1] ^ taken != first)
                for own_after, other_after, kings_after in afters:
                    found = -reply(other_after, own_after, kings_after, depth - 1, -beta, -alpha, ply + 1)
                    if found > best:
                        best, first = found, own_after ^ other_after ^ taken
                        if found >= beta:
                            break
                        if found > alpha:
                            alpha = found
            else:
                if seat:
                    steps = by_7[men >> 7 & free] + by_9[men >> 9 & free]
                else:
                    steps = by_7[men << 7 & free] + by_9[men << 9 & free]
                if crowned:
                    steps += king_steps(crowned, taken)
                    line.add(key)
                steps.sort(key=merit_of, reverse=True)
                if first:
                    steps.remove(first)
                    steps.insert(0, first)
                below = depth - 1
                for place, step in enumerate(steps):
                    moved = own ^ step
                    kings_after = kings ^ step if step & crowned else kings | step & far_row
                    if place and below > 0:
                        less = 0 if below < 2 or place < 2 else 1 if place < 5 or below < 4 else 2
                        found = -reply(other, moved, kings_after, below - less, -alpha - 1, -alpha, ply + 1)
                        if found > alpha and (less or found < beta):
                            found = -reply(other, moved, kings_after, below, -beta, -alpha, ply + 1)
                    else:
                        found = -reply(other, moved, kings_after, below, -beta, -alpha, ply + 1)
                    if found > best:
                        best = found
                        if found > alpha:
                            first = step
                            if found >= beta:
                                gain = depth * depth + 1
                                merits[step] += gain * 2
                                for tried in steps[:place]:
                                    merits[tried] -= gain
                                break
                            alpha = found
                if crowned:
                    line.discard(key)
            kept = best if -_DECIDED < best < _DECIDED else best + ply if best > 0 else best - ply
            table[key] = depth, kept if best > floor else -_ENDLESS, kept if best < beta else _ENDLESS, first
            return best

        return look, meet
