"""Keeping score at a real table: entering, mending, a crowded sheet, an evening, and history."""

import random

import pytest

from rules import Match
from tests.rules.dice.playing import DICE_GAMES, sheet_of
from tests.tui.driver import new_host, playing, running
from tests.tui.test_dice_tray import LONG_NAMES
from tui.actions import EditEntry
from tui.cli import main
from tui.model.seats import Terms, read_seats
from tui.scoring.outcome import outcomes_of
from tui.scoring.players import Tally, records_of
from tui.screens.routes import ShowHistory
from tui.store.games import list_games


def sheet(game="chicago", players="Anna,Ben,Clara", **more):
    return playing(game, players, dice="sheet", **more)


@pytest.mark.parametrize(
    ("game", "typed", "moves"),
    [
        ("hohe-hausnummer", "643111", ["result 643", "result 111"]),
        ("macao", "11\n0\n", ["result 11", "result 0"]),
        ("schaukel", "-3\n21\n", ["result -3", "result 21"]),
        ("filzlaus", "10\n0\n", ["result 10", "result 0"]),
        ("haendchen", "055", ["miss", "5 5"]),
        ("die-21-eins", "01", ["miss", "1"]),
    ],
)
async def test_short_entries(game, typed, moves):
    async with sheet(game) as table:
        await table.type(typed)
        assert table.match.moves == moves
        assert "Ben" in table.lines[-3], "the latest entry stays in view with its player's name"


async def test_an_impossible_result_is_refused_and_cleared():
    async with sheet("macao") as table:
        await table.type("13\n")
        assert "No throws give “13”." in table.text
        await table.type("12\n")
        assert table.match.scores == [12, 0, 0]


async def test_backspace_reopens_the_last_entry_and_esc_puts_it_back():
    async with sheet() as table:
        await table.press(*"164", "backspace", "5")
        assert table.match.moves == ["result 1 6 5"]
        await table.press(*"642", *["backspace"] * 3)
        assert (table.match.scores, table.match.turn) == ([165, 0, 0], 1)
        await table.press("escape")
        assert table.match.scores == [165, 66, 0]


async def test_backspace_reopens_even_the_entry_that_ended_the_game():
    async with sheet("xanthippe", "Anna,Ben") as table:
        await table.type("5\n13\n")
        assert table.match.winners == [0]
        await table.press("backspace", "backspace", "backspace", "3", "enter")
        assert (table.match.scores, table.match.winners) == ([5, 3], [1])


async def test_a_click_on_a_cell_corrects_it_and_the_totals_follow():
    async with sheet() as table:
        await table.type("164642116545")
        await table.click_on(EditEntry(1))
        await table.type("111\n")
        assert table.match.scores == [164 + 14, 300, 260]
        assert "★ 300" in table.lines[18]


async def test_a_forgotten_entry_is_inserted_and_the_later_ones_move_along():
    async with sheet() as table:
        await table.type("164116545")
        await table.press("e", "up", "i", *"642", "enter")
        assert "Entry 2, 1 1 6, would pass from Ben to Clara." in table.text
        assert table.match.scores == [164, 260, 14]
        await table.click_text("2 entries pass to other players")
        assert table.match.scores == [164 + 14, 66, 260]


async def test_entries_that_no_longer_fit_can_only_be_dropped():
    async with sheet(options={"target": 300}) as table:
        await table.type("164642116")
        await table.press("e", "up", "up", *"111", "enter")
        assert "Entry 2, 6 4 2, would no longer fit." in table.text
        assert "Keep" not in table.text
        await table.click_text("Drop the 2 entries")
        assert (table.match.moves, table.match.winners) == (["result 1 1 1"], [0])


async def test_a_player_is_renamed_in_the_middle_of_a_game():
    async with sheet() as table:
        await table.press(*"164", "m")
        await table.choose_in_menu("Rename")
        await table.type("1Oma\n")
        assert "Oma scored 164" in table.text
        assert "Anna" not in table.text


async def test_eight_long_names_and_200_rounds():
    moves = [f"result {1 + number % 8 // 4} {2 + number % 4} 6" for number in range(8 * 200 - 2)]
    async with sheet("chicago", ",".join(LONG_NAMES), options={"target": 100_000}, moves=moves) as table:
        assert "Gerd" in table.lines[6]
        assert any(line.split()[:1] == ["200"] for line in table.lines)
        await table.press("o")
        for name, score in zip(LONG_NAMES, table.match.scores, strict=True):
            assert any(name in line and str(score) in line for line in table.lines)
        await table.press("o", *["pageup"] * 30)
        assert table.lines[9].split()[:2] == ["1", "162"]


async def test_an_evening_goes_on_in_two_keys_and_keeps_its_tally():
    async with sheet("macao") as table:
        await table.type("11\n0\n9\n")
        await table.type("g\n")
        assert (table.match.game, table.match.players) == ("die-21-eins", ["Anna", "Ben", "Clara"])
        assert table.page.table.terms.dice == "sheet"
        await table.type("0" + "1" * 21)
        await table.press("g")
        await table.press("tab", "down", "space", "+", *"Dora", "enter")
        tally = {
            words[-3]: words[-2:]
            for line in table.lines
            if "]" in line and (words := line.replace("★", "").split())
        }
        assert tally == {"Anna": ["2", "0"], "Ben": ["0", "2"], "Dora": ["0", "0"], "Clara": ["0", "1"]}
        await table.type("toto\n")
        assert (table.match.game, table.match.players) == ("toto", ["Anna", "Dora", "Clara"])


def stored_games(host, *games):
    for game, players, moves in games:
        host.new_table(game, read_seats(players.split(",")), Terms("sheet"), moves=moves.split(", "))
    return list_games(host.database, "")


def test_only_named_losers_lose_where_a_game_names_them():
    games = stored_games(
        new_host(),
        ("piefke", "Anna,Ben,Clara", "1 1 1, 1 1 2, 6 6 6, 1 1 1, 1 1 2, 1 1 1, 1 1 1, 1 1 2"),
        ("doppeltes-lottchen", "anna,Ben,Clara", ", ".join(["6 6"] * 6)),
        ("macao", "Anna,Ben", "result 0, result 0"),
        ("macao", "Anna", "result 12"),
        ("macao", "Anna,Ben", "result 12"),
    )
    assert {record.name: record.tally for record in records_of(outcomes_of(games))} == {
        "Anna": Tally(played=3, won=2, lost=0),
        "Ben": Tally(played=3, won=1, lost=0),
        "Clara": Tally(played=2, won=0, lost=2),
    }


async def test_history_shows_each_players_record_and_their_sheets():
    host = new_host()
    stored_games(
        host,
        ("macao", "Anna,cpu:hard", "result 12, result 4"),
        ("macao", "Anna,cpu:hard", "result 3, result 4"),
        ("xanthippe", "Anna,Ben", "result 2, result 9"),
        ("schaukel", "Ben,Clara", "result 2, result 9"),
    )
    async with running(ShowHistory(), host=host) as anna:
        await anna.press("tab", "tab", "enter")
        await anna.sees("In all: 3 played, 2 won, 1 lost.")
        assert "Won against the computer: hard 1 of 2." in anna.text
        await anna.press("g")
        await anna.sees("Anna · 3 games")
        assert "Seesaw" not in anna.text
        assert "Anna 2, Ben 9" in anna.text
        await anna.press("enter")
        assert anna.match.scores == [2, 9]
    host.close()


def test_the_history_command_prints_the_records(own_home, capsys, monkeypatch):
    host = new_host(own_home)
    stored_games(host, ("macao", "Anna,cpu:hard", "result 12, result 4"))
    host.close()
    monkeypatch.setattr("sys.argv", ["spielkiste", "history"])
    assert main() == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()[-2:]] == [
        ["Anna", "1", "1", "0"],
        ["Computer,", "hard", "1", "0", "1"],
    ]


async def test_the_sheet_stays_at_the_last_one_after_a_miss():
    async with sheet("die-21-eins") as table:
        await table.type("1" * 19 + "0")
        assert any(line[39:].split() == ["19", "✓"] for line in table.lines)


@pytest.mark.slow
@pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)
async def test_after_any_keys_the_sheet_is_that_of_the_moves(entry):
    rng = random.Random(entry.id)
    keys = [*"1234560" * 4, *"7-+*(eidyoaswxur", "tab", "pageup", "up", "down", "left", "right"]
    keys += ["enter", "backspace"] * 4
    names = ["Anna", "Ben", "Clara"][: entry.players[-1]]
    async with playing(entry.id, ",".join(names), dice=rng.choice(["sheet", "real"])) as table:
        for _ in range(9):
            await table.press(*rng.choices(keys, k=8))
            await table.press(*["escape"] * len(table.dialogs))
            afresh = sheet_of(Match.from_record(table.match.record()))
            assert table.page.view.sheet.sheet.table(len(names)) == afresh.table(len(names))
