"""A trick is performed, then taught, then practised."""

import re

from tests.tui.driver import playing


def pips(player):
    return "".join(player.lines[1:21]).count("●")


async def test_the_tower_is_performed_and_taught_before_it_is_practised():
    async with playing("wuerfelturm", "Anna") as anna:
        assert "▸Watch" in anna.text
        await anna.press("enter")
        top = pips(anna)
        assert f"★ {14 - top} ★" in anna.text
        await anna.press("enter")
        assert pips(anna) == 14
        assert "add up to 7" not in anna.text
        await anna.press("enter")
        assert "▸Learn" in anna.text
        assert pips(anna) == 3 * 7
        await anna.click(*anna.place_of("Go on"))
        assert re.search(rf"14 − {top}\b", anna.text)
        await anna.press("enter")
        assert "▸Practise" in anna.text
        assert anna.match.moves == []


async def test_who_has_practised_goes_on_practising_and_can_watch_again():
    async with playing("wuerfelzauber", "Anna") as anna:
        await anna.type("s 13\n")
        assert "Remember" in anna.text
        await anna.press("n")
        await anna.type(" 14\n")
        assert "1 of 2." in anna.text
        await anna.press("n", "s")
        assert "▸Watch" in anna.text
