import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from rules import Match, catalogue
from tests.tui.driver import new_host
from tui.cli import main
from tui.model.seats import Terms, read_seats

SAMPLE = Path(__file__).parent.parent / "samples" / "record-format-1.txt"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


def store(home, *moves):
    host = new_host(home)
    host.new_table("chicago", read_seats(["Anna", "Ben"]), Terms(), {"target": 200}, seed=5, moves=moves)
    host.close()


def test_version(run):
    assert run("--version").startswith("spielkiste 0.")


def test_list(run):
    listed = {game["id"]: game for game in json.loads(run("list", "--json", "--lang", "de"))}
    assert list(listed) == list(catalogue)
    assert (listed["muehle"]["title"], listed["muehle"]["players"], listed["muehle"]["age"]) == (
        "Mühle",
        [2],
        8,
    )
    assert "Muehle" in run("--ascii", "--lang=de", "list")


def test_rules_follow_the_locale(run, monkeypatch):
    assert run("rules", "MÜHLE").startswith("Nine Men's Morris\n")
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    assert run("rules", "nine mens morris").startswith("Mühle\n")
    assert "Ein Spiel beginnen" in run("--help")


def test_help_is_whole_and_in_one_language(run):
    top, play = run("--lang", "de", "--help"), run("--lang", "de", "play", "--help")
    assert top.startswith("Aufruf: ") and "\nBefehle:\n" in top and "ausgeben.\n  review" in top
    assert "\nOptionen:\n" in play and "[Vorgabe: program]" in play and "[nötig]" in play
    assert "[default: program]" in run("--lang", "en", "play", "--help")
    assert (run("--lang", "de", "-h"), run("--lang", "de", "play", "-h")) == (top, play)


def test_a_record_of_format_1_opens(run):
    assert json.loads(run("replay", SAMPLE, "--json")) == {
        "game": "chicago",
        "players": ["Jürgen", 'Ben, "the" #1'],
        "moves": 8,
        "over": True,
        "winners": [0],
        "losers": [],
        "scores": [164 + 260, 162],
    }
    assert "Jürgen wins with 424 points." in run("replay", SAMPLE)


def test_history_and_export(run, own_home):
    assert run("history", "--json") == "[]\n"
    store(own_home, "1 1 6", "stop")
    store(own_home, "1 6 4")
    games, both = (
        json.loads(run("history", "--json")),
        {"game": "chicago", "players": ["Anna", "Ben"], "losers": []},
    )
    assert {datetime.fromisoformat(game.pop("started")).year for game in games} == {datetime.now().year}
    assert games == [
        both | {"id": 2, "moves": 1, "over": False, "winners": [], "scores": [0, 0]},
        both | {"id": 1, "moves": 2, "over": True, "winners": [0], "scores": [260, 0]},
    ]
    assert "Anna won" in run("history")
    assert Match.from_record(run("export")).moves == ["1 6 4"]
    assert "seed" not in run("export", "--format", "record")
    assert "seed: 5" in run("export", 1)


def test_simulate_is_repeatable_and_takes_turns_to_start(run):
    arguments = (
        "simulate",
        "kleine-muehle",
        "--players",
        "cpu:random,cpu:hard",
        "--games",
        6,
        "--seed",
        1,
        "--json",
    )
    result = json.loads(run(*arguments))
    assert result == json.loads(run(*arguments))
    assert result["games"] == sum(result["wins"]) + result["draws"] == 6
    assert result["wins"][1] >= 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play muhel", "Did you mean Nine Men's Morris (muehle)?"),
        ("play qqq", "There is no game “qqq”"),
        ("play muehle --players Anna", "is for 2 players, not 1"),
        ("play muehle --players Anna,anna", "Two players are called"),
        ("play muehle --players Anna,cpu:genius", "no level “genius”"),
        ("play muehle --option fly=on", "no option “fly”"),
        ("play muehle --option flying", "name=value"),
        ("play muehle --dice real", "without dice"),
        ("play chicago --seed x", "--seed needs a number"),
        ("play chicago --players", "--players is not written like that"),
        ("play chicago --colour red", "no flag --colour"),
        ("play", "GAME is missing"),
        ("dance", "dance"),
        ("play chicago", "needs a terminal"),
        ("", "needs a terminal"),
        ("sheet dame", "no score sheet"),
        ("resume", "no unfinished game"),
        ("resume 99999999999999999999", "no stored game"),
        ("export", "No game is stored"),
        ("replay missing.txt", "There is no file missing.txt"),
        ("replay .", "cannot be read"),
        ("simulate dame --players Anna,cpu", "Anna is none"),
        ("simulate dame --games 0", "--games needs a number"),
        ("list --lang fr", "no language “fr”"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, capsys, run):
    assert main(arguments.split()) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert run("history", "--json") == "[]\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"game: chicago\nplayers: A, B\n\n1 6 4\nstop\n1 7 4\n", "Line 6: A die has no 7"),
        (b"game: dame\nplayers: A\n", "Line 2: German Draughts is for 2 players"),
        (b"game: dame\nplayers: A, B\nc3-c4\n", "Line 3: A man moves one field"),
        (b"format: 2\ngame: new\ncolour: red\n", "format 2"),
        (b"game: dame\nplayers: A, B\n\x1b[2J\n", "Line 3: “?[2j”"),
        (b"", "empty"),
        (b"optoins: target=500\ngame: chicago\nplayers: A\n", "Line 1: A record has no “optoins:”"),
        (b"game: dame\nplayers: A, B\nc3-d4 f6-e5\n", "more than one move"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"#" * 5_000_001, "larger than 5 MB"),
    ],
    ids=range(10),
)
def test_a_broken_record_gets_one_line(content, cause, tmp_path, capsys):
    (tmp_path / "record").write_bytes(content)
    assert main(["replay", str(tmp_path / "record")]) == 1
    err = capsys.readouterr().err
    assert cause in err
    assert err.count("\n") == 1


def test_shell_completion_knows_the_game_ids(monkeypatch, capfd):
    monkeypatch.setenv("_SPIELKISTE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "spielkiste play kl")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        main([])
    assert capfd.readouterr().out.split() == ["kleine-muehle"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [sys.executable, "-m", "tui", "list"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)


def test_without_files_none_is_read(capsys):
    assert main(["--no-files", "replay", str(SAMPLE)]) == 1
    assert "no file is read" in capsys.readouterr().err


def test_commands_without_a_screen_do_not_import_textual():
    commands = [
        ["list"],
        ["history"],
        ["export"],
        ["rules", "dame"],
        ["replay", str(SAMPLE)],
        ["simulate", "toto"],
    ]
    script = f"import sys, tui.cli; list(map(tui.cli.main, {commands})); sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
