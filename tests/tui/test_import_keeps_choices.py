"""What an import does to a game that was discounted, corrected or deleted meanwhile."""

import asyncio
from contextlib import closing

import pytest

from tests.tui.driver import new_host
from tests.tui.storing import chicago, move
from tui.cli import main
from tui.history.book import Book
from tui.history.treasury import Treasury
from tui.model.seats import LOCAL, Terms, read_seats
from tui.store.settings import Settings


@pytest.fixture
def homes(tmp_path, monkeypatch, clock):
    """Two hosts, and a function that runs a command in the home of one."""
    monkeypatch.chdir(tmp_path)

    def run(host, command):
        monkeypatch.setenv("SPIELKISTE_HOME", str(host.database.folder))
        assert main(command.split()) == 0

    with closing(new_host(tmp_path / "here")) as here, closing(new_host(tmp_path / "there")) as there:
        yield here, there, run


def counts_and_scores(host):
    return [(game.counts, list(game.scores)) for game in host.games(LOCAL)]


@pytest.mark.parametrize("saving", ["backup copy", "export 1 --output copy"])
def test_an_earlier_copy_does_not_make_a_game_count_again(homes, saving):
    here, _, run = homes
    here.release(chicago(here, Anna=111, Ben=223))
    run(here, saving)
    Book(here, LOCAL).set_counts(1, False)
    run(here, "import copy")
    assert counts_and_scores(here) == [(False, [300, 7])]


@pytest.mark.parametrize("saving", ["backup copy", "export 1 --output copy"])
def test_moves_that_were_made_later_elsewhere_arrive_and_the_game_still_does_not_count(homes, saving):
    here, there, run = homes
    options = {"target": 1, "finish_round": "on"}
    seats = read_seats(["Anna", "Ben"])
    here.release(here.new_table("chicago", seats, Terms("sheet"), options, moves=["result 1 1 1"]))
    run(here, "backup first")
    run(there, "import first")
    Book(here, LOCAL).set_counts(1, False)
    move(there.resume(there.find(LOCAL, 1)), "result 2 2 3")
    run(there, saving)
    run(here, "import copy")
    assert counts_and_scores(here) == [(False, [300, 7])]


def test_a_correction_that_the_deleter_had_not_seen_is_kept_in_an_uncounted_copy(homes):
    here, there, run = homes
    here.release(chicago(here, Anna=111, Ben=223))
    run(here, "backup first")
    run(there, "import first")
    table = here.resume(here.find(LOCAL, 1))
    table.correct(LOCAL, 1, "result 2 2 5")
    here.release(table)
    Book(there, LOCAL).delete(1)
    run(there, "backup second")
    run(here, "import second")
    assert counts_and_scores(here) == [(False, [300, 9])]


@pytest.mark.parametrize("saving", ["backup copy", "export 1 --output copy"])
def test_a_game_that_was_brought_back_outlasts_its_deletion_elsewhere(homes, saving):
    here, there, run = homes
    here.release(chicago(here, Anna=111, Ben=223))
    run(here, saving)
    Book(here, LOCAL).delete(1)
    run(here, "backup without")
    run(there, "import without")
    run(here, "import copy")
    run(there, "backup deleted")
    run(here, "import deleted")
    assert counts_and_scores(here) == [(True, [300, 7])]


def test_a_fine_arrives_once_however_often_it_is_imported(homes):
    here, there, run = homes
    there.release(chicago(there, Anna=111, Ben=223))
    run(there, "kitty --fine Ben 2")
    run(there, "backup copy")
    for _ in range(2):
        run(here, "import copy")
    kitty = asyncio.run(Treasury(Book(here, LOCAL)).kitty(""))
    assert [(each.kind, each.name, each.amount) for each in kitty.entries] == [("fine", "Ben", 200)]


def test_lessons_add_up_and_other_settings_stay(homes):
    here, there, run = homes
    for host, lesson, theme in ((here, "dame", "light"), (there, "halma", "dark")):
        Settings(host.database, LOCAL).set("lessons", [lesson])
        Settings(host.database, LOCAL).set("theme", theme)
    run(there, "backup copy")
    run(here, "import copy")
    settings = Settings(here.database, LOCAL)
    assert (settings.get("lessons"), settings.get("theme")) == (["dame", "halma"], "light")
