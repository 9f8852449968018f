"""The review of a dice game that has no appraiser of its own. It knows the game only through its rules."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Any

from rules.computer.context import SearchContext
from rules.computer.dice.general import prospects
from rules.computer.dice.playouts import Outcome, trials, win_rates
from rules.computer.dice.rivals import TIE_BREAK
from rules.computer.dice.turn_search import AnyState, TurnSearch, has_turn_ended, throws_of
from rules.computer.review.appraisal import Appraisal, Appraiser, final_chances, shares
from rules.games.dice.engine import AnyDiceGame, Move, present
from rules.games.dice.turns import FixedRounds, Scored
from rules.notes import Note

_SAMPLE_TURNS = 100
_LEAST_GAIN = 0.01  # points; stands in for a mean or a spread of 0, by which nothing can be divided
_LEAST_TRIALS = 40


def chances_by_totals(
    game: Scored[Any], state: AnyState, totals: Sequence[float], mean: float, spread: float
) -> list[float]:
    """The chances if each turn still to come brings `mean`, give or take `spread`. More is better here.

    Alone, the rival is a player who scores the mean in every turn.
    """
    seats, thrown = present(state), game.have_thrown_for(state, state.round)
    if isinstance(game, FixedRounds):
        later = 0 if state.over else game.rounds - 1 - state.round
    else:
        later = max(0, round((game.target - max(totals)) / mean))
    turns = {seat: later + (seat not in thrown) for seat in seats}
    expected = [totals[seat] + mean * turns[seat] for seat in seats]
    if len(totals) == 1:
        expected.append(mean * (state.round + 1 + later))
    best = max((totals[seat] for seat in seats if not turns[seat]), default=None)
    found = shares(expected, spread * sqrt(max(1, 2 * max(turns.values()))))
    chances = dict(zip(seats, found, strict=False))
    return [
        0.0 if seat not in turns or (not turns[seat] and totals[seat] != best) else chances[seat]
        for seat in range(len(totals))
    ]


def reason_by_chances(best: float, played: float) -> Note:
    percent, other = round(100 * best), round(100 * played)
    return Note("wins-more", percent=percent, other=other) if percent > other else Note("slightly-better")


class ByTurnSearch(Appraiser[AnyState, Move]):
    """Searches the turn, and estimates the chances from the totals at its end."""

    game: Scored[Any]
    limits = (0.02, 0.04, 0.08)

    def __init__(self, game: Scored[Any]) -> None:
        super().__init__(game)
        gains = _sample_gains(game)
        self._mean, self._spread = fmean(gains), max(_LEAST_GAIN, pstdev(gains))
        if not isinstance(game, FixedRounds):
            self._mean = max(_LEAST_GAIN, self._mean)
        # A lone player's rival begins at 0, so what all can expect from the start is left out.
        start = game.start()
        self._head_start = prospects(game, start, 0) if isinstance(game, FixedRounds) else 0.0

    def _estimate(self, state: AnyState) -> list[float]:
        game, seats = self.game, len(state.scores)
        if seats > 1 and (result := game.result(state)):
            return final_chances(result, seats)
        totals = [prospects(game, state, seat) - self._head_start for seat in range(seats)]
        return chances_by_totals(game, state, totals, self._mean, self._spread)

    def appraise(self, state: AnyState, move: Move, context: SearchContext) -> Appraisal:
        game, seat = self.game, state.seat
        known: dict[tuple[float, bool], float] = {}

        def worth(ended: AnyState) -> float:
            points = prospects(game, ended, seat)
            key = points, has_turn_ended(state, ended)
            if key not in known:
                known[key] = self._estimate(ended)[seat] + TIE_BREAK * points
            return known[key]

        search = TurnSearch(game, state, worth)
        if game.is_chance(state):
            throws = throws_of(game, state)
            values = search.values([move, *(throw for throw, _ in throws)], context.budget, least=0)
            before = sum(chance * values[throw] for throw, chance in throws)
            return Appraisal(clipped(before), self._chances(state, move, values[move]))
        values = search.values([move, *game.legal(state)], context.budget, least=1)
        best = max(values, key=lambda each: round(values[each], 14))  # of equals, the played one
        reason = None if best == move else reason_by_chances(values[best], values[move])
        return Appraisal(clipped(values[best]), self._chances(state, move, values[move]), best, reason)

    def _chances(self, state: AnyState, move: Move, own: float) -> list[float]:
        after = self.game.apply(state, move)
        estimate = self._estimate(after)
        return estimate if after.over else with_own_chance(state, estimate, own)


def _sample_gains(game: Scored[Any]) -> list[float]:
    """What some turns bring a player who takes the best that lies there."""
    rng, state, gains = Random(0), game.start(), list[float]()
    while len(gains) < _SAMPLE_TURNS:
        begun = state = game.start() if state.over else state
        while not has_turn_ended(begun, state):
            state = game.apply(state, _quick_move(game, state, rng))
        gains.append(prospects(game, state, begun.seat) - prospects(game, begun, begun.seat))
    return gains


def _quick_move(game: AnyDiceGame, state: AnyState, rng: Random) -> Move:
    if game.is_chance(state):
        return game.draw(state, rng.getrandbits(64))
    moves = game.legal(state)
    ending = [move for move in moves if has_turn_ended(state, game.apply(state, move))]
    if not ending:
        return rng.choice(moves)
    return max(ending, key=lambda move: prospects(game, game.apply(state, move), state.seat))


def clipped(chance: float) -> float:
    return min(1.0, max(0.0, chance))


def with_own_chance(state: AnyState, estimate: Sequence[float], own: float) -> list[float]:
    """The mover has the chance `own`, and the others share the rest as in the `estimate`."""
    own = clipped(own)
    others = {seat: estimate[seat] + TIE_BREAK for seat in present(state) if seat != state.seat}
    return [
        own if seat == state.seat else (1 - own) * others.get(seat, 0) / (sum(others.values()) or 1)
        for seat in range(len(estimate))
    ]


class ByPlayouts(Appraiser[AnyState, Move]):
    """Plays the game out at random. Another move counts as better only if luck hardly explains its lead."""

    game: AnyDiceGame

    def appraise(self, state: AnyState, move: Move, context: SearchContext) -> Appraisal:
        game, seat = self.game, state.seat
        if game.is_chance(state):
            outcomes = trials(game, state, [None, move], context, _LEAST_TRIALS)
            return Appraisal(win_rates(outcomes[None])[seat], win_rates(outcomes[move]))
        outcomes = trials(game, state, [move, *game.legal(state)], context, _LEAST_TRIALS)
        best = max(outcomes, key=lambda each: _sure_lead(outcomes[each], outcomes[move], seat))
        before, chances = win_rates(outcomes[best])[seat], win_rates(outcomes[move])
        return Appraisal(
            before, chances, best, None if best == move else reason_by_chances(before, chances[seat])
        )


def _sure_lead(outcomes: Sequence[Outcome], others: Sequence[Outcome], seat: int) -> float:
    """The mean lead in wins, less two standard errors."""
    leads = [one[seat] - other[seat] for one, other in zip(outcomes, others, strict=True)]
    return fmean(leads) - 2 * pstdev(leads) / sqrt(len(leads))
