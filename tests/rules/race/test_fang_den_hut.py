"""One test or more for each numbered rule."""

import pytest

from rules import Match
from rules.games.race.fang_den_hut import Hunt
from rules.notes import SetupError
from tests.rules.race.positions import Race


def hats(pieces=None, seats=2, state=None, **options):
    return Race("fang-den-hut", pieces, seats, {k.rstrip("_"): v for k, v in options.items()}, **state or {})


def test_1_hats_start_in_the_hideout_and_a_six_earns_nothing():
    assert (hats().on("a1"), hats(hats=6).on("o15")) == (["r"] * 4, ["g"] * 6)
    assert hats().turn == 0
    assert hats().play(6, "a1-g2").turn == 1


def test_2_any_direction_past_other_hats_but_never_back():
    race = hats("g2:r h2:g f2:g").play(3)
    assert race.legal == {"g2-d2", "g2-j2", "g2-h4"}
    assert race.refusal("g2-h2") == "exact-count"
    assert race.refusal("g2-i2-h2") == "no-reversing"
    assert race.refusal("pass") == "must-move"
    assert hats().play(3).legal == {"a1-d2", "a1-b4"}


def test_3_a_catch_takes_all_rivals_with_their_loads():
    race = hats("b2:r d2:gr d2:g o15:g").play(2, "b2-d2")
    assert race.on("d2") == ["rgrg"]
    assert hats("b2:r d2:r o15:g").play(2, "b2-d2").on("d2") == ["r", "r"]


def test_4_benches_and_hideouts_are_safe():
    assert hats("b2:r e2:g").play(3, "b2-e2").on("e2") == ["g", "r"]
    assert hats("n14:rg o15:g").play(1).refusal("n14-o15") == "home-of-another"


def test_5_only_a_laden_hat_goes_home_and_pips_left_over_bring_one_out():
    assert hats("c2:r o15:g").play(2).refusal("c2-a1") == "home-needs-catch"
    assert hats("d2:rg o15:g").play(2).refusal("d2-a1") == "home-too-far"
    race = hats("c2:rgr h8:r o15:g").play(5, "c2-a1")
    assert (race.on("a1"), race.state.own.prisoners[0]) == (["r", "r"], (2,))
    assert race.legal == {"a1-d2", "a1-b4", "pass"}
    assert race.refusal("h8-h5") == "leave-hideout-only"
    assert race.play("pass").turn == 1
    assert hats("c2:rg o15:g").play(2, "c2-a1").turn == 1


def test_6_no_free_hat_no_turn_and_one_side_left_ends_it():
    race = hats("b2:r c2:b o15:g", seats=3).play(1, "b2-c2")
    assert (race.turn, race.winners, race.events) == (2, None, ["caught", "skipped-no-hat"])
    assert hats("b2:r c2:g").play(1, "b2-c2").winners == (0,)


def test_7_prisoners_or_the_last_free_hat_win():
    state = {"own": Hunt(((), (), (0, 0, 1), ()))}
    attack = hats("b2:rr c2:g", 3, state).play(1, "b2-c2")
    assert (attack.scores, attack.winners) == ((1, 0, 3), (2,))
    assert hats("b2:rr c2:g", 3, state, victory="defence").play(1, "b2-c2").winners == (0,)
    partners = hats("b2:r c2:b", 4, {"own": Hunt(((1,), (0, 0, 2), (3, 3), ()))}, teams="on").play(1, "b2-c2")
    assert (partners.scores, partners.winners) == ((2, 3, 2, 0), (0, 2))


def test_8_partners_spare_and_free_each_other():
    assert hats("b2:r c2:g a15:b", 4, teams="on").play(1, "b2-c2").on("c2") == ["g", "r"]
    race = hats("b2:rbg a15:b", 4, teams="on").play(1, "b2-a1")
    assert (race.on("o15"), race.scores) == (["g"], (1, 0, 0, 0))
    assert hats("b2:r h8:g a15:b", 4, teams="on").play(1).refusal("h8-h9") == "not-your-piece"
    assert "h8-h9" in hats("b2:r h8:g a15:b", 4, teams="shared").play(1).legal


def test_9_without_return_the_last_free_hat_wins():
    assert hats("b2:rg o15:g", return_="off").play(1).refusal("b2-a1") == "no-return"
    assert hats("b2:r c2:grrr", return_="off").play(1, "b2-c2").winners == (0,)


def test_10_the_golden_hat_is_won_by_bringing_it_home():
    assert hats(golden_hat="on").on("h8") == ["*"]
    assert hats("h7:r h8:* o15:g").play(1, "h7-h8").on("h8") == ["r*"]
    race = hats("b2:r* o15:g").play(4, "b2-a1")
    assert (race.on("a1"), race.scores) == (["r", "R"], (0, 0))
    assert race.legal == {"a1-d2", "a1-b4", "a1/2-d2", "a1/2-b4", "pass"}
    assert race.refusal("a1/2-c2-b2") == "no-turn-on-leftover"


def test_10_the_golden_hat_catches_on_benches_and_where_it_turns():
    assert hats("c2:R e2:g b2:g o15:g").play(5, "c2-e2-b2").on("b2") == ["Rgg"]
    assert hats("c2:R e2:g o15:g").play(6, "c2-e2-a1").scores == (1, 0)
    assert hats("c2:R o15:g").play(6).refusal("c2-e2-a1") == "home-needs-catch"
    lost = hats("m14:R n14:g a1:r", state={"seat": 1}).play(1, "n14-m14", 1, "a1-b2", 2, "m14-o15")
    assert (lost.on("o15"), lost.scores) == (["g", "G"], (0, 0))


def test_10_the_golden_hat_needs_a_way_home():
    with pytest.raises(SetupError) as refused:
        Match("fang-den-hut", ["A", "B"], {"golden_hat": "on", "return": "off"})
    assert refused.value.code == "option-needs"


@pytest.mark.parametrize(
    ("pieces", "options", "winners"),
    [("b2:r n14:gr", {}, (1,)), ("b2:r a1:r n14:gr", {"victory": "defence"}, (0,)), ("b2:r n14:g", {}, ())],
)
def test_11_a_hundred_quiet_rounds_end_it(pieces, options, winners):
    race = hats(pieces, **options)
    for _ in range(49):
        race.play(1, "b2-c2", 1, "n14-m14", 1, "c2-b2", 1, "m14-n14")
    assert race.play(1, "b2-c2", 1, "n14-m14", 1, "c2-b2").winners is None
    assert race.play(1, "m14-n14").winners == winners


def test_stacks_on_one_field_are_numbered_and_alike_ones_are_one():
    race = hats("d2:rgb d2:r d2:rbg o15:g", seats=3).play(1)
    assert race.legal == {"d2-c2", "d2-e2", "d2/2-c2", "d2/2-e2"}
    assert race.refusal("d2/3-c2") == "no-such-stack"
    assert race.play("d2 c2").on("d2") == ["r", "rbg"]
