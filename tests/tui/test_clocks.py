import asyncio
import random
import time
from types import SimpleNamespace

import pytest

from rules import IllegalMove, Match
from rules.notes import SetupError
from rules.pdn import read_game, split_games
from tests.tui.driver import reply, running
from tui.export import export
from tui.model.clock import TimeControl, read_control
from tui.model.seats import LOCAL, Seat, Terms, computer, read_seats
from tui.screens.routes import SetUp, SitDown
from tui.setup.evening import EveningDraft
from tui.setup.picks import Pick
from tui.store.settings import Settings
from tui.text.words import Words

GUESTS = [Seat("Anna", user="anna"), Seat("Ben", user="ben")]
OPENING = ["@a1", "@d1"]


@pytest.fixture
def watch(monkeypatch):
    """The time that the clocks go by. It stands until a test moves it."""
    watch = SimpleNamespace(now=0.0)
    monkeypatch.setattr("tui.table.clock.time", SimpleNamespace(monotonic=lambda: watch.now))
    return watch


def between_guests(host, control, game="muehle"):
    return host.new_table(game, GUESTS, Terms(owner="anna", clock=control))


def play(table, *moves):
    for move in moves:
        turn = table.match.turn
        table.submit(table.seats[turn].user, turn, len(table.match.plies), move)


def times(table):
    return [table.clock.left(seat) for seat in range(2)]


def viewer():
    pass


@pytest.mark.parametrize(
    ("typed", "read"),
    [("5+3", (300, 3)), (" 10 ", (600, 0)), ("0,5 + 1", (30, 1)), ("180+180", (10800, 180))],
)
def test_a_time_control_is_minutes_and_seconds(typed, read):
    assert read_control(typed) == read == read_control(str(TimeControl(*read)))


@pytest.mark.parametrize("typed", ["0", "181", "5+181", "fast", "5+", "-5", "1 0", "5:00", "²"])
def test_any_other_is_refused(typed):
    with pytest.raises(SetupError, match="clock-"):
        read_control(typed)


@pytest.mark.parametrize(("game", "names"), [("chicago", "AB"), ("memory", "AB"), ("halma", "ABCD")])
def test_only_a_board_game_for_two_has_a_clock(open_host, game, names):
    with pytest.raises(SetupError, match="no-clock"):
        open_host().new_table(game, read_seats(names), Terms(clock=TimeControl(60)))


def test_first_moves_are_free_and_each_later_one_earns_the_increment(open_host, watch):
    table = between_guests(open_host(), TimeControl(300, 3))
    for move, seconds in [("@a1", 500), ("@d1", 500), ("@a4", 10), ("@g1", 1)]:
        watch.now += seconds
        play(table, move)
    watch.now += 4
    assert times(table) == [300 - 10 + 3 - 4, 300 - 1 + 3]


def test_a_throw_and_its_move_are_one_turn(open_host, watch):
    table, turns = between_guests(open_host(), TimeControl(300, 2), "malefiz"), 0
    while turns < 8:
        turn = table.match.turn
        play(table, None if table.match.chance else table.match.legal()[0])
        turns += table.match.turn != turn
    assert times(table) == [306, 306]


def test_a_move_that_comes_too_late_loses(open_host, watch):
    table = between_guests(open_host(), TimeControl(60, 5))
    play(table, *OPENING)
    watch.now += 60
    play(table, "@a4")
    assert (table.match.moves[2:], table.match.winners, times(table)) == (["timeout 0"], [1], [0, 60])
    assert table.stored.broken_off
    assert not table.aids


def test_only_the_table_makes_a_timeout(open_host):
    table = open_host().new_table("muehle", read_seats("AB"), Terms(), moves=OPENING)
    for attempt in (lambda: play(table, "timeout 1"), lambda: table.correct(LOCAL, 1, "Timeout 0")):
        with pytest.raises(IllegalMove, match="only-the-clock"):
            attempt()


def test_an_agreed_undo_takes_the_clocks_back(open_host, watch):
    table = between_guests(open_host(), TimeControl(300, 3))
    play(table, *OPENING)
    for move in ("@a4", "@g1", "@d2", "@g4"):
        watch.now += 10
        play(table, move)
    table.propose("anna", "undo")
    watch.now += 7
    assert times(table) == [279, 286]
    reply(table, "ben", agreed=True)
    watch.now += 1
    assert times(table) == [292, 293]


def test_the_clocks_stand_while_the_room_is_down_and_until_a_player_is_back(open_host, watch):
    table = between_guests(host := open_host(), TimeControl(300))
    play(table, *OPENING)
    watch.now += 20
    host.close()
    watch.now += 1000
    table = (host := open_host()).resume(host.find("anna", table.id))
    table.subscribe(viewer, "watcher")
    watch.now += 1000
    table.subscribe(lambda: None, "ben")
    watch.now += 1
    assert times(table) == [279, 300]


async def test_a_long_turn_is_saved_so_that_a_crash_gives_little_back(open_host, watch, monkeypatch):
    monkeypatch.setattr("tui.table.clock.SAVE_SECONDS", 0.01)
    table = between_guests(open_host(), TimeControl(300))
    play(table, *OPENING)
    watch.now += 100
    await asyncio.sleep(0.05)
    after_crash = open_host()
    assert times(after_crash.resume(after_crash.find("anna", table.id))) == [200, 300]


def test_at_one_keyboard_the_clocks_stand_while_the_table_is_left(open_host, watch):
    table = (host := open_host()).new_table("muehle", read_seats("AB"), Terms(clock=TimeControl(60)))
    table.subscribe(viewer)
    play(table, *OPENING)
    watch.now += 5
    table.unsubscribe(viewer)
    host.release(table)
    watch.now += 1000
    assert times(host.resume(host.find(LOCAL, table.id))) == [55, 60]


async def test_time_runs_out_although_both_guests_have_left(open_host, watch):
    table = between_guests(host := open_host(), TimeControl(6))
    play(table, *OPENING)
    watch.now += 5.99
    table.clock.run()
    host.release(table)
    watch.now += 1
    await asyncio.sleep(0.05)
    assert (host.find("ben", table.id).winners, host.tables) == ([1], [])


async def test_the_computer_keeps_within_its_time_even_if_it_gets_no_process(open_host, monkeypatch):
    seats, rng = [Seat("Anna", user=LOCAL), computer("hard")], random.Random(1)
    table = (host := open_host()).new_table("halma", seats, Terms(clock=TimeControl(6)))
    table.opponent.pause, host.thinker.seconds = 0, 0.02
    table.subscribe(viewer)

    async def turns(count):
        for _ in range(count):
            play(table, rng.choice(table.match.legal()))
            while table.computer_to_move:
                await asyncio.sleep(0.001)

    await turns(2)
    table.opponent.pause, host.thinker.seconds = 5, 5
    await turns(5)
    assert table.clock.left(1) > 3
    table.storage.readings.left[-1] = 1500
    monkeypatch.setattr(host.thinker, "advise", lambda *_: asyncio.sleep(60))
    await turns(1)
    assert not table.match.over


@pytest.mark.parametrize(("game", "format"), [("checkers", "pdn"), ("muehle", "pgn")])
def test_an_export_has_the_time_control_and_the_loss_on_time(open_host, game, format):
    table = between_guests(open_host(), TimeControl(300, 3), game)
    play(table, table.match.legal()[0])
    table.time_out()
    text = export(table.match, format, Words("en"), table.stored)
    assert '[TimeControl "300+3"]\n[Termination "time forfeit"]' in text
    assert read_game(split_games(text)[0]).moves[1:] == ["timeout 1"]
    assert Match.from_record(table.match.record()).winners == [0]


def test_the_evening_goes_on_without_the_clock(open_host):
    terms = Terms(clock=TimeControl(60))
    table = (host := open_host()).new_table("muehle", read_seats("AB"), terms, moves=["resign 0"])
    draft = EveningDraft(host, Settings(host.database, LOCAL), LOCAL, table)
    assert draft.open_table(Pick("chicago")).clock is None


async def test_a_clock_is_chosen_at_the_set_up_and_kept_for_the_rematch():
    async with running(SetUp("muehle")) as player:
        await player.press("up", "7", "+", "enter")
        assert "is no clock" in player.text
        await player.press("2", "enter")
        assert player.text.count("7:00") == 2
        await player.type("/resign 0\n")
        await player.press("n")
        assert (player.match.moves[:1] != ["resign 0"], player.page.table.terms.clock) == (True, (420, 2))


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (44, 16)])
async def test_a_tick_is_few_bytes_and_the_screen_tells_of_the_loss(open_host, size):
    terms = Terms(clock=TimeControl(60))
    table = (host := open_host()).new_table("muehle", read_seats(["Anna", "Ben"]), terms, moves=OPENING)
    table.storage.readings.left[:] = [60_000, 60_000]
    async with running(SitDown(table), host=host, size=size) as player:
        sent = []
        player.app.write = sent.append
        began = time.monotonic()
        while "0:58" not in player.text:  # without the redrawing that the driver's waiting does
            assert time.monotonic() < began + 20, player.text
            await asyncio.sleep(0.05)
        assert 0 < len(sent[-1].encode()) <= 40
        table.storage.readings.spent = 60_000
        table.clock.run()
        await player.sees("ran out of time")
        assert "0:00" in player.text
