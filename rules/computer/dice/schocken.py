"""The computer at Schocken: it makes the move that is least likely to lose the round.

Of moves that are nearly as safe, it takes the one that hands out more coasters.
A throw loses if all others beat it. Those who are still to throw are taken to play for just that.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import prod

from rules.chance import Faces, all_throws
from rules.computer.context import Advice, SearchContext
from rules.computer.dice.choosing import chosen, percent
from rules.games.dice.engine import STOP, Move, loose
from rules.games.dice.schocken import TURN, GameState, Hand, Schocken
from rules.games.dice.schocken_throws import DICE, HouseRules, Rank
from rules.notes import Note

_SMALL_LOSS = 0.04
_PER_COASTER = 0.02  # the risk that it takes for each coaster that its throw would cost the loser
_SAME_RISK = 0.005

Worth = Callable[[Rank, int], float]  # of ending a turn with this rank after so many throws
_Solved = Callable[[Faces, int], float]


@cache
def _outcomes(house: HouseRules, aside: Faces) -> list[tuple[float, Rank, list[Faces]]]:
    """Each throw of the other dice: its chance, its rank, and what may lie aside after it."""
    throws = Counter(tuple(sorted(faces)) for faces in all_throws(DICE - len(aside)))
    outcomes = []
    for thrown, count in throws.items():
        turned = house.turned(thrown)
        kept = [*house.keeps(thrown), *([turned] if turned else [])]
        rank = house.rank(aside + thrown, at_once=not aside)
        outcomes.append((count / throws.total(), rank, [tuple(sorted(aside + more)) for more in kept]))
    return outcomes


def _solver(house: HouseRules, worth: Worth, most: int) -> _Solved:
    """The value of throwing on, by the dice aside and the throws made."""

    @cache
    def value(aside: Faces, made: int) -> float:
        total = 0.0
        for chance, rank, onward in _outcomes(house, aside):
            best = worth(rank, made + 1)
            if made + 1 < most:
                best = max(best, *(value(kept, made + 1) for kept in onward))
            total += chance * best
        return total

    return value


@cache
def _later_beats(house: HouseRules, rank: Rank, throws: int, most: int) -> float:
    return _solver(house, lambda other, made: float((other, -made) > (rank, -throws)), most)((), 0)


def _beats(house: HouseRules, hand: Hand, rank: Rank, throws: int, *, is_earlier: bool) -> float:
    def wins(other: Rank) -> bool:
        return (other, -hand.throws, is_earlier) > (rank, -throws, False)

    if hand.rank:
        return float(wins(hand.rank))
    return sum(chance for chance, other, _ in _outcomes(house, tuple(sorted(hand.faces))) if wins(other))


def risk_of(game: Schocken, state: GameState, seat: int, rank: Rank, throws: int) -> float:
    """The chance that this seat loses the round, if its turn ends so."""
    house, hands = game.house, state.own.hands
    order = [hand.seat for hand in hands] + [seat]
    beaten = prod(
        _beats(house, hand, rank, throws, is_earlier=at < order.index(seat))
        for at, hand in enumerate(hands)
        if hand.seat != seat
    )
    later = sum(other != seat for other in game.still_to_throw(state))
    most = state.own.most_throws if hands else throws
    return beaten * _later_beats(house, rank, throws, most) ** later if beaten and later else beaten


def _turn(game: Schocken, state: GameState, per_coaster: float) -> tuple[Worth, _Solved]:
    @cache
    def worth(rank: Rank, throws: int) -> float:
        safety = 1 - risk_of(game, state, state.seat, rank, throws)
        return safety * (1 + per_coaster * (rank.cost or game.coasters))

    return worth, _solver(game.house, worth, state.own.most_throws)


def _aside(state: GameState) -> Faces:
    return tuple(die.face for die in state.dice if die.kept and state.own.throws)


def safeties(game: Schocken, state: GameState, per_coaster: float = 0.0) -> dict[Move, float]:
    """For each move, the chance of not losing the round."""
    (worth, throwing_on), made = _turn(game, state, per_coaster), state.own.throws
    values = {STOP: worth(game.rank_of(state), made)}
    for move in game.legal(state):
        if move != STOP:
            kept = (game.house.turned(loose(state)) or ()) if move == TURN else move.values
            values[move] = throwing_on(tuple(sorted(_aside(state) + kept)), made)
    return values


def with_coasters(game: Schocken, state: GameState) -> dict[Move, float]:
    """The `safeties`, raised a little by what each move may hand out."""
    return safeties(game, state, _PER_COASTER)


def advise(game: Schocken, state: GameState, context: SearchContext) -> Advice:
    move, safety = chosen(with_coasters(game, state), _SMALL_LOSS, context), safeties(game, state)
    code = "least-risk" if max(safety.values()) - safety[move] < _SAME_RISK else "worth-risk"
    return Advice(move, Note(code, risk=percent(1 - safety[move])))
