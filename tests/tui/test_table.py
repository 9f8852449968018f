import asyncio

import pytest

from rules import IllegalMove
from tests.tui.driver import new_host
from tui.seats import Seat, Terms, computer

ANNA, BEN = Seat("Anna", user="anna"), Seat("Ben", user="ben")


@pytest.fixture
def host():
    host = new_host()
    yield host
    host.close()


def refused(run, *arguments):
    with pytest.raises(IllegalMove) as refusal:
        run(*arguments)
    return refusal.value.code


def test_only_the_seat_to_move_moves_and_only_once(host):
    table = host.new_table("muehle", [ANNA, BEN], Terms(owner="anna"))
    assert refused(table.submit, "ben", 0, 0, "@a1") == "not-your-seat"
    assert refused(table.submit, "ben", 1, 0, "@a1") == "not-your-turn"
    assert refused(table.submit, "ben", 1, 0, "resign 0") == "not-your-seat"
    table.submit("anna", 0, 0, "@a1")
    assert refused(table.submit, "ben", 1, 0, "@d1") == "late"
    assert table.match.moves == ["@a1"]


def test_a_move_is_stored_before_a_viewer_hears_of_it(host):
    table, stored = host.new_table("muehle", [ANNA, BEN], Terms(owner="anna")), []
    table.subscribe(lambda: stored.extend(text for (text,) in host.database.rows("SELECT text FROM moves")))
    table.submit("anna", 0, 0, "@a1")
    assert stored == ["@a1"]


@pytest.mark.parametrize("agreed", [True, False])
def test_undo_and_draw_need_the_others_consent(host, agreed):
    table = host.new_table("muehle", [ANNA, BEN], Terms(owner="anna"), moves=["@a1", "@d1"])
    table.propose("anna", "undo")
    table.reply("clara", agreed=True)
    assert table.match.moves == ["@a1", "@d1"]
    table.reply("ben", agreed=agreed)
    assert table.match.moves == ([] if agreed else ["@a1", "@d1"])
    assert refused(table.redo, "anna") == "nothing-to-redo"
    table.submit("anna", 0, len(table.match.moves), "draw")
    assert not table.match.over
    table.reply("ben", agreed=agreed)
    assert table.match.over == agreed


def test_a_game_whose_seed_may_be_known_is_not_taken_up_again(host):
    table = host.new_table("toto", [ANNA, BEN], Terms(owner="anna"), moves=["1 2 3 4", "resign 0"])
    assert refused(table.propose, "anna", "undo") == "nothing-to-undo"


def test_nothing_is_taken_back_while_the_computer_stands_in_for_a_guest(host):
    table = host.new_table(
        "muehle", [ANNA, BEN._replace(level="easy")], Terms(owner="anna"), moves=["@a1", "@d1"]
    )
    table.propose("anna", "undo")
    assert table.match.moves == ["@a1", "@d1"]


def test_nobody_records_that_a_guest_at_another_keyboard_spoke(host):
    table = host.new_table("stumme-jule", [ANNA, BEN], Terms(owner="anna"))
    assert refused(table.submit, "ben", 1, 0, "spoke 0") == "not-your-seat"
    table.submit("ben", 1, 0, "spoke 1")
    alone = host.new_table("stumme-jule", [ANNA, computer("easy")], Terms(owner="anna"))
    alone.submit("anna", 0, 0, "spoke 1")
    assert table.match.moves == alone.match.moves == ["spoke 1"]


async def test_an_answer_to_a_move_that_was_taken_back_is_never_played(host):
    host.thinker.seconds = 0.3
    table, heard = host.new_table("muehle", [ANNA, computer("hard")], Terms(owner="anna")), asyncio.Event()
    table.subscribe(heard.set)
    table.submit("anna", 0, 0, "@a1")
    await asyncio.sleep(0.1)
    table.propose("anna", "undo")
    heard.clear()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(heard.wait(), 0.8)
    assert table.match.moves == []


async def test_the_computer_goes_on_when_its_process_was_killed(host):
    table, heard = host.new_table("dame", [ANNA, computer("easy")], Terms(owner="anna")), asyncio.Queue()
    table.subscribe(lambda: heard.put_nowait(table.match.turn))
    await table.hint()
    host.thinker._idle[0]._process.kill()
    table.submit("anna", 0, 0, "c3-d4")
    assert [await asyncio.wait_for(heard.get(), 20) for _ in range(2)] == [1, 0]
