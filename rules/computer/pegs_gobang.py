"""The computer at Gobang. It counts windows: five fields in a line on which only one colour stands."""

from collections import Counter
from collections.abc import Iterator

from rules.computer.search import Search
from rules.computer.thought import Advice, Thought
from rules.fields import bits
from rules.games.pegs.gobang import ROW, Gobang, Pegs
from rules.grid import EVERY_WAY, NOWHERE
from rules.notes import Note
from rules.stepping import Step

_WORTH = (0, 1, 8, 45, 130)  # of a window, by the pegs in it
_URGE = (0, 2, 14, 110, 50_000)  # to put one more peg into it
_BLOCKING = 0.8
_DECIDED = 20_000
_BRANCHES = 9
_DEPTHS = {"medium": 2, "hard": 20}
_DAYDREAM = 0.35  # how often `easy` sees no row of its rivals short of four

_Windows = list[tuple[int, tuple[int, int, int, int, int]]]  # each line's shift, and first fields by count


def advise(game: Gobang, state: Pegs, thought: Thought) -> Advice:
    eye = _Eye(game, thought)
    if not any(state.boards):
        middle = 1 << game.grid.size // 2 * (game.grid.size + 1)
        return Advice(thought.whim.choice(game.placements(middle | game.grid.around(middle, EVERY_WAY))))
    if thought.level == "easy":
        move = eye.promising(state, blind=thought.whim.random() < _DAYDREAM)[0]
    elif game.colours > 2:
        rivals = 1 if thought.level == "medium" else game.seats - 1
        move = min(eye.promising(state), key=lambda move: eye.gives_away(state, move, rivals))
    else:
        search = Search(
            game,
            thought,
            eye.evaluate,
            eye.pending,
            promising=eye.promising,
            key=lambda pegs: pegs[:2],
            depths=_DEPTHS,
        )
        move = search.best_move(state)
    return Advice(move, eye.reason(state, move))


class _Eye:
    def __init__(self, game: Gobang, thought: Thought) -> None:
        self._game = game
        self._taste = [thought.whim.random() for _ in game.grid.names]  # tells equal fields apart
        self._last: tuple[tuple[int, ...], list[_Windows]] = ((), [])

    def _windows(self, state: Pegs) -> list[_Windows]:
        """By colour."""
        if self._last[0] is not state.boards:
            taken = sum(state.boards)
            self._last = (state.boards, [list(self._count(own, taken ^ own)) for own in state.boards])
        return self._last[1]

    def _count(self, own: int, others: int) -> Iterator[tuple[int, tuple[int, int, int, int, int]]]:
        """Adds up the five fields of all windows at once, a bitboard for each binary digit."""
        for shift, starts in self._game.lines:
            pair = others | others >> shift
            clear = starts & ~(pair | pair >> 2 * shift | others >> 4 * shift)
            ones = twos = fours = 0
            for along in range(ROW):
                peg = own >> along * shift & clear
                carry = ones & peg
                ones ^= peg
                fours |= twos & carry
                twos ^= carry
            yield shift, (0, ones & ~twos, twos & ~ones, twos & ones, fours)

    def _gaps(self, state: Pegs, colour: int, pegs: int) -> int:
        """The free fields in a colour's windows of so many pegs."""
        fields = 0
        for shift, starts in self._windows(state)[colour]:
            for along in range(ROW if starts[pegs] else 0):
                fields |= starts[pegs] << along * shift
        return fields and fields & self._game.free(state)

    def _fours_coming(self, state: Pegs, colour: int) -> bool:
        """Whether one peg makes a four that is open at both ends."""
        for shift, starts in self._windows(state)[colour]:
            if (
                starts[3]
                & starts[3] >> shift
                & self._game.free(state)
                & self._game.free(state) >> ROW * shift
            ):
                return True
        return False

    def pending(self, state: Pegs) -> bool:
        """A four has to be completed or blocked at once."""
        return state.hands[state.seat] > 0 and any(
            starts[4] for windows in self._windows(state) for _, starts in windows
        )

    def evaluate(self, state: Pegs) -> int:
        colour = self._game.colour(state.seat)
        if state.hands[state.seat] > 1 and self._fours_coming(state, colour):
            return _DECIDED
        worth = [
            sum(_WORTH[pegs] * starts[pegs].bit_count() for _, starts in windows for pegs in (1, 2, 3, 4))
            for windows in self._windows(state)
        ]
        return 3 * worth[colour] - 2 * worth[1 - colour]

    def promising(self, state: Pegs, *, blind: bool = False) -> list[Step]:
        game, own = self._game, self._game.colour(state.seat)
        turns = [(own + later) % game.colours for later in range(game.colours)]
        if not state.hands[state.seat]:
            return self._slides(state, turns)
        for colour in turns:
            if fives := self._gaps(state, colour, 4):
                return game.placements(fives)[:1]
        urges = self._urges(state, turns[:1] if blind else turns)
        fields = list(bits(game.grid.around(sum(state.boards), EVERY_WAY) & game.free(state)))
        fields = sorted(
            {*fields, *(field for field in urges if game.free(state) >> field & 1)},
            key=lambda field: urges[field] + self._taste[field],
            reverse=True,
        )
        return [Step(NOWHERE, field) for field in fields[:_BRANCHES]]

    def _urges(self, state: Pegs, turns: list[int]) -> Counter[int]:
        """How much each field matters, to the first of these colours and against the others."""
        urges = Counter[int]()
        least = 1 if sum(state.boards).bit_count() < 3 * len(state.boards) else 2
        for later, colour in enumerate(turns):
            for shift, starts in self._windows(state)[colour]:
                for pegs in range(least, ROW):
                    urge = int(_URGE[pegs] * _BLOCKING**later)
                    for start in bits(starts[pegs]):
                        for field in range(start, start + ROW * shift, shift):
                            urges[field] += urge
        return urges

    def _slides(self, state: Pegs, turns: list[int]) -> list[Step]:
        game, urges = self._game, self._urges(state, turns)
        moves = list(game.legal(state))
        fives = self._gaps(state, turns[0], 4)
        if wins := [move for move in moves if fives >> move.target & 1 and game.apply(state, move).five]:
            return wins[:1]
        moves.sort(key=lambda move: urges[move.source] - urges[move.target] + self._taste[move.target])
        return moves[: 2 * _BRANCHES]

    def gives_away(self, state: Pegs, move: Step, rivals: int) -> int:
        """How soon one of the next rivals could make five after this move: the sooner, the higher."""
        after = self._game.apply(state, move)
        for later in range(1, 0 if after.five else rivals + 1):
            theirs = after._replace(seat=(state.seat + later) % self._game.seats)
            if any(self._game.apply(theirs, reply).five for reply in self.promising(theirs)[:1]):
                return self._game.seats - later
        return 0

    def reason(self, state: Pegs, move: Step) -> Note | None:
        own, target = self._game.colour(state.seat), 1 << move.target
        if self._game.apply(state, move).five:
            return Note("makes-five")
        rivals = [colour for colour in range(self._game.colours) if colour != own]
        if any(self._gaps(state, colour, 4) & target for colour in rivals):
            return Note("blocks-row", count=4)
        if self._gaps(self._game.apply(state, move), own, 4) & ~self._gaps(state, own, 4):
            return Note("makes-four")
        if any(self._gaps(state, colour, 3) & target for colour in rivals):
            return Note("blocks-row", count=3)
        return None
