"""The self-play has the rules once more, in C. They must agree with ours, and so must its network."""

import random
import shutil
from statistics import fmean

import pytest

from rules import catalogue
from rules.computer import learned
from rules.computer.draughts.learned import LearnedJudge as DraughtsJudge
from rules.computer.mills.learned import LearnedJudge as MillsJudge
from rules.computer.network import HEADER, Network
from training.networks import train, weights_of
from training.recipes import RECIPES, macros
from training.selfplay import SelfPlay, seen_by_the_mover

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.mark.slow
@pytest.mark.parametrize("game", RECIPES)
def test_the_self_play_counts_our_moves_and_gives_our_values(game):
    rules, weights, rng = catalogue[game].build(2, {}), weights_of(game), random.Random(1)
    self_play = SelfPlay({**macros(game), "UNITS": weights.shape[1]}, optimised=False)
    judge = (MillsJudge if game == "muehle" else DraughtsJudge)(rules)
    _, piece = HEADER.unpack_from(learned.read(game))
    for _ in range(4):
        state = rules.start()
        while not rules.result(state):
            position, moves = seen_by_the_mover(state), rules.legal(state)
            assert self_play.count_moves(position) == len(moves), state
            assert self_play.evaluate(weights, position) * 100 // piece == judge.evaluate(state), state
            state = rules.apply(state, rng.choice(moves))


@pytest.mark.slow
def test_a_seed_gives_the_same_network_which_has_learned_that_men_count():
    recipe = RECIPES["dame"]._replace(units=128, rounds=3, positions=3000, passes=40)
    recipe = recipe._replace(style=recipe.style._replace(effort=10))
    first, second = (train("dame", recipe, 7, lambda line: None) for _ in range(2))
    assert first == second
    network, rules, rng = Network(first), catalogue["dame"].build(2, {}), random.Random(1)
    ahead, behind = [], []
    for _ in range(60):  # after so little training, only the average over many positions is reliable
        state = rules.start()
        while not (rules.result(state) or state.kings):
            white, black = state.sides
            lead = white.bit_count() - black.bit_count()
            if state.seat == 0 and abs(lead) >= 2:
                value = network.value(network.sums(0)[white] + network.sums(1)[black])
                (ahead if lead > 0 else behind).append(value)
            state = rules.apply(state, rng.choice(rules.legal(state)))
    assert fmean(ahead) > 0 > fmean(behind)
