"""A sheet that guests share, the computer standing in, and the running score."""

import asyncio
from contextlib import closing

import pytest

from rules.notes import RefusalError
from tests.tui.driver import reply
from tests.tui.storing import chicago
from tui.history.book import Book
from tui.model.seats import LOCAL, Seat, Terms
from tui.room.invitations import decline
from tui.room.limits import Limits
from tui.room.room import Room
from tui.room.stand_in import hand_over, take_back
from tui.scoring.season import Span
from tui.screens.table_words import correction_text, hand_text, score_text
from tui.setup.evening import EveningDraft
from tui.setup.picks import Pick
from tui.store.backup import write_backup
from tui.store.database import Database
from tui.store.merge import merge_backup
from tui.store.opening import connect
from tui.store.rescue import rescue
from tui.store.settings import Settings
from tui.table.joining import ask_to_play
from tui.table.player_view import PlayerView
from tui.table.rematch import rematch
from tui.text.words import Words
from tui.thinking.thinker import Thinker

ANNA, BEN, OMA = Seat("Anna", user="anna"), Seat("Ben", user="ben"), Seat("Oma", user="anna")
ONE_ROUND = {"target": 1, "finish_round": "on"}


@pytest.fixture
def open_room(own_home):
    rooms = []

    def opened(**limits):
        rooms.append(Room(Database(own_home), Thinker(seconds=0.01), Limits(**limits)))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()


def view(table, user):
    return PlayerView(table, user, Words("en"))


def enter(table, user, *moves):
    for move in moves:
        view(table, user).play(move)


def refused(code):
    return pytest.raises(RefusalError, match=code)


def sit(table, *users):
    for user in users:
        table.subscribe(lambda: None, user)


def hands(table):
    return [hand_text(view(table, "clara"), index) for index in range(len(table.match.plies))]


def corrections(table):
    return [correction_text(view(table, "clara"), each) for each in table.trail.corrections]


@pytest.fixture
def sheet(open_room):
    table = open_room().new_table("chicago", [ANNA, BEN, OMA], Terms("sheet", "anna"))
    enter(table, "anna", "result 2 2 3")
    enter(table, "ben", "result 2 2 4")
    enter(table, "anna", "result 2 2 5", "result 3 3 2", "result 3 3 4")
    return table


def test_a_guest_types_for_themselves_and_the_keeper_for_anybody(sheet):
    with refused("not-your-turn"):
        enter(sheet, "ben", "result 1 1 1")
    with refused("only-watching"):
        enter(sheet, "clara", "result 1 1 1")
    assert sheet.match.scores == [15, 18, 9]
    assert hands(sheet) == ["", "", "typed by Anna", "", "typed by Anna"]


def test_corrections_are_ones_own_or_the_keepers_and_outlast_a_restart(sheet, open_room):
    for index, moves, count in ((0, ["result 2 2 2"], 1), (1, ["resign 0"], 1), (1, [], 1)):
        with refused("only-own"):
            sheet.correct("ben", index, *moves, count=count, drop=True)
    sheet.correct("ben", 4, "result 3 3 5")
    sheet.correct("anna", 1, "result 2 2 2")
    room = open_room()
    again = room.resume(room.find("ben", sheet.id))
    assert corrections(again) == ["Ben corrected 3 3 4 to 3 3 5.", "Anna corrected 2 2 4 to 2 2 2 for Ben."]
    assert hands(again) == ["", "", "typed by Anna", "", "typed by Anna"]
    assert [view(again, "ben").mark(index) for index in range(5)] == ["", "*", "", "", "*"]


def test_marks_move_along_when_entries_are_inserted(sheet):
    sheet.correct("ben", 4, "result 3 3 5")
    sheet.correct("anna", 0, *["result 4 4 4"] * 3, count=0)
    assert [at for at in range(8) if view(sheet, "ben").mark(at)] == [0, 7]
    assert [sheet.seating.hand_of(at) for at in range(8)] == [*["anna"] * 4, "ben", *["anna"] * 3]


def test_only_the_keeper_takes_back_what_another_typed(sheet):
    assert not sheet.may_reopen("ben")
    sheet.propose("ben", "undo")
    assert (sheet.proposals.open.waiting, len(sheet.match.plies)) == ({"anna"}, 5)
    sheet.propose("anna", "undo")
    assert corrections(sheet) == ["Anna took back 3 3 4 for Ben."]
    sheet.redo("anna")
    assert (corrections(sheet), sheet.seating.hand_of(4)) == ([], "anna")


def test_watchers_ask_the_keeper_for_a_place_and_leave_again(sheet):
    with refused("keeper-away"):
        ask_to_play(sheet, "oma", "oma")
    sit(sheet, "anna")
    for user, agreed in (("oma", True), ("dora", False), ("clara", True)):
        ask_to_play(sheet, user, user.title())
        reply(sheet, "ben", agreed=True)
        assert sheet.proposals.open
        reply(sheet, "anna", agreed=agreed)
    assert [seat.user for seat in sheet.seats] == ["anna", "ben", "oma", "clara"]
    assert hands(sheet)[2] == "typed by Anna"
    with refused("not-your-seat"):
        enter(sheet, "clara", "leave 1")
    enter(sheet, "clara", "leave 3")
    enter(sheet, "anna", "leave 1", "join Emil")
    assert (sheet.match.gone, sheet.seats[4].user) == ([1, 3], "anna")


def test_only_the_keeper_closes_a_free_sheet(open_room):
    table = open_room().new_table("zettel", [BEN, ANNA], Terms("sheet", "anna"))
    for closing_move in ("end", "won 0"):
        with refused("not-your-sheet"):
            enter(table, "ben", closing_move)
    enter(table, "ben", "result 20")
    enter(table, "anna", "result 5", "end")
    assert table.match.winners == [0]


def test_the_keeper_of_real_dice_does_not_move_anothers_pieces(open_room):
    table = open_room().new_table("fang-den-hut", [BEN, ANNA], Terms("real", "anna"))
    enter(table, "anna", "3")
    with refused("not-your-turn"):
        enter(table, "anna", table.match.legal()[0])


def test_rescue_and_import_keep_the_trail(sheet, open_room, tmp_path):
    sheet.correct("anna", 1, "result 2 2 2")
    write_backup(open_room().database, tmp_path / "backup")
    with closing(rescue(tmp_path / "backup").connection) as rescued, closing(connect(":memory:")) as new:
        merge_backup(new, rescued)
        assert new.execute("SELECT trail FROM games").fetchone()[0] == sheet.stored.trail != ""


async def test_each_sees_the_evening_and_the_season_that_they_played_in(open_room):
    room = open_room()
    first = room.new_table("chicago", [ANNA, BEN, OMA], Terms("sheet", "anna"), ONE_ROUND)
    enter(first, "anna", "result 2 2 3", "result 1 1 1", "result 2 2 4")
    sit(first, "ben")
    draft = EveningDraft(room, Settings(room.database, "anna"), "anna", first)
    draft.toggle(1)
    draft.options(Pick("chicago")).update(target="1", finish_round="on")
    second = draft.open_table(Pick("chicago"))
    assert first.rematch == second.id
    enter(second, "anna", "result 1 1 1", "result 2 2 3")
    sit(second, "ben")
    draft = EveningDraft(room, Settings(room.database, "anna"), "anna", second)
    draft.toggle(1)
    third = draft.open_table(Pick("chicago"))
    assert BEN in third.seats
    for user, games in (("anna", 2), ("ben", 2), ("clara", 0)):
        assert (await Book(room, user).season(Span())).games == games
    assert Book(room, "ben").evenings() == Book(room, "anna").evenings() != Book(room, "clara").evenings()


async def test_a_slow_seat_is_handed_over_after_its_days_and_the_moves_are_marked(open_room, clock):
    table = open_room().new_table("muehle", [ANNA, BEN], Terms(owner="anna", days=3))
    enter(table, "anna", "@a1")
    for hours, code in ((1, "days-left"), (70, "hours-left"), (1.1, "")):
        clock.wait(hours)
        room = open_room(away_seconds=0)
        table = room.resume(room.find("anna", table.id))
        sit(table, "anna")
        if code:
            with refused(code):
                hand_over(room, table, "anna", 1)
    hand_over(room, table, "anna", 1)
    async with asyncio.timeout(30):
        while len(table.match.plies) < 2:
            await asyncio.sleep(0.01)
    room = open_room()
    table = room.resume(room.find("ben", table.id))
    take_back(table, "ben")
    assert (table.seats[1], table.notice.details["count"]) == (BEN, 1)
    assert hands(table) == ["", "by the computer"]


async def test_a_guest_in_the_room_is_asked_first(open_room, clock):
    room = open_room(away_seconds=30)
    table = room.new_table("muehle", [BEN, ANNA], Terms(owner="anna", days=1))
    room.guests["ben"] = "Ben"
    clock.wait(25)
    hand_over(room, table, "anna", 0)
    with refused("still-asking"):
        hand_over(room, table, "anna", 0)
    reply(table, "ben", agreed=False)
    assert table.seats[0] == BEN
    hand_over(room, table, "anna", 0)
    reply(table, "ben", agreed=True)
    assert table.seats[0].level


async def test_an_evening_invites_a_guest_by_name_whose_column_outlasts_a_refusal(open_room):
    room = open_room()
    room.guests |= {"anna": "Anna", "ben": "Ben"}
    draft = EveningDraft(room, Settings(room.database, "anna"), "anna")
    draft.join(["Ben", "Anna", "Oma"], 0)
    table = draft.open_table(Pick("chicago"))
    assert table.seats == [Seat("Ben"), ANNA, OMA]
    enter(table, "anna", "result 2 2 3")
    decline(room, table.id, "ben")
    assert table.seats[0] == Seat("Ben", user="anna")


def test_a_running_score_round_one_keyboard(open_host):
    host = open_host()
    chicago(host, Anna=111, Ben=223)
    chicago(host, Anna=111, Clara=223)
    chicago(host, Anna=111, Ben=223, Clara=224)
    chicago(host, ben=111, Anna=223)
    table = rematch(host, chicago(host, Anna=111, Ben=223), LOCAL)
    assert score_text(view(table, LOCAL), 40) == "Anna 2–1 Ben"
    enter(table, LOCAL, "result 1 1 1", "result 2 2 3")
    assert score_text(view(table, LOCAL), 40) == "Anna 2–2 Ben"
    assert score_text(view(table, LOCAL), 5) == "2–2"


def test_two_who_ask_for_a_rematch_on_different_days_get_the_same(open_room):
    room = open_room()
    table = room.new_table("muehle", [ANNA, BEN], Terms(owner="anna"), moves=["@a1", "resign 1"])
    sit(table, "anna", "ben")
    following = rematch(room, table, "ben")
    assert following.stored.evening == table.stored.evening
    room = open_room()
    joined = rematch(room, room.resume(room.find("anna", table.id)), "anna")
    assert joined.id == following.id
    assert [score_text(view(joined, user), 40) for user in ("ben", "clara")] == ["Anna 1–0 Ben", ""]
