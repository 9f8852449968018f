"""Toto: a red and a black pair of dice strike numbers out of a red and a black column."""

from collections.abc import Iterable, Sequence

from rules.games.dice.engine import Move, State, nothing, replaced
from rules.games.dice.turns import RaceToTarget
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm

NUMBERS = (12, 23, 34, 45, 56)
COLOURS = ("red", "black")

Struck = frozenset[tuple[int, int]]  # of column and number
GameState = State[tuple[Struck, ...]]


def pairs(faces: Sequence[int]) -> list[tuple[int, int]]:
    """Each pair's column and number, with the lower face first."""
    halves = (faces[:2], faces[2:]) if faces else ()
    return [(column, 10 * min(pair) + max(pair)) for column, pair in enumerate(halves)]


class Toto(RaceToTarget[tuple[Struck, ...]]):
    dice = 4
    groups = ("red", "red", "black", "black")
    takes_miss = True
    target = len(NUMBERS) * len(COLOURS)

    def start(self) -> GameState:
        return State((0,) * self.seats, (frozenset(),) * self.seats)

    def widened(self, own: tuple[Struck, ...]) -> tuple[Struck, ...]:
        return (*own, frozenset())

    def _hits(self, state: GameState, move: Move) -> list[tuple[int, int]]:
        return [
            pair for pair in pairs(move.values) if pair[1] in NUMBERS and pair not in state.own[state.seat]
        ]

    def apply(self, state: GameState, move: Move) -> GameState:
        hits = self._hits(state, move)
        if hits:
            state = state._replace(own=replaced(state.own, state.seat, state.own[state.seat].union(hits)))
        return self.end_turn(self.lay(state, move.values), len(hits))

    def form(self) -> SheetForm:
        printed = {
            (row, column): Cell(number, "printed")
            for row, number in enumerate(NUMBERS)
            for column in range(len(COLOURS))
        }
        return SheetForm((None,) * len(NUMBERS), COLOURS, printed)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        for column, number in self._hits(before, move):
            yield Place(NUMBERS.index(number), before.seat, column), Cell(number, "struck")

    def working(self, state: GameState) -> Note | None:
        shown = pairs([die.face for die in state.dice])
        return Note("pairs", red=shown[0][1], black=shown[1][1]) if shown else None

    def need(self, state: GameState) -> Note | None:
        to_go = self.to_go(state, state.seat)
        return Note("numbers-to-go", count=to_go) if to_go else None

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        hits = {COLOURS[column]: number for column, number in self._hits(before, move)}
        if hits:
            return [Note("struck-" + "-".join(hits), seat=before.seat, **hits)]
        return [nothing(before.seat, move)]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("strike-all"), *super().headline(state)]
