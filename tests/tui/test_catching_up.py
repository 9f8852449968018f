"""What cannot be saved now is kept, is warned of, and is saved as soon as it can be."""

import io
import os
import shutil

import pytest

from tests.tui.driver import new_host, playing, running
from tests.tui.storing import full_disk, locked, move, start, stored_moves
from tui.cli import main
from tui.model.seats import LOCAL
from tui.store.settings import Settings

BACK_TO_THE_GAMES = ("ctrl+p", "enter")


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("tui.table.host._RETRY_SECONDS", 0.02)


async def saved_again(player):
    await player.until(lambda: "Not being saved" not in player.text)


@pytest.mark.slow
async def test_on_a_full_disk_play_goes_on_and_saving_catches_up_by_itself(open_host, caplog):
    host = open_host()
    async with playing("toto", "Anna", dice="sheet", host=host) as anna:
        with full_disk(host.database):
            await anna.type("0" * 500)
            assert "Not being saved: the disk is full" in anna.lines[0]
            assert len(stored_moves(host)[1]) < len(anna.match.moves) == 500
        await saved_again(anna)
        assert len(stored_moves(host)[1]) == 500
    assert f"not being saved in {host.database.folder}: disk-full" in caplog.text
    assert "being saved again" in caplog.text


async def test_a_missing_folder_is_tried_again(open_host, own_home):
    own_home.write_text("a file, where the folder should be")
    async with playing("muehle", host=open_host()) as anna:
        await anna.type("/a1\n")
        anna.app.session.change_setting("theme", "light")
        assert "Not being saved: no folder" in anna.lines[0]
        await anna.press(*BACK_TO_THE_GAMES)
        own_home.unlink()
        await saved_again(anna)
        await anna.type("\n/d1\n")
    later = open_host()
    assert stored_moves(later) == {1: ["@a1", "@d1"]}
    assert Settings(later.database, LOCAL).choice("theme") == "light"


def test_a_folder_deleted_in_mid_game_comes_back_with_all_its_games(open_host, own_home):
    host = open_host()
    start(host, "@g7")
    table = start(host, "@a1")
    shutil.rmtree(own_home)
    move(table, "@d1")
    assert stored_moves(open_host()) == {1: ["@g7"], 2: ["@a1", "@d1"]}


async def test_unsaved_moves_outlast_leaving_the_table_and_every_screen_warns(open_host, own_home):
    host = open_host()
    async with playing("muehle", host=host, moves=["@a1"]) as anna:
        with locked(own_home):
            await anna.type("/d1\n")
            await anna.press(*BACK_TO_THE_GAMES)
            for keys in (
                [],
                ["escape", "enter"],
                ["escape", "down", "enter"],
                ["escape", "home", "down", "down", "enter"],
            ):
                await anna.press(*keys)
                assert "Not being saved: the file is in use" in anna.lines[0]
            assert anna.match.moves == ["@a1", "@d1"]
            await anna.press(*BACK_TO_THE_GAMES)
        await saved_again(anna)
        assert (stored_moves(host), host.tables) == ({1: ["@a1", "@d1"]}, [])


async def test_a_narrow_window_warns_too(open_host, own_home):
    host = open_host()
    with locked(own_home):
        async with playing("zoellner-und-schmuggler", host=host, size=(44, 30), language="de") as anna:
            assert "Nicht gespeichert!" in anna.lines[0]


@pytest.mark.parametrize("keys", [["q"], ["ctrl+c"], [*BACK_TO_THE_GAMES, "ctrl+c"]])
async def test_quitting_asks_before_moves_are_lost(open_host, own_home, keys):
    async with playing("muehle", host=open_host()) as anna:
        left = []
        anna.app.leave = lambda: left.append(True)
        with locked(own_home):
            await anna.type("/a1\n")
            await anna.press(*keys)
            assert "One game is not saved yet" in anna.text
            await anna.press("enter")
            assert not left, "a hasty Enter loses nothing"
            await anna.press("ctrl+c", "ctrl+c")
            assert left


def test_by_lines_of_text_it_asks_and_tells_what_was_lost(own_home, monkeypatch, capsys):
    own_home.write_text("a file, where the folder should be")
    monkeypatch.setattr("sys.stdin", io.StringIO("a1\nquit\nno\nd1\nquit\nyes\n"))
    main(["play", "muehle", "--players", "Anna,Ben", "--plain"])
    printed = capsys.readouterr()
    assert printed.out.count("Quit and lose them?") == 2
    assert "Ben placed on d1" in printed.out
    assert printed.err == "The last moves of one game could not be saved.\n"


def test_a_locked_file_is_waited_for_once(open_host, own_home):
    host = open_host()
    table = start(host, "@a1")
    assert host.database.rows("PRAGMA busy_timeout")[0][0] > 0
    with locked(own_home):
        move(table, "@d1")
        assert host.database.rows("PRAGMA busy_timeout")[0][0] == 0


async def test_a_game_played_on_elsewhere_meanwhile_keeps_both_versions(open_host, own_home):
    host, other = open_host(), open_host()
    async with playing("muehle", host=host, moves=["@a1"]) as anna:
        with locked(own_home):
            await anna.type("/d1\n")
        move(other.resume(other.find(LOCAL, 1)), "@g1")
        await anna.sees("That version is kept as game 2")
    assert stored_moves(other) == {1: ["@a1", "@d1"], 2: ["@a1", "@g1"]}


async def test_past_games_lists_a_game_that_was_never_saved(open_host, own_home):
    host = open_host()
    with locked(own_home):
        host.release(start(host, "@a1", "resign 1"))
        async with running(host=host) as anna:
            await anna.press("escape", "enter")
            assert "Anna won" in anna.text
            await anna.press("enter")
            assert anna.match.moves == ["@a1", "resign 1"]


def test_a_folder_deleted_before_quitting_comes_back(open_host, own_home):
    host = new_host(own_home)
    start(host, "@a1")
    shutil.rmtree(own_home)
    host.close()
    assert stored_moves(open_host()) == {1: ["@a1"]}


def test_an_emptied_file_does_not_pass_for_a_new_one(own_home, capsys):
    own_home.mkdir()
    (own_home / "spielkiste.db").touch()
    os.utime(own_home / "spielkiste.db", (0, 0))
    main(["history"])
    assert "was empty" in capsys.readouterr().err
