import asyncio

import pytest

from rules import IllegalMove, Match
from tests.tui.driver import new_host, reply
from tui.export import export
from tui.model.seats import FREE_SEAT, Seat, Terms, computer
from tui.room.room import Room
from tui.store.database import Database
from tui.store.games import find_shared
from tui.table.player_view import PlayerView
from tui.text.words import Words
from tui.thinking.thinker import Thinker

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
    reply(table, "clara", agreed=True)
    assert table.match.moves == ["@a1", "@d1"]
    reply(table, "ben", agreed=agreed)
    assert table.match.moves == ([] if agreed else ["@a1", "@d1"])
    assert refused(table.redo, "anna") == "nothing-to-redo"
    table.submit("anna", 0, len(table.match.moves), "draw")
    assert not table.match.over
    reply(table, "ben", agreed=agreed)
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
    host.thinker._deep.idle[0]._process.kill()
    table.submit("anna", 0, 0, "c3-d4")
    assert [await asyncio.wait_for(heard.get(), 20) for _ in range(2)] == [1, 0]


def test_a_move_meant_for_a_position_that_has_gone_is_late(host):
    table = host.new_table("muehle", [ANNA, BEN], Terms(owner="anna"))
    anna, ben = PlayerView(table, "anna", Words("en")), PlayerView(table, "ben", Words("en"))
    anna.play("@a1")
    assert refused(ben.play, "@d1") == "late"
    ben.mark_seen()
    ben.play("@d1")
    assert table.match.moves == ["@a1", "@d1"]


@pytest.fixture
def room():
    room = Room(Database(None), Thinker(seconds=0.02))
    room.guests |= {"anna": "Anna", "ben": "Ben"}
    yield room
    room.close()


def test_a_seed_that_an_export_showed_never_throws_again(room):
    table = room.new_table("chicago", [ANNA, computer("easy")], Terms(owner="anna"), seed=7)
    table.submit("anna", 0, 0, None)
    table.propose("anna", "undo")
    assert table.match.seed == 7, "undo repeats a throw"
    table.submit("anna", 0, 0, "resign 0")
    assert "seed: 7" in export(table.match, "record", Words("en"))
    table.propose("anna", "undo")
    table.submit("anna", 0, 0, None)
    assert find_shared(room.database, table.id).seed == table.match.seed != 7


def test_whoever_sits_down_gets_throws_that_nobody_has_seen(room):
    table = room.new_table("chicago", [ANNA, FREE_SEAT], Terms(owner="anna"), seed=7)
    room.take_seat(table, "ben")
    assert find_shared(room.database, table.id).seed == table.match.seed != 7


def test_a_finished_game_that_lost_its_end_gets_a_new_seed(room):
    table = room.new_table("chicago", [ANNA, BEN], Terms(owner="anna"), seed=7, moves=["1 2 3", "resign 0"])
    room.release(table)
    room.database.rows("DELETE FROM moves WHERE number = 1")
    assert room.resume(find_shared(room.database, table.id)).match.seed != 7


def test_a_line_of_chat_that_came_late_is_not_speaking(room):
    table = room.new_table("stumme-jule", [ANNA, BEN], Terms(owner="anna"), moves=["spoke 0"])
    room.say(table, "ben", "oh", seen=0)
    room.say(table, "ben", "oh!", seen=1)
    assert (table.match.moves, len(table.chat)) == (["spoke 0", "spoke 1"], 2)


@pytest.fixture
def questions(monkeypatch):
    """What the computer's processes are asked, in order. Each answers when the test lets it."""
    asked = asyncio.Queue()

    async def ask(queue, question):
        answered = asyncio.Event()
        asked.put_nowait((question, answered))
        await answered.wait()

    monkeypatch.setattr("tui.thinking.thinker._Queue._ask_worker", ask)
    return asked


async def test_many_tables_share_the_time_to_think_and_easy_waits_for_none(questions):
    thinker, match = Thinker(), Match("dame", ["A", "B"])
    thoughts = [asyncio.create_task(thinker.advise(match, level)) for level in ["hard"] * 30 + ["easy"]]
    (first, first_answered), (second, second_answered) = await questions.get(), await questions.get()
    assert (first.level, first.seconds, second.level) == ("hard", 0.9, "easy")
    first_answered.set()
    second_answered.set()
    third, _ = await questions.get()
    assert third.seconds <= 2 / 29
    for thought in thoughts:
        thought.cancel()
