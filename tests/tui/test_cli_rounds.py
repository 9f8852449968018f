"""The commands for evenings, seasons and moving house."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.tui.driver import new_host
from tests.tui.storing import chicago, move, start, stored_moves
from tui.cli import main
from tui.history.book import Book
from tui.model.seats import LOCAL
from tui.scoring.outcome import Tie
from tui.store.database import FILE_NAME

SAMPLES = Path(__file__).parent.parent / "samples"
PDN = '[Date "2020.03.04"]\n[Black "Anna"]\n[White "Ben"]\n\n1. 11-15 22-18 1-0\n\n'


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        assert main(command.split()) == status
        out, err = capsys.readouterr()
        assert (out if status else err) == ""
        return err if status else json.loads(out) if "--json" in command else out

    return run


@pytest.fixture
def host(open_host, clock):
    """Two Fridays, in a file that stays open. Game 2 is a Stechen, which Clara loses."""
    book = Book(host := open_host(), LOCAL)
    book.save(book.current(), group="<b>x", stake=50)
    chicago(host, **{"=1+1": 111, "May 1": 223, "Clara": 223})
    table = book.stechen(1, Tie("last", (1, 2)))
    move(table, "result 1 2 3")
    move(table, "result 2 2 3")
    clock.wait(7 * 24)
    chicago(host, clara=111, Ben=223)
    return host


def test_evenings_and_season(host, run):
    assert run("evenings --json") == [
        {"id": 2, "date": "2026-12-25", "group": "<b>x", "players": ["clara", "Ben"], "games": [3]},
        {"id": 1, "date": "2026-12-18", "group": "<b>x", "players": ["=1+1", "May 1", "Clara"], "games": [1]},
    ]
    assert {"name": "Clara", "evenings": 2, "games": 2, "wins": 1, "lasts": 1, "marks": 1} in run(
        "season --json"
    )
    assert [each["name"] for each in run("season --json --from 25.12.2026 --game Chicago")] == [
        "clara",
        "Ben",
    ]
    assert run("season --json") == run("season --json --group <B>X") != run("season --json --group y")
    assert "18.12.2026" in run("evenings --lang de")
    assert "Schnitt" in run("season --game chicago --lang de")


@pytest.mark.parametrize("command", ["export --evening 1", "season --to 2026-12-24 --group <b>x"])
def test_names_stay_text_on_paper(host, run, command):
    head, *rows = csv.reader(io.StringIO(run(f"{command} --format csv --lang de")), delimiter=";")
    assert {row[0]: row[head.index("Zahlt")] for row in rows} == {
        "'=1+1": "0,00",
        "'May 1": "0,00",
        "Clara": "0,50",
    }
    assert {len(row) for row in rows} == {len(head)}
    assert r"\<b\>x" in run(f"{command} --format markdown")
    page = run(f"{command} --format html")
    assert ("&lt;b&gt;x" in page, "<b>" in page, "€0.50" in page) == (True, False, True)


def test_a_backup_of_an_open_file_moves_house_once(host, run, tmp_path, monkeypatch):
    questions = ("history --json", "evenings --json", "season --format csv")
    answers = list(map(run, questions))
    assert run("backup one.db") == run("backup one.db") == "2 games are saved in one.db.\n"
    assert run("import one.db") == "0 games were added. 2 were here already.\n"
    monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path / "new"))
    assert "Import it first" in run("backup one.db", 1)
    run("import one.db")
    assert run("import one.db").startswith("0 games")
    assert list(map(run, questions)) == answers
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "new", "one.db"]


def test_an_import_brings_later_moves_and_overwrites_none(open_host, run, tmp_path, monkeypatch):
    there = open_host()
    tables = [start(there, "@a1") for _ in range(3)]
    run("backup early.db")
    for table in tables[:2]:
        move(table, "@d1")
        move(table, "@g1")
    run("backup late.db")
    monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path / "new"))
    run("import early.db")
    with closing(new_host(tmp_path / "new")) as here:
        for id in (2, 3):
            move(here.resume(here.find(LOCAL, id)), "@b2")
        for file in ("late.db", "late.db", "early.db"):
            run(f"import {file}")
        later, own = ["@a1", "@d1", "@g1"], ["@a1", "@b2"]
        assert stored_moves(here) == {1: later, 2: own, 3: own, 4: later}
        assert [game.id for game in here.games(LOCAL) if not game.counts] == [4]


def test_old_backups_records_and_pdn_are_merged_once(host, run, tmp_path):
    with closing(sqlite3.connect("old.db")) as old:
        old.executescript((SAMPLES / "database-1.sql").read_text(encoding="utf-8"))
    shutil.copy(SAMPLES / "record-format-1.txt", "record.txt")
    Path("own.txt").write_text(run("export 3"), encoding="utf-8")
    Path("two.pdn").write_text(PDN * 2)
    before = Path("old.db").read_bytes()
    added = [run(f"import {file}")[0] for file in ("old.db", "record.txt", "own.txt", "two.pdn") * 2]
    assert "".join(added) == "21020000"
    assert Path("old.db").read_bytes() == before
    assert sorted(each["games"] for each in run("evenings --json")) == [[1], [3], [4, 5], [6], [7, 8]]
    assert run("evenings --json")[-1]["date"] == "2020-03-04"


def test_deleting_asks_first(host, run, monkeypatch):
    for answer, status in (("", 1), ("n\n", 1), ("j\n", 0)):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        run("delete 1", status)
    assert [game["id"] for game in run("history --json")] == [3]
    run("delete 3 --yes")
    assert run("evenings --json") == []


def test_what_is_refused_names_its_cause_and_changes_nothing(host, run, own_home):
    run("backup good.db")
    good = Path("good.db").read_bytes()
    Path("cut.db").write_bytes(good[: len(good) // 2])
    Path("empty.db").touch()
    Path("newer.db").write_bytes(good[:63] + b"\4" + good[64:])
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = list(host.database.connection.iterdump())
    for command, cause in {
        "season --from 31.02.2026": "“31.02.2026” is not a date",
        "season --to 12/18/2026": "is not a date",
        "season --from 2.1.2027 --to 1.1.2027": "after its end",
        "season --game chikago": "Chicago",
        "season --format pdn": "csv, markdown, html.",
        "export --evening 9": "no evening 9",
        "delete 9 --yes": "no stored game 9",
        "import empty.db": "empty.db is empty",
        "import cut.db": "damaged or incomplete",
        "import newer.db": "newer Spielkiste",
        "import other.db": "not one of Spielkiste's",
        "import good.db --no-files": "--no-files",
        "backup new.db --no-files": "--no-files",
        "backup missing/new.db": "cannot be written",
        "backup other.db": "not an earlier backup",
        f"backup {own_home / FILE_NAME}": "not an earlier backup",
    }.items():
        [line] = run(command, 1).splitlines()
        assert cause in line
    assert list(host.database.connection.iterdump()) == before
