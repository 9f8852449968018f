"""Solves a round of Mäxchen for two, by regret matching.

A believer throws anew, so the round falls into stages, one for each value that is to be beaten. They are
solved from the top down. A thrower to whom the cup comes back doubts a lie, and believes the truth.
"""

import json

import numpy as np
from numpy.typing import NDArray

from rules.computer.dice.maexchen import CHANCES, TOP

_ITERATIONS = 4000
# A second life counts this much of a round. Of equally good strategies, it finds the thriftiest.
_SECOND_LIFE = 0.05

Array = NDArray[np.float64]


def _mixed(regrets: Array, allowed: NDArray[np.bool_]) -> Array:
    weights = np.where(regrets.sum(axis=1, keepdims=True) > 0, regrets, allowed)
    mixed: Array = weights / weights.sum(axis=1, keepdims=True)
    return mixed


def _stage(to_beat: int, wins: Array) -> tuple[Array, Array, float]:
    """What to say with each throw, how to answer each value, and the thrower's chance.

    Values are rungs. The answers are to doubt, to believe, and to pass the cup on with each rung.
    """
    dice, said = np.arange(1, TOP + 1), np.arange(to_beat + 1, TOP + 1)
    payoff = np.zeros((TOP, len(said), 2 + TOP))
    payoff[:, :, 0] = dice[:, None] >= said
    payoff[:, -1, 0] += _SECOND_LIFE * np.where(dice == TOP, 1, -1)
    payoff[:, :, 1] = 1 - wins[said]
    payoff[:, :, 2:] = np.where(dice[:, None] < dice, 1, wins[dice])[:, None, :]
    may_answer = np.concatenate([np.ones((len(said), 2), bool), dice > said[:, None]], axis=1)
    may_say, chances = np.ones((TOP, len(said)), bool), np.array(CHANCES)
    say_regrets, answer_regrets = np.zeros(may_say.shape), np.zeros(may_answer.shape)
    all_says, all_answers = say_regrets.copy(), answer_regrets.copy()
    answers = _mixed(answer_regrets, may_answer)
    for weight in range(1, _ITERATIONS + 1):
        gains = np.einsum("dsa,sa->ds", payoff, answers)
        expected = (_mixed(say_regrets, may_say) * gains).sum(axis=1, keepdims=True)
        say_regrets = np.maximum(0, say_regrets + gains - expected)
        says = _mixed(say_regrets, may_say)
        losses = np.einsum("dsa,ds->sa", payoff, says * chances[:, None])
        expected = (answers * losses).sum(axis=1, keepdims=True)
        answer_regrets = np.maximum(0, answer_regrets + expected - losses) * may_answer
        answers = _mixed(answer_regrets, may_answer)
        all_says += weight * says
        all_answers += weight * answers
    says, answers = _mixed(all_says, may_say), _mixed(all_answers, may_answer)
    return says, answers, float(np.einsum("dsa,ds,sa,d->", payoff, says, answers, chances))


def table() -> bytes:
    wins, stages = np.zeros(TOP + 1), []
    for to_beat in reversed(range(TOP)):
        says, answers, wins[to_beat] = _stage(to_beat, wins)
        stage = {
            "wins": round(wins[to_beat], 5),
            "says": says.round(4).tolist(),
            "answers": answers.round(4).tolist(),
        }
        stages.append(stage)
    return json.dumps(stages[::-1]).encode()
