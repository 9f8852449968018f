"""The crossing games: chains of hops, and the rulings on blocked and stalled games."""

import pytest

from rules import Match
from rules.games.crossing.game import Crowd
from tests.rules.boards import begin, last_events, refusal

LADDER = "W:Wb2,c3,e4:Bf5,h8"


def test_a_chain_is_written_by_its_ends_and_has_its_path():
    match = begin("schachhalma", LADDER)
    assert match.rules.path(match.state, match.read("b2-f6").move) == ("b2", "d4", "f4", "f6")
    match.play("b2-d4-f4-f6")
    assert (match.moves, last_events(match)) == (["b2-f6"], ["hopped"])


@pytest.mark.parametrize(
    ("game", "position", "move", "code"),
    [
        ("schachhalma", LADDER, "b2-d4-f6", "not-a-hop"),
        ("schachhalma", LADDER, "b2-b3-b4", "not-a-hop"),
        ("schachhalma", LADDER, "b2-d4-b2", "chain-returns"),
        ("schachhalma", LADDER, "b2-b4", "peg-way"),
        ("schachhalma", LADDER, "f5-f6-f7", "not-your-piece"),
        ("halma", None, "a1-a6", "piece-blocked"),
        ("halma", None, "a5-q5", "no-such-field"),
        ("eckdame", "W:Wc3:Bh8", "c3-b2", "corner-way"),
        ("eckdame", "W:Wc3,d4:Bh8", "c3-e5", "hop-opponents-only"),
        ("pyramidenschieben", "W:We5:Ba1", "e5-f6", "forward-way"),
    ],
)
def test_a_refused_move_names_its_rule(game, position, move, code):
    assert refusal(begin(game, position), move) == code


def test_the_farthest_forward_comes_first():
    assert begin("schachhalma", LADDER).legal()[:3] == ["b2-f6", "b2-f4", "b2-d4"]
    assert begin("schachhalma", "B:Wb4:Bc5,h8").legal()[0] == "c5-a3"


def test_four_camps_go_clockwise():
    pieces = (match := begin("halma", players=4)).rules.pieces(match.state)
    assert [pieces[corner].seat for corner in ("a1", "a16", "p16", "p1")] == [0, 1, 2, 3]
    assert len(pieces) == 4 * 13


BLOCKED = "W:Wf8,g8,f7,g7,h7,g6,h5,a1:Bh8,d4"
ROUND_TRIP = ["d4-d3", "a1-a2", "d3-d4", "a2-a1"]


def test_staying_at_home_loses_after_ten_rounds():
    match = begin("schachhalma", BLOCKED, "h5-h6")
    for played, move in enumerate(ROUND_TRIP * 5):
        assert match.rules.headline(match.state)[0].details == {"seat": 0, "count": 10 - played // 2}
        match.play(move)
    assert (match.winners, match.result.reason.code) == ([0], "arrived-among-rivals")


def test_the_count_begins_anew_once_the_target_has_had_a_free_field():
    match = begin("schachhalma", BLOCKED, "h5-h6")
    for move in [*ROUND_TRIP * 4, "d4-d3", "h6-h5", "d3-d4", "h5-h6", *ROUND_TRIP * 4]:
        match.play(move)
    assert not match.over


def test_a_record_from_before_the_option_keeps_its_result():
    record = f"format: 1\ngame: schachhalma\nplayers: A, B\nposition: {BLOCKED}\n\nh5-h6\n"
    assert Match.from_record(record).winners == [0]
    assert not Match.from_record(begin("schachhalma", BLOCKED, "h5-h6").record()).over


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_keeps_a_blocked_target_full(level):
    match = begin("schachhalma", BLOCKED, "h5-h6")
    while not match.over:
        match.play(next(move for move in match.legal() if not move.startswith("h8")))
        match.play(match.suggest(level, nodes=20))
    assert (match.winners, len(match.moves)) == ([0], 21)


def test_half_of_the_target_is_not_enough():
    assert not begin("schachhalma", "W:Wf8,f7,g6,h5:Bh8,g8,h7,g7", "h5-h6").over


def test_the_rival_can_fill_the_last_field():
    match = begin("schachhalma", "B:Wf8,g8,f7,g7,h7,h8,g6:Bh5", "h5-h6", blocked_camp="at-once")
    assert match.winners == [0]


def test_in_halma_dame_a_rival_at_home_does_block():
    match = begin("halma-dame", "W:Wb8,d8,f8,a7,c7,e7,h6,a1:Bh8,b4", "h6-g7")
    assert not match.over


def test_a_player_without_a_move_is_skipped():
    match = begin("halma-dame", "W:Wc3:Ba1", "c3-d4")
    assert (match.turn, last_events(match)) == (0, ["moved", "cannot-move"])


def test_when_nobody_can_move_the_shorter_way_wins():
    walled_in = begin("halma-dame", "W:Wg7,f8,f6,e7,d8:Bh8,a1")  # f6 is one step short, and h8 six
    assert (walled_in.winners, walled_in.result.reason.code) == ([0], "nobody-moves")
    level = begin("halma-dame", "W:Wb8:Ba1")
    assert (level.over, level.winners) == (True, [])


def test_a_smuggler_without_a_move_loses():
    match = begin("zoellner-und-schmuggler", "B:Wa1:Bb2,d4", "d4-c3")
    assert (match.winners, match.result.reason.code) == ([1], "no-move")


def test_four_players_stall_after_240_moves():
    match = begin("halma", players=4)
    out, back = ["a4-a5", "a13-a12", "p13-p12", "p4-p5"], ["a5-a4", "a12-a13", "p12-p13", "p5-p4"]
    for move in (out + back) * 40:
        if not match.over:
            match.play(move)
    assert (len(match.moves), match.result.reason.code) == (240, "stalled-level")


def test_alone_nothing_stalls():
    match = begin("treff-halma", moves="a5-a6 a6-a5 " * 70, players=1)
    assert (match.over, match.scores) == (False, [140])


@pytest.mark.parametrize(("in_corner", "won"), [("marked", True), ("plain", False), ("rival", True)])
def test_the_marked_peg_belongs_in_the_corner(in_corner, won):
    rules = begin("treff-halma", blocked_camp="at-once").rules
    camp, corner = rules.lanes[0].target, rules.grid.board("p16")
    rival = corner if in_corner == "rival" else rules.grid.board("h8")
    marked = corner if in_corner == "marked" else rules.grid.board("o15")
    state = Crowd(0, (camp & ~rival, rival), marked, (0, 9), (0, 9), (0, 0))
    assert bool(rules.result(state)) == won


def test_the_marked_peg_keeps_its_mark():
    match = begin("treff-halma", moves="a3-c5 a1-a3", players=1)
    assert [field for field, piece in match.rules.pieces(match.state).items() if piece.kind == "marked"] == [
        "a3"
    ]
