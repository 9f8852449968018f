"""`replay` and `export` with PDN."""

import json

import pytest

from tests.tui.driver import new_host
from tui.cli import main
from tui.model.seats import Terms, read_seats

THREE_GAMES = """[Black "Zoë"][White "Jörg"][Result "0-1"]
1. 11-15 22-18 2. 15x22 25x18 0-1

[Event "A slip of the pen"]
1. 11-15 22-18
2. 8-11 *

[FEN "B:W21,K5:BK17,K14."] *
"""


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "games.txt"
    path.write_bytes(THREE_GAMES.replace("\n", "\r\n").encode("cp1252"))
    return path


def store(home, game, *moves, **more):
    host = new_host(home)
    host.new_table(game, read_seats(["Anna", "Ben"]), Terms(), moves=moves, **more)
    host.close()


def test_each_game_is_checked_and_a_bad_one_stops_no_other(run, file):
    status, out, err = run("replay", file, "--json")
    first, third = map(json.loads, out.splitlines())
    assert (first["game"], first["players"], first["winners"]) == ("checkers", ["Zoë", "Jörg"], [1])
    assert (third["moves"], third["over"]) == (0, False)
    assumed = "No tag names the game, so it was read as American Checkers.\n"
    assert (status, err) == (1, "Line 6: Game 2, move 2, 8-11: You must capture, from 15. " + assumed)
    assert [line[:7] for line in run("replay", file)[1].splitlines()] == ["Game 1:", "Game 3:"]


def test_one_game_is_picked(run, file):
    status, out, err = run("replay", file, "--game", 1)
    assert (status, err) == (0, "")
    assert "Jörg wins! Zoë resigned." in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--game", 4], "holds 3"), (["--game", 0], "no game 0"), (["--watch"], "--game N")],
)
def test_which_game_has_to_be_clear(run, file, flags, message):
    status, out, err = run("replay", file, *flags)
    assert (status, out) == (1, "")
    assert message in err


def test_an_export_is_replayed(run, own_home, tmp_path):
    store(own_home, "tuerkische-dame", "d3-d4", "d6-d5", "resign 0", options={"king_lands": "behind"})
    status, text, _ = run("export", "--format", "pdn")
    assert (status, text.splitlines()[-1]) == (0, "1. d3-d4 d6-d5 *")
    (tmp_path / "game.pdn").write_text(text, encoding="utf-8")
    replayed = json.loads(run("replay", tmp_path / "game.pdn", "--json")[1])
    assert (replayed["game"], replayed["moves"], replayed["winners"]) == ("tuerkische-dame", 3, [1])


def test_an_export_that_pdn_cannot_say_is_refused_with_the_reason(run, own_home):
    store(own_home, "contract-checkers", "@a1", position="W:Wc3:Bf6:1,0")
    status, out, err = run("export", "--format", "pdn")
    assert (status, out) == (1, "")
    assert "“@a1”" in err
