import io
import random
import subprocess
from contextlib import closing

import pytest

from rules import Match, catalogue
from tests.tui.driver import playing
from tests.tui.real_terminal import COMMAND
from tui.cli import main
from tui.model.seats import LOCAL
from tui.store.database import Database
from tui.store.games import find_stored
from tui.store.replay import load_match


@pytest.fixture
def talk(monkeypatch, capsys):
    def talk(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(line + "\n" for line in lines)))
        assert main([*arguments.split(), "--plain"]) == 0
        return capsys.readouterr().out

    return talk


def test_a_game_through_a_pipe():
    command = [COMMAND, "play", "kleine-muehle", "--plain", "--players", "Anna,Ben"]
    typed = b"a1\n\xfc\na1\na2\nb1\nb2\nboard\nc1\n"
    said = subprocess.run(command, input=typed, capture_output=True, check=True).stdout.decode()
    for line in (
        "Anna placed on a1.",
        "a1 is taken.",
        "Ben has pieces on a2, b2.",
        "Anna wins! Three in a line.",
    ):
        assert line in said.splitlines()
    assert "\x1b" not in said


def test_the_computer_undo_hint_and_resuming(talk):
    said = talk("play dame --players Anna,cpu:random", "c3-d4", "undo", "tipp", "a3-b4", "quit")
    assert said.count("Computer moved") + said.count("Computer took") == 2
    assert "Hint: " in said
    assert "Anna hat Steine auf a1, b2, b4, c1, c3," in talk("resume --lang de")


def test_a_sheet_takes_short_entries(talk):
    said = talk("sheet chicago --players Anna,Ben", "164", "1 7 4", "111", "board")
    assert "A die has no 7" in said
    assert "Ben: Total 300; To go 700; sheet 300." in said


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("game", catalogue)
def test_every_game_is_played_and_described(talk, game, language, own_home):
    names = [f"P{seat}" for seat in range(min(catalogue[game].players[-1], 4))]
    match, rng, lines = Match(game, names, seed=3), random.Random(3), []
    while not match.over and len(lines) < 60:
        if match.chance:
            if not match.rules.is_automatic(match.state):
                lines.append("")
            match.roll()
        else:
            lines += [rng.choice(match.legal()), "board"]
            match.play(lines[-2])
    talk(f"play {game} --players {','.join(names)} --seed 3 --lang {language}", *lines)
    with closing(Database(own_home)) as database:
        stored = load_match(database, find_stored(database, LOCAL, None))
    assert stored.moves[: len(match.moves)] == match.moves


async def test_mikados_chance_cannot_be_typed():
    async with playing("mikado", moves=["heap 1", "lift 1"]) as anna:
        await anna.type("/clean\n")
        assert anna.match.moves == ["heap 1", "lift 1"]
        await anna.type("/resign 0\n")
        assert anna.match.over


@pytest.mark.parametrize(("language", "word", "yes"), [("en", "resign", "yes"), ("de", "aufgeben", "ja")])
def test_the_player_on_turn_resigns_after_a_question(talk, language, word, yes):
    said = talk(f"play dame --players Anna,Ben --lang {language}", word, "", "c3-d4", word, yes)
    assert said.splitlines()[-1] in ("Anna wins! Ben resigned.", "Anna gewinnt! Ben hat aufgegeben.")
