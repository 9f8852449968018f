"""Tournaments at one keyboard, and in the games file."""

import asyncio
import csv
import io
import json

import pytest

from rules.notes import RefusalError
from tests.tui.driver import new_host, running
from tests.tui.storing import move, run_sql
from tui.cli import main
from tui.history.book import Book
from tui.history.tournaments import Tournaments
from tui.model.seats import LOCAL
from tui.screens.routes import KeepScore, ShowTournament, ShowTournaments
from tui.setup.tournament import TournamentDraft
from tui.store.settings import Settings

THREE = ("Anna", "Ben", "Clara")  # they play Anna-Ben, Ben-Clara and Clara-Anna


def create(host, names=THREE, game="muehle", user=LOCAL, **choices):
    draft = TournamentDraft(host, Settings(host.database, user), user, game, names)
    vars(draft).update(choices)
    return draft.create().uid


def verdicts(host, uid):
    return [each.verdict for each in host.director.cross_table(host.director.find(uid)).fixtures]


def listed(capsys):
    capsys.readouterr()
    assert main(["tournaments", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def points(tournament):
    return {each["name"]: each["points"] for each in tournament["standings"]}


@pytest.fixture
def held(open_host):
    """Anna has beaten Ben here, Ben and Clara have drawn on a real board, and Clara has withdrawn."""
    uid, own = create(host := open_host()), Tournaments(host, LOCAL)
    move(own.table_for(uid, 0), "resign 1")
    own.rule(uid, 1, "1/2-1/2")
    own.withdraw(uid, 2)
    host.close()
    return uid


HELD = {"Anna": 2, "Ben": 0.5, "Clara": 0.5}


@pytest.mark.parametrize(
    ("names", "choices", "code"),
    [
        (THREE[:2], {}, "tournament-size"),
        ([f"P{number}" for number in range(17)], {}, "tournament-size"),
        (["cpu"] * 3, {}, "tournament-needs-person"),
        (["Omi Lu", "Ben", "omilu"], {}, "name-twice"),
        (THREE, {"clock": "soon"}, "clock-form"),
        (["Anna", "Ben", "cpu"], {"game": "zettel"}, "no-computer"),
    ],
)
def test_what_cannot_be_held_is_refused(open_host, names, choices, code):
    with pytest.raises(RefusalError, match=code):
        create(host := open_host(), names, **choices)
    assert Tournaments(host, LOCAL).all() == []


def test_the_command_lists_shows_and_exports(held, capsys):
    [tournament] = listed(capsys)
    assert (points(tournament), tournament["over"]) == (HELD, True)
    assert [(each["result"], each["id"]) for each in tournament["games"]] == [
        ("1-0", 1),
        ("1/2-1/2", None),
        ("-/+", None),
    ]
    assert main(["tournaments"]) == main(["tournaments", "1"]) == 0
    assert capsys.readouterr().out.count("Anna wins the tournament.") == 2
    assert main(["tournaments", "--format", "csv", "--lang", "de"]) == 0
    rows = list(csv.reader(io.StringIO(capsys.readouterr().out), delimiter=";"))
    assert rows[1:3] == [
        ["Anna", "2", "2", "1", "1", "", "1", "1"],
        ["Ben", "2", "0,5", "0,25", "2", "0", "", "0,5"],
    ]
    assert main(["tournaments", "9"]) != 0


def test_a_name_stays_text_in_each_export(open_host, capsys):
    create(open_host(), ["<b>Anna", "=1+1", "*Ben*"])
    for format, text in (("html", "&lt;b&gt;Anna"), ("csv", "'=1+1"), ("markdown", r"\*Ben\*")):
        assert main(["tournaments", "--format", format]) == 0
        assert text in capsys.readouterr().out


def test_it_follows_a_rename_also_of_somebody_without_a_stored_game(held, capsys):
    assert main(["rename", "Clara", "Klara"]) == main(["rename", "anna", "Anne"]) == 0
    assert points(listed(capsys)[0]) == {"Anne": 2, "Ben": 0.5, "Klara": 0.5}
    assert main(["rename", "Klara", "Ben"]) != 0
    assert "both play in tournament 1" in capsys.readouterr().err


def test_it_follows_a_merge_with_somebody_else(held, open_host, capsys):
    create(open_host(), ["Dora", "Emil", "Klärchen"])
    assert main(["rename", "Clara", "Klärchen"]) == 0
    assert "Klärchen" in points(listed(capsys)[1])


def test_it_travels_in_a_backup_and_both_sides_come_to_agree(held, tmp_path, own_home, monkeypatch, capsys):
    def carry(source, target, name):
        for home, command in ((source, "backup"), (target, "import")):
            monkeypatch.setenv("SPIELKISTE_HOME", str(home))
            assert main([command, str(tmp_path / name)]) == 0

    carry(own_home, there := tmp_path / "there", "one")
    assert points(listed(capsys)[0]) == HELD
    own = Tournaments(host := new_host(there), LOCAL)
    own.bring_back(held, 2)
    move(own.table_for(held, 2), "resign 1")
    host.close()
    carry(there, own_home, "two")
    assert points(listed(capsys)[0]) == {"Clara": 1.5, "Anna": 1, "Ben": 0.5}


def test_a_deleted_one_leaves_its_games_and_comes_back_from_ones_own_backup(
    held, open_host, tmp_path, capsys
):
    assert main(["backup", backup := str(tmp_path / "backup")]) == 0
    book = Book(host := open_host(), LOCAL)
    for change in (lambda: book.delete(1), lambda: book.set_counts(1, False)):
        with pytest.raises(RefusalError, match="part-of-tournament"):
            change()
    Tournaments(host, LOCAL).delete(held)
    assert (listed(capsys), len(host.games(LOCAL))) == ([], 1)
    assert main(["import", backup]) == 0
    assert points(listed(capsys)[0]) == HELD


def test_damage_to_it_is_mended_from_the_snapshot(held, own_home, capsys):
    run_sql(own_home, "UPDATE rulings SET verdict = '1-0'; UPDATE tournaments SET cycles = 2")
    assert points(listed(capsys)[0]) == HELD


def test_a_result_that_waits_to_be_saved_counts(open_host):
    uid = create(host := open_host())
    table = Tournaments(host, LOCAL).table_for(uid, 0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(host.database, "write", lambda change: False)
        move(table, "resign 0")
        assert verdicts(host, uid)[0] == "0-1"


def test_a_ruling_stops_a_game_which_goes_on_if_that_is_taken_back(open_host):
    uid, own = create(host := open_host()), Tournaments(host, LOCAL)
    move(table := own.table_for(uid, 0), "@a1")
    own.rule(uid, 0, "-/+")
    assert (table.match.winners, table.stored.counts) == ([1], False)
    own.rule(uid, 0, None)
    table = own.table_for(uid, 0)
    assert (table.match.moves, table.stored.counts, verdicts(host, uid)[0]) == (["@a1"], True, None)
    move(table, "resign 1")
    with pytest.raises(RefusalError, match="already-decided"):
        own.rule(uid, 0, "0-1")


async def test_computers_play_each_other_unwatched_and_give_no_move_back(open_host):
    uid = create(host := open_host(), ["cpu:easy", "cpu:even", "Anna"], "kleine-muehle", clock="1")
    async with asyncio.timeout(30):
        while not verdicts(host, uid)[0]:
            await asyncio.sleep(0.01)
    table = Tournaments(host, LOCAL).table_for(uid, 2)
    move(table, table.match.legal()[0])
    for attempt in (lambda: table.propose(LOCAL, "undo"), lambda: table.correct(LOCAL, 0)):
        with pytest.raises(RefusalError, match="no-undo-in-tournament"):
            attempt()
    assert (table.terms.clock, table.terms.hints) == ((60, 0), False)


async def test_the_evening_offers_one_for_a_game_that_only_two_can_play():
    async with running(KeepScore()) as player:
        await player.type("Anna, Ben, Clara\ndame")
        assert "As a tournament" in player.text
        await player.type("\n\n\n/resign 1\n")
        await player.type("ne0e1")
        assert "★ Clara wins the tournament." in player.text
        await player.go(KeepScore())
        await player.type("tourn\nmill\n\n")
        await player.go(KeepScore())
        await player.click_text("Tournament: ")
        await player.press("enter")
        assert "Round 1 of 3" in player.text


async def test_a_finger_does_it_all_on_a_phone(open_host):
    create(host := open_host())
    async with running(ShowTournaments(), host=host, size=(44, 30), by_touch=True, in_browser=True) as player:
        taps = ["Nine Men", "Result", "Ben wins", "Menu", "Withdraw", "Clara", "Yes"]
        for text in taps:
            await player.click(*(player.place_of(text) if text != "Clara" else in_dialog(player, text)))
        assert "Ben wins the tournament" in player.text
        for text in ("Menu", "Export", "Markdown"):
            await player.click_text(text)
        assert "# Tournament" in player.text


def in_dialog(player, text):
    box = player.dialogs[-1].box.region
    return next(
        (line.index(text, box.x), y) for y in box.line_range if text in (line := player.lines[y])[box.x :]
    )


@pytest.mark.parametrize(
    ("size", "cycles", "cells"), [((80, 24), 2, 30), ((44, 30), 1, 15), ((44, 30), 2, 0)]
)
async def test_sixteen_players_fit(open_host, size, cycles, cells):
    uid = create(host := open_host(), [f"Player {number}" for number in range(1, 17)], cycles=cycles)
    async with running(ShowTournament(uid), host=host, size=size) as player:
        await player.press("tab")
        row = next(line for line in player.lines if line.lstrip().startswith("16 "))
        assert (row.count("·"), row.split()[-2:]) == (cells, ["0", "0"])
