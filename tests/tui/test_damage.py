"""Damage costs only what is damaged. `DAMAGE_FLIPS=1000` flips so many bits."""

import json
import os
import random
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from tests.tui.driver import new_host, running
from tests.tui.headless import full_table, random_moves
from tests.tui.storing import move, run_sql, start, stored_moves
from tui.cli import main
from tui.store.database import FILE_NAME
from tui.store.games import find_stored
from tui.store.pages import read_rows
from tui.store.seats import LOCAL, Terms, read_seats
from tui.store.settings import Settings

PAGE = 4096
FLIPS = int(os.environ.get("DAMAGE_FLIPS", "12"))
GAMES = ("dame", "chicago", "pachisi", "memory", "toto") * 6


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a file whose tables each fill several pages, and the moves of its games."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(new_host(folder)) as host, pytest.MonkeyPatch.context() as patch:
        patch.setattr("tui.store.saver.time", SimpleNamespace(time=count(1.79e9, 60.5).__next__))
        for game in GAMES:
            host.new_table(game, read_seats(full_table(game)), Terms(), seed=3, moves=random_moves(game)[:60])
        Settings(host.database, LOCAL).set("players", ["Anna", "cpu:hard"])
        Settings(host.database, LOCAL).set("theme", "light")
    moves = {id: list(random_moves(game)[:60]) for id, game in enumerate(GAMES, 1)}
    return (folder / FILE_NAME).read_bytes(), moves


def put(folder, data):
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_bytes(data)


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


async def use_everything(folder, capsys, caplog):
    """Returns the moves of the games that are left, having checked that a new game is saved."""
    for command in (["history"], ["history", "--json"], ["export"], ["export", "7"]):
        main(command)
    with closing(new_host(folder)) as host:
        async with running(host=host) as anna:
            await anna.press("escape", "enter", "end", "tab")
            await anna.press("escape", "enter", "ctrl+p", "enter", *"mühle", "enter", "enter")
        left = {}
        for game in host.games(LOCAL):
            try:
                left[game.id] = host.resume(game).match.moves
            except ValueError as refusal:
                assert refusal.code == "damaged-game"
        id = start(host, "@a1", "@d1").id
        assert host.database.trouble is None
    with closing(new_host(folder)) as later:
        assert later.resume(find_stored(later.database, LOCAL, id)).match.moves == ["@a1", "@d1"]
    assert not [record for record in caplog.records if record.exc_info]
    assert "Traceback" not in capsys.readouterr().err
    return left


@pytest.mark.parametrize("seed", range(FLIPS))
async def test_a_flipped_bit_costs_one_game_at_most(sound, own_home, capsys, caplog, seed):
    """Unless it is in a page's own bookkeeping, where it can cost the games on that page."""
    data, moves = bytearray(sound[0]), sound[1]
    rng = random.Random(seed)
    at = rng.choice([at for at, byte in enumerate(data) if byte or at < 100])  # most zeros are unused
    data[at] ^= 1 << rng.randrange(8)
    put(own_home, data)
    left = await use_everything(own_home, capsys, caplog)
    spoilt = [id for id in moves if left.get(id) != moves[id]]
    assert len(spoilt) <= (1 if at % PAGE >= 8 else 8), f"byte {at}"


async def test_a_zeroed_page_costs_the_rows_on_it(sound, tmp_path, monkeypatch, capsys, caplog):
    data, moves = sound
    with closing(sqlite3.connect(":memory:")) as original:
        original.deserialize(data[:18] + b"\1\1" + data[20:])  # in memory there is no write-ahead log
        started = dict(original.execute("SELECT id, CAST(seats AS BLOB) FROM games").fetchall())
    for page in range(0, len(data) // PAGE, 1 if "DAMAGE_FLIPS" in os.environ else 3):
        folder, lost = tmp_path / str(page), data[page * PAGE : (page + 1) * PAGE]
        monkeypatch.setenv("SPIELKISTE_HOME", str(folder))
        put(folder, zeroed(data, page))
        left = await use_everything(folder, capsys, caplog)
        for id, played in moves.items():
            kept = left.get(id)
            if kept is None:
                assert started[id] in lost, f"page {page} did not hold game {id}"
            else:
                assert kept == played[: len(kept)]
                assert kept == played or played[len(kept)].encode() in lost
        assert [path.read_bytes() for path in folder.glob("*.damaged-*[0-9]")] == [zeroed(data, page)]


async def test_the_message_counts_the_rescued_games(sound, open_host, own_home, caplog):
    put(own_home, zeroed(sound[0], 0))
    host = open_host()
    async with running(host=host) as anna:
        assert "The games file was damaged. 30 games were rescued." in anna.text
    assert "30 whole" in caplog.text
    assert stored_moves(host) == sound[1]
    assert Settings(host.database, LOCAL).choice("theme") == "light"
    assert start(host, "@a1").id == 31


def test_lost_moves_are_not_called_a_broken_rule(sound, open_host, own_home):
    data, moves = sound
    page = data.index(moves[26][59].encode(), data.index(b"\x1a\x3b" + moves[26][59].encode())) // PAGE
    put(own_home, zeroed(data, page))
    host = open_host()
    assert host.database.news.code == "rescued-in-part"
    assert host.resume(find_stored(host.database, LOCAL, 26)).notice.code == "moves-lost"


@pytest.mark.parametrize(
    "change",
    [
        "seats = replace(seats, '{', '[')",
        "seats = replace(seats, 'name', 'nane')",
        "seats = CAST(x'ff' AS TEXT)",
        "terms = replace(terms, ':', ';')",
        "terms = replace(terms, 'program', 'pregram')",
        "options = replace(options, 'a', 'c')",
        "winners = '[7]'",
        "game = 'muehme'",
        "changed = 1e300",
    ],
)
async def test_a_bad_row_costs_that_game(open_host, own_home, capsys, change):
    with closing(new_host(own_home)) as earlier:
        start(earlier, "@a1")
        start(earlier, "@d1")
    run_sql(own_home, f"UPDATE games SET {change} WHERE id = 2")
    assert main(["history", "--json"]) == 0
    printed = capsys.readouterr()
    assert [game["id"] for game in json.loads(printed.out)] == [1]
    assert printed.err == "Stored game 2 is damaged, and is left out.\n"
    assert main(["resume", "2"]) == 1
    assert "cannot be opened" in capsys.readouterr().err
    async with running(host=open_host()) as anna:
        assert "Stored game 2 is damaged" in anna.text
        await anna.press("enter")
        assert anna.match.moves == ["@a1"]


def test_damage_met_while_writing_loses_no_move(sound, open_host, own_home):
    put(own_home, sound[0])
    host = open_host()
    table, idle = start(host, "@a1"), start(host, "@g7")
    host.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    data = (own_home / FILE_NAME).read_bytes()
    with (own_home / FILE_NAME).open("r+b") as file:
        file.write(zeroed(data, data.index(b"@g7") // PAGE))
    host.database.rows("PRAGMA shrink_memory")  # so that it reads the disk again
    move(table, "@d1")
    host.catch_up()
    assert (host.database.trouble, host.database.news.code) == (None, "rescued-in-part")
    stored = stored_moves(open_host())
    assert (stored[table.id], stored[idle.id], stored[1]) == (["@a1", "@d1"], ["@g7"], sound[1][1])


def test_moves_that_only_the_write_ahead_log_has_are_rescued(sound, open_host, own_home, tmp_path):
    put(tmp_path, sound[0])
    with closing(new_host(tmp_path)) as killed:
        start(killed, "@a1", "@d1")
        put(own_home, bytes(PAGE) + sound[0][PAGE:])
        (own_home / f"{FILE_NAME}-wal").write_bytes((tmp_path / f"{FILE_NAME}-wal").read_bytes())
    assert stored_moves(open_host()) == sound[1] | {31: ["@a1", "@d1"]}


def test_another_copy_of_the_app_follows_to_the_new_file(open_host, own_home):
    table, other = start(open_host(), "@a1"), open_host()
    run_sql(own_home, "DROP INDEX games_by_time")
    assert open_host().database.news.code == "rescued"
    move(table, "@d1")
    start(other, "@g1")
    assert stored_moves(open_host()) == {1: ["@a1", "@d1"], 2: ["@g1"]}


@pytest.mark.parametrize("page_size", [512, 4096, 65536])
def test_pages_are_read_as_sqlite_reads_them(tmp_path, page_size):
    rng = random.Random(page_size)
    values = [None, 0, 1, -1, 300, 2**20, -(2**30), 2**40, 2**62, 0.5, "", "ü" * 40, "x" * 1500, "y" * 70_000]
    with closing(sqlite3.connect(tmp_path / "any.db")) as database:
        database.executescript(f"""PRAGMA page_size = {page_size}; PRAGMA secure_delete = OFF;
            CREATE TABLE plain (a, b); CREATE TABLE keyed (a PRIMARY KEY, b, c, d) WITHOUT ROWID""")
        with database:
            for number in range(200):
                database.execute("INSERT INTO plain VALUES (?, ?)", rng.choices(values, k=2))
                database.execute("INSERT INTO keyed VALUES (?, ?, ?, ?)", (number, *rng.choices(values, k=3)))
        database.executescript("DELETE FROM plain WHERE rowid > 120; DELETE FROM keyed WHERE a < 80")
        rows = [*database.execute("SELECT rowid, * FROM plain"), *database.execute("SELECT * FROM keyed")]
    assert sorted(read_rows((tmp_path / "any.db").read_bytes(), b""), key=repr) == sorted(rows, key=repr)
