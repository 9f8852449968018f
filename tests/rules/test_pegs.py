"""Gobang, Tippy, Rakado, and the cats and mice."""

import random

import pytest

from rules.games.pegs.gobang import Pegs
from rules.games.pegs.katzen_und_maeuse import CATS, Chase
from rules.games.pegs.rakado import Track
from rules.notes import Note, SetupError
from tests.rules.boards import begin, last_events, refusal

FIVE_EACH = "@a1 @a16 @b1 @c16 @c1 @e16 @d1 @g16 @f2 @i16"


def test_gobang_slides_once_all_pegs_are_placed():
    match = begin("gobang", moves=FIVE_EACH, pegs=5)
    assert (refusal(match, "@e1"), refusal(match, "f2-f4")) == ("no-piece-there", "one-step")
    match.play("f2-e1")
    assert match.winners == [0]
    assert match.rules.grid.named(match.state.five) == ("a1", "b1", "c1", "d1", "e1")


def test_gobang_repetition_is_a_draw():
    match = begin("gobang", moves=FIVE_EACH + " f2-f3 a16-a15 f3-f2 a15-a16" * 2, pegs=5)
    assert (match.winners, match.result.reason.code) == ([], "repetition")


def test_gobang_is_drawn_after_50_rounds_of_sliding():
    match, rng = begin("gobang", players=3, pegs=5), random.Random(1)
    while not match.over:
        match.play(rng.choice(match.legal()))
    assert (len(match.moves), match.result.reason.code) == (15 + 150, "sliding-rounds")


def test_gobang_skips_a_player_who_cannot_slide():
    rules = begin("gobang", pegs=5).rules
    state = Pegs(1, (rules.grid.board("a1"), rules.grid.board("a2 b2 c1")), (0, 0))
    move = rules.read(state, "c1-b1")
    after = rules.apply(state, move)
    assert (after.seat, rules.events(state, move, after)[-1]) == (1, Note("cannot-move", seat=0))


@pytest.mark.parametrize("line", ["a5 b4 c3 d2 e1", "p12 p13 p14 p15 p16", "l12 m13 n14 o15 p16"])
def test_gobang_rows_reach_the_edges(line):
    others = ["@h1", "@h3", "@h5", "@h7", ""]
    assert begin("gobang", moves=" ".join(map(" ".join, zip(line.split(), others, strict=True)))).winners == [
        0
    ]


def test_gobang_partners_share_their_pegs():
    match = begin("gobang", players=4, teams="on")
    for column in "acegik":
        for row in (1, 3, 5, 7):
            match.play(f"@{column}{row}")
    assert {"a1-a2", "a5-a6"} <= set(match.legal())
    match.play("resign 2")
    assert match.winners == [1, 3]
    with pytest.raises(SetupError, match="option-players"):
        begin("gobang", players=2, teams="on")


def test_a_tippy_peg_between_four_rivals_is_safe_until_one_is_placed_anew():
    match = begin("tippy", moves="@h9 @a1 @g8 @a3 @i8 @a5 @h7 @h8 @o15")
    assert match.scores == [0, 0]
    for move in ("@g9", "@o13", "@i9", "@o11", "@h10"):  # the peg on h8 helps to capture h9
        match.play(move)
    assert (match.scores, last_events(match)) == ([-1, 1], ["placed", "enclosed"])
    match.play("@h9")
    assert match.scores == [0, 0]


def test_a_tippy_peg_on_the_edge_is_safe():
    assert begin("tippy", moves="@a7 @a8 @a9 @o1 @b8").scores == [0, 0]


def test_tippy_rivals_of_any_colours_enclose_and_the_last_scores():
    assert begin("tippy", moves="@h8 @h9 @g8 @a1 @i8 @h7", players=3).scores == [-1, 0, 1]


def test_the_mice_win_when_no_cat_can_step_or_jump():
    rules = begin("katzen-und-maeuse").rules
    cats, wall = rules.grid.board("a1 b1"), rules.grid.board("a2 b2 c2 c1 a3 b3 c3 d3 d1")
    assert rules.result(Chase(CATS, cats, wall, 0)).winners == (1,)
    gap = wall ^ rules.grid.board("d3 h8")
    assert [rules.write(move) for move in rules.legal(Chase(CATS, cats, gap, 0))] == ["b1xd3"]
    assert rules.result(Chase(CATS, cats, gap, 0)) is None


def test_scattered_mice_are_out_of_reach_and_the_cats_start():
    match = begin("katzen-und-maeuse", moves="@a1 @a2")
    for move in match.rules.scatter(match.state, random.Random(1)):
        match.play(match.rules.write(move))
    assert (len(match.moves), match.turn) == (19, 0)
    assert not any("x" in move for move in match.legal())


def test_cats_and_mice_draw_by_repetition():
    mice = " ".join(
        f"@{column}{row}" for column in "abcd" for row in range(1, 6) if column + str(row) != "d5"
    )
    match = begin("katzen-und-maeuse", moves=mice + " h8-h7 d4-e4 h7-h8 e4-d4" * 2)
    assert (match.winners, match.result.reason.code) == ([], "repetition")


def test_rakado_throws_again_on_a_tie():
    match = begin("rakado", moves="3 3")
    assert (match.turn, last_events(match)) == (0, ["threw-a", "opening-tied"])
    match.play("2")
    match.play("5")
    assert (match.turn, match.chance, last_events(match)) == (1, True, ["threw-a", "starts"])


def test_a_rakado_capture_is_compulsory_and_may_be_typed_with_x():
    match = begin("rakado", moves="2 1 6 a1-a7 5 a7-a12 4")
    assert (match.legal(), refusal(match, "b16-b12")) == (["a16-a12"], "capture-due")
    match.play("a16xa12")
    assert (match.moves[-1], last_events(match)) == ("a16-a12", ["peg-captured"])


@pytest.mark.parametrize(
    ("white", "black", "winner", "code"),
    [
        ("a16 b16", "c9 d9 e9", 1, "more-pegs"),
        ("a16 b16", "c1 d9", 0, "more-home"),
        ("a16", "c1", 1, "last-mover"),
    ],
)
def test_rakado_ends_when_one_side_has_nothing_on_the_way(white, black, winner, code):
    rules = begin("rakado").rules
    result = rules.result(Track(0, (rules.grid.board(white), rules.grid.board(black)), last_mover=1))
    assert (result.winners, result.reason.code) == ((winner,), code)
