"""Damage is noticed, told of, and mended from the snapshot. `DAMAGE_FLIPS=1000` flips so many bits."""

import json
import os
import random
import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.matrix import FULL
from tests.tui.driver import new_host, running
from tests.tui.headless import full_table, random_moves
from tests.tui.storing import chicago, move, rewrite_game, run_sql, start, stored_moves
from tui.cli import main
from tui.history.book import Book
from tui.history.treasury import Treasury
from tui.model.seats import LOCAL, Terms, read_seats
from tui.store import copies
from tui.store.database import FILE_NAME
from tui.store.games import find_stored
from tui.store.settings import Settings

PAGE = 4096
FLIPS = int(os.environ.get("DAMAGE_FLIPS", 25 if FULL else 5))
GAMES = ("dame", "chicago", "pachisi", "memory", "toto") * 4
SNAPSHOT = f"{FILE_NAME}.snapshot"
SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A home whose tables each fill several pages, and the moves of its games."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(new_host(folder)) as host:
        for game in GAMES:
            host.new_table(game, read_seats(full_table(game)), Terms(), seed=3, moves=random_moves(game)[:60])
        (book := Book(host, LOCAL)).save(book.current(), group="Pub", stake=50, dues=100)
        for _ in range(10):
            chicago(host, Anna=111, Ben=223)
        Treasury(book).add("Pub", "fine", "Anna", 20)
        book.save(book.current(), closed=True)
        Settings(host.database, LOCAL).set("theme", "light")
        return folder, stored_moves(host)


def put(sound, folder, change, *, snapshot=True):
    shutil.copytree(sound[0], folder, ignore=None if snapshot else shutil.ignore_patterns(SNAPSHOT))
    (folder / FILE_NAME).write_bytes(change((folder / FILE_NAME).read_bytes()))


def wait_for(name, but=()):
    for thread in threading.enumerate():
        if thread.name == name and thread not in but:
            thread.join()


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def zeroed_at(text):
    return lambda data: zeroed(data, data.index(text) // PAGE)


def everything(folder, monkeypatch, capsys):
    """What the commands and the games show, and whether anything was told."""
    monkeypatch.setenv("SPIELKISTE_HOME", str(folder))
    with closing(new_host(folder)) as host:
        moves, told = stored_moves(host), bool(host.database.news or host.database.trouble)
    for command in ("season --format csv", "kitty --json", "history --json", "evenings --json"):
        assert main(command.split()) == 0
    out, err = capsys.readouterr()
    return (moves, out), told or bool(err)


@pytest.mark.slow
def test_no_flipped_bit_changes_anything(sound, tmp_path, monkeypatch, capsys):
    put(sound, tmp_path / "whole", bytes)
    expected, told = everything(tmp_path / "whole", monkeypatch, capsys)
    data = (sound[0] / FILE_NAME).read_bytes()
    used = [at for at, byte in enumerate(data) if byte or at < 100]  # most zeros are unused
    assert not told
    for seed in range(FLIPS):
        rng, flipped = random.Random(seed), bytearray(data)
        flipped[at := rng.choice(used)] ^= 1 << rng.randrange(8)
        put(sound, tmp_path / str(seed), lambda _, flipped=flipped: flipped)
        shown, told = everything(tmp_path / str(seed), monkeypatch, capsys)
        # A changed format number may pass for a later release's, and such a file is left alone.
        assert shown == expected or (told and at < 100), f"byte {at}"


@pytest.mark.slow
def test_no_zeroed_page_loses_anything(sound, tmp_path):
    data = (sound[0] / FILE_NAME).read_bytes()
    for page in range(0, len(data) // PAGE, 1 if "DAMAGE_FLIPS" in os.environ else 7):
        put(sound, folder := tmp_path / str(page), lambda data, page=page: zeroed(data, page))
        with closing(new_host(folder)) as host:
            assert stored_moves(host) == sound[1]
            assert Settings(host.database, LOCAL).choice("theme") == "light"
            assert start(host, "@a1").id == len(sound[1]) + 1
        assert [path.read_bytes() for path in folder.glob("*.damaged-*[0-9]")] == [zeroed(data, page)]


async def test_the_message_names_the_snapshot(sound, open_host, own_home):
    put(sound, own_home, lambda data: zeroed(data, 0))
    async with running(host=open_host()) as anna:
        assert "has been mended from its snapshot" in anna.text


def test_an_emptied_file_comes_back_from_the_snapshot(sound, open_host, own_home):
    put(sound, own_home, lambda data: b"")
    assert stored_moves(open_host()) == sound[1]


def test_without_a_snapshot_the_rows_behind_a_damaged_page_are_read(sound, open_host, own_home):
    with closing(new_host(sound[0])) as host:
        uids = {game.id: game.uid.encode() for game in host.games(LOCAL)}
    data = (sound[0] / FILE_NAME).read_bytes()
    page = data.index(uids[12] + b"chicago") // PAGE
    put(sound, own_home, lambda data: zeroed(data, page), snapshot=False)
    lost = {id for id, uid in uids.items() if uid in data[page * PAGE : (page + 1) * PAGE]}
    host = open_host()
    assert 0 < len(lost) < 10
    assert stored_moves(host) == {id: moves for id, moves in sound[1].items() if id not in lost}
    assert host.database.news.code == "rescued-in-part"


def test_what_came_after_the_snapshot_is_rescued_and_a_deleted_game_is_not(sound, open_host, own_home):
    put(sound, own_home, bytes)
    with closing(new_host(own_home)) as host:
        Book(host, LOCAL).delete(3)
        unknown = start(host, "@a1").id
        rewrite_game(host.database, unknown, game="from-a-later-release")
        known = start(host, "@d1").id
    shutil.copy(sound[0] / SNAPSHOT, own_home)
    run_sql(own_home, "DROP INDEX games_by_time")
    host = open_host()
    assert host.database.news.code == "rescued"
    assert stored_moves(host) == {id: moves for id, moves in sound[1].items() if id != 3} | {known: ["@d1"]}
    assert host.database.rows("SELECT game FROM games WHERE id = ?", unknown)[0][0] == "from-a-later-release"


@pytest.mark.slow
def test_a_deletion_and_a_settled_evening_are_in_the_snapshot_at_once(sound, open_host, own_home, tmp_path):
    put(sound, own_home, bytes)
    book = Book(host := open_host(), LOCAL)

    def after_a_crash(name):
        wait_for("snapshot")
        (folder := tmp_path / name).mkdir()
        shutil.copy(own_home / SNAPSHOT, folder)
        (folder / FILE_NAME).write_bytes(bytes(PAGE))
        with closing(new_host(folder)) as rescued:
            return stored_moves(rescued).keys()

    book.delete(3)
    assert after_a_crash("deleted") == sound[1].keys() - {3}
    id = chicago(host, Anna=111, Ben=223).id
    book.save(book.current(), closed=True)
    assert id in after_a_crash("settled")
    id = start(host, "@a1").id
    assert id not in after_a_crash("early")
    host.database.take_snapshot()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(copies, "_SNAPSHOT_SECONDS", 0.05)
        others, id = threading.enumerate(), start(host, "@a1").id
        wait_for("next snapshot", but=others)
    assert id in after_a_crash("hourly")


def test_damage_never_gets_into_the_snapshot(sound, own_home):
    put(sound, own_home, bytes)
    with closing(new_host(own_home)) as host:
        start(host, "@a1")
        run_sql(own_home, "UPDATE moves SET text = 'result 6 6 6' WHERE game = 30 AND number = 0")
    assert host.database.news.code == "rescued"
    with closing(new_host(own_home)) as later:
        assert stored_moves(later) == sound[1] | {31: ["@a1"]}


def test_lost_moves_are_not_called_a_broken_rule_and_a_backup_brings_them_back(sound, open_host, own_home):
    put(sound, own_home, bytes, snapshot=False)
    run_sql(own_home, "UPDATE moves SET text = 'a1-b2' WHERE game = 1 AND number = 5")
    host = open_host()
    table = host.resume(find_stored(host.database, LOCAL, 1))
    assert (host.database.news.code, table.notice.code, len(table.match.moves)) == (
        "rescued-in-part",
        "moves-lost",
        5,
    )
    assert main(["import", str(sound[0] / SNAPSHOT)]) == 0
    assert stored_moves(open_host()) == sound[1]


def test_a_plain_copy_soon_holds_the_last_move(open_host, own_home, tmp_path):
    start(open_host(), "@a1", "@d1")
    wait_for("checkpoint")
    shutil.copy(own_home / FILE_NAME, tmp_path)
    with closing(new_host(tmp_path)) as copy:
        assert stored_moves(copy) == {1: ["@a1", "@d1"]}
        assert copy.database.rows("PRAGMA fullfsync")[0][0] == 1


@pytest.mark.parametrize(
    "change",
    [
        "seats = replace(seats, '{', '[')",
        "seats = replace(seats, 'name', 'nane')",
        "seats = CAST(x'ff' AS TEXT)",
        "terms = replace(terms, ':', ';')",
        "terms = replace(terms, 'sheet', 'shoot')",
        "options = replace(options, 'a', 'c')",
        "winners = '[7]'",
        "game = 'muehme'",
    ],
)
def test_a_bad_row_of_an_old_file_costs_that_game(own_home, capsys, change):
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-2.sql").read_text(encoding="utf-8"))
    run_sql(own_home, f"DELETE FROM games WHERE id > 2; UPDATE games SET {change} WHERE id = 1")
    assert main(["history", "--json"]) == 0
    printed = capsys.readouterr()
    assert [game["id"] for game in json.loads(printed.out)] == [2]
    assert printed.err == "Stored game 1 is damaged, and is left out.\n"


def test_damage_met_while_writing_loses_no_move(sound, open_host, own_home):
    put(sound, own_home, bytes)
    host = open_host()
    table, idle = start(host, "@a1"), start(host, "@g7")
    host.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    with (own_home / FILE_NAME).open("r+b") as file:
        data = file.read()
        file.seek(0)
        file.write(zeroed_at(b"@g7")(data))
    host.database.rows("PRAGMA shrink_memory")  # so that it reads the disk again
    move(table, "@d1")
    host.catch_up()
    assert (host.database.trouble, host.database.news.code) == (None, "rescued-in-part")
    assert stored_moves(open_host()) == sound[1] | {table.id: ["@a1", "@d1"], idle.id: ["@g7"]}


def test_another_copy_of_the_app_follows_to_the_new_file(open_host, own_home):
    table, other = start(open_host(), "@a1"), open_host()
    run_sql(own_home, "DROP INDEX games_by_time")
    assert open_host().database.news.code == "rescued"
    move(table, "@d1")
    start(other, "@g1")
    assert stored_moves(open_host()) == {1: ["@a1", "@d1"], 2: ["@g1"]}
