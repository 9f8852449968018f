"""Coming and going, the free sheet and finished sheets, at the table and in the app."""

import io
import time
from contextlib import closing

import pytest

from rules.notes import RefusalError
from tests.tui.driver import new_host, playing, running
from tui.actions import EditEntry, RenameSeat
from tui.cli import main
from tui.export import export
from tui.history.book import Book
from tui.model.seats import LOCAL, Seat, Terms, read_seats
from tui.scoring.outcome import Tie, outcomes_of
from tui.scoring.players import records_of
from tui.screens.routes import OpenGame, SetUp
from tui.setup.remembered import remembered_sheets
from tui.store.replay import load_match
from tui.table.player_view import PlayerView
from tui.table.playing_on import play_on
from tui.text.words import Words

ROUND = ["result 1 6 4", "result 2 2 3", "result 1 1 2"]


@pytest.fixture
def host():
    with closing(new_host()) as host:
        yield host


def stored(host):
    return host.games(LOCAL)[0]


def test_seats_follow_a_join_through_the_store_undo_and_rename(host):
    table = host.new_table("chicago", read_seats(["Anna", "Ben"]), Terms("sheet"), moves=ROUND)
    for move in ("join Jürgen", "result 6 6 6", "join CPU", "leave 0"):
        PlayerView(table, LOCAL, Words("en")).play(move)
    table.rename(LOCAL, 2, "Jörg #2")
    assert [seat.level for seat in table.seats] == [None, None, None, "medium"]
    match = load_match(host.database, stored(host))
    assert match.players == stored(host).players == ["Anna", "Ben", "Jörg #2", "cpu:medium"]
    assert "1,164,7,180," in export(match, "csv", Words("en"))
    assert len(play_on(host, table, 3).seats) == 2
    table.correct(LOCAL, 3, count=4)
    assert host.find(LOCAL, table.id).players == ["Anna", "Ben"]


def test_who_has_left_has_not_lost(host):
    host.new_table("macao", read_seats("ABC"), Terms("sheet"), moves=["leave 0", "result 9", "result 8"])
    lost = {record.name: record.tally.lost for record in records_of(outcomes_of(host.games(LOCAL)))}
    assert lost == {"A": 0, "B": 0, "C": 1}


def test_nobody_joins_a_stechen(host):
    tied = host.new_table("macao", read_seats("AB"), Terms("sheet"), moves=["result 9", "result 9"])
    table = Book(host, LOCAL).stechen(tied.id, Tie("first", (0, 1)))
    with pytest.raises(RefusalError, match="stechen-closed"):
        table.submit(LOCAL, 0, 0, "join C")


def test_guests_speak_only_for_themselves(host):
    table = host.new_table("chicago", [Seat(name, user=name) for name in "abc"], Terms(owner="a"))
    for move in ("leave 0", "skip", "join Zoe"):
        with pytest.raises(RefusalError, match="not-your"):
            table.submit("b", 1, 0, move)
    table.submit("b", 1, 0, "leave 1")
    assert table.match.gone == [1]


async def test_coming_and_going_by_mouse():
    async with playing("chicago", "Anna,Ben,Clara", dice="sheet", moves=ROUND) as anna:
        await anna.click_on(RenameSeat(0))
        await anna.click_text("Anna makes this turn up later")
        assert "owes 1" in anna.text
        await anna.press("m")
        await anna.click_text("Somebody joins")
        await anna.type("McDora\n666\n")
        assert not anna.page.complaint, "Enter after a whole throw"
        assert anna.match.scores == [164, 7, 202, 180]
        await anna.press("m")
        await anna.choose_in_menu("Resign")
        await anna.press("2")
        assert "ends for everybody" in anna.text
        await anna.press("down", "enter")
        assert (anna.match.gone, anna.match.over) == ([1], False)
        await anna.press("home")
        assert "McDora" not in anna.text
        await anna.press("end", "e")
        assert "McDora joins" in anna.text


async def test_who_cannot_join_plays_the_rematch():
    async with playing("nacktfrosch", "Anna,Ben,Clara", dice="sheet") as anna:
        await anna.type("/join Dora\n")
        assert "Dora plays from the next game" in anna.text
        await anna.type("/leave 1\n66661111")
        await anna.press("n")
        assert anna.match.players == ["Clara", "Anna", "Dora"]


async def test_a_free_sheet_is_set_up_kept_and_remembered():
    async with running(SetUp("zettel", 2)) as anna:
        await anna.click_text("Title")
        await anna.type("Mau Mau")
        await anna.press("end", "right", "up", "up", "up", "up")
        await anna.type("Low, High\n")
        await anna.press("down")
        await anna.type("50+300")
        assert "50+300 = 350" in anna.text
        await anna.type("\n-20\n")
        await anna.press("backspace", "backspace", "enter")
        await anna.click_on(EditEntry(0))
        await anna.type("7\n")
        assert anna.match.moves == ["result 7 row 2", "result -2 row 1"]
        assert "Mau Mau" in anna.lines[0]
        assert [each["rows"] for each in remembered_sheets(anna.page.session.settings)] == ["Low,High"]


async def test_an_old_sheet_asks_and_one_backspace_erases_no_result(host, monkeypatch):
    with monkeypatch.context() as last_week:
        last_week.setattr(time, "time", lambda now=time.time(): now - 7 * 86400)  # noqa: B008
        seats = read_seats(["Anna", "Ben"])
        host.release(host.new_table("macao", seats, Terms("sheet"), moves=["result 9", "result 11"]))
    old = stored(host)
    async with running(OpenGame(old), host=host) as anna:
        for key in ("backspace", "u", "e"):
            await anna.press(key)
            assert "Change it?" in anna.text
            await anna.press("enter")
        anna.app.leave = lambda: None
        await anna.press("backspace", "ctrl+c", "n")  # which quits, and is no yes
        assert anna.match.over
        await anna.press("backspace", "y")
        assert not anna.match.over
        assert stored(host) == old
    assert stored(host).winners == [1]
    async with running(OpenGame(old), host=host) as anna:
        await anna.press("backspace", "y", "backspace", "backspace", "8", "enter")
    assert (stored(host).winners, stored(host).changed) == ([0], old.changed)


def test_the_command_line_points_to_the_free_sheet_and_plays_it(capsys, monkeypatch):
    for game in ("canasta", "skat", "chikago"):
        assert main(["sheet", game])
        [line] = capsys.readouterr().err.splitlines()
        assert f"sheet zettel --option title={game.title()}" in line
    assert main(["play", "zettel", "--players", "Anna,cpu", "--plain"])
    assert "no computer" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin", io.StringIO("Paar 5+5\nkommt Özge\nspäter\nverloren ben\n"))
    options = ["--option", "title=Canasta", "--option", "rows=Eins,Paar"]
    assert not main(["sheet", "zettel", "--players", "Anna,Ben", "--plain", "--lang", "de", *options])
    said = capsys.readouterr().out
    assert all(part in said for part in ("10 Punkte für Anna (Paar).", "Özge kommt dazu.", "Ben verliert."))
    assert not main(["sheet", "canasta", "--blank"])
    assert "Paar │" in capsys.readouterr().out
