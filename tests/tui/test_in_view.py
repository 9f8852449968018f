"""With real dice everybody is on the sheet, by a name that tells them apart."""

import pytest

from rules import Match, catalogue
from tests.tui.bare_view import BareView
from tests.tui.driver import playing
from tests.tui.headless import NAMES, lines_of, painted, random_moves, sheet_lines, sit_down
from tui.actions import Digit, EditEntry
from tui.boards.panels.names import fit_names, name_lines
from tui.paint.canvas import width_of

DICE_GAMES = [game for game, entry in catalogue.items() if entry.family == "dice" and 8 in entry.players]


ON_THE_FELT = ("schocken", "maexchen")
WIDE_SHEETS = {"toto": 6, "kniffel": 5}  # the players who fit


@pytest.mark.parametrize("game", ON_THE_FELT)
@pytest.mark.parametrize("size", [(80, 24), (44, 28)])
def test_a_full_table_is_on_the_felt(game, size):
    for dice, moves in (("sheet", ()), ("program", random_moves(game)[:30])):
        felt = [line[:44] for line in lines_of(painted(sit_down(game, moves, dice=dice), None, *size))[:-2]]
        assert [name for name in NAMES if name not in "\n".join(felt)] == []


@pytest.mark.parametrize("game", [game for game in DICE_GAMES if game not in ON_THE_FELT])
def test_a_full_table_is_on_the_sheet(game):
    names = NAMES[: WIDE_SHEETS.get(game)]
    moves = [] if game in WIDE_SHEETS else random_moves(game)
    for dice, language, played in (("sheet", "de", 0), ("real", "en", len(moves))):
        sheet = "\n".join(sheet_lines(sit_down(game, moves[:played], names, dice, language)))
        assert [name for name in names if name not in sheet] == []
    phone = "\n".join(sheet_lines(sit_down(game, [], NAMES[:3], "sheet", "de"), 44, 28))
    assert [name for name in NAMES[:3] if name not in phone] == []


@pytest.mark.parametrize("winners", [["Anna"], ["Anna", "Clara"], ["Anna", "Hans"], ["Dora"]])
@pytest.mark.parametrize(("dice", "width"), [("program", 80), ("sheet", 44)])
def test_the_winners_are_in_view_at_the_end(winners, dice, width):
    match = Match("hohe-hausnummer", NAMES, {"rounds": 3})
    for name in NAMES * 3:
        match.play("result 666" if name in winners else "result 111")
    sheet = "\n".join(sheet_lines(BareView(match, dice), width, 28))
    assert all(name in sheet for name in winners)


def test_names_break_at_a_hyphen_or_a_space_or_are_shortened():
    names = ["Karl-Heinz", "Anne Marie", "Hannelore", "Uwe", "Karl-Heinz Meier", "Computer 3"]
    assert name_lines(names, 7) == [
        ["Karl-", "Heinz"],
        ["Anne", "Marie"],
        ["Hannel…"],
        ["Uwe"],
        ["Karl-", "Heinz…"],
        ["Comp. 3"],
    ]
    assert "Karl-H" not in "".join(sheet_lines(sit_down("chicago", [], [names[0], *NAMES[1:]], "sheet")))


@pytest.mark.parametrize("width", range(5, 12))
def test_shortened_names_stay_apart(width):
    names = ["Christian", "Christiane", "Christine", "Christa", "Hans A. Müller", "Hans B. Müller"]
    names += ["王小二王小二王", "王小二王小二林"]
    short = fit_names(names, width)
    assert len(set(short)) == len({tuple(lines) for lines in name_lines(names, width)}) == len(names)
    assert max(map(width_of, short)) <= width


def test_a_small_table_keeps_its_large_dice():
    assert "▄▄▄▄▄▄▄" in "".join(lines_of(painted(sit_down("chicago", [], NAMES[:3], "sheet"))))


async def test_the_sheet_follows_the_window_and_takes_clicks_under_the_strip():
    async with playing("chicago", ",".join(NAMES), dice="sheet", size=(160, 30)) as table:
        for size in ((80, 24), (120, 40), (80, 24)):
            await table.resize(*size)
            assert any(all(name in line for name in NAMES) for line in table.lines)
        for face in "164":
            await table.click_on(Digit(face))
        await table.click_on(EditEntry(0))
        assert table.match.moves == ["result 1 6 4"] and table.dialogs
