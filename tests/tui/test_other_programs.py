"""Files as other programs write them."""

import json
import random
from datetime import date
from pathlib import Path

import pytest

from rules import Match
from rules.pdn import comments_of, read_game, spares_a_mill, split_games, write_pdn
from rules.pdn.dates import read_date
from tui.cli import main
from tui.export import readers_of
from tui.history.game_files import games_in
from tui.text.words import Words

OTHERS = Path(__file__).parent.parent / "samples" / "others"
CLOSED_MILL = ["@b2", "@f6", "@d2", "@d6", "@f2xd6", "@d6"]


def matches(text):
    return [found.read() for found in games_in(text)]


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, text=None, status=0):
        if text is not None:
            (tmp_path / "file").write_text(text, encoding="utf-8")
        assert main([*command.split(), *([str(tmp_path / "file")] if text is not None else [])]) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "game", "players", "moves"),
    [
        ("custom.pgn", "muehle", ["Anna", "Ben"], CLOSED_MILL),
        ("playok.pgn", "muehle", ["Anna", "Ben"], CLOSED_MILL),
        ("opening-comment.txt", "muehle", ["White", "Black"], ["@d6", "@f4", "@b4", "@d2"]),
        ("list-under-header.txt", "muehle", ["Anna", "Ben"], ["@d2", "@f4", "@b4", "@d6"]),
        (
            "jump-by-jump.pdn",
            "checkers",
            ["Anna", "Ben"],
            ["c3-d4", "b6-a5", "e3-f4", "f6-e5", "d4xf6", "e7xg5xe3", "f2xd4", "resign 0"],
        ),
    ],
)
def test_each_programs_form(name, game, players, moves):
    [match] = matches((OTHERS / name).read_bytes())
    assert (match.game, match.players, match.moves) == (game, players, moves)


def test_a_comment_stays_at_its_move_when_leaps_are_joined():
    text = (OTHERS / "jump-by-jump.pdn").read_text().replace("f2xd4", "f2xd4 {Level again}")
    assert comments_of(*split_games(text)) == {7: "Level again"}


def test_a_numbered_point_before_a_slide_is_no_move_number():
    placed = "1. 1 2 2. 3 5 3. 8 4 4. 6 7 5. 9 10 6. 11 13 7. 12 15 8. 14 16 9. 17 19"
    [match] = matches(f'[GameType "70,0"]\n\n{placed} 17-18 *')
    assert match.moves[-3:] == ["@d3", "@b2", "d3-e3"]


def test_a_bare_position_of_sanmill():
    [match] = matches("O*******/@*******/******** w p p 1 8 1 8 0 0 0 0 0 0 0 0 1\n")
    assert (match.game, match.position) == ("muehle", "W:Wd5:Bd6:8,8")


def test_a_forfeit_is_of_its_files_game(run):
    printed = run("replay --json", (OTHERS / "forfeit.pdn").read_text())
    games = [
        (game["game"], game["players"][game["winners"][0]])
        for game in map(json.loads, printed.out.splitlines())
    ]
    assert games == [("dame", "Anna"), ("dame", "Clara")]
    assert printed.err == "No tag names the game, so it was read as German Draughts.\n"


@pytest.mark.parametrize("game", ["dame", "tuerkische-dame", "altdeutsche-dame"])
def test_the_only_game_that_replays_a_file_is_taken(game):
    rng, played = random.Random(1), [Match(game, ["A", "B"]) for _ in range(3)]
    for match in played:
        while not match.over and len(match.plies) < 50:
            match.play(rng.choice(match.legal()))
    lines = "\n".join(map(write_pdn, played)).splitlines()
    read = matches("\n".join(line for line in lines if not line.startswith("[Spielkiste")))
    assert [(match.game, match.moves) for match in read] == [(game, match.moves) for match in played]


def test_moves_that_fit_no_game_are_refused():
    with pytest.raises(ValueError, match="pdn-no-type"):
        read_game(*split_games("1. a1-h8 *"))


def test_no_name_is_dropped_without_a_word(run):
    tags = '[White "Anna"]\n[Black "Hans-Joachim Müller-Lüdenscheidt"]\n[Red "Clara"]\n'
    assert run("replay", f"{tags}1. 11-15 *").err.splitlines() == [
        "A name is cut to 24 characters: “Hans-Joachim Müller-Lüde”.",
        "The name “Clara” belongs to no side, and is left out.",
    ]
    assert matches('[Red "Clara"]\n1. 11-15 *')[0].players == ["Clara", "White"]


def test_dates_stay_as_they_are_known_and_the_games_count_for_nobody(run):
    text = (
        OTHERS / "old-dates.pdn"
    ).read_text() + '\n[Black "Otto"]\n[Date "1847.06.??"]\n1. 9-14 1-0\n\n[Black "Ute"]\n1. 9-13 1-0\n'
    assert "count for nobody" in run("import", text).out
    shown = [line.split()[1] for line in run("history").out.splitlines()]
    assert shown == ["?", "2025-12-18", "1981", "1971-03-01", "1955-03-01", "1847-06"]
    assert json.loads(run("history --json").out)[-1]["started"].startswith("1847-06-01")
    assert len(json.loads(run("evenings --json --lang de").out)) == 6
    assert run("season --json").out == "[]\n"
    assert run("import", text).out.startswith("0 games")


def test_told_to_count_they_do(run):
    run("import --count", (OTHERS / "old-dates.pdn").read_text())
    assert [each["name"] for each in json.loads(run("season --json --from 1.3.1955 --to 1.1.1960").out)] == [
        "Anna",
        "Ben",
    ]


def test_what_no_calendar_has_is_unknown():
    assert read_date("2020.02.31") == (date(2020, 2, 1), "month")
    assert [read_date(text) for text in ("????.??.??", "19??.03.01", "", "12.03.04")] == [None] * 4


def test_an_import_takes_the_sound_games_and_names_the_others(run):
    printed = run("import", "1. 11-15 22-18 1-0\n\n1. 11-15 22-19 1-0\n\n1. 9-13 0-1\n", status=1)
    assert printed.out.startswith("2 games were added.")
    assert ["Game 2" in printed.err, "1 game has a fault" in printed.err] == [True, True]
    assert len(json.loads(run("history --json").out)) == 2


@pytest.mark.parametrize(("move", "spared"), [("g4-g1", True), ("g4-f4", False)])
def test_sanmill_is_promised_only_what_it_can_read(move, spared):
    match = Match(
        "muehle", ["A", "B"], {"all_in_mills": "nothing"}, position="W:Wa1,d1,g4,c3:Ba7,d7,g7,b6,b4,b2:0,0"
    )
    match.play(move)
    assert spares_a_mill(match) == spared == ("cannot" in readers_of(match, Words("en")))
