"""The review of Memory, Mikado and the matchsticks."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Any

from rules.computer import tabletop
from rules.computer.context import Budget, SearchContext
from rules.computer.review.appraisal import Appraisal, Appraiser, Chances, shares
from rules.computer.review.outlook import OutlookAppraiser
from rules.games.tabletop import matchsticks, memory, mikado
from rules.notes import Note

_TURN, _TURN_SPREAD = 46, 40  # the points of a turn at Mikado, in self-play
_RECALLED = 0.7  # how likely the next player takes a pair that was passed over
_TURNS_A_PAIR = 2  # alone at Memory, with a good memory


class _Memory(OutlookAppraiser[memory.Cards, memory.Move]):
    """The one mistake is to pass over a pair that has been seen. People forget, so only one such counts."""

    game: memory.Memory
    limits = (0.03, 0.08, 0.2)

    def _pairs_seen(self, state: memory.Cards) -> list[int]:
        seen = Counter(card.picture for card in state.cards if card.picture and not card.taken)
        return [picture for picture, count in seen.items() if count == 2]

    def estimate(self, state: memory.Cards, seat: int) -> Chances:
        game, pairs = self.game, self._pairs_seen(state)
        keeps_turn = not state.up or state.cards[state.up[0]].picture in pairs
        scores = list[float](state.scores)
        if pairs and keeps_turn:
            scores[state.seat] += 1
        elif pairs:
            scores[(state.seat + 1) % game.seats] += _RECALLED
        left = game.pairs - sum(scores)
        if game.seats == 1:
            turns = state.turns + bool(pairs) + (not keeps_turn) + _TURNS_A_PAIR * left
            return shares([-turns, -_TURNS_A_PAIR * game.pairs], 1 + sqrt(left))[:1]
        # All who tie have won, so where a tie can happen each seat is given half a pair.
        bonus = 0 if game.seats == 2 and game.pairs % 2 else 0.5
        spread = 0.5 + 1.5 * sqrt(left)
        return [
            shares([score + bonus * (at == each) for at, score in enumerate(scores)], spread)[each]
            for each in range(game.seats)
        ]

    def after_throw(self, state: memory.Cards, throw: memory.Move) -> Chances:
        return self.chances(self.game.apply(state, throw), state.seat)

    def after_move(self, state: memory.Cards, move: memory.Move, context: SearchContext) -> Chances:
        after = self.game.apply(state, move)
        return self.before_throw(after) if self.game.is_chance(after) else self.chances(after, state.seat)

    def candidates(self, state: memory.Cards, context: SearchContext) -> Sequence[memory.Move]:
        wanted = set(self._pairs_seen(state))
        if state.up:
            wanted &= {state.cards[state.up[0]].picture}
        return [move for move in self.game.legal(state) if state.cards[move.number].picture in wanted][:1]

    def reason(self, state: memory.Cards, move: memory.Move, context: SearchContext) -> Note:
        return Note("twin-seen" if state.up else "pair-seen")


class _Mikado(OutlookAppraiser[mikado.Sticks, mikado.Move]):
    """Alone, the rival is a player who scores the average in every turn."""

    game: mikado.Mikado

    def __init__(self, game: mikado.Mikado) -> None:
        super().__init__(game)
        self._rest_of_turn = lru_cache(maxsize=16)(self._expected)

    def _expected(self, state: mikado.Sticks) -> float:
        if state.due:
            return _TURN
        attempt = state.attempt or tabletop.promising(self.game, state)[0]
        context = SearchContext("hard", Budget(), Random(0))
        return tabletop.expected_points(self.game, state._replace(attempt=None), attempt, context)

    def estimate(self, state: mikado.Sticks, seat: int) -> Chances:
        rounds = int(self.game.options["rounds"])
        later = rounds - 1 - state.round
        expected = [
            float(score + _TURN * (later + 1 if each > state.seat else later))
            for each, score in enumerate(state.scores)
        ]
        expected[state.seat] += self._rest_of_turn(state)
        par = [float(_TURN * rounds)] if self.game.seats == 1 else []
        return shares(expected + par, _TURN_SPREAD * sqrt(1 + 2 * later))[: self.game.seats]

    def after_throw(self, state: mikado.Sticks, throw: mikado.Move) -> Chances:
        return self.chances(self.game.apply(state, throw), state.seat)

    def before_throw(self, state: mikado.Sticks) -> Chances:
        return self.chances(state, state.seat) if state.due else super().before_throw(state)

    def candidates(self, state: mikado.Sticks, context: SearchContext) -> Sequence[mikado.Move]:
        return tabletop.promising(self.game, state)[:2]

    def reason(self, state: mikado.Sticks, move: mikado.Move, context: SearchContext) -> Note:
        risk = self.game.risk(state, move)
        return Note("stick-risk", risk=risk) if risk else Note("stick-is-safe")


class _Matchsticks(Appraiser[matchsticks.Figure, matchsticks.Move]):
    """Every match can be put back, so nothing is ever lost. A move is good if it comes nearer a solution."""

    game: matchsticks.Matchsticks

    def appraise(
        self, state: matchsticks.Figure, move: matchsticks.Move, context: SearchContext
    ) -> Appraisal:
        game = self.game
        before, after = (
            (game.nearest_solution(now) ^ now.matches).bit_count() for now in (state, game.apply(state, move))
        )
        if after < before:
            return Appraisal(1.0, [1.0], move, exact=True)
        best, reason = tabletop.advise(game, state, context)[:2]
        inaccuracy, mistake, _ = self.limits
        cost = mistake if after > before else inaccuracy
        return Appraisal(1.0, [1.0], best, reason, exact=True, least_cost=cost)


def appraiser_for(game: memory.Memory | mikado.Mikado | matchsticks.Matchsticks) -> Appraiser[Any, Any]:
    if isinstance(game, memory.Memory):
        return _Memory(game)
    return _Mikado(game) if isinstance(game, mikado.Mikado) else _Matchsticks(game)
