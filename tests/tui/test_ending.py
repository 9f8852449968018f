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


async def test_who_loses_to_the_computer_gets_a_kind_word_and_no_cup():
    async with playing("kleine-muehle", "cpu:easy,Lea", moves=[*ROW, "@c1"]) as lea:
        assert "Well played!" in lea.text
        assert "wins" not in "".join(lea.lines[1:21])


async def test_the_result_waits_for_the_last_die(monkeypatch):
    monkeypatch.setattr("tui.boards.dice.view._TUMBLE_SECONDS", 60)
    async with playing("gerneklein", options={"rounds": "1"}, moves=["6 6 6"], animated=True) as table:
        await table.press("space")
        assert table.match.over
        assert "★" not in table.text
        await table.press("n")
        assert table.match.over, "no rematch before the result was seen"
        await table.press("left")
        assert "★ Ben wins" in table.text


async def test_a_caller_who_never_had_to_throw_has_no_open_cell():
    async with playing("todessprung", moves=["call 2", "3 4"]) as table:
        assert table.match.winners == [0]
        assert "…" not in table.text
