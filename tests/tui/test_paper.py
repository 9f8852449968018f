"""Score sheets as CSV, as Markdown, and empty for printing."""

import csv
import io

import pytest
from rich.cells import cell_len

from rules import Match, catalogue
from rules.notes import RefusalError
from tests.rules.dice.playing import DICE_GAMES, play_out, played
from tests.tui.driver import playing
from tui.cli import main
from tui.export import export
from tui.export.blank import blank_sheet
from tui.text.words import Words


def table_of(match, language="en", separator=","):
    data = export(match, "csv", Words(language)).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_csv_follows_the_language():
    match = played("paerchen", 2, "1 2 6 5, 6 6 1 1", rounds=2)
    match.players[:] = ["Jürgen", 'B;e,n "2"']
    rows = [["1", "-8", "10"], ["2", "", ""]]
    assert table_of(match) == [["Round", *match.players], *rows, ["Total", "-8", "10"]]
    assert table_of(match, "de", ";") == [["Runde", *match.players], *rows, ["Summe", "-8", "10"]]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+49", "-Ben", "@SUM(A1)", " =1+1", "007", "1.5.", "1e3", "May 1", "3. Okt", "5 €", "True"],
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert table_of(Match("chicago", [name, "2pac"]))[0][1:] == ["'" + name, "2pac"]


def test_toto_has_two_columns_a_player():
    assert table_of(played("toto", 1, "2 1 4 3")) == [
        ["Round", "Anna red", "Anna black"],
        ["12", "12", ""],
        ["23", "", ""],
        ["34", "", "34"],
        ["45", "", ""],
        ["56", "", ""],
        ["Struck", "1", "1"],
        ["Struck, red + black", "2", ""],
        ["To go, red + black", "8", ""],
    ]


def test_markdown_shows_the_working_and_keeps_names_text():
    match = played("himmel-und-hoelle", 2, "5 3, 1 1", rounds=1)
    match.rename(1, "*a|<b>")
    assert export(match, "markdown", Words("en")).splitlines() == [
        "# Heaven and Hell",
        "",
        "Rounds: 1",
        "",
        r"|           |               Anna |         \*a\|\<b\> |",
        "| --------: | -----------------: | -----------------: |",
        "|         1 | 86 (5 3 → 52 + 34) | 32 (1 1 → 16 + 16) |",
        "| **Total** |             **86** |             **32** |",
        "",
        "Anna wins with 86 points.",
    ]


@pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)
def test_every_game_goes_onto_paper(entry):
    names = [f"Spielerin Nummer {number} 李" for number in range(entry.players[-1])]
    match = play_out(Match(entry.id, names, seed=1), most=200)
    rows = table_of(match)
    assert {len(row) for row in rows} == {len(rows[0])}
    assert all(cell.lstrip("-").isdecimal() for row in rows[1:] for cell in row[1:] if cell)
    assert match.scores in [[int(cell) for cell in row[1:] if cell] for row in rows[-2:]]
    assert export(match, "markdown", Words("de", ascii_only=True)).isascii()
    for given in (names, None):
        grid = blank_sheet(entry, given, {}, Words("de")).split("\n\n")[1].splitlines()
        assert len(widths := set(map(cell_len, grid))) == 1
        assert max(widths) <= 80
    assert blank_sheet(entry, None, {}, Words("de", ascii_only=True)).isascii()


def test_a_board_game_has_no_sheet_to_export():
    with pytest.raises(RefusalError, match="format-unsuited"):
        export(Match("muehle", ["A", "B"]), "csv", Words("en"))


def test_a_blank_sheet_needs_no_terminal_and_stores_nothing(capsys, own_home, monkeypatch):
    monkeypatch.setattr("sys.argv", ["spielkiste", "sheet", "toto", "--blank", "--players", "Anna,Ben"])
    status = main()
    printed = capsys.readouterr().out
    assert (status, printed.count("56"), "Anna" in printed) == (0, 4, True)
    assert not own_home.exists()


def test_a_blank_sheet_has_the_games_rounds():
    lines = blank_sheet(catalogue["gerneklein"], None, {"rounds": "3"}, Words("en")).splitlines()
    assert [line.split("│")[1].strip() for line in lines if line.startswith("│")] == [
        "",
        "1",
        "2",
        "3",
        "Total",
    ]


async def test_the_menu_writes_a_csv_file(tmp_path):
    async with playing("macao", dice="sheet", folder=tmp_path, language="de") as table:
        await table.type("11\n9\n")
        await table.press("m")
        await table.choose_in_menu("Export")
        await table.click_text("CSV")
    assert (tmp_path / "macao-1.csv").read_bytes().endswith(b"Summe;11;9\r\n")


def test_csv_keeps_its_umlauts_on_an_ascii_terminal():
    assert "Jürgen" in export(Match("macao", ["Jürgen"]), "csv", Words("de", ascii_only=True))
