"""The computer at Gobang.

`hard` first looks for a win by threats, then searches the moves that leave its rival none.
"""

from collections.abc import Sequence
from operator import itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.multiplayer import best_in_round
from rules.computer.pegs.gobang.defence import Defence
from rules.computer.pegs.gobang.lines import Rows, lines_of
from rules.computer.pegs.gobang.sliding import sliding_on
from rules.computer.pegs.gobang.threats import DEPTHS, Threats
from rules.computer.search import Search
from rules.games.pegs.gobang import Gobang, Pegs
from rules.grid import EVERY_WAY, NOWHERE
from rules.notes import Note
from rules.stepping import Step

_ONE, _TWO, _OPEN_TWO, _THREE, _OPEN_THREE, _FOUR = 2, 9, 12, 30, 40, 120  # what a window is worth
_FORK, _DECIDED = 900, 20_000
_URGES = (3, 4, 9, 14, 200)  # to make an open two, a three, an open three, a four, an open four
_BLOCKING = 0.8
_BRANCHES, _FIRST_BRANCHES = 10, 24
_DEPTHS = {"medium": 2, "hard": 20}
_ATTACK, _SEARCH = 0.25, 0.65  # shares of what is left of the budget
_LAST_PEGS, _ROWS_STAY = 6, 2  # with so few in all hands, rows count more and more by who can slide into them
_DAYDREAM = 0.35  # how often `easy` sees no row of its rivals short of four


def advise(game: Gobang, state: Pegs, context: SearchContext) -> Advice:
    eye = _Eye(game, context)
    if not any(state.boards):
        middle = 1 << game.grid.size // 2 * (game.grid.size + 1)
        move = context.rng.choice(game.placements(middle | game.grid.around(middle, EVERY_WAY)))
        return Advice(move, Note("middle"))
    if context.attention == "none" and state.hands[state.seat]:
        move = eye.absorbed(state)
    elif context.level == "easy":
        move = eye.promising(state, blind=context.overlooks(_DAYDREAM))[0]
    elif game.colours > 2:
        move = best_in_round(game, state, context, eye.promising, eye.worths)
    else:
        return _duel(game, state, context, eye)
    return Advice(move, eye.reason(state, move))


def _duel(game: Gobang, state: Pegs, context: SearchContext, eye: "_Eye") -> Advice:
    moves = eye.promising(state, branches=_FIRST_BRANCHES)
    if context.level == "hard" and state.hands[state.seat] and len(moves) > 1:
        if win := forced_win(game, state, context):
            return Advice(win, eye.reason(state, win, forcing=True))
        defence = Defence(game, state, context.budget)
        moves = defence.answers(moves)
        search = _search(game, state, context, eye)
        with context.budget.share(_SEARCH):
            moves = search.ranked(state, moves)
        move = defence.first_safe(moves)
    else:
        move = _search(game, state, context, eye).best_move(state, moves)
    return Advice(move, eye.reason(state, move))


def searcher(game: Gobang, state: Pegs, context: SearchContext) -> Search[Pegs, Step]:
    return _search(game, state, context, _Eye(game, context))


def reason(game: Gobang, state: Pegs, move: Step, context: SearchContext) -> Note:
    return _Eye(game, context).reason(state, move)


def worths(game: Gobang, state: Pegs) -> list[int]:
    """What each colour's rows are worth."""
    lines = lines_of(game.grid.size)
    lined = [lines.lined(board) for board in state.boards]
    return [_worth(lines.rows(own, sum(lined) ^ own)) for own in lined]


def forced_win(game: Gobang, state: Pegs, context: SearchContext) -> Step | None:
    """The move with which the seat to move wins by threats alone, if the budget lets it find one."""
    lines, colour = lines_of(game.grid.size), game.colour(state.seat)
    own, other = (lines.lined(state.boards[side]) for side in (colour, 1 - colour))
    threats, pegs = Threats(lines, context.budget), sum(state.hands[colour::2])
    with context.budget.share(_ATTACK):
        for depth in DEPTHS if state.hands[state.seat] else ():
            if (field := threats.attack(own, other, pegs, depth)) is not None:
                return Step(NOWHERE, field)
    return None


def _search(game: Gobang, state: Pegs, context: SearchContext, eye: "_Eye") -> Search[Pegs, Step]:
    return Search(
        game,
        context,
        eye.evaluate,
        eye.pending,
        promising=eye.promising,
        key=itemgetter(0, 1),
        past=None if state.hands[state.seat] else state.seen,
        depths=_DEPTHS,
    )


class _Eye:
    def __init__(self, game: Gobang, context: SearchContext) -> None:
        self._game = game
        self.lines = lines_of(game.grid.size)
        self._sliding = sliding_on(game.grid.size) if context.level == "hard" and game.colours == 2 else None
        self._taste = [context.rng.random() for _ in game.grid.names]  # tells equal fields apart
        self._boards: tuple[int, ...] = (0,) * game.colours
        self._lined = [0] * game.colours
        self._found: list[Rows] = []

    def _rows(self, state: Pegs) -> list[Rows]:
        """By colour. A search asks for boards that differ little from the last."""
        if state.boards is not self._boards:
            for colour, board in enumerate(state.boards):
                if changed := board ^ self._boards[colour]:
                    self._lined[colour] ^= self.lines.lined(changed)
            taken = sum(self._lined)
            self._boards = state.boards
            self._found = [self.lines.rows(own, taken ^ own) for own in self._lined]
        return self._found

    def _in_turn(self, state: Pegs) -> list[Rows]:
        """The colour to move first."""
        rows, colour = self._rows(state), self._game.colour(state.seat)
        return rows[colour:] + rows[:colour]

    def pending(self, state: Pegs) -> bool:
        """A four has to be completed or blocked at once."""
        return state.hands[state.seat] > 0 and any(rows.fours for rows in self._rows(state))

    def worths(self, state: Pegs) -> list[int]:
        return [_worth(rows) for rows in self._rows(state)]

    def evaluate(self, state: Pegs) -> int:
        mine, theirs = self._in_turn(state)
        pegs = sum(state.hands[state.seat % 2 :: 2])
        if pegs > 1 and mine.open(mine.threes):
            return _DECIDED
        value = 4 * _worth(mine) - 3 * _worth(theirs)
        if self._sliding and (left := sum(state.hands)) < _LAST_PEGS:
            colour = self._game.colour(state.seat)
            own, other, rival_pegs = state.boards[colour], state.boards[1 - colour], left - pegs
            sliding = 4 * self._sliding.worth(mine, own, pegs, other, rival_pegs, to_move=True)
            sliding -= 3 * self._sliding.worth(theirs, other, rival_pegs, own, pegs, to_move=False)
            value = (value * (left + _ROWS_STAY) + sliding * (_LAST_PEGS - left)) // _LAST_PEGS
        if pegs > 2 and (threes := mine.openings(mine.twos)):
            fours = mine.gaps(mine.threes)
            # A rival's open three is quicker than two threes, but not than a four.
            first = fours if theirs.open(theirs.threes) else threes
            forcing, spots = fours | threes, self.lines.spots
            if any((spots[field] & forcing).bit_count() > 1 for field in self.lines.fields(first)):
                value += _FORK
        return value

    def promising(self, state: Pegs, *, blind: bool = False, branches: int = _BRANCHES) -> list[Step]:
        lines, colours = self.lines, self._in_turn(state)
        if not state.hands[state.seat]:
            return self._slides(state, colours)[: 2 * branches]
        for rows in colours:
            if rows.fours:
                return [Step(NOWHERE, lines.fields(rows.gaps(rows.fours))[0])]
        fields = self._candidates(state, colours[:1] if blind else colours, branches)
        urges = self._urges(colours[:1] if blind else colours, fields)
        fields.sort(key=urges.__getitem__, reverse=True)
        return [Step(NOWHERE, field) for field in fields[:branches]]

    def absorbed(self, state: Pegs) -> Step:
        """As a small child plays: it sees only its own longest row, and not whether that is open."""
        mine = self._in_turn(state)[0]
        for windows in (mine.fours, mine.threes, mine.twos, mine.ones):
            if windows:
                return Step(NOWHERE, max(self.lines.fields(mine.gaps(windows)), key=self._taste.__getitem__))
        return self.promising(state)[0]

    def _candidates(self, state: Pegs, colours: Sequence[Rows], wanted: int) -> list[int]:
        lines, mine, theirs = self.lines, colours[0], colours[-1]
        if len(colours) == 2 and theirs.open(theirs.threes):
            forced = dict.fromkeys(lines.parries(theirs) + lines.fields(mine.gaps(mine.threes)))
            return list(forced) or lines.fields(theirs.openings(theirs.threes))
        growing = spreading = 0
        for rows in colours:
            growing |= rows.gaps(rows.twos | rows.threes)
        if len(fields := lines.fields(growing)) >= wanted + _BRANCHES:
            return fields
        for rows in colours:
            spreading |= rows.openings(rows.ones)
        game = self._game
        near = game.grid.around(sum(state.boards), EVERY_WAY) & game.free(state)
        return lines.fields(growing | spreading or lines.lined(near))

    def _urges(self, colours: Sequence[Rows], fields: Sequence[int]) -> dict[int, float]:
        """How much each field matters, to the first of these colours and against the others."""
        spots, urges = self.lines.spots, {field: self._taste[field] for field in fields}
        for later, rows in enumerate(colours):
            aims = (
                rows.openings(rows.ones),
                rows.gaps(rows.twos),
                rows.openings(rows.twos),
                rows.gaps(rows.threes),
                rows.openings(rows.threes) | rows.gaps(rows.fours),
            )
            for urge, aim in zip(_URGES, aims, strict=True):
                weight = urge * _BLOCKING**later
                for field in fields if aim else ():
                    if hit := spots[field] & aim:
                        urges[field] += weight * hit.bit_count()
        return urges

    def _slides(self, state: Pegs, colours: Sequence[Rows]) -> list[Step]:
        game, spots, mine = self._game, self.lines.spots, colours[0]
        moves, fives = list(game.legal(state)), mine.gaps(mine.fours)
        for move in moves if fives else ():
            if spots[move.target] & fives and game.apply(state, move).five:
                return [move]
        if sliding := self._sliding:
            colour = game.colour(state.seat)
            gaps = sliding.gaps(mine, state.boards[colour], colours[1], state.boards[1 - colour])
            pegs, taste = sum(state.boards), self._taste
            moves.sort(key=lambda move: taste[move.target] - sliding.gain(move, gaps, pegs))
            return moves
        urges = self._urges(colours, list({move.target: None for move in moves}))
        in_rows = mine._replace(free=self.lines.everything).gaps(mine.threes | mine.fours)
        moves.sort(
            key=lambda move: _URGES[3] * (spots[move.source] & in_rows).bit_count() - urges[move.target]
        )
        return moves

    def reason(self, state: Pegs, move: Step, *, forcing: bool = False) -> Note:
        after, spot = self._game.apply(state, move), self.lines.spots[move.target]
        if after.five:
            return Note("makes-five")
        mine, *rivals = self._in_turn(state)
        if any(rows.gaps(rows.fours) & spot for rows in rivals):
            following = self._in_turn(after)[0]
            is_too_late = after.hands[after.seat] and following.gaps(following.fours)
            return Note("holds-out") if is_too_late else Note("blocks-row", count=4)
        if forcing:
            return Note("threats-win")
        now = self._rows(after)[self._game.colour(state.seat)]
        if now.fours & ~mine.fours:
            return Note("makes-four")
        if any(rows.gaps(rows.threes) & spot for rows in rivals):
            return Note("blocks-row", count=3)
        if now.open(now.threes) & ~mine.open(mine.threes):
            return Note("makes-three")
        if any(rows.openings(rows.twos) & spot for rows in rivals):
            return Note("blocks-early")
        return Note("builds-rows" if _worth(now) > _worth(mine) else "waits")


def _worth(rows: Rows) -> int:
    worth = _ONE * rows.ones.bit_count() + _TWO * rows.twos.bit_count()
    worth += _OPEN_TWO * rows.open(rows.twos).bit_count()
    if rows.threes:
        worth += _THREE * rows.threes.bit_count()
        if rows.open(rows.threes):
            worth += _OPEN_THREE
    if rows.fours:
        worth += _FOUR
    return worth
