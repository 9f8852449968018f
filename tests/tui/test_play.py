import random
import re

import pytest

from rules import catalogue
from tests.tui.driver import new_host, playing, running
from tui.actions import Action, PickField
from tui.boards.dice.presses import PickDie
from tui.model.seats import Seat, Terms
from tui.screens.routes import SitDown


async def test_muehle_to_the_end_by_keys_against_the_computer():
    async with running() as anna:
        await anna.press("enter", "enter")
        assert anna.match.game == "muehle"
        assert anna.match.players == ["Player 1", "cpu:even"]
        while await anna.own_turn():
            await anna.move_by_keys(anna.match.suggest("medium", nodes=400))
        assert "Rematch" in anna.lines[-1]
        assert anna.page.player.result_text() in anna.text


@pytest.mark.slow
async def test_dame_to_the_end_by_mouse_and_a_rematch():
    async with running() as anna:
        await anna.click_text("German Draughts")
        await anna.click_text("German Draughts")
        await anna.click_on(Action.CHOOSE)
        while await anna.own_turn():
            await anna.move_by_mouse(anna.match.suggest("medium", nodes=400))
        await anna.click_text("Rematch")
        assert anna.match.players == ["cpu:even", "Player 1"]
        assert await anna.own_turn()
        assert anna.lines[3].lstrip().startswith("1"), "the board has turned to face Black"


async def test_three_people_keep_a_game_of_chicago():
    async with playing("chicago", "Anna,Ben,Clara", dice="sheet") as table:
        await table.type("164642111116545111155663111222333")
        assert table.match.scores == [164 + 260 + 110 + 6, 66 + 14 + 123 + 9, 900]
        assert table.text.count("★ 300") == 3
        await table.type("122\n \n111")
        assert table.match.moves[-1] == "result 1 2 2"
        assert "Clara wins!" in table.text, "keys typed ahead do not sweep the result away"


async def test_a_seven_is_no_face_and_costs_nothing():
    async with playing("chicago", dice="sheet") as table:
        await table.type("17")
        assert "A die has no 7" in table.text
        await table.press("5", "backspace", "6", "4")
        assert table.match.scores == [164, 0]


async def test_keeping_the_programs_dice():
    async with playing("chicago", moves=["1 6 4"]) as anna:
        await anna.press("1", "6", "5")
        assert "only dice of the last throw: 1 6 4" in anna.text
        await anna.press("space")
        assert anna.match.moves[:2] == ["1 6 4", "keep 1 6"]
        thrown = anna.match.moves[2]
        await anna.press("u")
        assert anna.match.moves == ["1 6 4"]
        await anna.click_on(PickDie(0))
        await anna.click_on(PickDie(1))
        await anna.click_on(Action.THROW)
        assert anna.match.moves == ["1 6 4", "keep 1 6", thrown]


async def test_with_real_dice_digits_are_always_faces():
    async with playing("chicago", dice="real") as anna:
        await anna.type("663w")
        await anna.press("enter", "1")  # keeps the other six, and throws the third die
        await anna.type("s")
        assert anna.match.moves == ["6 6 3", "turn", "keep 6", "1", "stop"]
        assert anna.match.scores == [260, 0]


async def test_the_programs_dice_cannot_be_typed():
    async with playing("chicago") as anna:
        await anna.type("/111\n")
        assert anna.match.moves == []
        assert "The program throws" in anna.text


async def test_toto_strikes_numbers_out():
    async with playing("toto", dice="sheet") as table:
        await table.type("21560")
        assert table.match.moves == ["2 1 5 6", "miss"]
        assert "×12" in table.text
        assert "×56" in table.text


async def test_stumme_jule_takes_counts_and_speaking():
    async with playing("stumme-jule", dice="sheet", options={"turn": "until-hit"}) as table:
        await table.type("12\n3\nx1")
        assert table.match.moves == ["result 12", "result 3", "spoke 0"]
        assert "(12)" in table.text
        assert "Anna spoke" in table.text


@pytest.mark.slow
@pytest.mark.parametrize("game", ["chicago", "toto", "stumme-jule"])
async def test_keys_pressed_in_the_computers_turn_end_its_pause_and_act(game):
    async with playing(game, "Anna,cpu:easy", animated=True) as anna:
        anna.app.session.change_setting("pace", "slow")
        await anna.press(*["space", "s"] * 3 if game == "chicago" else ["space"] * 3)
        await anna.until(lambda: anna.match.state.round == 2 and anna.match.turn == 1)
        assert sum(ply.seat == 0 for ply in anna.match.plies) == (6 if game == "chicago" else 3)


async def test_keys_behind_one_that_waits_for_the_computer_keep_their_order():
    async with playing("toto", "Anna,cpu:easy") as anna:
        match = anna.match
        await anna.type("  um\ntoto")
        await anna.sees("1 game")
        assert [ply.seat for ply in match.plies] == [0, 1], "the second throw is the one taken back"


async def test_a_minus_sign_typed_in_the_computers_turn_is_kept():
    async with playing("schaukel", "Anna,cpu:easy,Ben", dice="sheet") as table:
        await table.type("5\n-3\n")
        await table.until(lambda: table.match.over)
        assert table.match.scores[::2] == [5, -3]


async def test_pasted_throws_are_entered():
    async with playing("chicago", dice="sheet") as table:
        await table.paste("164 665\n123")
        assert table.match.scores == [164 + 105, 125]


@pytest.mark.parametrize("keys", ["n", "g", "m\n", "q"])
async def test_keys_that_come_with_the_last_move_leave_the_result_in_view(keys):
    async with playing("kleine-muehle", moves=["@a1", "@b1", "@a2", "@b2"]) as anna:
        await anna.type("/a3\n" + keys)
        assert "Anna wins!" in anna.text
        assert not anna.app._exit


async def test_a_refused_move_says_why():
    async with playing("dame", position="W:Wc3,g1:Bd4,h8") as anna:
        assert "Anna, you must capture. Enter takes d4." in anna.text
        await anna.click_on(PickField("g1"))
        assert "You must capture, from c3." in anna.text
        await anna.type("/g1-f2\n")
        assert "You must capture, from c3." in anna.text
        await anna.press("tab", "enter")
        assert anna.match.moves == ["c3xe5"]


async def test_a_sole_capture_of_several_takes_one_enter():
    async with playing("dame", position="W:Wa3:Bb4,d6,h8") as anna:
        await anna.press("enter")
        assert anna.match.moves == ["a3xc5xe7"]


async def test_a_king_can_come_back_to_where_it_began():
    async with playing("dame", position="W:WKc1:Bb2,b4,d4,d2,h8", options={"king_lands": "behind"}) as anna:
        await anna.move_by_mouse("c1xe3xc5xa3xc1")
        await anna.press("u")
        await anna.move_by_keys("c1xa3xc5xe3xc1")


async def test_arrows_reach_every_field():
    for game in ("muehle", "kleine-muehle", "dame"):
        async with playing(game) as anna:
            rng, seen = random.Random(1), set()
            for _ in range(1500):
                anna.page.perform(rng.choice([Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT]))
                seen.add(anna.page.view.cursor)
            assert seen == set(anna.page.view.spots)


async def test_huffing_from_the_menu():
    async with playing("dame", options={"huffing": "on"}, position="W:Wc3,g1:Bd4,h8", moves=["c3-b4"]) as ben:
        await ben.press("m")
        await ben.click_text("Huff")
        assert ben.match.moves == ["c3-b4", "huff b4"]


async def test_undo_goes_back_to_ones_own_turn_and_redo_returns():
    async with playing("dame", "Anna,cpu:easy") as anna:
        await anna.type("/c3-d4\n")
        await anna.own_turn()
        moves = anna.match.moves
        await anna.press("u")
        assert anna.match.moves == []
        await anna.press("r")
        assert anna.match.moves == moves


async def test_a_hint_shows_the_winning_move():
    async with playing("kleine-muehle", moves=["@a1", "@a3", "@b1", "@b3"]) as anna:
        await anna.press("t")
        await anna.sees("Hint: @c1.")
        await anna.press("enter")
        assert "Anna wins! Three in a line." in anna.text


async def test_looking_back_and_playing_on():
    async with playing("dame", moves=["c3-d4", "b6-a5", "a3-b4"]) as anna:
        old = anna.match
        await anna.type(",,")
        assert "move 1 of 2" in anna.text
        await anna.press("enter", "enter")
        assert (anna.match.moves, len(old.moves)) == (["c3-d4"], 3)


async def test_resigning_and_agreeing_on_a_draw():
    async with playing("muehle") as table:
        await table.press("escape")
        await table.click_text("Resign")
        await table.press("2", "y")
        assert "Anna wins! Ben resigned." in table.text
        await table.press("u", "m")
        await table.choose_in_menu("Offer a draw")
        await table.press("enter")
        assert not table.match.over, "a question that ends the game starts on No"
        await table.press("m")
        await table.choose_in_menu("Offer a draw")
        await table.press("y")
        assert (table.match.over, table.match.winners) == (True, [])


async def test_correcting_an_entry_asks_before_it_drops_any():
    async with playing("chicago", dice="sheet") as table:
        await table.type("164642116")
        await table.press("e", "up", "up", "enter", *"165", "enter")
        assert table.match.scores == [165 + 260, 66]
        await table.press("e", "up", "d")
        assert "would pass from Anna to Ben" in table.text
        await table.press("enter")
        assert len(table.match.moves) == 3
        await table.press("d", "y")
        assert table.match.scores == [165, 0]


async def test_quitting_asks_first():
    async with playing("muehle") as anna:
        await anna.press("q", "n")
        assert anna.app.is_running and not anna.app._exit
        await anna.pilot.press("q", "q")
        assert anna.app._exit


@pytest.mark.slow
@pytest.mark.parametrize("name", ["[bold]x[/]", "[/", "Anna\\", "{seat}", "'; DROP--"])
@pytest.mark.parametrize("game", ["muehle", "chicago"])
async def test_a_name_stays_text(game, name):
    async with playing(game, f"{name},Ben") as anna:
        assert anna.lines[-2].startswith(f" {name}, ")
        await anna.press("enter", "m", "enter")
        assert f"with {name} and Ben" in anna.text


async def test_renaming_and_exporting(tmp_path):
    async with playing("chicago", moves=["1 6 4", "stop"], folder=tmp_path) as anna:
        await anna.press("m")
        await anna.choose_in_menu("Rename")
        await anna.type("1Ben\n")
        assert "Two players are called Ben." in anna.text
        await anna.type("te\nm")
        await anna.choose_in_menu("Export")
        await anna.click_text("Game record")
        record = (tmp_path / "chicago-1.txt").read_text()
        assert "players: Bente, Ben\n" in record
        assert "seed" not in record


async def test_a_german_and_an_english_app_at_one_table():
    host = new_host()
    table = host.new_table("dame", [Seat("Anna", user="anna"), Seat("Ben", user="ben")], Terms(owner="anna"))
    async with (
        running(SitDown(table), host=host, user="anna", language="de") as anna,
        running(SitDown(table), host=host, user="ben", language="en") as ben,
    ):
        await ben.type("/c3-d4\n")
        assert "It is Anna's turn." in ben.text
        await anna.move_by_mouse("c3-d4")
        await ben.sees("Anna moved c3-d4.")
        assert "Anna zieht c3-d4." in anna.text
        await ben.move_by_keys("f6-e5")
        await anna.sees("Anna, du musst schlagen.")
        assert "Ben moved f6-e5." in ben.text
    host.close()


@pytest.mark.slow
@pytest.mark.parametrize("game", catalogue)
async def test_every_game_fits_80x24_and_says_when_it_cannot(game):
    names = ",".join(f"Name{seat}" for seat in range(catalogue[game].players[-1]))
    async with playing(game, names, language="de") as anna:
        assert "Fenster" not in anna.text
        assert re.search("Name0|Staunen", "".join(anna.lines[1:-3])), "the side panel is there"
        await anna.press("?")
        assert anna.dialogs
        await anna.press("escape")
        await anna.resize(20, 8)
        await anna.sees("Fenster")
