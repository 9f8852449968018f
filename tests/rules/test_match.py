import hashlib

import pytest

from rules import IllegalMove, Match, catalogue

PAIR = ["Anna", "Ben"]


def played(game, *moves, players=PAIR, **more):
    match = Match(game, players, **more)
    for move in moves:
        match.play(move)
    return match


def refusal(run, *arguments, **more):
    with pytest.raises(ValueError) as refused:
        run(*arguments, **more)
    return refused.value


def test_the_catalogue_describes_a_game():
    chicago = catalogue["chicago"]
    assert (chicago.family, chicago.players, chicago.age) == ("dice", (1, 2, 3, 4, 5, 6, 7, 8), 6)
    assert chicago.options["target"].default == "1000"


@pytest.mark.parametrize(
    ("game", "players", "more", "code"),
    [
        ("schach", PAIR, {}, "unknown-game"),
        ("muehle", ["Anna"], {}, "player-count"),
        ("chicago", [], {}, "player-count"),
        ("chicago", ["Anna", " "], {}, "name-empty"),
        ("chicago", ["A" * 25], {}, "name-long"),
        ("chicago", ["\x1b[2J"], {}, "name-control"),
        ("chicago", PAIR, {"options": {"ziel": "5"}}, "unknown-option"),
        ("chicago", PAIR, {"options": {"target": "0"}}, "option-number"),
        ("chicago", PAIR, {"options": {"target": "²"}}, "option-number"),
        ("muehle", PAIR, {"options": {"flying": "maybe"}}, "option-value"),
        ("chicago", PAIR, {"position": "W:W:B"}, "no-positions"),
        ("dame", PAIR, {"position": "c3 d4"}, "position-unreadable"),
        ("dame", PAIR, {"position": "W:Wc3:Bc3"}, "position-twice"),
        ("dame", PAIR, {"position": "W:Wc4:Bd6"}, "position-field"),
        ("dame", PAIR, {"position": "W:Wb8:Bd6"}, "position-uncrowned"),
        ("muehle", PAIR, {"position": "W:WKa1:Bd1:8,8"}, "position-king"),
        ("muehle", PAIR, {"position": "W:Wa1:Bd1:9,8"}, "position-too-many"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(game, players, more, code):
    assert refusal(Match, game, players, **more).code == code


def test_options_may_be_numbers_and_truth_values():
    match = Match("chicago", PAIR, {"target": 500, "finish_round": True})
    assert match.options == {"target": "500", "finish_round": "on"}


@pytest.mark.parametrize(
    ("game", "position", "move", "code"),
    [
        ("dame", None, "c3-c4", "man-way"),
        ("dame", None, "d6-c5", "not-your-piece"),
        ("dame", None, "a1-b2", "piece-blocked"),
        ("dame", None, "hello", "unreadable"),
        ("dame", "W:Wc3,g1:Bd4", "g1-f2", "capture-due"),
        ("dame", "W:Wa3:Bb4,d6", "a3xc5", "capture-goes-on"),
        ("dame", "W:Wc1:Bb2,d2,b4,d4", "c1xc5", "ambiguous"),
        ("muehle", None, "@a2", "no-such-field"),
        ("muehle", "W:Wa1:Bd1:8,8", "@d1", "field-taken"),
        ("muehle", "W:Wa1:Bd1:8,8", "a1-a4", "place-first"),
        ("muehle", "W:Wa1:Bd1:8,8", "@a4xd1", "no-mill"),
        ("muehle", "W:Wa1,d1:Bb2:7,8", "@g1", "removal-due"),
        ("muehle", "W:Wa1,d1:Ba7,d7,g7,b2:5,5", "@g1xa7", "safe-in-mill"),
        ("muehle", "W:Wa1,d1,c3,e5:Ba7,d7,g7,b2", "a1-b4", "not-along-line"),
        ("chicago", None, "1 6 7", "no-such-face"),
        ("chicago", None, "1 6", "dice-count"),
        ("chicago", None, "stop", "dice-due"),
    ],
)
def test_an_illegal_move_names_the_rule(game, position, move, code):
    error = refusal(Match(game, PAIR, position=position).play, move)
    assert isinstance(error, IllegalMove)
    assert error.code == code


def test_moves_are_read_as_people_type_them():
    assert played("muehle", "D2", " @ b4 ").moves == ["@d2", "@b4"]
    assert played("dame", "c3d4", "F6 - E5", "d4:f6").moves == ["c3-d4", "f6-e5", "d4xf6"]
    assert played("dame", "a3xe7", position="W:Wa3:Bb4,d6,h8").moves == ["a3xc5xe7"]
    assert played("chicago", "6-1-4", "Keep 6,1", "2", "STOP").moves == ["6 1 4", "keep 1 6", "2", "stop"]


def test_the_dice_depend_only_on_the_seed_and_the_throws_before():
    def face(throws):
        return str(int(hashlib.sha256(f"7:{throws}".encode()).hexdigest()[:32], 16) % 6 + 1)

    match = played("stumme-jule", seed=7)
    assert match.roll() == face(0)
    match.play("spoke 0")
    match.play("4")
    assert [match.roll() for _ in range(5)] == [face(throws) for throws in range(2, 7)]


def test_resigning_and_drawing():
    two = played("dame", "resign 1")
    assert (two.over, two.winners, two.losers) == (True, [0], [1])
    three = played("chicago", "resign 0", players=[*PAIR, "Clara"])
    assert (three.over, three.winners, three.losers) == (True, [], [0])
    drawn = played("muehle", "draw")
    assert (drawn.over, drawn.winners, drawn.losers) == (True, [], [])
    drawn.undo()
    assert "draw" not in drawn.legal()


def test_correcting_replaces_inserts_and_deletes():
    match = played("chicago", "1 6 4", "stop", "6 6 3", "stop")
    match.correct(0, "1 6 5")
    assert match.scores == [165, 123]
    match.correct(1, "keep 1 6", "1", count=0)
    assert match.scores == [260, 123]
    match.correct(1, count=2)
    assert match.moves == ["1 6 5", "stop", "6 6 3", "stop"]


@pytest.mark.parametrize(
    ("index", "moves", "count", "code", "named", "kept"),
    [
        (2, ["6 5 3"], 1, "later-move-illegal", 3, ["1 6 4", "stop", "6 5 3"]),
        (0, [], 2, "later-move-shifts", 2, []),
    ],
)
def test_a_correction_that_breaks_a_later_move(index, moves, count, code, named, kept):
    match = played("chicago", "1 6 4", "stop", "6 6 3", "turn", "stop")
    before = match.record()
    error = refusal(match.correct, index, *moves, count=count)
    assert (error.code, error.details["index"], match.record()) == (code, named, before)
    match.correct(index, *moves, count=count, drop=True)
    assert match.moves == kept


def test_a_player_who_speaks_on_the_way_down_does_not_wait_at_the_top():
    match = played("stumme-jule", *"112233445566", "6", "spoke 0")
    for face in "123456":
        match.play("miss")
        match.play(face)
    match.play("miss")
    assert match.turn == 0


@pytest.mark.parametrize(
    ("game", "position", "moves", "best"),
    [
        ("muehle", "W:Wa1,d1,g4,b4:Bb2,f6,c5", [], "g4-g1x"),
        ("muehle", "W:Wa1,f4:Bb2,d2:7,7", [], "@f2"),
        ("dame", "W:Wa3,c1,h2:Bb4,d6,g3,h8", [], "a3xc5xe7"),
        ("chicago", None, ["1 6 4"], "keep 1 6"),
        ("chicago", None, ["6 6 3"], "turn"),
        ("chicago", None, ["1 1 6"], "stop"),
    ],
)
def test_the_computer_plays_sensibly(game, position, moves, best):
    match = played(game, *moves, position=position)
    assert match.suggest("hard", nodes=4000).startswith(best)


def test_the_lists_that_a_match_hands_out_are_not_its_own():
    match = Match("chicago", ["Zoe", "Anna"])
    match.play("result 1 1 1")
    for names in (match.players, match.starters):
        names.sort()
    assert dict(zip(match.players, match.scores, strict=True)) == {"Zoe": 300, "Anna": 0}


def test_a_move_out_of_turn_says_whom_it_is_about():
    match = Match("stumme-jule", ["Anna", "Ben", "Clara"])
    assert [match.read(text).about for text in ("resign 2", "spoke 1", "draw")] == [2, 1, None]
