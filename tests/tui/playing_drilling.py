"""The Kniffel-like game of docs/adding-a-game.md. test_adding_a_game.py runs this in its copy."""

import io
import re

import pytest

from rules import Match
from tests.rules.dice.playing import play_out, played
from tests.tui.driver import playing
from tests.tui.move_input import make
from tui.cli import main


@pytest.mark.parametrize(("by", "size"), [("keys", (80, 24)), ("mouse", (80, 24)), ("mouse", (44, 30))])
async def test_a_whole_game(by, size):
    whole = play_out(Match("drilling", ["Anna", "Ben"], seed=1), 1)
    assert {"hold", "write"} <= {move.split()[0] for move in whole.moves}
    async with playing("drilling", size=size) as table:
        while not table.match.over:
            await make(table, whole.plies[len(table.match.plies)], by)
            assert not table.page.complaint
        assert table.match.moves == whole.moves


async def test_real_dice_and_the_list_of_entries():
    async with playing("drilling", dice="sheet", language="de") as table:
        await table.type("625\n66")
        assert "Drilling: 20" in table.text
        await table.press("up")
        assert "Sechser: 18" in table.text
        await table.press("enter", "e")
        assert table.match.moves == ["6 2 5", "hold 6", "6 6", "write sixes"]
        assert "6 behalten und würfeln" in table.text


async def test_a_hint_leaves_only_enter_to_be_pressed():
    async with playing("drilling", moves=["1 1 2", "hold 1 1", "3"]) as anna:
        await anna.press("t")
        await anna.sees("Hint: Triplet: 0")  # the row that promises least is the one to give up
        await anna.press("enter")
        assert anna.match.moves[-1] == "write alike"


async def test_a_game_against_the_computer_and_its_review():
    async with playing("drilling", "Anna,cpu:hard") as anna:
        while await anna.own_turn():
            await anna.press("space")
        assert sum(ply.seat == 1 and ply.text.startswith("write") for ply in anna.match.plies) == 3
        await anna.press("t")
        await anna.sees("Chances: Anna")
        assert re.search(r"Computer (Sixes|Triplet|Chance): \d+ [!=]", anna.text)


def test_the_computer_beats_chance_and_holds_what_helps():
    assert played("drilling", 2, "6 1 6").suggest(nodes=1) == "hold 6 6"
    wins = 0
    for seed in range(30):
        match = Match("drilling", ["A", "B"], seed=seed)
        while not match.over:
            level = "hard" if match.turn == seed % 2 else "random"
            match.roll() if match.chance else match.play(match.suggest(level, nodes=1))
        wins += match.winners == [seed % 2]
    assert wins >= 21


def test_the_review_finds_a_wasted_triplet():
    match = played("drilling", 2, "2 2 2, write sixes, 5 5 5, write alike")
    wasted, taken = match.review(nodes=100)
    assert (wasted.verdict, wasted.best, taken.verdict) == ("blunder", "write alike", "best")


def test_plain(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("616\nhint\nhold 6 6\n6\nwrite alike\nboard\n"))
    assert main(["sheet", "drilling", "--players", "Anna,Ben", "--plain"]) == 0
    said = capsys.readouterr().out
    assert "Hint: hold 6 6" in said
    assert "Anna: Total 20; Triplet 20." in said
