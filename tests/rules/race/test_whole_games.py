"""Seeded games with every option and number of players, and the computer's judgement."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from rules import catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.race.odds import dangers
from rules.games.race.fang_den_hut import hats_of
from rules.games.race.malefiz import Barricades
from rules.notes import SetupError
from tests.rules.race.positions import Race


def games():
    for entry in catalogue.values():
        for seats, *values in product(entry.players, *(option.choices for option in entry.options.values())):
            try:
                if entry.family == "race":
                    game = entry.build(seats, dict(zip(entry.options, values, strict=True)))
                    yield pytest.param(game, entry.id, id="-".join([entry.id, str(seats), *values]))
            except SetupError:
                continue


def census(game, state):
    hats = Counter(hat for stack in state.pieces for hat in hats_of(stack))
    held = Counter(hat for colour in game.owner for hat in game.prisoners(state, colour))
    return hats + held, len(game.barricades(state)) + getattr(state.own, "lifted", 0)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "id"), list(games()))
def test_a_seeded_game_ends_with_every_piece_accounted_for(game, id):
    rng, state = Random(1), game.start()
    context = SearchContext("medium" if id == "malefiz" else "random", Budget(), rng)
    for _ in range(20_000):
        if game.is_chance(state):
            move = game.draw(state, rng.getrandbits(32))
        else:
            move = advise("race", game, state, context).move
            for here, there in pairwise(move.path):
                assert there in game.plan.neighbours[here] or here in game.plan.neighbours[there]
        state = game.apply(state, move)
        assert census(game, state) == census(game, game.start())
        if game.result(state):
            return
    pytest.fail("the game did not end")


def advice(race, level="hard"):
    move, reason = advise("race", race.game, race.state, SearchContext(level, Budget(), Random(0)))
    return race.game.write(move), reason.code


def test_danger_is_the_share_of_faces_that_catch():
    hats = Race("fang-den-hut", "d2:r e2:r b2:g g2:g h4:g")
    assert dangers(hats.game, hats.state)[:2] == pytest.approx([3 / 6, 0])
    blocked = Race("malefiz", "g5:r e5:b j5:b", own=Barricades(frozenset(["h5"])))
    assert dangers(blocked.game, blocked.state)[0] == pytest.approx(1 / 6)
    entering = Race("pachisi", "h13:r k11:g f13:b", seats=3)
    assert dangers(entering.game, entering.state)[0] == pytest.approx(1 - (5 / 6) ** 2)


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("game", "pieces", "face", "expected"),
    [
        ("fang-den-hut", "c2:rgg h8:r o15:g", 3, ("c2-a1", "brings-home")),
        ("fang-den-hut", "h8:r h10:g o15:g", 2, ("h8-h10", "catches")),
        ("pachisi", "j6:r f2:r l6:g k11:g", 2, ("j6-h6", "escapes")),
        ("huetchen-pachisi", "f1:r d6:r f4:g k11:g", 3, ("f1-f4", "catches")),
        ("malefiz", "h13:r c0:r c0:r c0:r c0:r o0:b o0:b o0:b o0:b o0:b", 2, ("h13-i14", "wins")),
    ],
)
def test_the_computer_sees_the_plain_move(game, pieces, face, expected, level):
    cleared = {"own": Barricades(frozenset())} if game == "malefiz" else {}
    assert advice(Race(game, pieces, **cleared).play(face), level) == expected


def test_a_barricade_goes_into_the_leaders_way():
    race = Race("malefiz", "g5:r f13:b" + " c0:r o0:b" * 4, own=Barricades(frozenset(["h5"]))).play(
        1, "g5-h5"
    )
    assert advice(race)[0] in {"block g13", "block h13", "block i13"}


def test_two_careful_hunters_still_meet():
    game = catalogue["fang-den-hut"].build(2, {})
    for seed in range(5):
        rng, state = Random(seed), game.start()
        while not (result := game.result(state)):
            if game.is_chance(state):
                state = game.apply(state, game.draw(state, rng.getrandbits(32)))
            else:
                state = game.apply(
                    state, advise("race", game, state, SearchContext("medium", Budget(), rng)).move
                )
        assert result.reason.code == "most-prisoners"
