import logging
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.tui.driver import new_host, running
from tests.tui.storing import move, rewrite_game, run_sql, start, stored_moves
from tui.model.seats import LOCAL, Terms, read_seats
from tui.store.database import FILE_NAME
from tui.store.games import find_stored, list_games
from tui.store.log import LogFile
from tui.store.moves import write_moves
from tui.store.replay import load_match
from tui.store.schema import MIGRATIONS
from tui.store.settings import Settings

SAMPLES = Path(__file__).parent.parent / "samples"


def test_moves_undo_and_corrections_are_stored(open_host):
    table = start(open_host(), "@a1", "@d1", "@g1")
    table.propose(LOCAL, "undo")
    table.correct(LOCAL, 0, "@a7")
    move(table, "@b2")
    assert stored_moves(open_host()) == {1: ["@a7", "@d1", "@b2"]}


def test_a_move_writes_as_little_in_a_long_game_as_in_a_short_one(open_host):
    host, written = open_host(), []
    for length in (2, 2000):
        table = host.new_table("toto", read_seats(["Anna"]), Terms("sheet"), moves=["miss"] * length)
        before = host.database.connection.total_changes
        move(table, "miss")
        written.append(host.database.connection.total_changes - before)
    assert written == [2, 2]


def test_games_belong_to_their_owners(open_host):
    host = open_host()
    start(host, "@a1")
    assert list_games(host.database, "ben") == []
    with pytest.raises(ValueError, match="no-such-stored-game"):
        find_stored(host.database, "ben", 1)


def test_two_copies_on_one_game_lose_no_move(open_host):
    first, other = start(open_host(), "@a1"), open_host()
    second = other.resume(find_stored(other.database, LOCAL, None))
    move(first, "@d1")
    move(second, "@g1")
    assert second.notice.code == "other-copy"
    assert stored_moves(other) == {1: ["@a1", "@g1"], 2: ["@a1", "@d1"]}
    move(first, "@b2")
    assert stored_moves(other) == {1: ["@a1", "@d1", "@b2"], 3: ["@a1", "@g1"]}
    assert [game.id for game in other.games(LOCAL) if game.counts] == [1]


def test_a_game_that_the_rules_reject_opens_at_its_last_legal_move(open_host):
    host = open_host()
    start(host, "@a1", "@d1", "@g1")
    host.database.write(lambda connection: write_moves(connection, 1, ["@a1", "@a1", "@g1"]))
    later = open_host()
    table = later.resume(find_stored(later.database, LOCAL, 1))
    assert (table.match.moves, table.notice.code) == (["@a1"], "cut-short")
    move(table, "@b2")
    kept = later.database.rows("SELECT text FROM moves WHERE game = 1")
    assert [text for (text,) in kept] == ["@a1", "@a1", "@g1"]
    assert stored_moves(later)[2] == ["@a1", "@b2"]


async def test_a_read_only_folder_still_shows_old_games(open_host, own_home, monkeypatch):
    with closing(new_host(own_home)) as earlier:
        start(earlier, "@a1")
    before, connect = (own_home / FILE_NAME).read_bytes(), sqlite3.connect

    def read_only(path, **more):  # permissions do not stop root, so this is what SQLite does about them
        return (
            connect(f"{path.as_uri()}?mode=ro", uri=True, **more)
            if isinstance(path, Path)
            else connect(path, **more)
        )

    monkeypatch.setattr(sqlite3, "connect", read_only)
    async with running(host=open_host()) as anna:
        await anna.press("enter", "enter")
        assert len(anna.match.moves) == 2
        assert "Not being saved: read-only" in anna.lines[0]
    assert (own_home / FILE_NAME).read_bytes() == before


async def test_a_file_from_a_newer_version_is_left_alone(open_host, own_home):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / FILE_NAME)) as newer:
        newer.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = (own_home / FILE_NAME).read_bytes()
    async with running(host=open_host()) as anna:
        assert "from a newer Spielkiste" in anna.text
        await anna.press("enter", "enter", "enter")
        assert "Not being saved" in anna.lines[0]
    assert (own_home / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_every_version_of_the_file_opens(open_host, own_home, version):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / FILE_NAME)) as old:
        old.executescript((SAMPLES / f"database-{version}.sql").read_text(encoding="utf-8"))
    database = open_host().database
    chicago, dame = (find_stored(database, LOCAL, id) for id in (1, 2))
    assert (chicago.players, chicago.terms.dice, chicago.winners) == (["Jürgen", "Ben"], "sheet", [0])
    assert load_match(database, chicago).scores == [260, 0]
    assert (dame.seats[1].level, dame.over) == ("hard", False)
    assert load_match(database, dame).legal() == ["h8-g7"]
    assert Settings(database, LOCAL).choice("theme") == "light"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_file_restored_from_a_dump_opens_whole(open_host, own_home, version):
    own_home.mkdir()
    dump = (SAMPLES / f"database-{version}.sql").read_text(encoding="utf-8")
    run_sql(own_home, dump.replace(f"PRAGMA user_version = {version};", ""))
    host = open_host()
    id = start(host, "@a1").id
    assert (host.database.trouble, host.database.news) == (None, None)
    assert stored_moves(open_host()).items() >= {1: ["result 1 1 6"], 2: ["c3xe5"], id: ["@a1"]}.items()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("is_old", [False, True])
def test_nobody_else_can_read_the_file_or_its_logs(open_host, own_home, is_old):
    if is_old:
        start(open_host(), "@a1")
        for path in own_home.iterdir():
            path.chmod(0o644)
    start(open_host(), "@d1")
    LogFile(own_home).emit(logging.makeLogRecord({"msg": "a line"}))
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in own_home.iterdir()}
    assert modes == dict.fromkeys(
        [FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", "spielkiste.log"], 0o600
    )


def test_a_game_stored_before_an_option_keeps_the_former_rule(open_host):
    host, position = open_host(), "W:Wf8,g8,f7,g7,h7,g6,h5,a1:Bh8,d4"
    host.new_table("schachhalma", read_seats(["A", "B"]), Terms(), position=position, moves=["h5-h6"])
    rewrite_game(host.database, 1, options="{}")
    assert load_match(host.database, find_stored(host.database, LOCAL, 1)).winners == [0]
