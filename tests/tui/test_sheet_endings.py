"""Sheets that end while somebody still has a turn to come."""

import io
import json

import pytest

from tests.tui.driver import playing
from tests.tui.storing import rewrite_game
from tui.cli import main
from tui.model.seats import LOCAL, Terms, read_seats
from tui.store.games import find_stored
from tui.store.replay import load_match


def test_a_game_stored_before_owed_turns_were_waited_for_keeps_its_result(open_host):
    host, moves = open_host(), ["result 2 2 3", "skip", "result 1 1 1"]
    table = host.new_table("chicago", read_seats(["A", "B"]), Terms("sheet"), {"target": 300}, moves=moves)
    assert not table.match.over
    options = {name: value for name, value in table.match.options.items() if name != "owed_turns"}
    rewrite_game(host.database, 1, options=json.dumps(options))
    assert load_match(host.database, find_stored(host.database, LOCAL, 1)).winners == [0]


@pytest.mark.parametrize(("answers", "result"), [("no\n9\nend\n", "Ben wins"), ("yes\n", "Anna wins")])
def test_plain_asks_before_a_sheet_is_closed_in_mid_round(answers, result, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"5\nend\n{answers}"))
    assert main(["sheet", "zettel", "--players", "Anna,Ben", "--plain"]) == 0
    said = capsys.readouterr().out
    assert said.count("Ben still has a turn to come") == 1
    assert result in said


@pytest.mark.parametrize("keys", ["s\n", "/end\n"])
async def test_the_table_asks_before_a_sheet_is_closed_in_mid_round(keys):
    async with playing("zettel", dice="sheet", moves=["result 5"]) as table:
        await table.type(keys)
        assert "Ben still has a turn to come" in table.text
        await table.press("enter")
        assert not table.match.over
        await table.type(keys)
        await table.click_text("Close the sheet anyway")
        assert table.match.winners == [0]
