"""Past evenings and the season, on the screen."""

import pytest

from tests.tui.driver import new_host, running
from tests.tui.headless import lines_of
from tests.tui.rounds import keep_season
from tests.tui.test_evening import row_of
from tui.boards.panels.chart import Line, paint_chart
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


async def test_the_season_is_narrowed_down_by_group_and_dates_and_exported(host, tmp_path):
    async with running(ShowHistory(), host=host, folder=tmp_path) as anna:
        await anna.press("left")
        assert row_of(anna, "Anna") == ["4", "6", "3", "2", "2", "8.0", "12", "€0.50"]
        await anna.press("f", "right", "right", "down", *"11.12.2026", "down", *"2026-12-1", "enter")
        assert "is later than" in anna.text
        await anna.press("8", "enter")
        assert "Oma" not in anna.text
        assert row_of(anna, "Ben")[:7] == ["2", "3", "2", "0", "0", "11.7", "12"]
        await anna.press("enter")
        assert row_of(anna, "Macao")[:3] == ["3", "11.7", "12"]
        await anna.press("escape", "p")
        await anna.click_text("CSV")
        assert "Emil" in next(tmp_path.glob("*.csv")).read_text(encoding="utf-8")


async def test_a_past_evening_opens_with_its_sheets_and_a_game_need_not_count(host):
    async with running(ShowHistory("evenings"), host=host) as anna:
        await anna.press("down", "enter")
        assert "Kitty  €1.00" in anna.text
        await anna.press("tab", "x", "tab")
        assert "Kitty  €0.50" in anna.text
        await anna.press("tab", "down", "enter")
        assert anna.match.scores == [12, 11, 8, 7, 5]
        await anna.press("g")
        assert "does not count" in anna.text
        await anna.press("escape")
        assert "Family" in anna.text


async def test_a_game_is_deleted_only_when_that_is_confirmed(host):
    async with running(ShowHistory(), host=host) as anna:
        await anna.press("d", "enter")
        assert len(list_games(host.database, "")) == 6
        await anna.press("d", "y", "tab")
        assert len(list_games(host.database, "")) == 5
        assert "Oma" not in anna.text


async def test_two_players_are_merged_unless_they_sat_together(host):
    async with running(ShowHistory("season"), host=host) as anna:
        await anna.type("rBen\ny")
        assert "Anna" in anna.page.complaint and row_of(anna, "Ben")[2] == "2"
        await anna.press("down", "down")
        await anna.type("rBen\ny")
        assert "Oma" not in anna.text and row_of(anna, "Ben")[:3] == ["4", "6", "3"]


def test_the_chart_needs_neither_colours_nor_more_than_ascii():
    canvas = Canvas(40, 6, TerminalStyle("none", ascii_only=True))
    lines = [Line("Anna", [1, 2, 3]), Line("Axel", [0, 2, 2]), Line("Ben", [0, 0, 1])]
    paint_chart(canvas, "Wins", lines, ("4.12.", "18.12."))
    rows = lines_of(canvas)
    assert [row.replace(".", " ").split() for row in rows[1:5]] == [
        ["3", "|", "A", "Anna", "3"],
        ["|", "*", "x", "x=Axel", "2"],
        ["|", "A", "B", "Ben", "1"],
        ["0", "|", "*", "B"],
    ]
    assert "".join(rows).isascii()
