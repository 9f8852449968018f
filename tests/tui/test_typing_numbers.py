"""A sheet stores what was meant, or refuses: in every way of typing into it."""

import io

import pytest

from tests.rules.dice.playing import played
from tests.rules.dice.test_company import refusal
from tests.tui.driver import playing
from tui.cli import main
from tui.model.seats import LOCAL

# What is typed, and the points that it means; None where the sheet must refuse.
POINTS = {
    "100:2": 50,
    "100/2": 50,
    "100 ÷ 2": 50,
    "−20": -20,
    "–20": -20,
    "—20": -20,
    "+20": 20,
    "3x5": 15,
    "50 + 300": 350,
    "50−20": 30,
    "(2+3)*4": 20,
    "20 ": 20,
    **dict.fromkeys(["2.5", "12,5", "1 000", "1.000", "1,000", "1'000", "10 20", ".5", "~5"]),
    **dict.fromkeys(["1e3", "1o0", "2u", "5s", "7q", "2½", "2²", "20-", "5%", "7/2", "9" * 70, "2^3", "1_0"]),
}


def entered(points):
    return [] if points is None else [f"result {points}"]


async def clear(table):
    """Back to the sheet, with nothing typed."""
    while table.dialogs or table.page.view.pending.entry.typed or table.page.player.looking_at is not None:
        await table.press("escape")


@pytest.mark.slow
@pytest.mark.parametrize("way", ["keys", "paste", "line"])
async def test_the_free_sheet(way):
    async with playing("zettel", dice="sheet", moves=["result 1"]) as table:
        for typed, points in POINTS.items():
            before = table.match.moves
            if way == "paste":
                await table.paste(f"{typed}\n")
                if table.page.complaint:  # a paste may be refused as a whole
                    points = None
            else:
                await table.type(f"{typed}\n" if way == "keys" else f"/result {typed}\n")
            assert table.match.moves == before + entered(points), typed
            assert bool(table.page.complaint) == (points is None), typed
            assert not table.dialogs and table.page.player.looking_at is None, typed
            await clear(table)


@pytest.mark.slow
async def test_the_corrections():
    async with playing("zettel", dice="sheet", moves=["result 1"]) as table:
        for typed, points in (POINTS | {",5": None}).items():
            before = table.match.moves
            await table.type(f"e{typed}\n")
            assert table.match.moves == (entered(points) or before), typed
            assert bool(table.dialogs) == (points is None), typed
            await clear(table)


def test_plain(monkeypatch, capsys):
    lines = [*POINTS, "x" * 1000 + "7"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, "board", ""])))
    assert main(["sheet", "zettel", "--players", "Anna", "--plain"]) == 0
    meant = [points for points in POINTS.values() if points is not None]
    assert f"Anna: Total {sum(meant)}; " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "meant", "refused"),
    [
        ("schaukel", {"−5": "result -5", "+5": "result 5"}, ["1.5", "1,5", "1 5", "1-5", ".5"]),
        ("boese-drei", {"1234": "result 1234"}, ["12345", "1 000", "100:2", "−20", "1o"]),
        ("todessprung", {"20": "call 20"}, ["205", "2.5", "1,5", "−20"]),
    ],
)
async def test_results_of_real_dice(game, meant, refused):
    async with playing(game, "Anna,Ben,Clara", dice="sheet") as table:
        for typed in refused:
            await table.type(f"{typed}\n")
            assert (table.match.moves, bool(table.page.complaint)) == ([], True), typed
        await table.type("".join(f"{typed}\n" for typed in meant))
        assert table.match.moves == list(meant.values())


async def test_what_stands_between_the_faces_of_a_throw_is_no_command():
    async with playing("chicago", dice="sheet") as table:
        await table.type("1,6,42 2 31-1.1")
        await table.type("5u")
        assert "“u” is no face" in table.text
        await table.type("55")
        assert table.match.moves == ["result 1 6 4", "result 2 2 3", "result 1 1 1", "result 5 5 5"]


@pytest.mark.parametrize("key", ["tab", "left", "down", "\u00a0"])
async def test_digits_on_both_sides_of_a_cursor_key_are_not_joined(key):
    async with playing("zettel", dice="sheet", options={"rows": "A,B"}) as table:
        await table.press("1", key, "2", "enter")
        assert table.match.moves == []
        await table.press("backspace", "enter")
        assert table.match.scores == [1, 0]


async def test_a_number_outlasts_a_correction_from_elsewhere():
    async with playing("zettel", dice="sheet", moves=["result 1"]) as table:
        await table.type("35")
        table.page.table.correct(LOCAL, 0, "result 2")
        await table.wait_idle()
        await table.type("0\n")
        assert table.match.scores == [2, 350]


def test_a_row_that_is_called_by_a_number_is_not_taken_for_points():
    match = played("zettel", 1, "result 20 row 2", rows="20,19,1")
    assert refusal(match, "result 1 000") == "split-number"
    assert match.rules.typed(match.plies[0].move) == "20 row 2"


@pytest.mark.parametrize(
    ("label", "left"),
    [("Diesen Eintrag streichen", ["result 1", "result 3"]), ("Ihn und den letzten streichen", ["result 1"])],
)
async def test_a_deletion_takes_as_many_entries_as_it_says(label, left):
    moves = ["result 1", "result 2", "result 3"]
    async with playing("zettel", dice="sheet", moves=moves, language="de") as table:
        await table.press("e", "up", "d")
        await table.click_text(label)
        assert table.match.moves == left


async def test_a_minus_that_is_typed_during_the_computers_turn_is_kept():
    async with playing("schaukel", "Anna,cpu:easy,Ben", dice="sheet") as table:
        await table.type("3\n−5\n")
        await table.until(lambda: table.match.over)
        assert table.match.moves[-1] == "result -5"
