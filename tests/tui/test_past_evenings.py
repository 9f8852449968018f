"""Past evenings and the season, on the screen."""

import pytest

from tests.tui.driver import new_host, running
from tests.tui.headless import lines_of
from tests.tui.rounds import keep_season
from tests.tui.test_evening import row_of
from tui.boards.panels.chart import Curve, paint_chart
from tui.paint.canvas import Canvas
from tui.paint.terminal_style import TerminalStyle
from tui.screens.routes import ShowHistory
from tui.store.games import list_games


@pytest.fixture
def host():
    host = new_host()
    keep_season(host)
    yield host
    host.close()


async def press(player, *keys):
    """Input is held while a tab is loaded."""
    await player.press(*keys)
    await player.until(lambda: not player.app.gate.held)


async def test_the_season_is_narrowed_down_by_group_and_dates_and_exported(host, tmp_path):
    async with running(ShowHistory(), host=host, folder=tmp_path) as anna:
        await press(anna, "left")
        await press(anna, "left")
        assert row_of(anna, "Anna") == ["4", "6", "3", "2", "2", "8.0", "12", "€0.50"]
        await press(anna, "f", "right", "right", "down", *"11.12.2026", "down", *"2026-12-1", "enter")
        assert "is later than" in anna.text
        await press(anna, "8", "enter")
        assert "Oma" not in anna.text
        assert row_of(anna, "Ben")[:7] == ["2", "3", "2", "0", "0", "11.7", "12"]
        await press(anna, "enter")
        assert row_of(anna, "Macao")[:3] == ["3", "11.7", "12"]
        await press(anna, "escape", "p")
        await anna.click_text("CSV")
        assert "Emil" in next(tmp_path.glob("*.csv")).read_text(encoding="utf-8")


async def test_a_past_evening_opens_with_its_sheets_and_a_game_need_not_count(host):
    async with running(ShowHistory("evenings"), host=host) as anna:
        await press(anna, "down", "enter")
        assert "Kitty  €1.00" in anna.text
        await press(anna, "tab", "x", "tab")
        assert "Kitty  €0.50" in anna.text
        await press(anna, "tab", "down", "enter")
        assert anna.match.scores == [12, 11, 8, 7, 5]
        await press(anna, "g")
        assert "does not count" in anna.text
        await press(anna, "escape")
        assert "Family" in anna.text


async def test_a_game_is_deleted_only_when_that_is_confirmed(host):
    async with running(ShowHistory(), host=host) as anna:
        await press(anna, "d", "enter")
        assert len(list_games(host.database, "")) == 6
        await press(anna, "d", "y", "tab")
        assert len(list_games(host.database, "")) == 5
        assert "Oma" not in anna.text


async def test_two_players_are_merged_unless_they_sat_together(host):
    async with running(ShowHistory("season"), host=host) as anna:
        await press(anna, *"rBen", "enter", "y")
        assert "Anna" in anna.page.complaint and row_of(anna, "Ben")[2] == "2"
        await press(anna, "down", "down")
        await press(anna, *"rBen", "enter", "y")
        assert "Oma" not in anna.text and row_of(anna, "Ben")[:3] == ["4", "6", "3"]


def test_the_chart_needs_neither_colours_nor_more_than_ascii():
    canvas = Canvas(40, 5, TerminalStyle("none", ascii_only=True))
    lines = [Curve("Anna", [0, 2, 3]), Curve("Axel", [1, 2, 2]), Curve("Ben", [0, 0, 1], since=1)]
    paint_chart(canvas, "Wins", lines, ("4.12.", "18.12."))
    assert [row.rstrip() for row in lines_of(canvas)] == [
        "Wins",
        "1. Axel------Anna---------------- Anna 3",
        "2. Anna------Axel======---------- Axel 2",
        "3.           Ben----------------- Ben 1",
        "   4.12.                   18.12.",
    ]
