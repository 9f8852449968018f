"""The tables of Kniffel, Schocken, Zehntausend and Mäxchen, and their records in a season."""

import io

import pytest

from tests.tui.driver import new_host, playing, running
from tests.tui.rounds import FIVE
from tui.actions import Action, Digit, PickRow
from tui.boards.dice.loser_input import PickPlayer, name_keys
from tui.cli import main
from tui.model.seats import Terms, read_seats
from tui.scoring.outcome import Outcome
from tui.screens.routes import ShowHistory
from tui.text.move_words import with_names, with_seat_numbers

ROUND = ",".join(FIVE)
PHONE = (44, 30)


async def keys(player, typed):
    await player.press(*typed.split())


@pytest.mark.parametrize("size", [(80, 24), PHONE])
@pytest.mark.parametrize("language", ["en", "de"])
async def test_the_whole_block_of_five_players_is_in_view(size, language):
    async with playing("kniffel", ROUND, dice="sheet", size=size, language=language) as player:
        await player.type("66612")
        assert all(name in player.text for name in FIVE)
        assert {press.row for _, press in player.links if isinstance(press, PickRow)} == set(range(13))
        assert "6: 18" in player.text
        assert player.text.count("63)") == len(FIVE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("3 3 3 5 5 c", "result 3 3 3 5 5 full-house"),
        ("3 3 3 5 5 3", "result 3 3 3 5 5 threes"),
        ("3 3 3 5 5 g", "result 3 3 3 5 5 chance"),
        ("3 3 3 5 5 enter up enter", "result 3 3 3 5 5 chance"),
        ("down down 8 enter", "result 8 twos"),
        ("3 0 d", "result 30 small-straight"),
        ("3 3 3 5 5 c backspace a", "result 3 3 3 5 5 three-alike"),
    ],
)
async def test_a_turn_of_kniffel_by_keys(typed, move):
    async with playing("kniffel", dice="sheet") as player:
        await keys(player, typed)
        assert player.match.moves == [move]


async def test_points_that_no_dice_give_are_refused():
    async with playing("kniffel", dice="sheet") as player:
        await keys(player, "down 7 7 enter")
        assert "No dice give 77 under Ones." in player.text
        await keys(player, "a")
        assert "No dice give 77 under Three alike." in player.text
        assert player.match.moves == []


async def test_a_turn_of_kniffel_by_six_taps():
    async with playing("kniffel", ROUND, dice="sheet", size=PHONE) as player:
        for press in (*map(Digit, "23456"), PickRow(10)):
            await player.click_on(press)
        assert player.match.scores[0] == 40


async def test_zehntausend_takes_one_key_for_nothing():
    async with playing("zehntausend", dice="sheet") as player:
        await keys(player, "0 4 5 0 enter")
        assert player.match.moves == ["result 0", "result 450"]


@pytest.mark.parametrize("players", ["Uwe,Quirin,Mia", "Mia,Uwe,Quirin"])
async def test_a_loser_is_picked_by_name_whatever_the_seating(players):
    """Their initials are the keys for undo, quit and the menu."""
    async with playing("schocken", players, dice="sheet") as player:
        await keys(player, "6 u enter q 6 5 m 2 u q")
        piles = dict(zip(player.match.players, player.match.state.own.coasters, strict=True))
        assert piles == {"Uwe": 8, "Quirin": 4, "Mia": 1}


async def test_schocken_by_taps():
    async with playing("schocken", ROUND, dice="sheet", size=PHONE) as player:
        for press in (PickPlayer(2), Digit("3"), PickPlayer(1), Digit("0"), PickPlayer(4)):
            await player.click_on(press)
        for press in (PickPlayer(0), Digit("0"), Action.ENTER):
            await player.click_on(press)
        assert player.match.moves == ["result 2 takes 3", "result 1 takes all from 4", "result 0 takes all"]


def test_names_that_begin_alike_get_different_keys():
    assert name_keys(["Anton", "Anna", "Nora", "Özlem", "李"]) == ["t", "a", "n", "o", "b"]


def test_entries_are_read_and_shown_with_names():
    names = ["Anna", "Anna Lena", "3"]
    assert with_names("1 takes 3 from 0", names) == "Anna Lena takes 3 from Anna"
    assert with_seat_numbers("anna lena takes 3 from 3", names) == "1 takes 3 from 2"


async def test_a_correction_speaks_of_names():
    async with playing("schocken", ROUND, dice="sheet", moves=["result 2 takes 3"], language="de") as player:
        await player.press("e")
        assert "Clara kriegt 3" in player.text
        await player.press("enter")
        await player.type("Dora kriegt 2")
        await player.press("enter")
        assert player.match.moves == ["result 3 takes 2"]


async def test_maexchen_with_real_dice_takes_two_keys_or_one_tap():
    async with playing("maexchen", ROUND, dice="sheet", size=PHONE) as player:
        await keys(player, "2 d")
        await player.click_on(PickPlayer(1))
        assert player.match.scores == [3, 2, 3, 1, 3]


async def test_round_one_keyboard_the_dice_show_only_on_a_key():
    screens = []
    for dice in ("6 5", "4 1"):
        async with playing("maexchen", moves=[dice]) as player:
            covered = player.text
            await player.press("w")
            assert f"under the cup: {dice.replace(' ', '')}" in player.text
            await keys(player, "5 4 enter")
            answering = player.text
            await keys(player, "w t , ,")
            screens.append((covered, answering, "under the cup:" in player.text))
    assert screens[0] == screens[1]
    assert not screens[0][2]


async def test_against_the_computer_ones_own_dice_lie_open():
    async with playing("maexchen", "Anna,cpu:easy", moves=["6 5"]) as player:
        assert "under the cup: 65" in player.text


@pytest.mark.parametrize("moves", [["6 5"], ["6 5", "say 54", "doubt"], ["6 5", "say 54", "resign 1"]])
async def test_nothing_is_taken_back_across_a_look(moves):
    async with playing("maexchen", moves=moves) as player:
        await player.press("u")
        assert "looked" in player.text
        await player.press("e")
        assert (player.match.moves, player.dialogs) == (moves, [])


async def test_a_value_can_be_taken_back_before_the_next_look():
    async with playing("maexchen", moves=["6 5", "say 54"]) as player:
        await player.press("u")
        assert player.match.moves == ["6 5"]
        assert "under the cup:" not in player.text


def plain(monkeypatch, capsys, arguments, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    assert main([*arguments.split(), "--plain"]) == 0
    return capsys.readouterr().out


def test_plain_maexchen_tells_the_dice_only_when_asked(monkeypatch, capsys):
    play = "play maexchen --players Anna,Ben --dice real"
    one, other = (
        plain(monkeypatch, capsys, play, dice, "board", "54", "look", "board") for dice in ("31", "66")
    )
    assert one == other
    assert "under the cup: 66" in plain(monkeypatch, capsys, play, "66", "look").lower()


def test_a_running_game_of_maexchen_gives_out_no_record(monkeypatch, capsys):
    plain(monkeypatch, capsys, "play maexchen --players Anna,Ben", "")
    assert main(["export", "1", "--format", "record"]) != 0
    assert main(["export", "1", "--format", "csv"]) == 0


def test_plain_sheets_take_names_and_rows_in_german(monkeypatch, capsys):
    said = plain(monkeypatch, capsys, "--lang de sheet schocken --players Anna,Ben", "ben kriegt 3", "brett")
    assert "Ben kriegt 3 Deckel." in said
    assert "Stock 10" in said
    said = plain(monkeypatch, capsys, "--lang de sheet kniffel --players Anna", "12345 große-straße", "brett")
    assert "Große Straße 40" in said


def test_the_blank_block_has_its_bonus(capsys):
    assert main(["sheet", "kniffel", "--blank"]) == 0
    text = capsys.readouterr().out
    assert (
        text.index("Sixes") < text.index("Upper sum") < text.index("Bonus at 63") < text.index("Three alike")
    )


def keep_schocken(host, *games):
    for moves in games:
        host.release(
            host.new_table("schocken", read_seats(FIVE[:3]), Terms("sheet"), moves=moves.split(", "))
        )


def test_the_season_has_each_games_own_records(own_home, open_host, capsys):
    keep_schocken(
        open_host(),
        "result 2 takes all from 0, result 2 takes all from 0",
        "result 1 takes all from 0, result 2 takes all, result 2 takes all",
    )
    assert main(["season", "--format", "csv"]) == 0
    head, *rows = (line.split(",") for line in capsys.readouterr().out.splitlines())
    assert head[-2:] == ["Schocken: Schock aus", "Schocken: Both halves"]
    assert {row[0]: row[-2:] for row in rows} == {"Anna": ["3", "0"], "Ben": ["1", "0"], "Clara": ["0", "1"]}


async def test_those_who_did_not_lose_at_schocken_are_not_asked_to_throw_it_out():
    async with playing("schocken", ROUND, dice="sheet", moves=["result 2 takes all"]) as player:
        await keys(player, "0 c enter")
        outcome = Outcome(player.page.table.stored)
        assert (outcome.payers, outcome.ties) == ([2], [])


async def test_the_season_shows_the_records():
    host = new_host()
    keep_schocken(host, "result 2 takes all from 0, result 2 takes all from 0")
    async with running(ShowHistory("season"), host=host) as player:
        await player.sees("Clara")
        await player.press("enter")
        assert "Schock aus: 2" in player.text
        await keys(player, "escape f down down down right enter")
        await player.sees("Schock aus Both halves")
        assert next(line for line in player.lines if "3. Clara" in line).split()[-2:] == ["0", "1"]
    host.close()
