"""Long games and long lists are read in parts, and hold nobody up."""

import asyncio

import pytest

from tests.tui.driver import running
from tests.tui.storing import start
from tui.history.past import PastGames
from tui.model.seats import LOCAL, Terms, read_seats
from tui.store import games


def store_long_game(host):
    host.release(host.new_table("toto", read_seats(["Anna"]), Terms("sheet"), moves=["miss"] * 5000))


@pytest.mark.slow
async def test_others_get_their_turn_while_a_long_game_is_replayed(open_host, monkeypatch):
    monkeypatch.setattr("tui.table.turns._WORK_SECONDS", 0.001)
    host, turns = open_host(), 0
    store_long_game(host)
    opening = asyncio.create_task(host.resume_in_turns(host.find(LOCAL, 1)))
    while not opening.done():
        turns += 1
        await asyncio.sleep(0)
    assert turns > 2
    assert opening.result().match.moves == ["miss"] * 5000


async def test_keys_typed_while_a_long_game_opens_are_played(open_host):
    host = open_host()
    store_long_game(host)
    async with running(host=host) as anna:
        await anna.type("\n00")
        await anna.until(lambda: host.find(LOCAL, 1).moves == 5002)


async def test_past_games_reads_only_what_is_in_view(open_host, monkeypatch):
    host, read, read_game = open_host(), [], games.read_game
    host.database.rows("PRAGMA synchronous = OFF")
    for number in range(330):
        host.release(start(host, "@a1", f"resign {int(number < 200)}"))
    monkeypatch.setattr(games, "read_game", lambda row, names: read.append(row) or read_game(row, names))
    past = PastGames(host, LOCAL)
    assert (len(past), past[0].id, past[329].id) == (330, 330, 1)
    assert len(read) <= 100
    await past.count_records()
    assert [(each.name, each.tally.won) for each in past.records] == [("Anna", 200), ("Ben", 130)]
    past.player = past.records[1]
    assert (len(past), past[329].id) == (330, 1)
