"""Whole games are played without the `/` line: by keys, and by taps on a phone."""

from functools import cache

import pytest

from rules import Match, catalogue
from tests.matrix import FULL
from tests.rules.dice.playing import played
from tests.tui.driver import playing
from tests.tui.headless import NAMES
from tests.tui.move_input import make

SHORTER = {"memory": {"pairs": "6"}, "mikado": {"rounds": "1"}}


@cache
def whole_game(game):
    if game == "zettel":
        return played(game, 2, "result 25 row 2, result -20, result 0, result 350, lost 1", rows="A,B,C")
    seats = min(catalogue[game].players, key=lambda count: abs(count - 2))
    match = Match(game, NAMES[:seats], None if FULL else SHORTER.get(game), seed=1)
    while not match.over:
        match.roll() if match.chance else match.play(match.suggest("easy", nodes=8))
    return match


@pytest.mark.slow
@pytest.mark.parametrize("by", ["keys", "mouse"])
@pytest.mark.parametrize("game", catalogue)
async def test_a_game_is_played_to_its_end(game, by):
    whole = whole_game(game)
    size = (80, 24) if by == "keys" else (44, 30)
    async with playing(game, ",".join(whole.players), options=whole.options, size=size) as player:
        assert len(player.match.plies) <= 1, "only Mikado's heap may have been thrown"
        while not player.match.over:
            done = len(player.match.plies)
            await make(player, whole.plies[done], by)
            assert not player.page.complaint
            assert player.match.moves[done : done + 1] == [whole.moves[done]]
        assert player.match.moves == whole.moves
        assert player.page.player.result_text() in " ".join(
            " ".join(player.lines[-1 - player.page.prompt_rows : -1]).split()
        )
