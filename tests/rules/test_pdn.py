"""PDN as it is found, as we write it, and as it is mangled."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Match, catalogue
from rules.notes import RecordError, RefusalError
from rules.pdn import is_pdn, read_game, split_games, write_pdn
from rules.record import MOST_MOVES
from tests.rules.boards import begin
from tui.text.words import LANGUAGES, Words

OPENING = ["c3-d4", "b6-a5", "b2-c3", "a7-b6"]
SAMPLE = """[Event "Club night"]
[White "Jörg"]
[Black "Zoë"]
[Result "0-1"]
1. 11-15 {a comment (with brackets} 22-18 2. 15x22 (2. 8-11?? 18-14) 25x18! 3. 8-11 0-1

[FEN "W:W21-23,K5:B1-3."]
1... 21-17 2. 1-6 *
"""


def read(source):
    [game] = split_games(source)
    return read_game(game)


def complaint(source, number=1):
    with pytest.raises(RecordError) as refused:
        read_game(split_games(source)[number - 1])
    return Words("en").refusal(refused.value)


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 24-20 2. 8-11 28-24",
        "1.11-15 24-20 2.08-11 28-24 *",
        "11-15 24-20 8-11 28-24",
        "1 11-15 24-20 2 8-11 28-24",
        "1.\r\n11-15 1... 24-20 2.\r\n8-11 2...28-24\r\n",
        "1. 11-15! 24-20?! 2. 8-11(?) $7 28-24!! *",
        "1. 11-15* 24-20, 2. 8 - 11 28–24",
        "1. 11-15 {1-0 [so] (far\n} 24-20 (1... 23-19 {:-)} (1... 22-18 0-1) 2. 9-14) 2. 8-11 28-24",
        "% 1. 9-13\n1. 11-15 24-20 % 9-14\n2. 8-11 28-24",
        'Games of 12-25\n\n[Event "x"]\n1. 11-15 24-20 2. 8-11 28-24 *\nSent by mail',
        '[gametype "21,B,8,8,N1,0"][ Event  "The "Old" 14th" ]\n1. 11-15 24-20 2. 8-11 28-24',
        '[GameType "21"]\n1. c3-d4 B6-A5 2. b2c3 a7-b6',
    ],
)
def test_moves_are_read_however_they_are_spelled(text):
    assert is_pdn(text)
    match = read(text)
    assert (match.game, match.moves) == ("checkers", OPENING)


@pytest.mark.parametrize(
    ("result", "winners"),
    [
        *((spelling, [0]) for spelling in ("1-0", "2-0", "1:0", "1 - 0")),
        *((spelling, [1]) for spelling in ("0-1", "0-2", "0–1")),
        *((spelling, []) for spelling in ("1/2-1/2", "1-1", "½-½", "0.5-0.5", "1/2", "Draw")),
        *((spelling, None) for spelling in ("*", "0-0", "")),
    ],
)
def test_a_result_is_a_resignation_or_an_agreed_draw(result, winners):
    for text in (f'[Result "{result}"]\n1. 11-15 *', f"1. 11-15 {result}"):
        match = read(text)
        assert (match.moves[0], match.winners if match.over else None) == ("c3-d4", winners)


def test_a_move_that_begins_like_a_result_is_a_move():
    assert read('[FEN "B:W6,32:B1"] 1. 1-10 32-28').moves == ["g1xe3", "b8-a7"]


def test_the_board_outranks_the_result():
    assert read('[Result "0-1"][FEN "B:W6:B1"] 1. 1x10').winners == [0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_of_several_games(encoding):
    first, second = map(read_game, split_games(SAMPLE.replace("\n", "\r\n").encode(encoding)))
    assert (first.players, first.winners) == (["Zoë", "Jörg"], [1])
    assert first.moves == ["c3-d4", "f6-e5", "d4xf6", "g7xe5", "b2-c3", "resign 0"]
    assert (second.players, second.moves) == (["Black", "White"], ["h6-g5", "g1-f2"])


def test_games_need_nothing_between_them():
    assert len(split_games('[FEN "B:W21:B1"][FEN "B:W22:B1"] 1. 1-5 [Event ""] 1. 9-13 * 1. 9-14')) == 4


@pytest.mark.parametrize("fen", ["B:W21,K5:BK17,K14", "B:BK14,K17:WK5,21.", "b:w21,k05:bk17,k14:H0:F1"])
def test_fen(fen):
    assert read(f'[FEN "{fen}"]').state == begin("checkers", "W:WKg5,Kf4:Bh6,Kh2").state


def test_fen_with_ranges_and_an_empty_list():
    assert read('[FEN "B:W21-32:B1-12"]').state == begin("checkers").state
    assert read('[FEN "W:W:BK1-2"]').winners == [0]


FORK = '[FEN "B:W7,8,15,16,32:B3"] 1. 3x19 '  # by way of 10 it takes 7 and 15, and by way of 12 the others


def test_later_moves_settle_a_capture_given_by_its_ends():
    assert read(FORK + "32-28 2. 19-23 8-4").moves[0] == "c1xe3xc5"
    assert read(FORK + "7-2").moves[0] == "c1xa3xc5"
    assert "move 1, 3x19" in (unsettled := complaint(FORK + "32-28"))
    assert "3x10x19" in unsettled and "3x12x19" in unsettled


def test_a_capture_is_written_in_full():
    assert "1. 3x12x19 7-2 *" in write_pdn(read(FORK + "7-2"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. 11-15 22-18\n2. 8-11", "Line 2: Game 1, move 2, 8-11: You must capture, from 15."),
        ("11-15 22-18 15x22 25x18 1-5", "Game 1, move 3, 1-5: "),
        ("1. 32-28 19-23", "Game 1, move 1, 32-28: "),
        ("1. 11-15 34-30", "There is no field 34"),
        ('[GameType "20"] 1. 32-28', "International draughts"),
        ('[GameType "22,W,8,8,N2,1"]', "Italian draughts"),
        ('[GameType "99"]', "“99”"),
        ("1. a1-h8", "does not say which game"),
        ('[Spielkiste "halma"]', "not Halma"),
        ('[Spielkiste "dame"] 1. 11-15', "not numbers"),
        ('[Spielkiste "dame huffing=maybe"]', "maybe"),
        ('[FEN "B:W5:B5"]', "two pieces on 5"),
        ('[FEN "B:W17-32:B1"]', "12 pieces"),
        ('[FEN "rnbqkbnr/8"]', "no position"),
        ("1. 11-15 castles", "“castles”"),
        ("1. 11-15 {oh", "comment is not closed"),
        ("1. 11-15 (1. 9-13", "variation is not closed"),
        ('[FEN "B:W6:B1"] 1. 1x10 6-2', "over"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    assert message in complaint(text)


def test_a_broken_game_spoils_no_other():
    text = '[Event "a"]\n1. 11-15 {oh\n\n[Event "b"]\n1. 9-13 (oh\n[Event "c"]\n1. 9-14 {fine} *'
    assert "Game 2" in complaint(text, 2)
    assert read_game(split_games(text)[2]).moves == ["g3-f4"]


@pytest.mark.parametrize(
    ("limit", "unit", "message"),
    [
        ("MOST_GAMES", '[Event ""]\n', "Line 11: A file may hold at most 10 games."),
        ("MOST_GAMES", "1. 9-13 *\n", "Line 11: A file may hold at most 10 games."),
        *(("MOST_PARTS", f"{part}\n", "Line 11: A file may hold at most 10 moves,") for part in "()*a"),
        ("MOST_PARTS", "9-13\n", "Line 11: A file may hold at most 10 moves,"),
        ("MOST_TAGS", '[Tag{} ""]\n', "Line 11: A game may have at most 10 tags."),
    ],
)
def test_a_file_is_refused_where_it_passes_a_limit(limit, unit, message, monkeypatch):
    monkeypatch.setattr(f"rules.pdn.text.{limit}", 10)
    units = [unit.format(number) for number in range(11)]
    assert len(split_games("".join(units[:10]))) <= 10
    with pytest.raises(RecordError) as refused:
        split_games("".join(units))
    assert Words("en").refusal(refused.value).startswith(message)
    assert "höchstens 10 " in Words("de").refusal(refused.value)


def test_comments_and_marks_count_towards_no_limit(monkeypatch):
    monkeypatch.setattr("rules.pdn.text.MOST_PARTS", 10)
    assert read("1. 11-15" + " {good} ! $7 % so\n" * 100 + "24-20").moves == OPENING[:2]


@pytest.mark.slow
def test_an_endless_game_is_not_kept_and_spoils_no_other():
    endless, other = split_games("1-5 " * (MOST_MOVES + 10) + "*\n1. 11-15")
    assert len(endless.moves) == MOST_MOVES
    with pytest.raises(RecordError, match="too-many-moves"):
        read_game(endless)
    assert read_game(other).moves == OPENING[:1]


def test_an_endless_move_or_tag_is_cut_short():
    [game] = split_games('[Event "' + "x" * 50_000 + '"]\n' + "11 - " * 50_000 + "123")
    assert len(game.tags["event"]) == 1000
    assert len(game.moves[0].text) < 1000 and game.fault


def test_type_30_is_turkish_with_the_most_pieces():
    match = read('[GameType "30"] 1. d3-d4')
    assert (match.game, match.options["capture"]) == ("tuerkische-dame", "most")
    assert '[GameType "30"]' in write_pdn(match)
    assert "GameType" not in write_pdn(begin("tuerkische-dame"))


def test_what_we_write():
    match = begin("checkers", "B:WKg5,Kf4:Bh6,Kh2", "h2-g1 f4-e5 resign_1")
    assert write_pdn(match) == (
        '[Event "Spielkiste"]\n[Black "Anna"]\n[White "Ben"]\n[Result "1-0"]\n[GameType "21"]\n'
        '[FEN "W:WK5,21:BK14,K17"]\n\n1... 5-1 2. 14-18 *\n'
    )


@pytest.mark.parametrize("game", [id for id, entry in catalogue.items() if entry.family == "draughts"])
def test_whatever_we_write_is_read_again(game):
    rng, entry = random.Random(game), catalogue[game]
    reserves = ":2,1" if game == "contract-checkers" else ""
    for position in (None, "B:WKc1,e3,g3:BKb8,d6,f6" + reserves):
        options = {name: rng.choice(option.choices) for name, option in entry.options.items()}
        match = Match(game, ['Jo "K" \\', " a]b{c%"], options, position=position)
        while not match.over and (moves := [move for move in match.legal() if move[1].isdigit()]):
            match.play(rng.choice(moves))
        again = read(write_pdn(match).encode())
        assert (again.game, again.players, again.options) == (game, match.players, match.options)
        assert (again.moves, again.state, again.winners) == (match.moves, match.state, match.winners)


@pytest.mark.parametrize(
    ("match", "code"),
    [
        (begin("dame", "W:Wc3,g1:Bd4,h8", "c3-b4 huff_b4", huffing="on"), "pdn-cannot-say"),
        (begin("contract-checkers", "W:Wc3:Bf6:1,0", "@a1"), "pdn-cannot-say"),
        (begin("halma"), "pdn-not-draughts"),
    ],
)
def test_what_pdn_cannot_say_is_refused(match, code):
    with pytest.raises(RefusalError, match=code):
        write_pdn(match)


def test_a_record_of_our_own_is_not_pdn():
    assert not is_pdn(begin("chicago", moves="1_6_4").record())
    assert not is_pdn("game: chicago\n\n1-6-4")


SCRAPS = [
    *'[]{}()"%\\*.:x-!?$\n 0123K,',
    *("1-0", "1/2", "12...", "33x1", "a1", "h8xa1", "\x00", "\x1b", "½", "٣", "9" * 5000, "3x19"),
    *(
        '[FEN "',
        '[GameType "30"]',
        '[Spielkiste "',
        '[Spielkiste "contract-checkers"]',
        '[Reserves "',
        '[Black "',
    ),
]


@pytest.mark.slow
@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 4), st.sampled_from(SCRAPS)), max_size=8)
)
def test_a_mangled_file_is_read_or_refused_in_words(edits):
    text = SAMPLE
    for at, dropped, scrap in edits:
        text = text[:at] + scrap + text[at + dropped :]
    check_read_or_refused(text)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.one_of(st.binary(max_size=60), st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)))
def test_noise_is_read_or_refused_in_words(source):
    check_read_or_refused(source)


def check_read_or_refused(source):
    try:
        games = split_games(source)
    except RecordError as refusal:
        assert refusal.code == "not-text"
        return
    for game in games:
        try:
            match = read_game(game)
        except RecordError as refusal:
            assert all(str(game.number) in Words(language).refusal(refusal) for language in LANGUAGES)
        else:
            assert read(write_pdn(match)).moves == match.moves


def test_the_position_decides_what_a_separator_means():
    [game] = split_games("1. 10x14 22-18 2. 11-15 18-11 *")
    assert read_game(game).moves == ["e3-f4", "f6-e5", "c3-d4", "e5xc3"]


def test_red_is_the_side_that_has_no_other_name():
    [game] = split_games('[Red "Anna"]\n[White "Ben"]\n1. 11-15 1-0')
    assert (read_game(game).players, read_game(game).winners) == (["Anna", "Ben"], [0])


def test_a_tag_that_comes_twice_splits_no_game():
    [game] = split_games('[Event "a"]\n[Black "Anna"]\n[White "Ben"]\n[Event "b"]\n\n1. 11-15 *')
    assert read_game(game).players == ["Anna", "Ben"]


def test_games_of_one_line_each_are_all_read():
    games = split_games("11-15 22-18\t1/2-1/2\n9-14 22-17 11-15\t1-0\n10-15\t0-1\n")
    assert [(len(game.moves), game.result) for game in games] == [(2, "draw"), (3, "1-0"), (1, "0-1")]


@pytest.mark.parametrize(
    "filling", ["{}" * 2500, "!." * 2500, "{" + "a\n" * 2500 + "}"], ids=["comments", "marks", "lines"]
)
def test_thousands_of_things_between_two_moves_are_passed_over(filling):
    (game,) = split_games(f'[Event "x"]\n1. 11-15 {filling} 23-19 *')
    assert [move.text for move in game.moves] == ["11-15", "23-19"]
