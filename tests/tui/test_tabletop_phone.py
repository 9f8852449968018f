"""Memory, Mikado and the matchsticks stay whole, on a phone too."""

from itertools import combinations

import pytest

from rules import Match
from tests.tui.driver import playing
from tui.actions import Action, PickField
from tui.boards.tabletop.matches import MatchTable
from tui.boards.tabletop.matchsticks import ChoosePuzzle
from tui.boards.tabletop.mikado import ChooseGrip
from tui.boards.tabletop.sticks import PickStick

PHONE = (44, 30)


@pytest.mark.slow
@pytest.mark.parametrize("pairs", [6, 12, 18, 36])
async def test_turned_cards_hide_no_other_card_on_a_phone(pairs):
    async with playing("memory", options={"pairs": pairs}, moves=["flip a1", "card 1"], size=PHONE) as player:
        await player.click_on(PickField("b1"))
        presses = {player.pressed(x, y) for x in range(44) for y in range(1, 27)}
        assert len(presses - {Action.TURN_BACK, None}) == 2 * pairs - 2


async def test_a_stick_and_a_grip_are_tapped_on_a_phone():
    async with playing("mikado", options={"timing": "off"}, moves=["heap 48213"], size=PHONE) as player:
        await player.click_on(PickStick(31))
        assert "Nothing lies on it" in player.text and "% risk" in player.text
        await player.click_on(ChooseGrip("slide"))
        assert player.match.moves[1] == "slide 31"


async def test_the_task_and_the_other_puzzles_show_on_a_phone():
    async with playing("streichhoelzer", "Anna", options={"puzzle": 9}, size=PHONE) as player:
        assert "this dog" in player.text
        await player.click_on(ChoosePuzzle(12))
        assert player.match.options == {"puzzle": "12"}


@pytest.mark.parametrize("room", [(54, 20), (44, 15), (90, 36)])
def test_no_standing_match_is_cut_off(room):
    lattice = Match("streichhoelzer", ["Anna"], {"puzzle": 2}).rules.lattice
    table, standing = MatchTable(lattice, *room), [name for name in lattice.names if "up" in name]
    for figure in combinations(standing, 2):
        assert all(table.ends(place, figure)[1][1] >= 0 for place in figure)
