"""The computer at Kniffel: the best average from an exact table, and in the last two turns the best chance.

The table knows no `extra`, which therefore counts only in the turn at hand.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

from rules.computer import learned
from rules.computer.context import Advice, SearchContext
from rules.computer.dice.choosing import chosen, percent
from rules.computer.dice.kniffel_turn import PER_POINT, SUMS, Turn
from rules.games.dice.engine import Move, faces_of, present
from rules.games.dice.kniffel import (
    BONUS,
    BONUS_FROM,
    HANDS,
    ROWS,
    THROWS,
    UPPER,
    Card,
    GameState,
    Kniffel,
    free_rows,
    points_by_row,
    upper_sum,
)
from rules.notes import Note

SPREAD = 15.5  # how far one turn moves the final score, in points
_LAST_TURNS = 2
_FEW_RIVALS = 2  # with more, two turns of each take too long to solve
_SMALL_LOSS = 2.0  # points
_TIE_BREAK = 1e-7  # a point, as a chance
_POINTS = [[points_by_row(hand)[row] for hand in HANDS] for row in range(len(ROWS))]
_ALIKE = [at for at, hand in enumerate(HANDS) if len(set(hand)) == 1]


class Rest(NamedTuple):
    """All of a card that bears on the turns to come. `free` has a bit for each row."""

    free: int
    upper: int

    @classmethod
    def of(cls, card: Card) -> "Rest":
        return cls(sum(1 << row for row in free_rows(card)), min(BONUS_FROM, upper_sum(card)))

    @property
    def rows(self) -> list[int]:
        return [row for row in range(len(ROWS)) if self.free >> row & 1]

    def after(self, row: int, points: int) -> tuple["Rest", int]:
        """With the points that this entry brings, the bonus among them."""
        upper = min(BONUS_FROM, self.upper + points) if row < len(UPPER) else self.upper
        return Rest(self.free ^ 1 << row, upper), points + (BONUS if self.upper < upper == BONUS_FROM else 0)


Worth = Callable[[Rest, int], float]  # of ending a turn with this rest and so many points more


@cache
def _table() -> bytes:
    return learned.read("kniffel")


def to_come(rest: Rest) -> float:
    """The average that the free rows will bring."""
    table, at = _table(), rest.free * SUMS + rest.upper
    return (256 * table[at] + table[len(table) // 2 + at]) / PER_POINT


def _solved(rest: Rest, worth: Worth, extra: int = 0) -> Turn:
    by_row = []
    for row in rest.rows:
        by_points = {points: worth(*rest.after(row, points)) for points in set(_POINTS[row])}
        values = list(map(by_points.__getitem__, _POINTS[row]))
        for at in _ALIKE if extra else ():
            after, gain = rest.after(row, _POINTS[row][at])
            values[at] = worth(after, gain + extra)
        by_row.append(values)
    return Turn(list(map(max, zip(*by_row, strict=True))))


class Plan(NamedTuple):
    """A solved turn."""

    rest: Rest
    extra: int
    worth: Worth
    turn: Turn

    def values(self, game: Kniffel, state: GameState) -> dict[Move, float]:
        faces, values = faces_of(state), {}
        points, extra = points_by_row(faces), self.extra if len(set(faces)) == 1 else 0
        for move in game.legal(state):
            if move.word == "keep":
                values[move] = self.turn.after_keeping(move.values, THROWS - state.own.throws)
            else:
                row = ROWS.index(move.text)
                after, gain = self.rest.after(row, points[row])
                values[move] = self.worth(after, gain + extra)
        return values

    def before_throw(self, state: GameState) -> float:
        kept = sorted(die.face for die in state.dice if die.kept and state.own.throws)
        return self.turn.after_keeping(tuple(kept), THROWS - state.own.throws)


@lru_cache(maxsize=256)
def _for_average(rest: Rest, extra: int) -> Plan:
    def worth(after: Rest, gain: int) -> float:
        return gain + to_come(after)

    return Plan(rest, extra, worth, _solved(rest, worth, extra))


def plan_for_average(game: Kniffel, state: GameState) -> Plan:
    """Its values are the points still to come."""
    card = state.own.cards[state.seat]
    return _for_average(Rest.of(card), game.extra_for(card))


@lru_cache(maxsize=20_000)
def _reaches(rest: Rest, needed: int) -> float:
    """The chance of a player who plays for so many points more."""
    if needed <= 0 or not rest.free:
        return float(needed <= 0)
    if rest.upper and not rest.free % (1 << len(UPPER)):
        return _reaches(rest._replace(upper=0), needed)
    return _solved(rest, lambda after, gain: _reaches(after, needed - gain)).at_start


def _stays_below(rest: Rest, gap: int, solved_turns: int) -> float:
    """The chance that a rival does not make up this gap. A tie counts half."""
    turns = len(rest.rows)
    if turns > solved_turns:
        return NormalDist(to_come(rest), SPREAD * sqrt(turns)).cdf(gap)
    return 1 - (_reaches(rest, gap) + _reaches(rest, gap + 1)) / 2


@lru_cache(maxsize=16)
def _for_winning(rest: Rest, extra: int, leads: tuple[tuple[Rest, int], ...]) -> Plan:
    solved_turns = _LAST_TURNS if len(leads) <= _FEW_RIVALS else 1

    @cache
    def worth(after: Rest, gain: int) -> float:
        if after.free:
            return _solved(after, lambda end, more: worth(end, gain + more), extra).at_start
        return _TIE_BREAK * gain + prod(
            _stays_below(rival, lead + gain, solved_turns) for rival, lead in leads
        )

    return Plan(rest, extra, worth, _solved(rest, worth, extra))


def plan_for_winning(game: Kniffel, state: GameState) -> Plan | None:
    """Its values are chances. None alone, and before the last turns."""
    cards, seat = state.own.cards, state.seat
    rivals = [other for other in present(state) if other != seat]
    if not rivals or len(free_rows(cards[seat])) > _LAST_TURNS:
        return None
    leads = tuple((Rest.of(cards[other]), state.scores[seat] - state.scores[other]) for other in rivals)
    return _for_winning(Rest.of(cards[seat]), game.extra_for(cards[seat]), leads)


def advise(game: Kniffel, state: GameState, context: SearchContext) -> Advice:
    averages = plan_for_average(game, state).values(game, state)
    move = chosen(averages, _SMALL_LOSS, context)
    if context.level == "hard" and (plan := plan_for_winning(game, state)):
        chances = plan.values(game, state)
        best = chosen(chances, 0, context)
        if chances[best] > chances[move] + 100 * _TIE_BREAK:
            return Advice(best, Note("best-chance", percent=percent(chances[best])))
    return Advice(move, Note("final-average", average=round(state.scores[state.seat] + averages[move])))
