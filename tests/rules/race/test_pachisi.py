"""One test or more for each numbered rule of both Pachisis. Red waits on c3 and Green on k11."""

import pytest

from rules import IllegalMove, Match
from tests.rules.race.positions import Race


def pachisi(pieces=None, seats=2, **options):
    return Race("pachisi", pieces, seats, options)


def huetchen(pieces=None, seats=2, **options):
    return Race("huetchen-pachisi", pieces, seats, options)


def test_1_one_piece_is_out_and_the_starter_throws_anew():
    race = pachisi(seats=3)
    assert (race.on("f1"), race.on("c3")) == (["r"], ["r"] * 3)
    assert (race.play(5, 2, 5).turn, race.events) == (0, ["threw-face", "tied"])
    assert race.play(3).turn == 2
    assert (race.play(4).turn, race.legal) == (2, set())


def test_2_a_six_brings_a_piece_in_and_earns_a_throw():
    assert pachisi("f2:r c3:r").play(6).legal == {"@f1", "f2-d6"}
    assert pachisi("f2:r c3:r").play(5).refusal("@f1") == "needs-six"
    assert pachisi("f1:r c3:r").play(6).refusal("@f1") == "start-taken"
    assert pachisi("f1:g f1:g c3:r f2:r").play(6).refusal("@f1") == "blockade-in-way"
    assert pachisi("c3:r").play(6).legal == {"@f1", "pass"}
    assert pachisi("c3:r").play(6, "pass").turn == pachisi("c3:r").play(6, "f1").turn == 0
    assert pachisi("g2:r").play(6).turn == 0


def test_3_landing_sends_a_rival_back():
    assert pachisi("f1:r f3:g").play(2, "f1-f3").on("k11") == ["g"]
    assert pachisi("c3:r f1:g").play(6, "@f1").on("k11") == ["g"]


def test_4_benches_are_safe_and_hold_any_number():
    assert pachisi("f5:r f6:g f6:g").play(1, "f5-f6").on("f6") == ["g", "g", "r"]
    assert pachisi("f5:r f6:g f6:g").play(2).legal == {"f5-e6"}


def test_5_a_blockade_stops_everybody():
    for pair in ("f3:g f3:g", "f3:r f3:r"):
        for face, target in ((2, "f3"), (3, "f4")):
            assert pachisi(f"f1:r {pair} a8:r").play(face).refusal(f"f1-{target}") == "blockade-in-way"


def test_6_the_goal_takes_an_exact_throw_and_one_piece_a_field():
    assert pachisi("g1:r f1:r").play(5).refusal("g1-g5") == "goal-exact"
    assert pachisi("g1:r g3:r").play(2).refusal("g1-g3") == "goal-taken"
    assert pachisi("g1:r g3:r").play(2).legal == {"g3-g5"}
    assert pachisi("g1:r g3:r").play(3).legal == {"g1-g4"}


def test_7_four_in_the_goal_win():
    race = pachisi("g1:r g3:r g4:r g5:r g12:g")
    assert (race.scores, race.winners) == ((3, 1), None)
    assert race.play(1, "g1-g2").winners == (0,)


def test_8_two_colours_are_one_side():
    assert pachisi(colours=2).play(6, 1, 2).legal == {"f1-f3", "h13-h11"}
    assert pachisi("f1:r f2:g", colours=2).play(1, "f1-f2").events == ["moved", "blockade-made"]
    assert pachisi("g1:r g3:r g4:r g5:r f1:g", colours=2).play(1, "g1-g2").winners is None


def test_9_partners_block_together_pass_and_lap():
    assert pachisi("f1:r f2:g", 4, teams="on").play(1, "f1-f2").events == ["moved", "blockade-made"]
    assert pachisi("f1:r", 4, teams="on").play(6, "pass").turn == 0
    last = "h1:r g3:r g4:r g5:r"
    assert pachisi(last, 4, teams="on").play(2).legal == {"h1-g2", "h1-f1", "pass"}
    assert pachisi(last).play(2).legal == {"h1-g2"}


def test_9_whoever_is_home_drops_out_until_the_partner_is():
    race = pachisi("h5:r g3:r g4:r g5:r g13:g g11:g g10:g g9:g", 4, teams="on").play(6, "h5-g2")
    assert (race.turn, race.winners) == (1, None)
    assert race.play(1, 2, "pass", 1).turn == 1
    assert race.play(1, 1, "g13-g12").winners == (0, 2)


def test_hats_1_all_start_in_the_hideout():
    assert huetchen().on("c3") == ["r"] * 4
    assert huetchen().play(2, 5).turn == 1
    assert huetchen("g1:r g3:r g4:r g5:r").play(1, "g1-g2").winners == (0,)


def test_hats_2_three_tries_for_a_six():
    assert [huetchen("c3:r k11:g").play(*[1] * tries).turn for tries in (2, 3)] == [0, 1]
    assert huetchen("c3:r f1:r k11:g").play(1, "f1-f2").turn == 1
    assert huetchen("c3:r f1:r").play(6, "@f1").on("f1") == ["r", "r"]
    assert huetchen("c3:r k11:g").play(6, "pass").turn == 0
    assert huetchen("c3:r k11:g").play(6, "pass", 1).turn == 1
    assert huetchen("c3:r g4:r k11:g").play(2, 1, "g4-g5").turn == 1


def test_hats_3_stacks_are_caught_except_on_benches_and_nothing_blocks():
    assert huetchen("f1:r f3:gb f3:g", 3).play(2, "f1-f3").on("f3") == ["rgbg"]
    assert huetchen("f1:r f3:g f3:g f6:g").play(5, "f1-f6").on("f6") == ["g", "r"]


def test_hats_4_own_hats_in_a_catch_are_free_at_once():
    race = huetchen("f1:r f3:grb", 3).play(2, "f1-f3")
    assert (race.on("f3"), race.on("c3")) == (["rgb"], ["r"])


def test_hats_5_prisoners_go_free_at_the_tip_and_the_helpless_are_skipped():
    for face, target, freed in ((1, "h1", []), (2, "g1", ["g"]), (3, "g2", ["g"])):
        assert huetchen("h2:rg").play(face, f"h2-{target}").on("k11") == freed
    race = huetchen("f1:rg g9:g").play(1, "f1-f2")
    assert (race.turn, race.events) == (0, ["moved", "skipped-no-throw"])
    assert huetchen("h2:r f1:grrr").play(6, "h2-g5").turn == 1


def test_hats_6_partners_move_and_free_each_other():
    assert huetchen("c3:r k11:g", 4, teams="on").play(6).legal == {"@f1", "@h13", "pass"}
    assert huetchen("c3:r f1:g", 4, teams="on").state.own == 0
    assert huetchen("f1:r f2:bg", 4, teams="on").play(1, "f1-f2").on("k11") == ["g"]
    race = huetchen("g2:r g3:r g4:r g5:r g13:g g11:g g10:g g9:g", 4, teams="on")
    assert race.play(1, "g13-g12").winners == (0, 2)


def test_hats_6_a_partners_hat_is_taken_along():
    race = huetchen("f3:gy f3:r f3:g f5:b", 4, teams="on").play(2)
    assert race.refusal("f3-f5+") == "nobody-to-take-along"
    assert (race.play("f3/2-f5+").on("f5"), race.on("f3")) == (["rb", "gy"], ["g"])
    assert huetchen("h1:r h1:g", 4, teams="on").play(2).legal == {"h1-g2", "h1/2-f1"}


@pytest.mark.parametrize("move", ["c11-f1", "c11", "k3-f1"])
def test_the_hideout_of_a_colour_that_nobody_plays_is_refused(move):
    match = Match("huetchen-pachisi", ["Anna", "Ben"])
    for throw in "616":
        match.play(throw)
    with pytest.raises(IllegalMove, match="home-of-another"):
        match.play(move)
