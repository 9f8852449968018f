"""One search for the games of two sides without chance: alpha-beta, deepened until the budget is spent.

The best move so far is searched in full. The others are only asked whether they are better, and at `hard`
the late ones are asked less deeply at first.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple

from rules.computer.context import OutOfBudgetError, SearchContext
from rules.game import Game, Move, Result, State
from rules.notes import Note

WIN = 100_000
DEPTHS = {"easy": 2, "medium": 4, "hard": 60}
_MISSES_REPLY = 0.3  # how often `easy` looks only at its own move, and misses the reply
_INFINITY = 2 * WIN
_DRAW_PENALTY = 20  # what the searching side would pay to avoid a draw
_TABLE_SIZE = 150_000  # positions in the table, which bounds the memory however long the search
_LONGEST_LINE = 120  # moves in a line
_LATE, _VERY_LATE = 2, 8  # places in the order of moves


class _TableEntry(NamedTuple):
    """A search of this depth found a value from `least` to `most`, and this best move."""

    depth: int
    least: int
    most: int
    move: object


class Comparison(NamedTuple, Generic[Move]):
    """The best move and its value, beside the value of a given one."""

    best: Move
    best_value: int
    value: int


_new_tuple = tuple.__new__  # twice as fast as a named tuple's own constructor


class Search(Generic[State, Move]):
    """A search from one position. The game's strategy supplies these:

    - `evaluate` scores a state for the seat to move.
    - `pending` tells that a capture must be made. The search then goes on past its depth.
    - `captures` lists them where capturing is optional. Past its depth, the search tries only these.
    - `exact` gives a position's value where an endgame table has it.
    - `promising` gives the moves worth trying, best first. Without it every move is tried.
    - `key` is equal for states that count as one position, however they came about.
    - `past` holds the keys of the positions so far, in a game in which a repetition draws.
    - `is_tactical` tells the moves that are tried early, and never less deeply.
    - `margin`: a quiet position that looks so much better or worse than the best is searched less deeply.
    - `variety` is the largest random bonus for a first move, so that games open in different ways.
    """

    def __init__(
        self,
        game: Game[State, Move],
        context: SearchContext,
        evaluate: Callable[[State], int],
        pending: Callable[[State], object] | None = None,
        *,
        captures: Callable[[State], Sequence[Move]] | None = None,
        exact: Callable[[State], int | None] | None = None,
        promising: Callable[[State], Sequence[Move]] | None = None,
        key: Callable[[State], Hashable] = lambda state: state,
        past: Iterable[Hashable] | None = None,
        is_tactical: Callable[[Move], bool] | None = None,
        margin: int = 0,
        variety: int = 0,
        depths: Mapping[str, int] = DEPTHS,
    ) -> None:
        self._game = game
        self._context = context
        self._spend = context.budget.spend
        self._evaluate = evaluate
        self._pending = pending if context.level != "easy" else None
        self._captures = captures if context.level != "easy" else None
        self._promising = promising
        self._key = key
        self._repeating_draws = past is not None
        self._path = set(past or ())  # the positions that lead to the one being searched
        self._is_tactical = is_tactical
        self._depths = depths
        self._selective = context.level == "hard"
        self._exact = exact
        self._margin = margin if self._selective else 0
        self._variety = variety
        self._bonuses: dict[Move, int] = {}
        self._table: dict[Hashable, _TableEntry] = {}
        self._history = defaultdict[Move, int](int)  # how often and how deep each move has refuted another
        self._killers: dict[int, Move] = {}  # the last refutation at each ply
        self._own_side: tuple[int, ...] = ()
        self._draw_penalty = _DRAW_PENALTY
        self._best_value = 0  # the best move's value at the last depth that was finished

    def best_move(self, state: State, among: Sequence[Move] = ()) -> Move:
        return self.ranked(state, among)[0]

    def ranked(self, state: State, among: Sequence[Move] = ()) -> list[Move]:
        """The best move, then those that were the best before it, then the rest."""
        game, level, rng = self._game, self._context.level, self._context.rng
        self._own_side = next(side for side in game.sides() if game.turn(state) in side)
        moves = list(among or (self._promising or game.choices)(state))
        if self._promising is None:
            rng.shuffle(moves)
            moves.sort(key=lambda move: -self._static_value(state, move))
        if self._variety:
            self._bonuses = {move: rng.randint(0, self._variety) for move in moves}
        if self._repeating_draws:
            self._path.add(self._key(state))
        deepest = 1 if level == "easy" and self._context.overlooks(_MISSES_REPLY) else self._depths[level]
        if len(moves) < 2:
            return moves
        with suppress(OutOfBudgetError):  # the first move is the best known at any time
            for depth in range(1, deepest + 1):
                self._search_root(state, moves, depth)
                if WIN - abs(self._best_value) <= depth:
                    break
        return moves

    def compare(self, state: State, played: Move) -> Comparison[Move]:
        """For a review: `played` and the best move, searched equally deep, with a draw worth 0."""
        game, self._draw_penalty = self._game, 0
        moves = [move for move in (self._promising or game.choices)(state) if move != played]
        if self._repeating_draws:
            self._path.add(self._key(state))
        value = self._static_value(state, played)
        found = Comparison(played, value, value)
        with suppress(OutOfBudgetError):
            for depth in range(1, self._depths[self._context.level] + 1):
                value = self._root_value(state, played, depth)
                self._search_root(state, moves, depth, value)
                found = Comparison(moves[0] if self._best_value > value else played, self._best_value, value)
                if WIN - min(abs(value), abs(self._best_value)) <= depth:
                    break
        self._best_value = found.best_value
        return found

    def values(self, state: State) -> dict[Move, int]:
        """For a hint: every move's value, at the last depth that was finished. Empty if there was none."""
        self._draw_penalty, found = 0, {}
        if self._repeating_draws:
            self._path.add(self._key(state))
        moves = self._game.choices(state)
        with suppress(OutOfBudgetError):
            for depth in range(2, self._depths[self._context.level] + 1):
                found = {move: self._root_value(state, move, depth) for move in moves}
        return found

    def _root_value(self, state: State, move: Move, depth: int) -> int:
        self._search_root(state, [move], depth)
        return self._best_value

    @property
    def value(self) -> int:
        """Of the best move that was found."""
        return self._best_value

    def verdict(self) -> Note | None:
        """What to say of the best move if the search has seen the end, with every reply tried."""
        if abs(self._best_value) < WIN // 2 or self._promising:
            return None
        return foreseen(WIN - abs(self._best_value), won=self._best_value > 0)

    def expected(self, state: State, move: Move, length: int) -> list[Move]:
        """The move and the best play that follows, as far as the table knows it."""
        game, line = self._game, [move]
        while len(line) < length and not game.result(state := game.apply(state, line[-1])):
            remembered, moves = self._table_move(state), game.choices(state)
            replies = [reply for reply in moves if len(moves) == 1 or reply == remembered]
            if not replies:
                break
            line.append(replies[0])
        return line

    def _table_move(self, state: State) -> object:
        known = self._table.get(self._key(state))
        return known.move if known else None

    def _static_value(self, state: State, move: Move) -> int:
        """Orders the first moves, so that even no budget at all gives a sensible one."""
        game = self._game
        after = game.apply(state, move)
        result = game.result(after)
        value = self._final_value(result, game.turn(after), 1) if result else self._evaluate(after)
        return value if game.turn(after) == game.turn(state) else -value

    def _search_root(self, state: State, moves: list[Move], depth: int, best: int = -_INFINITY) -> None:
        """Brings the best move to the front, if it is worth more than `best`."""
        game = self._game
        for place, move in enumerate(list(moves)):
            after = game.apply(state, move)
            again = game.turn(after) == game.turn(state)
            bonus = self._bonuses.get(move, 0) if abs(best) < WIN // 2 or not place else 0
            reduction = self._reduction(move, place, depth) if place else 0
            value = self._move_value(after, again, depth, best - bonus, _INFINITY, 0, reduction)
            if abs(value) < WIN // 2:
                value += bonus
            if value > best:
                best = value
                moves.remove(move)
                moves.insert(0, move)
        self._best_value = best

    def _reduction(self, move: Move, place: int, depth: int) -> int:
        """By how much a move after the first is searched less deeply, counting the move itself."""
        if (
            place < _LATE
            or depth < 3
            or not self._selective
            or (self._is_tactical and self._is_tactical(move))
        ):
            return 1
        return 3 if place >= _VERY_LATE and depth > 4 else 2

    def _move_value(
        self, after: State, again: bool, depth: int, alpha: int, beta: int, ply: int, reduction: int
    ) -> int:
        """The value of a move for whoever made it. After a huff the same seat moves `again`."""
        if again:
            return self._value(after, depth, alpha, beta, ply + 1)
        if reduction:
            value = -self._value(after, depth - reduction, -alpha - 1, -alpha, ply + 1)
            if value <= alpha or (reduction == 1 and value >= beta):
                return value
        return -self._value(after, depth - 1, -beta, -alpha, ply + 1)

    def _final_value(self, result: Result | None, seat: int, ply: int) -> int:
        if result and result.winners:
            return WIN - ply if seat in result.winners else ply - WIN
        return -self._draw_penalty if seat in self._own_side else self._draw_penalty

    def _value(self, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
        self._spend()
        game, key = self._game, self._key(state)
        if (result := game.result(state)) or key in self._path:
            return self._final_value(result, game.turn(state), ply)
        if self._exact and (value := self._exact(state)) is not None:
            return _shift_win(value, ply) or self._final_value(None, game.turn(state), ply)
        if ply > _LONGEST_LINE:
            return self._evaluate(state)
        if depth <= 0:
            if self._captures:
                return self._search_captures(state, alpha, beta, ply)
            if not (self._pending and self._pending(state)):
                return self._evaluate(state)
            depth = 0
        elif self._margin and depth > 1 and beta - alpha == 1 and self._is_clear_cut(state, alpha):
            depth = depth * 2 // 3
        return self._search_position(state, key, depth, alpha, beta, ply)

    def _search_position(
        self, state: State, key: Hashable, depth: int, alpha: int, beta: int, ply: int
    ) -> int:
        known = self._table.get(key)
        if known and known.depth >= depth:
            least, most = _shift_win(known.least, ply), _shift_win(known.most, ply)
            if least >= beta or least == most:
                return least
            if most <= alpha:
                return most
        if self._repeating_draws:
            self._path.add(key)
        best, move = self._search_moves(state, self._ordered(state, known, ply), depth, alpha, beta, ply)
        self._path.discard(key)
        if len(self._table) >= _TABLE_SIZE:
            self._table.clear()
        kept = _shift_win(best, -ply)
        self._table[key] = _new_tuple(
            _TableEntry,
            (depth, kept if best > alpha else -_INFINITY, kept if best < beta else _INFINITY, move),
        )
        return best

    def _is_clear_cut(self, state: State, alpha: int) -> bool:
        """Whether a quiet position beats the choice at hand, or falls short, by more than the margin."""
        if abs(alpha) > WIN // 2 or (self._pending and self._pending(state)):
            return False
        return abs(self._evaluate(state) - alpha) > self._margin

    def _search_captures(self, state: State, alpha: int, beta: int, ply: int) -> int:
        game, best = self._game, self._evaluate(state)
        for move in self._captures(state) if best < beta and self._captures else ():
            after = game.apply(state, move)
            again = game.turn(after) == game.turn(state)
            best = max(best, self._move_value(after, again, 0, max(alpha, best), beta, ply, 0))
            if best >= beta:
                break
        return best

    def _search_moves(
        self, state: State, moves: Sequence[Move], depth: int, alpha: int, beta: int, ply: int
    ) -> tuple[int, Move]:
        apply, turn = self._game.apply, self._game.turn
        seat, best, chosen = turn(state), -_INFINITY, moves[0]
        if len(moves) == 1 and depth and self._selective:
            depth += 1  # a forced move costs nothing
        for place, move in enumerate(moves):
            after = apply(state, move)
            reduction = self._reduction(move, place, depth) if place and depth > 1 else 0
            value = self._move_value(after, turn(after) == seat, depth, alpha, beta, ply, reduction)
            if value > best:
                best, chosen = value, move
                if value >= beta:
                    self._history[move] += depth * depth
                    self._killers[ply] = move
                    break
                if value > alpha:
                    alpha = value
        return best, chosen

    def _ordered(self, state: State, known: _TableEntry | None, ply: int) -> Sequence[Move]:
        moves = list((self._promising or self._game.choices)(state))
        if len(moves) == 1:
            return moves
        if not self._promising:
            moves.sort(key=self._history.__getitem__, reverse=True)
            _to_front(moves, self._killers.get(ply))
            if self._is_tactical:
                moves.sort(key=self._is_tactical, reverse=True)
        if known:
            _to_front(moves, known.move)
        return moves


def foreseen(moves: int, *, won: bool) -> Note:
    """The reason for a move after which the game ends within so many moves, counting both sides' and it."""
    if not won:
        return Note("holds-out")
    return Note("wins") if moves == 1 else Note("wins-in", count=(moves + 1) // 2)


def _to_front(moves: list[Move], wanted: object) -> None:
    if wanted in moves:
        moves.insert(0, moves.pop(moves.index(wanted)))


def _shift_win(value: int, ply: int) -> int:
    """A won or lost value as seen from so many plies earlier, where the end is that much further off."""
    if not WIN // 2 < abs(value) < _INFINITY:
        return value
    return value - ply if value > 0 else value + ply
