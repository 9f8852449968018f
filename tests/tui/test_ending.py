"""The cup and the confetti."""

from tests.tui.driver import playing
from tui.actions import PickField

ROW = ["@a1", "@a2", "@b1", "@b2"]


async def test_the_cup_names_the_winner_until_somebody_looks_back():
    async with playing("kleine-muehle", moves=[*ROW, "@c1"]) as player:
        assert "Anna wins!" in "".join(player.lines[1:21])
        await player.press(",")
        assert "wins" not in "".join(player.lines[1:21])


async def test_a_draw_has_no_cup():
    async with playing("kleine-muehle", moves=[*ROW, "draw"]) as player:
        assert "win" not in "".join(player.lines[1:21])


async def test_confetti_falls_once_and_the_screen_comes_to_rest():
    async with playing("kleine-muehle", moves=[*ROW, "@c1"]) as player:
        at_rest = player.text
    async with playing("kleine-muehle", moves=ROW, animated=True) as player:
        await player.click_on(PickField("c1"))
        await player.until(lambda: any("◆" in line[:50] for line in player.lines), seconds=5)
        await player.until(lambda: player.text == at_rest, seconds=10)
