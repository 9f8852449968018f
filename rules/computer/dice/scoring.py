"""Macao, Böse Drei, the Hausnummern and Chicago: games in which a turn is played for points.

`medium` plays for the best average, and `hard` for the best chance of winning. `easy` plays for the
average too, but often does what a beginner would.
"""

from collections.abc import Hashable
from functools import cache
from typing import Any

from rules.computer.context import Advice, SearchContext
from rules.computer.dice.rivals import TIE_BREAK, Chance, Rivals
from rules.computer.dice.turn import TurnTree
from rules.games.dice.chicago import Chicago, worth
from rules.games.dice.engine import STOP, AnyDiceGame, Move, State, faces_of, loose, present
from rules.games.dice.hausnummer import HoheHausnummer, NiedrigeHausnummer
from rules.games.dice.runs import AGAIN, BoeseDrei, Macao
from rules.games.dice.turns import FixedRounds, Scored
from rules.notes import Note

GAMES = (Chicago, Macao, BoeseDrei, HoheHausnummer, NiedrigeHausnummer)

_SLIPS = 0.4  # how often `easy` plays like a beginner
_RACE_HORIZON = 1500  # while the target is further from everybody, the average is all that counts
_HIGHEST_BEST, _HIGHEST_RUN = 80, 100  # Böse Drei has no highest score, so its graph needs one


@cache
def rivals_at(kind: type[AnyDiceGame]) -> Rivals:
    """For one of the `GAMES`."""
    solo = kind(1, {"target": "1", "finish_round": "off"})
    if isinstance(solo, Chicago):
        return Rivals(TurnTree(solo, _chicago_key))
    if isinstance(solo, HoheHausnummer):
        turn = TurnTree(solo, lambda state: (state.own, state.own.deciding and frozenset(faces_of(state))))
        return Rivals(turn, lowest_wins=solo.lowest_wins)
    counts_throws = isinstance(solo, Macao)
    turn = TurnTree(
        solo,
        lambda state: (counts_throws and state.own.throws, state.own.total, state.own.deciding),
        choices=lambda state: [STOP] if state.own.total >= _HIGHEST_RUN else solo.legal(state),
    )
    return Rivals(turn, failure=0)


def _chicago_key(state: State[Any]) -> Hashable:
    kept = sorted(die.face for die in state.dice if die.kept)
    return state.own, tuple(kept), tuple(sorted(loose(state))) if state.own.deciding else ()


def advise(game: AnyDiceGame, state: State[Any], context: SearchContext) -> Advice:
    if isinstance(game, Chicago) and _stopping_wins(game, state):
        return Advice(STOP, Note("reaches-target"))
    if context.level == "easy" and context.overlooks(_SLIPS):
        return Advice(_beginners_move(game, state, context))
    if isinstance(game, BoeseDrei):
        total, highest = state.own.total, max(state.scores[seat] for seat in present(state))
        if context.level == "hard" and max(total, _HIGHEST_BEST) < highest:
            return Advice(AGAIN, Note("must-go-on"))
        if total >= _HIGHEST_BEST:
            return Advice(STOP, Note("stop-is-best", count=total))
    rivals = rivals_at(type(game))
    averages = rivals.turn.moves(state, lambda points: rivals.sign * points)
    best = max(averages, key=averages.__getitem__)
    chance = (
        winning_chance(game, state, rivals) if context.level == "hard" and len(state.scores) > 1 else None
    )
    if chance is not None:
        chances = rivals.turn.moves(state, chance)
        boldest = max(chances, key=lambda move: chances[move] + TIE_BREAK * averages[move])
        if boldest != best:
            return Advice(boldest, _by_chance(chances[boldest], chances[best]))
    return Advice(best, _by_average(best, averages))


def _stopping_wins(game: Chicago, state: State[Any]) -> bool:
    points = worth(state.dice)
    if points < game.to_go(state, state.seat):
        return False
    after = game.apply(state, STOP)
    return after.over and state.seat in game.leaders(after)


def _beginners_move(game: AnyDiceGame, state: State[Any], context: SearchContext) -> Move:
    """Takes what lies there, or puts the best die just anywhere."""
    moves = game.legal(state)
    if STOP in moves:
        return STOP if isinstance(game, Chicago) else context.rng.choice(moves)
    face = (min if game.lowest_wins else max)(faces_of(state))
    return context.rng.choice([move for move in moves if move.values == (face,)])


def winning_chance(game: AnyDiceGame, state: State[Any], rivals: Rivals) -> Chance | None:
    """None where the end is too far off to matter."""
    assert isinstance(game, Scored)
    seat, thrown = state.seat, game.have_thrown_for(state, state.round)
    scores = {other: rivals.sign * state.scores[other] for other in present(state) if other != seat}
    done = [score for other, score in scores.items() if other in thrown]
    to_come = [score for other, score in scores.items() if other not in thrown]
    last_round = rivals.in_last_round(rivals.sign * state.scores[seat], done, to_come)
    if isinstance(game, FixedRounds):
        if game.rounds == 1:
            return rivals.in_one_turn_each(max(done, default=None), len(to_come))
        return last_round if state.round == game.rounds - 1 else None
    assert isinstance(game, Chicago)
    if game.is_reached(state):
        return last_round
    to_go, theirs = game.to_go(state, seat), [game.to_go(state, other) for other in scores]
    if min(to_go, *theirs) > _RACE_HORIZON:
        return None
    race = rivals.in_race(to_go, theirs, _RACE_HORIZON)
    return lambda points: last_round(points) if game.finishes_round and points >= to_go else race(points)


def _by_chance(chance: float, otherwise: float) -> Note:
    if not otherwise:
        return Note("only-chance", percent=max(1, round(100 * chance)))
    percent, other = round(100 * chance), round(100 * otherwise)
    return Note("better-chance", percent=percent, other=other) if percent > other else Note("slightly-better")


def _by_average(best: Move, averages: dict[Move, Any]) -> Note:
    average = abs(averages[best])
    if best == STOP:
        return Note("stop-is-best", count=round(average))
    if STOP not in averages:
        return Note("best-average", average=round(average))
    if average >= 50:
        return Note("worth-more", count=round(averages[STOP]), average=round(average))
    whole, tenths = divmod(round(10 * average), 10)  # each language has its own decimal mark
    return Note("worth-tenths-more", count=round(averages[STOP]), whole=whole, tenths=tenths)
