"""The computer at Mäxchen. It mixes its moves by a solution of the round for two, whatever the company.

Values are rungs of the ladder here, from 1 to `TOP`.
"""

import json
from functools import cache
from typing import NamedTuple

from rules.computer import learned
from rules.computer.context import Advice, SearchContext
from rules.computer.dice.choosing import best_of, percent
from rules.games.dice.engine import Move, faces_of
from rules.games.dice.maexchen import BELIEVE, DOUBT, LADDER, GameState, Maexchen, rung_of, say, value_of
from rules.notes import Note

TOP = len(LADDER)
CHANCES = tuple((1 if value % 11 == 0 else 2) / 36 for value in LADDER)

_NAIVE = {"easy": 0.8, "medium": 0.35, "hard": 0.0}  # how often a level plays as a beginner does
_ODD_CLAIM = 1e-3  # the chance that a thrower says what the solution never would


class Stage(NamedTuple):
    """`says` has a row for each throw, and `answers` one for each value that may be said."""

    wins: float  # the thrower's chance
    says: list[list[float]]
    answers: list[list[float]]  # doubting, believing, and passing the cup on with each rung


@cache
def _stages() -> list[Stage]:
    """By the rung that is to be beaten."""
    return [Stage(**stage) for stage in json.loads(learned.read("maexchen"))]


def throwing_wins(to_beat: int) -> float:
    return _stages()[to_beat].wins if to_beat < TOP else 0.0


def _known_throw(state: GameState) -> int | None:
    faces = faces_of(state)
    return rung_of(value_of(faces)) if all(faces) else None


def _likely_throws(state: GameState) -> list[float]:
    """The chance of each throw, by what its thrower has said."""
    if known := _known_throw(state):
        return [float(rung == known) for rung in range(1, TOP + 1)]
    to_beat, first = rung_of(state.own.to_beat), rung_of(state.own.first_said)
    says = _stages()[to_beat].says
    weights = [
        chance * (row[first - to_beat - 1] + _ODD_CLAIM) for chance, row in zip(CHANCES, says, strict=True)
    ]
    return [weight / sum(weights) for weight in weights]


def _after_answer(answers: list[float], throw: int, said: int) -> float:
    """The chance of a thrower who has said this."""
    doubts, believes, *passes = answers
    returned = (share * (1 if throw < rung else throwing_wins(rung)) for rung, share in enumerate(passes, 1))
    return doubts * (throw >= said) + believes * (1 - throwing_wins(said)) + sum(returned)


def round_chances(game: Maexchen, state: GameState) -> dict[Move, float]:
    """For each move, the chance not to lose the round against a rival who plays the solution."""
    said = rung_of(state.own.said)
    if game.has_thrown(state):
        throw = _known_throw(state) or 0
        answers = enumerate(_stages()[said].answers, said + 1)
        return {say(LADDER[rung - 1]): _after_answer(answer, throw, rung) for rung, answer in answers}
    likely = _likely_throws(state)
    values = {DOUBT: sum(likely[: said - 1]), BELIEVE: throwing_wins(said)}
    for rung in range(said + 1, TOP + 1):
        values[say(LADDER[rung - 1])] = sum(likely[rung - 1 :]) * (1 - throwing_wins(rung))
    return values


def strategy(game: Maexchen, state: GameState) -> dict[Move, float]:
    """How often `hard` makes each move."""
    cup, known = state.own, _known_throw(state)
    to_beat, said = rung_of(cup.to_beat), rung_of(cup.said)
    if known and game.has_thrown(state):
        return dict(zip(map(say, LADDER[said:]), _stages()[said].says[known - 1], strict=True))
    if said == TOP and state.scores[state.seat] == 1:
        return {DOUBT: 1.0}  # believing would cost the last life for certain
    if known or cup.said != cup.first_said:
        chances = round_chances(game, state)
        return {best_of({move: chances[move] for move in (BELIEVE, DOUBT)}): 1.0}
    doubts, believes, *passes = _stages()[to_beat].answers[said - to_beat - 1]
    return {
        DOUBT: doubts,
        BELIEVE: believes,
        **dict(zip(map(say, LADDER[said:]), passes[said:], strict=True)),
    }


def _naive(game: Maexchen, state: GameState, context: SearchContext) -> Move:
    """It tells the truth where it can, lies a little where it must, and doubts what is hard to beat."""
    said, known = rung_of(state.own.said), _known_throw(state) or 0
    if game.has_thrown(state):
        return say(LADDER[known - 1] if known > said else context.rng.choice(LADDER[said : said + 3]))
    if known:
        return DOUBT if known < said else BELIEVE
    return DOUBT if context.rng.random() > 2 * sum(CHANCES[said:]) else BELIEVE


def advise(game: Maexchen, state: GameState, context: SearchContext) -> Advice:
    if context.level != "hard" and context.overlooks(_NAIVE[context.level]):
        return Advice(_naive(game, state, context))
    mix = strategy(game, state)
    (move,) = context.rng.choices(list(mix), list(mix.values()))
    code = "mixed" if mix[move] < 0.95 else "wins-round"
    return Advice(move, Note(code, percent=percent(round_chances(game, state)[move])))
