"""From database formats 1 and 2 to 3."""

import errno
import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rules import Match
from tests.rules.dice.playing import play_out
from tests.tui.storing import run_sql
from tui.cli import main
from tui.history.book import Book
from tui.model.seats import LOCAL
from tui.store.database import FILE_NAME
from tui.store.replay import load_match

SAMPLES = Path(__file__).parent.parent / "samples"
# It dies as soon as the function of `tui.store.upgrade` that is named has run for the nth time.
KILLED = """
import os, signal, sys
from tui.store import upgrade
from tui.cli import main
owner, name = (os, "fsync") if sys.argv[1] == "fsync" else (upgrade, sys.argv[1])
real, calls = getattr(owner, name), iter(range(int(sys.argv[2]), 0, -1))
def fatal(*arguments):
    if name == "insert_game":
        arguments[0].execute("PRAGMA cache_size = 1")  # so that half the work is on the disk
    real(*arguments)
    if next(calls) == 1:
        os.kill(os.getpid(), signal.SIGKILL)
setattr(owner, name, fatal)
main(["history"])
"""


@pytest.fixture
def old_file(own_home):
    """After the sample's two games come three of Niedrige Hausnummer, in which the lowest wins."""
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-1.sql").read_text(encoding="utf-8"))
    seats = json.dumps([{"name": name, "level": None, "user": ""} for name in ("Anna", "Ben", "Clara")])
    for id, hours in ((3, 2.9), (4, 5.8), (5, 8.9)):
        run_sql(
            own_home,
            f"""INSERT INTO games SELECT {id}, 'niedrige-hausnummer', '{seats}', '{{"rounds": "1"}}',
                seed, NULL, terms, 3, 1, '[1]', '[]', '[654, 123, 321]', 1,
                started + {hours * 3600}, changed + 40000 FROM games WHERE id = 1;
            INSERT INTO owners VALUES ({id}, '');
            INSERT INTO moves VALUES ({id}, 0, 'result 654'),
                ({id}, 1, 'result 123'), ({id}, 2, 'result 321')""",
        )
    return dump(own_home / FILE_NAME)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]


def evenings(host):
    book = Book(host, LOCAL)
    return [{each.game.id: each.places for each in book.report(evening).games} for evening in book.evenings()]


MIGRATED = [{5: [3, 1, 2]}, {1: [1, 2], 2: [], 3: [3, 1, 2], 4: [3, 1, 2]}]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
@pytest.mark.parametrize("moment", [("fsync", "1"), ("insert_game", "4")], ids=["copying", "converting"])
def test_a_killed_migration_leaves_the_old_file_and_is_done_again(old_file, own_home, open_host, moment):
    assert subprocess.run([sys.executable, "-c", KILLED, *moment]).returncode == -signal.SIGKILL
    assert dump(own_home / FILE_NAME) == old_file
    host = open_host()
    assert (evenings(host), host.database.news, host.database.trouble) == (MIGRATED, None, None)
    assert [dump(copy) for copy in own_home.glob("*.format-*")] == [old_file]


def test_without_room_for_the_copy_the_file_stays_as_it_is(old_file, own_home, open_host, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("os.fsync", full)
    host = open_host()
    assert (evenings(host), host.database.is_on_disk) == (MIGRATED, False)
    assert dump(own_home / FILE_NAME) == old_file


def test_a_damaged_old_file_is_rescued_and_upgraded(old_file, own_home, open_host):
    run_sql(own_home, "DROP INDEX games_by_time")
    host = open_host()
    assert (host.database.news.code, evenings(host)) == ("rescued", MIGRATED)


def test_those_who_dropped_out_get_their_places_from_the_moves(old_file, open_host, own_home):
    match = play_out(Match("nacktfrosch", ["A", "B", "C", "D", "E"], seed=3))
    seats = json.dumps([{"name": name, "level": None, "user": ""} for name in match.players])
    moves = ", ".join(f"(5, {number}, '{text}')" for number, text in enumerate(match.moves))
    run_sql(
        own_home,
        f"""UPDATE games SET game = 'nacktfrosch', seats = '{seats}', options = '{json.dumps(match.options)}',
            moves = {len(match.moves)}, winners = '{match.winners}', scores = '{match.scores}' WHERE id = 5;
        DELETE FROM moves WHERE game = 5; INSERT INTO moves VALUES {moves}""",
    )
    assert evenings(open_host())[0] == {
        5: [5 - [*match.state.own.out, *match.winners].index(seat) for seat in range(5)]
    }


def test_a_private_game_leaves_an_evening_that_others_now_see_whole(own_home, open_host):
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-2.sql").read_text(encoding="utf-8"))
    for id, guest, dice in ((2, "clara", "program"), (1, "ben", "sheet")):
        seats = json.dumps([{"name": user.title(), "level": None, "user": user} for user in ("anna", guest)])
        terms = json.dumps({"dice": dice, "owner": "anna", "shared": True, "private": True})
        run_sql(own_home, f"UPDATE games SET seats = '{seats}', terms = '{terms}' WHERE id = {id}")
    run_sql(own_home, "UPDATE evenings SET owner = 'anna' WHERE id = 1")
    for user, ids in (("ben", [1]), ("clara", [2]), ("anna", [1, 2])):
        book = Book(open_host(), user)
        assert (
            sorted(each.game.id for evening in book.evenings() for each in book.report(evening).games) == ids
        )


def test_the_sample_of_format_3_has_its_people_kitty_and_tournament(own_home, capsys):
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-3.sql").read_text(encoding="utf-8"))
    assert main(["kitty", "--json"]) == 0
    kitty = json.loads(capsys.readouterr().out)
    owed = {each["name"]: each["owes"] for each in kitty["people"]}
    assert (kitty["cash"], owed) == (70, {"Klara": 150, "Anna": 120, "Ben": 0})
    assert main(["tournaments", "--json"]) == 0
    [tournament] = json.loads(capsys.readouterr().out)
    assert (tournament["clock"], [each["result"] for each in tournament["games"]]) == (
        "5+3",
        ["1-0", "-/+", None],
    )


def test_the_sample_of_format_2_has_its_evening(own_home, open_host):
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-2.sql").read_text(encoding="utf-8"))
    book = Book(host := open_host(), LOCAL)
    report = book.report(book.find(2))
    assert (report.evening.group, report.games[0].places) == ("Würfelrunde", [1, 2, 3])
    assert [(each.name, each.pays) for each in report.standings] == [("Anna", 0), ("Ben", 0), ("Clara", 50)]
    late = report.games[1].game
    assert (late.counts, load_match(host.database, late).scores) == (False, [105, 300, 0])
