"""One test or more for each numbered rule. Red's house is c0, and Blue's o0."""

from rules.games.race.malefiz import Barricades
from tests.rules.race.positions import Race


def malefiz(pieces=None, seats=2, barricades="", **options):
    return Race("malefiz", pieces, seats, options, own=Barricades(frozenset(barricades.split())))


def test_1_houses_from_the_left_and_the_winning_throw_is_played():
    assert [malefiz().on(house) for house in ("c0", "g0", "k0", "o0")] == [["r"] * 5, [], [], ["b"] * 5]
    assert malefiz(seats=3).play(1, 2, 1).legal == {"@f1", "@h1"}
    assert malefiz(seats=3).play(4, 1, 4, 2, 1).legal == {"@b1", "@d1"}
    assert (len(malefiz().game.plan.marks), len(malefiz().state.own.standing)) == (112, 11)


def test_2_any_direction_without_reversing_and_a_six_earns_nothing():
    race = malefiz("g5:r o0:b").play(2)
    assert race.legal == {"g5-e5", "g5-i5", "g5-g3"}
    assert race.refusal("g5-g5") == "exact-count"
    assert malefiz("c0:r o0:b").play(6, "@h1").turn == 1


def test_3_past_pieces_but_not_barricades_nor_onto_ones_own():
    race = malefiz("g5:r h5:b f5:r g3:r", barricades="g4").play(2)
    assert {"g5-i5", "g5-e5"} <= race.legal
    assert race.refusal("g5-g3") == "barricade-in-way"
    assert malefiz("g5:r f5:r").play(1).refusal("g5-f5") == "own-piece-there"


def test_4_landing_sends_a_rival_home():
    assert malefiz("g5:r h5:b").play(1, "g5-h5").on("o0") == ["b"]


def test_5_a_barricade_is_lifted_and_put_down():
    race = malefiz("g5:r m7:b", barricades="h5 i9").play(1, "g5-h5")
    refusals = [race.refusal(move) for move in ("block a1", "block i14", "block i9", "block m7", "h5-i5")]
    assert refusals == [
        "barricade-on-bottom-row",
        "barricade-on-goal",
        "field-taken",
        "field-taken",
        "barricade-first",
    ]
    assert len(race.legal) == 112 - 17 - 1 - 3
    assert (race.play("block g5").state.own.standing, race.turn) == ({"g5", "i9"}, 1)


def test_5_the_fields_in_front_of_rivals_come_first():
    race = malefiz("g5:r m7:b i11:b", barricades="h5 h11").play(1, "g5-h5")
    assert [move.path[0] for move in race.game.legal(race.state)[:3]] == ["g11", "j11", "l7"]


def test_6_whoever_can_move_must():
    race = malefiz("i13:r o0:b", barricades="h13").play(2)
    assert (race.legal, race.refusal("pass")) == ({"i13-k13"}, "must-move")
    stuck = malefiz("i13:r o0:b", barricades="h13 j13").play(2)
    assert (stuck.turn, stuck.events) == (1, ["threw-no-move"])


def test_7_an_exact_throw_into_the_goal_wins():
    assert malefiz("h13:r").play(3).refusal("h13-i14") == "goal-exact"
    assert malefiz("h13:r").play(2, "h13-i14").winners == (0,)


def test_8_a_capture_on_the_last_row_is_compulsory_unless_one_wins():
    pieces = "h13:r f13:b g5:r i5:b"
    race = malefiz(pieces, last_row_capture="on").play(2)
    assert race.legal == {"h13-f13", "h13-i14"}
    assert race.refusal("g5-i5") == "last-row-capture-due"
    assert "g5-i5" in malefiz(pieces).play(2).legal
