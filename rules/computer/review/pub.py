"""The review of Kniffel, Zehntausend, Schocken and Mäxchen. A decision costs points or chances."""

from abc import abstractmethod
from collections.abc import Mapping
from math import sqrt
from typing import Any, NamedTuple

from rules.computer.context import SearchContext
from rules.computer.dice import kniffel, maexchen, schocken, zehntausend
from rules.computer.dice.choosing import best_of, percent
from rules.computer.review.any_dice import clipped, reason_by_chances, with_own_chance
from rules.computer.review.appraisal import Appraisal, Appraiser, final_chances, shares
from rules.games.dice.engine import AnyDiceGame, Move, State, present, replaced
from rules.games.dice.kniffel import EMPTY_CARD, Kniffel, free_rows
from rules.games.dice.maexchen import Maexchen
from rules.games.dice.schocken import FINAL, Schocken
from rules.games.dice.zehntausend import Zehntausend
from rules.notes import Note

AnyState = State[Any]

_TYPICAL_LOSS = 2.5  # the coasters that a round of Schocken costs


class Valued(NamedTuple):
    """The value of each legal move, and what one unit of it adds to the mover's chance of winning."""

    values: Mapping[Move, float]
    unit: float
    tolerance: float = 1e-5  # a smaller loss is none
    is_chance: bool = False  # the values are the chances of winning themselves


class _ByValues(Appraiser[AnyState, Move]):
    game: AnyDiceGame
    limits = (0.01, 0.03, 0.08)

    @abstractmethod
    def estimate(self, state: AnyState) -> list[float]:
        """Each seat's chance, in any position of a running game."""

    @abstractmethod
    def valued(self, state: AnyState) -> Valued: ...

    @abstractmethod
    def reason(self, best: float, played: float) -> Note: ...

    def _chances(self, state: AnyState) -> list[float]:
        result = self.game.result(state) if len(state.scores) > 1 else None
        return final_chances(result, len(state.scores)) if result else self.estimate(state)

    def appraise(self, state: AnyState, move: Move, context: SearchContext) -> Appraisal:
        game, seat = self.game, state.seat
        after = game.apply(state, move)
        if game.is_chance(state):
            return Appraisal(self._chances(state)[seat], self._chances(after))
        values, unit, tolerance, is_chance = self.valued(game.state_seen_by(state, [seat]))
        best = best_of(values)
        best = move if values[best] - values[move] <= tolerance else best
        cost, chances = unit * (values[best] - values[move]), self._chances(after)
        if is_chance and not after.over:
            chances = with_own_chance(state, chances, values[move])
        explain = reason_by_chances if is_chance else self.reason
        reason = None if best == move else explain(values[best], values[move])
        return Appraisal(clipped(chances[seat] + cost), chances, best, reason)


def _costs_points(loss: float) -> Note:
    whole, tenths = divmod(max(1, round(10 * loss)), 10)
    return Note("costs-points", whole=whole, tenths=tenths)


class KniffelReview(_ByValues):
    game: Kniffel

    def estimate(self, state: AnyState) -> list[float]:
        """Alone, the rival is the average."""
        game, cards, seats = self.game, state.own.cards, present(state)
        to_come = {seat: kniffel.to_come(kniffel.Rest.of(cards[seat])) for seat in seats}
        if game.in_turn(state):
            plan = kniffel.plan_for_average(game, state)
            is_due = game.is_chance(state)
            to_come[state.seat] = (
                plan.before_throw(state) if is_due else max(plan.values(game, state).values())
            )
        finals = [state.scores[seat] + to_come[seat] for seat in seats]
        if len(cards) == 1:
            finals.append(kniffel.to_come(kniffel.Rest.of(EMPTY_CARD)))
        turns = max(1, *(len(free_rows(cards[seat])) for seat in seats))
        chances = dict(zip(seats, shares(finals, kniffel.SPREAD * sqrt(2 * turns)), strict=False))
        return [chances.get(seat, 0.0) for seat in range(len(cards))]

    def valued(self, state: AnyState) -> Valued:
        if plan := kniffel.plan_for_winning(self.game, state):
            return Valued(plan.values(self.game, state), 1, is_chance=True)
        return Valued(kniffel.plan_for_average(self.game, state).values(self.game, state), 0.005, 0.01)

    def reason(self, best: float, played: float) -> Note:
        return _costs_points(best - played)


class ZehntausendReview(_ByValues):
    game: Zehntausend

    def estimate(self, state: AnyState) -> list[float]:
        """Alone, the rival is a player who scores the average in every turn."""
        game, seats = self.game, present(state)
        turn = zehntausend.turn_for_average(game.scoring)
        mean = turn.before_throw(0, game.dice)
        thrown = game.have_thrown_for(state, state.round)
        totals = {seat: state.scores[seat] + (0 if seat in thrown else mean) for seat in seats}
        if game.in_turn(state):
            dice = game.dice_due(state)
            points = (
                turn.before_throw(state.own.aside, dice) if dice else max(turn.values(game, state).values())
            )
            totals[state.seat] += points - mean
        found = [*totals.values(), *([mean * (state.round + 1)] if len(state.scores) == 1 else [])]
        spread = zehntausend.spread_of(mean, game.target - max(found))
        chances = dict(zip(seats, shares(found, spread), strict=False))
        return [chances.get(seat, 0.0) for seat in range(len(state.scores))]

    def valued(self, state: AnyState) -> Valued:
        if turn := zehntausend.turn_for_winning(self.game, state):
            return Valued(turn.values(self.game, state), 1, is_chance=True)
        return Valued(zehntausend.turn_for_average(self.game.scoring).values(self.game, state), 0.0002, 0.1)

    def reason(self, best: float, played: float) -> Note:
        return _costs_points(best - played)


class SchockenReview(_ByValues):
    game: Schocken

    def estimate(self, state: AnyState) -> list[float]:
        """A half is lost in proportion to the coasters, with an even share of the stock."""
        game, own = self.game, state.own
        half = [
            (pile + game.stock(state) / len(own.playing)) / game.coasters if seat in own.playing else 0.0
            for seat, pile in enumerate(own.coasters)
        ]
        seats, losers = present(state), [seat for seat in own.losers if seat not in state.gone]
        if not game.has_halves or len(own.losers) == FINAL or len(losers) < len(own.losers):
            risks = half
        else:  # the loser of either half is as likely to lose the game
            other = [float(seat in losers) if losers else 1 / len(seats) for seat in range(len(half))]
            risks = [(this + that) / 2 for this, that in zip(half, other, strict=True)]
        return [1 - risk if seat in seats else 0.0 for seat, risk in enumerate(risks)]

    def valued(self, state: AnyState) -> Valued:
        values = schocken.safeties(self.game, state)
        # A small risk that is taken for the sake of more coasters is no mistake.
        values[best_of(schocken.with_coasters(self.game, state))] = max(values.values())
        return Valued(values, _TYPICAL_LOSS / self.game.coasters)

    def reason(self, best: float, played: float) -> Note:
        risk, other = percent(1 - best), percent(1 - played)
        return Note("less-risk", risk=risk, other=other) if risk < other else Note("slightly-better")


class MaexchenReview(_ByValues):
    """A move is judged by what its player knew."""

    game: Maexchen

    def estimate(self, state: AnyState) -> list[float]:
        weights = [lives**2 if seat not in state.gone else 0 for seat, lives in enumerate(state.scores)]
        return [weight / sum(weights) for weight in weights]

    def valued(self, state: AnyState) -> Valued:
        seat, values = state.seat, maexchen.round_chances(self.game, state)
        poorer = state._replace(scores=replaced(state.scores, seat, state.scores[seat] - 1))
        unit = 2 * (self.estimate(state)[seat] - self.estimate(poorer)[seat])
        # Whatever the solution plays now and then is right.
        mixed = [move for move, share in maexchen.strategy(self.game, state).items() if share > 0.01]
        return Valued(values | dict.fromkeys(mixed, max(values.values())), min(1.0, unit), 0.01)

    def reason(self, best: float, played: float) -> Note:
        return Note("less-risk", risk=percent(1 - best), other=percent(1 - played))
