import pytest

from tests.rules.boards import begin, last_events, refusal


def test_one_move_can_shut_in_two_groups():
    match = begin("blockade", "W:Wb4,d2,c3:Ba1,a3,c1,h8")
    assert match.rules.taken(match.state, match.read("c3-b2").move) == ("a1", "c1", "a3")
    match.play("c3-b2")
    assert last_events(match) == ["moved", "shut-in"]
    assert match.rules.lost(match.state, 1) == 11


def test_a_group_does_not_breathe_round_the_edge():
    match = begin("blockade", "W:Wg3,f2:Bh2,b8", "f2-g1")
    assert "h2" not in match.rules.pieces(match.state)


@pytest.mark.parametrize(
    ("position", "options", "move", "code"),
    [
        (None, {}, "@d4", "light-fields-only"),
        (None, {}, "@b1", "field-taken"),
        (None, {}, "b1-a2", "place-only"),
        (None, {"wolf_start": "far-row"}, "@e4", "wolf-on-far-row"),
        ("B:We8:Bc4", {}, "c4-b3", "sheep-way"),
        ("W:Wd5:Bc4,h1", {}, "d5-b3", "one-diagonal-step"),
    ],
)
def test_wolf_and_sheep_are_told_their_rules(position, options, move, code):
    assert refusal(begin("wolf-und-schafe", position, **options), move) == code


def test_the_sheep_can_let_the_wolf_through_themselves():
    match = begin("wolf-und-schafe", "B:Wg4:Bb3,c6", "b3-a4")
    assert (match.winners, match.result.reason.code) == ([0], "wolf-through")
