"""What the vectors leave open about the capturing games: refusals, positions, and crowds of captures."""

import random
from itertools import islice, product

import pytest

from rules import catalogue
from rules.games.draughts.hunt import Hunt, PartialCapture
from rules.games.draughts.play import CROWD
from rules.notes import Note, SetupError
from tests.rules.boards import begin, last_events, refusal

GAMES = [id for id, entry in catalogue.items() if entry.family == "draughts"]
# Found by climbing towards the most paths: a Turkish king has about 200,000 here, an Old German one millions.
LATTICE = "W:WKg8:Be6,d8,c5,e2,a4,h2,g7,h4,Kg1,b7,c7,f3,d4,f5,b2,Kd1"
THICKET = "W:WKa6:Be6,d8,a8,e2,a4,h2,b4,e5,g5,b7,c7,f3,d4,e4,b2,Kd1"


@pytest.mark.parametrize(
    ("game", "position", "move", "code"),
    [
        ("dame", None, "c3-c4", "man-way"),
        ("dame", None, "b2-c3", "piece-blocked"),
        ("dame", None, "c3-e3", "field-taken"),
        ("dame", None, "c3-i4", "no-such-field"),
        ("dame", None, "c3xd4", "nothing-captured"),
        ("dame", None, "d6-c5", "not-your-piece"),
        ("dame", None, "huff d6", "no-huff"),
        ("dame", "W:Wc3,g1:Bd4", "g1-h2", "capture-due"),
        ("dame", "W:Wa3:Bb4,d6", "a3xc5", "capture-goes-on"),
        ("dame", "W:WKa1:Bc3,f4", "a1xd4", "land-to-go-on"),
        ("checkers", "W:Wc1:Bb2,d2,b4,d4", "c1xc5", "ambiguous"),
        ("checkers", "W:WKa1:Bh8", "a1-c3", "king-way-short"),
        ("italienische-dame", "W:Wa3,h2:Bb4,d6,g3", "h2xf4", "capture-most"),
        ("italienische-dame", "W:Wa3,h2:Bb4,d6,g3", "a3xc5", "capture-goes-on"),
        ("franzoesische-dame", "W:Wd4:Be5", "d4xf6", "man-way-french"),
        ("tuerkische-dame", None, "d3-e4", "man-way-straight"),
        ("contract-checkers", None, "@a1", "field-taken"),
        ("contract-checkers", "W:Wc3:Bf6:1,0", "@c1", "enter-at"),
        ("contract-checkers", "W:Wc3:Bf6:0,1", "@a1", "no-reserve"),
        ("contract-checkers", "W:Wc3:Bd4:1,0", "@a1", "capture-due"),
    ],
)
def test_a_refused_move_names_its_rule(game, position, move, code):
    assert refusal(begin(game, position), move) == code


@pytest.mark.parametrize("typed", ["a3xc5xe7", "a3-c5-e7", "a3:e7", "a3xe7", "a3-e7", "A3 C5 E7", "a3c5e7"])
def test_a_capture_may_be_typed_in_many_ways(typed):
    match = begin("dame", "W:Wa3:Bb4,d6,h8")
    match.play(typed)
    assert match.moves == ["a3xc5xe7"]


@pytest.mark.parametrize(
    ("game", "position", "code"),
    [
        ("dame", "W:Wc3:Bc3", "position-twice"),
        ("dame", "W:Wc4:Bf6", "position-field"),
        ("dame", "W:Wb8:Bf6", "position-uncrowned"),
        ("dame", "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3,b4:Bf6", "position-too-many"),
        ("dame", "W:Wc3:Bf6:1,0", "position-hand"),
        ("contract-checkers", "W:Wc3:Bf6:3,0", "position-hand"),
        ("contract-checkers", "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3,b4:Bf6:2,0", "position-too-many"),
        ("tuerkische-dame", "W:Wi4:Bf6", "position-field"),
        ("blockade", "W:WKc3:Bf6", "position-king"),
        ("eckdame", "W:Wc4:Bf6", "position-field"),
        ("schachhalma", "W:Wa1,a2,a3,a4,a5,a6,a7,a8,b1:Bh8", "position-too-many"),
        ("wolf-und-schafe", "W:Wc3:Bb1", "position-field"),
        ("wolf-und-schafe", "W:Wc4,e4:Bb1", "position-one-wolf"),
        ("wolf-und-schafe", "B:W:Bb1", "position-one-wolf"),
        ("halma", "W:Wa1:Bp16", "no-positions"),
    ],
)
def test_an_impossible_position_is_refused(game, position, code):
    with pytest.raises(SetupError) as refused:
        begin(game, position)
    assert refused.value.code == code


def test_only_a_piece_with_the_longest_capture_can_be_huffed():
    match = begin("italienische-dame", "W:Wa3,h2,c1:Bb4,d6,g3", "c1-d2", huffing="on")
    assert [move for move in match.legal() if "huff" in move] == ["huff a3"]
    assert refusal(match, "huff h2") == "huff-which"


def test_a_reserve_enters_as_a_man():
    match = begin("contract-checkers", "W:Wc3:Bf6:2,1", "a1")
    assert (match.moves, last_events(match)) == (["@a1"], ["entered"])
    assert match.rules.pieces(match.state)["a1"].kind == "man"
    assert [match.rules.in_hand(match.state, seat) for seat in (0, 1)] == [1, 1]


def test_turkish_pieces_leave_while_the_capture_goes_on_and_others_stay():
    turkish, dame = begin("tuerkische-dame", "W:Wd4,h2:Bd5,e6"), begin("dame", "W:Wa3:Bb4,d6")
    assert set(turkish.rules.midway(turkish.state, ("d4", "d6"))) == {"d6", "h2", "e6"}
    assert set(dame.rules.midway(dame.state, ("a3", "c5"))) == {"c5", "b4", "d6"}


def test_the_task_says_how_many_pieces_are_due():
    match = begin("italienische-dame", "W:Wa3,h2:Bb4,d6,g3")
    assert match.rules.task(match.state) == Note("must-capture-most", count=2)


@pytest.mark.parametrize("game", GAMES)
def test_choices_are_the_legal_moves_that_begin_so(game):
    rng = random.Random(game)
    for huffing in ({}, {"huffing": "on"})[: 1 + ("huffing" in catalogue[game].options)]:
        match = begin(game, **huffing)
        rules = match.rules
        while not match.over:
            legal = rules.legal(match.state)
            steps = rules.steps(match.state, rng.choice(legal))
            for length in range(len(steps) + 1):
                begun = [move for move in legal if rules.steps(match.state, move)[:length] == steps[:length]]
                assert sorted(rules.choices(match.state, steps[:length])) == sorted(begun)
            match.play(rules.write(rng.choice(legal)))


def test_in_a_crowd_of_captures_every_next_field_is_offered():
    match = begin("tuerkische-dame", "W:WKg8:Be6,d8,c5,e2,g7,b7,c7,f3,d4,f5,b2")
    rules, legal = match.rules, match.rules.legal(match.state)
    assert len(legal) > CROWD > len(rules.choices(match.state))
    for move in random.Random(1).sample(legal, 20):
        steps = rules.steps(match.state, move)
        for length in range(1, len(steps)):
            offered = {choice.path[length] for choice in rules.choices(match.state, steps[:length])}
            assert offered == {
                other.path[length] for other in legal if other.path[:length] == move.path[:length]
            }


@pytest.mark.parametrize(
    ("game", "position"), list(product(["tuerkische-dame", "altdeutsche-dame"], [LATTICE, THICKET]))
)
def test_a_crowd_of_captures_is_never_listed(game, position, monkeypatch):
    def few_moves(hunt):
        moves = list(islice(hunt.moves(PartialCapture((hunt.start,))), CROWD + 1))
        assert len(moves) <= CROWD
        return moves

    monkeypatch.setattr(Hunt, "all_moves", few_moves)
    match = begin(game, position)
    rules = match.rules
    assert rules.task(match.state).code.startswith("must-capture")
    assert len(rules.choices(match.state)) <= CROWD
    assert refusal(match, f"{rules.capturers(match.state)[0]}-a1-a1") == "capture-due"
    match.play(match.suggest(nodes=3))
    assert match.moves[0].count("x") > 2


def test_a_last_king_that_cannot_escape_is_no_draw():
    match = begin("dame", "W:WKf6:BKa1,g7", "f6xh8")
    assert not match.over
    for reply in match.legal():
        match.play(reply)
        match.play(match.legal()[0])
        assert match.winners == [0]
        match.undo()
        match.undo()
