"""Tournaments between the guests of a room."""

import json
import time

import pytest

from rules.notes import RefusalError
from tests.tui.driver import running
from tests.tui.test_tournaments import THREE, create, verdicts
from tui.history.tournaments import Tournaments
from tui.room import tournaments
from tui.room.agenda import agenda_of
from tui.room.reminders import reminder_for, reminder_text
from tui.room.room import Room
from tui.room.stand_in import missing_seats
from tui.room.status import status_json, status_line
from tui.screens.routes import ShowLobby
from tui.store.database import Database
from tui.store.settings import Settings
from tui.text.words import Words
from tui.thinking.thinker import Thinker


@pytest.fixture
def open_room(own_home):
    rooms = []

    def open_room():
        rooms.append(room := Room(Database(own_home), Thinker(seconds=0.02)))
        room.guests |= {name.lower(): name for name in (*THREE, "Dora")}
        return room

    yield open_room
    for room in rooms:
        room.close()


def begun(room, names=THREE, **choices):
    uid = create(room, names, user="anna", **choices)
    for guest in room.director.find(uid).invited:
        tournaments.accept(room, uid, guest)
    return uid


def play(room, uid, pairing, user, text):
    table = Tournaments(room, user).table_for(uid, pairing)
    table.submit(user, table.seating.seats_of(user)[0], len(table.match.plies), text)
    return table


def opponents(room, user):
    agenda = agenda_of(room, user)
    return [game.players for game in (*agenda.due, *agenda.waiting)]


def test_each_round_opens_when_the_last_is_over_and_is_only_its_players(open_room):
    uid = create(room := open_room(), THREE, user="anna")
    tournaments.accept(room, uid, "ben")
    assert (opponents(room, "ben"), agenda_of(room, "clara").calls()) == ([], 1)
    tournaments.accept(room, uid, "clara")
    assert (opponents(room, "ben"), opponents(room, "clara")) == ([["Anna", "Ben"]], [])
    with pytest.raises(RefusalError, match="round-not-open"):
        Tournaments(room, "ben").table_for(uid, 1)
    play(room, uid, 0, "ben", "resign 1")
    assert (opponents(room, "anna"), opponents(room, "clara")) == ([], [["Ben", "Clara"]])


def test_a_crash_between_a_result_and_the_next_round_is_made_up_for(open_room, monkeypatch):
    uid = begun(room := open_room())
    monkeypatch.setattr(room.director, "advance", lambda uid: None)
    play(room, uid, 0, "ben", "resign 1")
    for room in (open_room(), open_room()):
        room.director.advance_shared()
        assert opponents(room, "clara") == [["Ben", "Clara"]]


def test_the_organiser_begins_without_those_who_decline_or_do_not_answer(open_room):
    uid = create(room := open_room(), (*THREE, "Dora", "cpu:easy"), user="anna")
    tournaments.decline(room, uid, "dora")
    with pytest.raises(RefusalError, match="tournament-size"):
        tournaments.begin(room, uid, "anna")
    tournaments.accept(room, uid, "ben")
    tournaments.begin(room, uid, "anna")
    assert [seat.name for seat in room.director.find(uid).players] == ["Anna", "Ben", "cpu:easy"]
    with pytest.raises(RefusalError, match="tournament-begun"):
        tournaments.accept(room, uid, "clara")


def test_only_the_organiser_rules_and_only_a_forfeit_for_other_guests(open_room):
    uid = begun(room := open_room())
    anna, ben = Tournaments(room, "anna"), Tournaments(room, "ben")
    for attempt in (lambda: ben.rule(uid, 0, "-/+"), lambda: ben.withdraw(uid, 0), lambda: ben.delete(uid)):
        with pytest.raises(RefusalError, match="only-the-organiser"):
            attempt()
    with pytest.raises(RefusalError, match="already-decided"):
        anna.rule(uid, 0, "1-0")
    anna.rule(uid, 0, "+/-")
    ben.withdraw(uid, 1)
    assert (verdicts(room, uid), room.games("ben")) == (["+/-", "-/+", None], [])
    anna.bring_back(uid, 1)
    assert opponents(room, "ben") == [["Ben", "Clara"]]


def test_others_see_neither_an_invitation_nor_one_at_a_single_keyboard(open_room):
    create(room := open_room(), THREE, user="anna")
    create(room, ["Anna", "Oma", "Opa"], user="anna")
    public = begun(room)
    assert [each.uid for each in Tournaments(room, "dora").all()] == [public]


def test_an_overdue_game_is_claimed_and_no_computer_stands_in(open_room, clock):
    uid = begun(room := open_room(), days=1)
    table = play(room, uid, 0, "anna", "@a1")
    with pytest.raises(RefusalError, match="hours-left"):
        tournaments.claim(table, "anna")
    clock.wait(25)
    for user in ("ben", "clara"):
        with pytest.raises(RefusalError, match="nothing-to-claim"):
            tournaments.claim(table, user)
    assert missing_seats(table, "anna") == []
    tournaments.claim(table, "anna")
    assert (table.match.moves[-1], verdicts(room, uid)[0]) == ("timeout 1", "1-0")


def test_a_game_against_the_computer_waits_in_the_lobby_even_if_it_is_left_at_once(open_room):
    uid = begun(room := open_room(), ["Ben", "cpu:easy", "Anna"])
    room.release(Tournaments(room, "ben").table_for(uid, 0))
    assert opponents(room, "ben") == [["Ben", "cpu:easy"]]


def test_an_invitation_finds_a_guest_who_is_away(open_room, monkeypatch):
    create(room := open_room(), THREE, user="anna")
    agenda, words = agenda_of(room, "ben"), Words("en")
    assert status_line(agenda, words) == "1 invitation"
    assert json.loads(status_json(agenda, "ben"))["invitations"][0]["opponents"] == ["Anna", "Clara"]
    del room.guests["ben"]
    monkeypatch.setattr(room.people, "knows", lambda user: True)
    subject, _ = reminder_text(reminder_for(room, "ben", time.time()), words, time.time(), [])
    assert subject == "Spielkiste: You are invited to a tournament at Nine Men's Morris"


@pytest.mark.parametrize("game", ["gobang", "malefiz", "memory", "chicago", "maexchen", "zettel"])
def test_each_kind_of_game_is_stopped_by_a_forfeit_and_decided_by_its_end(open_room, game):
    uid, anna = begun(room := open_room(), game=game), Tournaments(room, "anna")
    table = anna.table_for(uid, 0)
    table.play(None if table.match.chance else table.match.legal()[0], "anna")
    anna.rule(uid, 0, "-/-")
    play(room, uid, 1, "ben", "resign 0")
    assert (table.match.over, verdicts(room, uid)) == (True, ["-/-", "0-1", None])


def test_limits_and_refusals_hold(open_room):
    room = open_room()
    room.limits = room.limits._replace(tournaments=2, tournaments_entered=1)
    create(room, THREE, user="anna")
    with pytest.raises(RefusalError, match="too-many-tournaments-for"):
        create(room, THREE, user="anna")
    Settings(room.database, "dora").set("refused", ["anna"])
    with pytest.raises(RefusalError, match="refuses-you"):
        create(room, ["Anna", "Dora", "cpu"], user="anna")
    create(room, ["Anna", "Oma", "Opa"], user="anna")
    with pytest.raises(RefusalError, match="too-many-tournaments "):
        create(room, ["Anna", "Oma", "Opa"], user="anna")


async def test_a_guest_accepts_by_taps_and_is_led_back_when_their_table_goes(open_room):
    uid = create(room := open_room(), ["Anna", "Ben", "cpu:easy"], user="anna", clock="5+3")
    profile = {"user": "ben", "name": "Ben", "by_touch": True, "in_browser": True}
    async with running(ShowLobby(), host=room, size=(44, 30), **profile) as ben:
        assert "clock 5+3" in ben.text
        for text in ("Answer", "Accept", "Play"):
            await ben.click_text(text)
        assert ben.text.count("5:00") == 2
        Tournaments(room, "anna").rule(uid, 0, "-/+")
        await ben.sees("Round 2 of 3")
        Tournaments(room, "anna").delete(uid)
        await ben.sees("Lobby")
        assert room.games("ben") == []


async def test_a_banned_player_is_withdrawn(open_room):
    room = open_room()
    uid = begun(room)
    Settings(room.database, "ben").set("banned", True)
    tournaments.withdraw_banned_players(room)
    standing = Tournaments(room, "anna").standing(uid)
    ben = [seat.user for seat in standing.tournament.players].index("ben")
    assert [each.source for each in standing.fixtures if ben in each.pairing.sides] == ["withdrawal"] * 2
    assert len(agenda_of(room, "anna").games) == 1


@pytest.mark.parametrize(
    ("rival", "news"),
    [
        ("Ben", {"anna": "Round 1: Oma plays Ben.", "ben": "Round 1: you play Oma."}),
        ("cpu:easy", {"anna": "Round 1: Oma plays the computer."}),
    ],
)
def test_the_news_of_a_round_names_a_player_at_the_organisers_keyboard(open_room, monkeypatch, rival, news):
    room, sent, words = open_room(), {}, Words("en").for_game(None)
    monkeypatch.setattr(room.news, "send", lambda user, line, about=None: sent.update({user: line}))
    begun(room, ["Oma", rival, "Clara"])
    told = {user: words.note("news", line) for user, line in sent.items() if line.code.startswith("round")}
    assert told == news
