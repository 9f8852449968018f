"""Files as other programs write them and people type them. Nothing is dropped or guessed without a word."""

import random
from pathlib import Path

import pytest

from rules import Match
from rules.notes import RefusalError
from rules.pdn import is_standard, write_list, write_pdn, write_pgn
from tests.rules.boards import begin
from tui.history.game_files import games_in
from tui.text.words import Words

SAMPLES = Path(__file__).parent.parent / "samples" / "others"
OPENING = ["c3-d4", "b6-a5", "b2-c3", "a7-b6"]


def read_all(source):
    return [game.read() for game in games_in(source)]


def read(source):
    [match] = read_all(source)
    return match


def complaint(source):
    with pytest.raises(RefusalError) as refused:
        read_all(source)
    assert Words("de").refusal(refused.value)
    return Words("en").refusal(refused.value)


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("step-x.pdn", [("checkers", 8, [])]),
        (
            "one-game-a-line.txt",
            [("checkers", 6, []), ("checkers", 4, ["Black"]), ("checkers", 4, ["White"])],
        ),
        ("event-twice.pdn", [("checkers", 4, [])]),
        ("red.pdn", [("checkers", 4, ["Anna"])]),
        ("played-on.pdn", [("checkers", 10, ["Anna"])]),
        ("mill-list.txt", [("muehle", 10, [])]),
        ("mill.pgn", [("muehle", 6, [])]),
    ],
)
def test_the_samples(name, games):
    assert [
        (
            each.game,
            sum(ply.move is not None for ply in each.plies),
            [each.players[at] for at in each.winners],
        )
        for each in read_all((SAMPLES / name).read_bytes())
    ] == games


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            (SAMPLES / "untyped-international.pdn").read_text(),
            "read as American Checkers. It seems to be Inter",
        ),
        ("1. 33-28 18-23", "International"),
        ("1. 50-44 26-31 2. 55-50", "Canadian"),
        ("1. 22-18 11-15", "White begins"),
        ("1. e4 e5 2. Nf3 Nc6", "chess"),
        ("1. d4 d5 2. c4 e6", "chess"),
        ("1. Sf3 d5", "chess"),
        ("1. e2-e4 e7-e5", "chess"),
        ('[Variant "Standard"]\n1. e4 c5 2. Nf3', "chess"),
        ('[FEN "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"]', "chess"),
        ("8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", "a chess position"),
        ('[Variant "Twelve Men\'s Morris"]\n1. d6 f4', "Twelve Men's Morris"),
        ('[GameType "21,B,10,10,N1,0"]', "10 by 10"),
        ("(;GM[4]SZ[15];B[hh])", "SGF"),
        ('{"game": "dame"}', "JSON"),
        ("<!DOCTYPE html><p>1. 11-15", "web page"),
        (b"%PDF-1.7\n\0", "a PDF"),
        (b"SQLite format 3\0", "spielkiste import"),
        (b"PK\x03\x04\0\0", "ZIP"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (
            "game: chicgao\nplayers: A, B",
            "Line 1: There is no game “chicgao”. Did you mean Chicago (chicago)?",
        ),
        ("game: Nine Men's Morris\nplayers: A, B", "(muehle)?"),
        ('[Spielkiste "dahme"]', "(dame)?"),
        ("c3-d4\ngame: dame\nplayers: A, B\nb6-a5", "Line 2: "),
        ("1. 11-15 24-20 1-0 2. 8-11", "go on after the result, with 8-11"),
        ("1. 11-15 24-20 1-0 8-11", "go on after the result, with 8-11"),
        ("1. 11-15 *\n(see below\n1. 9-13 22-18 *", "Line 2: Game 2: A variation is not closed."),
        ("1. 11-15 *\n{see below\n1. 9-13 22-18 *", "Line 2: Game 2: A comment is not closed."),
        ("1. d6 f4 2. d6", "d6"),
    ],
)
def test_what_cannot_be_read_is_named(source, said):
    assert said in complaint(source)


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15; 24-20; 2. 8-11; 28-24",
        "1. 11-15 24-20; a comment on 9-14\n2. 8-11 28-24",
        "1. 11-15 * 24-20 2. 8-11 * 28-24",
        "My game: 1. 11-15 24-20 2. 8-11 28-24",
        "1. 11-15 24-20 2. 8-11 28-24 * played on 12-25",
        '[GameType "21,W,8,8,A0,0"] 1. c3-d4 b6-a5 2. b2-c3 a7-b6',
        '[GameType "21,B,8,8,A3,0"] 1. f6-e5 g3-h4 2. g7-f6 h2-g3',
        '[GameType "21,B,8,8,A0,1"] 1. f3-e4 g6-h5 2. g2-f3 h7-g6',
        '[GameType "21,W,8,8,N2,0"] 1. 22-18 9-13 2. 25-22 5-9',
        '[GameType "21,B,8,8,N0,0"] 1. 10-14 21-17 2. 5-10 25-21',
    ],
)
def test_the_same_four_moves(text):
    assert read(text).moves == OPENING


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("11-15 22-18 * 9-14 22-17 11-15 * 10-15 21-17", [2, 3, 2]),
        ("1. 11-15 24-20 2. 8-11\n1. 9-14 22-17\n1. 10-15", [3, 2, 1]),
        ("1. 11-15 24-20 *\nGame two: 9-14 22-17 11-15 *", [2, 3]),
        ("1. 11-15 24-20 * (a fine game) 1. 9-14", [2, 1]),
    ],
)
def test_where_games_end(text, lengths):
    assert [len(match.plies) for match in read_all(text)] == lengths


@pytest.mark.parametrize("row", ["{moves}\t{result}", "{result}\t{moves}", '"{moves}","{result}"'])
def test_a_table_of_games(row):
    rows = [row.format(moves="11-15 22-18", result="0-1"), row.format(moves="9-14", result="1-0")]
    assert [match.winners for match in read_all("\n".join(rows))] == [[1], [0]]


def test_the_colour_that_starts_is_seat_0():
    tags = '[White "Wilma"][Black "Boris"][Result "1-0"][GameType "21,W,8,8,A0,0"]'
    match = read(tags + '[FEN "W:Wc3:Bf6,h8"] 1. c3-d4')
    assert (match.players, match.winners, match.moves[0]) == (["Wilma", "Boris"], [0], "c3-d4")


def test_an_unknown_side_to_move_is_the_one_that_moves_first():
    assert read('[FEN "?:W21,32:B1,2"] 1. 21-17').plies[0].seat == 1
    assert read('[FEN "?:W21,32:B1,2"] 1. 1-5').plies[0].seat == 0
    assert read('[FEN "?:W21,32:B1,2"]').turn == 0


def test_set_ups_among_the_moves():
    assert read('/FEN "W:W21,32:B1,2"/ 1... 21-17').position == "B:Wg1,e1:Bh6,b8"
    first, second, third = read_all(
        '[Black "Anna"][Result "0-1"] 1. 11-15 /FEN "W:W21,32:B1,2"/ 21-17 /FEN "W::"/ 17-13'
    )
    assert (first.moves, second.moves, third.moves) == (["c3-d4"], ["h6-g5"], ["g5-h4", "resign 0"])
    assert third.players[0] == "Anna"


def test_our_rulings_end_nobody_elses_game():
    turkish = '[GameType "30"][FEN "B:WKa1:Bh7"] 1... h7-h6 2. a1-a2 h6-g6 1/2-1/2'
    assert (read(turkish).moves[-1], len(read(turkish).plies)) == ("draw", 4)
    assert not read('[GameType "30"][FEN "B:WKa1:Bh7"]').over
    thrice = '[FEN "B:WK32:BK1,K2"] 1. 1-5 32-28 2. 5-1 28-32 3. 1-5 32-28 4. 5-1 28-32 '
    assert read(thrice + "1-0").winners == [0]
    assert read(thrice + "1/2-1/2").result.reason.code == "repetition"
    mills = '[FEN "O*******/O*O*****/*@*@*@** w m s 3 0 3 0 0 0 0 0 0 0 0 0 1"]'
    assert len(read(mills + "d5-e5 g7-g4 e5-d5 g4-g7 " * 4).plies) == 16


def test_such_a_game_can_be_stored_and_written_again():
    match = read((SAMPLES / "played-on.pdn").read_text())
    assert Match.from_record(match.record()).moves == read(write_pdn(match)).moves == match.moves
    assert "endings" not in read("1. 11-15").options


def test_muehle_as_sanmill_writes_it():
    match = begin("muehle", moves="@a7 @b6 @d7 @d6 @g7xb6 @f6 resign_1")
    assert write_list(match) == " 1.    a7    b6\n 2.    d7    d6\n 3.    g7xb6    f6\n"
    assert write_pgn(match).endswith('"]\n\n1. a7 b6 2. d7 d6 3. g7xb6 f6 1-0\n')
    assert '[Variant "Nine Men\'s Morris"]' in write_pgn(match)
    assert read("1. a7 b6 2. d7 d6 3. g7\nxb6 f6").moves == match.moves[:-1]
    assert '"O*******/********/*@****** b p p 1 8 1 7 ' in write_pgn(begin("muehle", "B:Wd5:Bg7:8,7"))


@pytest.mark.parametrize("seed", range(12))
def test_muehle_is_read_as_it_was_written(seed):
    rng = random.Random(seed)
    position = [None, "B:Wa1,d1,g4:Ba7,d7,g7,b2:1,0"][seed % 2]
    match = Match("muehle", ["A", "B"], {"all_in_mills": rng.choice(["take", "nothing"])}, position=position)
    while not match.over and len(match.plies) < 80:
        match.play(rng.choice(match.legal()))
    assert read(write_list(match)).moves == match.moves
    again = read(write_pgn(match))
    assert (again.moves, again.options, again.winners) == (match.moves, match.options, match.winners)


def test_which_games_other_programs_know():
    known = [begin("checkers"), begin("muehle"), begin("tuerkische-dame", capture="most")]
    assert all(map(is_standard, known))
    assert not any(map(is_standard, [begin("dame"), begin("tuerkische-dame"), begin("muehle", flying="off")]))


def test_comments_and_variations_stand_at_their_moves():
    text = (
        '[Event "a"]\n{An old line.} 1. 11-15 {Best,\nsurely.} 24-20 $2 (1... 23-19 {or this} 2. 8-11)\n'
        '2. 8-11 {[%clk 0:01]} 28-24 ; quiet\n 1-0 {He lost on time.}\n{Next:}\n[Event "b"] 1. 9-13'
    )
    first, second = games_in(text)
    assert first.comments == {
        0: "An old line.",
        1: "Best, surely.",
        2: "(1... 23-19 or this 2. 8-11)",
        4: "quiet He lost on time.",
    }
    assert second.comments == {}


@pytest.mark.parametrize("typed", ["11-15", "11 - 15", "11 15"])
def test_checkers_takes_moves_by_numbers(typed):
    match = begin("checkers")
    for move in (typed, "22-18", "15x22"):
        match.play(move)
    assert match.moves == ["c3-d4", "f6-e5", "d4xf6"]
    with pytest.raises(RefusalError, match="pdn-square"):
        match.play("34-30")
    with pytest.raises(RefusalError, match="unreadable"):
        begin("dame").play(typed)
