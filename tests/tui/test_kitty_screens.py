"""Fines, payments and a new stake, by keys."""

import pytest

from tests.tui.driver import new_host, playing, running
from tests.tui.rounds import keep_season, macao
from tests.tui.scenes import with_a_past
from tests.tui.test_past_evenings import press
from tui.history.book import Book
from tui.history.treasury import Treasury
from tui.model.seats import LOCAL
from tui.screens.routes import ShowHistory, ShowReport


@pytest.fixture
def book():
    keep_season(host := new_host())
    yield Book(host, LOCAL)
    host.close()


async def test_a_fine_is_three_keys_away_and_its_reason_is_remembered(book):
    async with playing("macao", "Anna,Ben", dice="sheet", host=book.host) as anna:
        await anna.type("!21")
        assert "Ben is fined €0.50. (Late)" in anna.text
        await anna.type("!10")
        await anna.press(*"1,20", "down", *"Phone", "enter")
        await anna.type("!21")
        assert anna.match.moves == []
    fines = book.report(book.current()).fines
    assert [(each.name, each.amount, each.note) for each in fines] == [
        ("Ben", 50, "Late"),
        ("Anna", 120, "Phone"),
        ("Ben", 120, "Phone"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "pays"), [("1", 0), ("2", 200), ("escape", 0)])
async def test_a_new_stake_asks_for_which_games(book, answer, pays):
    macao(book.host, ("Anna", "Ben"), 12, 9)
    async with playing("macao", "Anna,Ben", dice="sheet", host=book.host) as anna:
        await anna.type("g#")
        await anna.press("down", "down", "2", "enter")
        assert "For which games does the stake of €2.00 hold?" in anna.text
        await anna.press(answer)
    assert (book.report(book.current()).pot, book.current().stake) == (pays, 0 if answer == "escape" else 200)


async def test_paying_spending_correcting_and_deleting(book):
    async def figures():
        kitty = await Treasury(book).kitty("Pub")
        return kitty.cash, dict(kitty.people)["Emil"]

    async with running(ShowHistory("kitty", "Pub"), host=book.host) as anna:
        await press(anna, "enter")
        assert "Emil pays" in anna.text
        await press(anna, "enter")
        assert await figures() == (150, 0)
        await press(anna, "a", *"0.4", "enter")
        assert "€1.10 in cash" in anna.text
        await press(anna, "home", *["down"] * 7, "enter", "1", "enter")
        assert await figures() == (60, 50)
        await press(anna, "d", "y")
        assert await figures() == (-40, 150)


@pytest.mark.parametrize("key", ["c", "s"])
async def test_the_way_back_from_the_kitty_and_the_season_is_to_the_reckoning(key):
    async with with_a_past(lambda evening: ShowReport(evening, ending=True)) as anna:
        report = anna.page
        await anna.press(key)
        await anna.until(lambda: anna.page is not report and not anna.app.gate.held)
        await anna.press("escape")
        assert anna.page is report
