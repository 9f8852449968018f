"""Small windows. `test_every_game.py` plays each game's end by taps at 44x30."""

import pytest

from tests.tui.driver import playing
from tui.actions import Digit


@pytest.mark.parametrize(("game", "options"), [("halma", {}), ("gobang", {"size": "19"})])
async def test_the_moves_are_one_tap_away(game, options):
    async with playing(game, options=options, size=(44, 30)) as anna:
        await anna.type("/" + (move := anna.match.legal()[0]) + "\n")
        await anna.click_text("b Moves")
        assert move in "".join(anna.lines[1:25])
        await anna.click_text("b Play")
        assert "a b c d" in anna.text


async def test_a_sheet_is_kept_with_the_keyboard_up():
    async with playing("chicago", "Anna,Ben,Clara", dice="sheet", size=(44, 18)) as table:
        for digit in "164":
            await table.click_on(Digit(digit))
        await table.click_text("b Sheet")
        assert any(line.split()[:2] == ["Total", "164"] or "★ 164" in line for line in table.lines)
        await table.type("223")
        assert table.match.scores == [164, 7, 0]


@pytest.mark.parametrize("game", ["chicago", "hohe-hausnummer", "dame"])
async def test_undo_and_hint_stay_in_the_footer(game):
    moves = {"chicago": ["6 6 1"], "hohe-hausnummer": ["6 5 4", "place 6 front", "2 3"], "dame": ["c3-d4"]}
    async with playing(
        game, moves=moves[game], dice="real" if game != "dame" else "program", language="de"
    ) as anna:
        assert "u Rückgängig" in anna.lines[-1]
        assert "t Tipp" in anna.lines[-1]
