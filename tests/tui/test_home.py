"""What waits for a guest: turns, invitations and messages, and what others may not see."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from rules import catalogue
from rules.notes import RefusalError
from tests.tui.driver import reply
from tests.tui.storing import locked, run_sql
from tui.history.book import Book
from tui.model.seats import FREE_SEAT, Seat, Terms, computer
from tui.room import invitations
from tui.room.agenda import agenda_of
from tui.room.limits import Limits
from tui.room.news import Inbox
from tui.room.room import Room
from tui.scoring.season import Span
from tui.screens.lobby.rows import lobby_rows
from tui.setup.draft import Draft
from tui.store.backup import write_backup
from tui.store.database import Database
from tui.store.inbox import messages_at
from tui.store.merge import merge_backup
from tui.store.opening import connect
from tui.store.rescue import rescue
from tui.store.settings import Settings
from tui.store.talk import LOBBY, Channel, between
from tui.text.words import Words
from tui.thinking.thinker import Thinker
from tui.widgets.chat import news_text

ANNA, BEN, INVITED_BEN = Seat("Anna", user="anna"), Seat("Ben", user="ben"), Seat("Ben")
SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def open_room(own_home):
    rooms = []

    def opened(**limits):
        rooms.append(Room(Database(own_home), Thinker(seconds=0.01), Limits(chat_lines=99, **limits)))
        rooms[-1].guests |= {"anna": "Anna", "ben": "Ben", "clara": "Clara"}
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()


def dame(room, other=BEN, *moves, **terms):
    return room.new_table("dame", [ANNA, other], Terms(owner="anna", **terms), moves=moves)


def move(table, user, text):
    table.submit(user, table.seating.seats_of(user)[0], len(table.match.plies), text)


def home(room, user):
    """The lobby's rows as text, without the gaps and the last."""
    rows = lobby_rows(agenda_of(room, user), [], user, Words("en"))
    return [" | ".join(filter(None, (row.text, row.aside, row.detail))) for row in rows if row.text][:-1]


def listen(room, user):
    inbox = room.news.inboxes[user] = Inbox(room, user, lambda: None)
    return lambda: inbox.line and news_text(inbox.line, Words("en"))


def refused(code):
    return pytest.raises(RefusalError, match=code)


def test_the_home_names_opponents_and_says_since_when(open_room, clock):
    room = open_room()
    ended = dame(room)
    room.note_visit(ended, "ben")
    move(ended, "anna", "resign 0")
    first = dame(room, BEN, "c3-d4")
    clock.wait(48)
    dame(room)
    room.new_table("muehle", [Seat("Clara", user="clara"), INVITED_BEN], Terms(owner="clara"))
    room.new_table("dame", [BEN, computer("easy")], Terms(owner="ben"))
    room.say(first, "anna", "[b]Well?", 1)
    clock.wait(3)
    assert home(open_room(), "ben") == [
        "Your turn: 1",
        "German Draughts · Anna | for 2 days",
        "Invitations: 1",
        "Nine Men's Morris · Clara | for 3 h",
        "Unread: 1",
        "German Draughts · Anna | for 3 h | Anna: [b]Well?",
        "Ended while you were away: 1",
        "German Draughts · Anna | for 2 days | Ben won",
        "You are waiting: 1",
        "German Draughts · Anna | for 3 h",
    ]
    agenda = agenda_of(room, "ben")
    assert [agenda.game_after(id) for id in (None, first.id, ended.id)] == [first.id, ended.id, first.id]
    room.note_visit(ended, "ben")
    assert agenda_of(room, "ben").ended == []


def test_a_turn_of_the_computer_calls_the_guest_after_it(open_room):
    room = open_room()
    table = room.new_table("toto", [computer("easy"), BEN, ANNA], Terms(owner="anna"))
    assert [[game.id for game in agenda_of(room, user).due] for user in ("anna", "ben")] == [[], [table.id]]


def test_news_reaches_only_those_who_are_away_and_costs_a_move_no_agenda(open_room):
    room = open_room()
    anna, ben = listen(room, "anna"), listen(room, "ben")
    table = dame(room, INVITED_BEN)
    table.subscribe(lambda: None, "anna")
    assert (anna(), ben()) == (None, "Anna invites you to German Draughts.")
    room.take_seat(table, "ben")
    asked = []
    room.database.connection.set_trace_callback(asked.append)
    move(table, "anna", "c3-d4")
    assert (anna(), ben()) == (None, "Your turn in German Draughts with Anna.")
    read = [query.split()[3] for query in asked if query.startswith("SELECT")]
    assert (asked.count("COMMIT"), read) == (1, ["people", "games", "evenings"])  # the rows that it writes
    room.say(table, "anna", "Hello", 1)
    assert ben() == "German Draughts · Anna: Hello"


def test_a_guest_has_seen_the_moves_of_their_last_visit_and_their_own(open_room):
    room = open_room()
    table = dame(room, BEN, "c3-d4")
    assert [room.moves_seen(table, user) for user in ("anna", "ben", "clara")] == [1, 0, 1]
    room.note_visit(table, "ben")
    assert room.moves_seen(table, "ben") == 1
    move(table, "ben", "b6-a5")
    move(table, "anna", "g3-h4")
    assert room.moves_seen(table, "ben") == 2


def test_typing_a_guests_name_invites_them_and_only_a_keeper_seats_a_namesake(open_room):
    room = open_room()
    draft = Draft(room, Settings(room.database, "anna"), Words("en"), ANNA, catalogue["dame"])
    chair = draft.chairs[1]
    draft.call(chair, "ben")
    table = draft.open_table()
    assert (table.seats[1], table.terms.days) == (INVITED_BEN, 3)
    draft.step_chair(chair, 1)
    with refused("name-of-guest"):
        draft.open_table()
    sheet = Draft(room, Settings(room.database, "anna"), Words("en"), ANNA, catalogue["zettel"], 2)
    sheet.chairs[1].call("ben")
    assert sheet.open_table().seats[1] == Seat("ben", user="anna")
    draft.call(chair, "Oma")
    assert draft.open_table().seats[1] == Seat("Oma", user="anna")
    draft.step_chair(chair, -1)
    assert draft.open_table().seats[1] == Seat("Clara")


def test_an_invitation_is_kept_for_its_guest_and_can_be_declined_or_withdrawn(open_room):
    room = open_room()
    table = dame(room, INVITED_BEN)
    with refused("no-free-seat"):
        room.take_seat(table, "clara")
    room.release(table)
    invitations.decline(room, table.id, "ben")
    assert home(room, "ben") == []
    assert "German Draughts · Ben | just now | Ben has declined the invitation." in home(room, "anna")
    table, clara = room.resume(room.find_table(table.id, "anna")), listen(room, "clara")
    invitations.invite(room, table, "anna", "clara")
    with refused("only-the-host"):
        invitations.withdraw(room, table, "ben", "clara")
    invitations.withdraw(room, table, "anna", "clara")
    assert (clara(), home(room, "clara")) == ("Anna has withdrawn the invitation to German Draughts.", [])
    with refused("invitation-gone"):
        room.find_invitation(table.id, "clara")


@pytest.mark.parametrize("seat", [FREE_SEAT, INVITED_BEN])
def test_a_seat_that_nobody_has_taken_never_wins(open_room, seat):
    room = open_room()
    table = dame(room, seat, "c3-d4")
    with refused("seat-still-free"):
        move(table, "anna", "resign 0")
    with refused("draw-between-people"):
        table.propose("anna", "draw")
    room.say(table, "anna", "Anybody?", 1)
    invitations.close_table(room, table, "anna")
    assert (room.games("anna"), home(room, "ben"), room.database.rows("SELECT * FROM messages")) == (
        [],
        [],
        [],
    )


def test_who_gives_up_a_seat_is_out_of_the_game(open_room):
    room = open_room()
    table = room.new_table("toto", [ANNA, BEN, Seat("Clara")], Terms(owner="anna", private=True))
    invitations.stand_up(room, table, "ben")
    assert (room.games("ben"), table.seats[1]) == ([], FREE_SEAT)
    with refused("no-such-stored-game"):
        room.find_table(table.id, "ben")


def test_who_is_refused_reaches_nobody(open_room):
    room = open_room()
    running, settings = dame(room), Settings(room.database, "ben")
    dame(room, INVITED_BEN)
    room.chat.write("anna", "ben", "Play!")
    invitations.set_refusing(room, settings, "ben", "anna", refusing=True)
    ben = listen(room, "ben")
    room.say(running, "anna", "Play!!", 0)
    for pester in (lambda: dame(room, INVITED_BEN), lambda: room.chat.write("anna", "ben", "Play!!!")):
        with refused("refuses-you"):
            pester()
    assert (ben(), home(room, "ben")) == (None, ["You are waiting: 1", "German Draughts · Anna | just now"])
    invitations.set_refusing(room, settings, "ben", "anna", refusing=False)
    room.chat.write("anna", "ben", "Sorry")
    assert ben() == "Anna: Sorry"


async def test_a_private_table_is_nowhere_for_the_others(open_room):
    room = open_room()
    shared = room.new_table(
        "dame", [ANNA, Seat("Clara", user="clara")], Terms(owner="anna"), moves=["resign 0"]
    )
    table = dame(room, BEN, "resign 0", private=True)
    for later in (room, open_room()):
        with pytest.raises(RefusalError) as refusal:
            later.find_table(table.id, "clara")
        assert refusal.value.note.code == "no-such-stored-game"
        book = Book(later, "clara")
        (evening,) = book.evenings()
        assert [each.game.id for each in book.report(evening).games] == [shared.id]
        assert ([game.id for game in later.games("clara")], (await book.season(Span())).games) == (
            [shared.id],
            1,
        )
    with refused("no-free-seat"):
        room.take_seat(dame(room, FREE_SEAT, private=True), "clara")


def test_limits_are_refused_in_words(open_room):
    room = open_room(invitations=1, games=2, chat_kept=2, chat_unread=1)
    table = dame(room, INVITED_BEN)
    with refused("too-many-invitations"):
        dame(room, Seat("Clara"))
    with refused("too-many-for-them"):
        room.new_table("dame", [Seat("Clara", user="clara"), INVITED_BEN], Terms(owner="clara"))
    dame(room)
    with refused("too-many-tables"):
        dame(room)
    for text in "abc":
        room.chat.say_in_lobby("anna", text)
    assert [line.text for line in open_room().chat.lines(LOBBY)] == ["b", "c"]
    room.say(table, "anna", "a", 0)
    room.say(table, "anna", "b", 0)
    with refused("chat-full"):
        room.say(table, "anna", "c", 0)
    room.chat.write("anna", "ben", "a")
    with refused("too-many-unread"):
        room.chat.write("anna", "ben", "b")


def test_table_chat_waits_for_the_disk(open_room, own_home):
    room = open_room()
    with locked(own_home):
        table = dame(room)
        room.say(table, "anna", "Hello", 0)
    room.catch_up()
    assert [line.text for line in messages_at(open_room().database, Channel(table.id))] == ["Hello"]


def test_an_offer_of_a_draw_waits_for_the_absent(open_room):
    room = open_room()
    table = dame(room, BEN, "c3-d4")
    table.propose("anna", "draw")
    room.release(table)
    reply(room.resume(room.find_table(table.id, "ben")), "ben", agreed=True)
    assert room.games("ben")[0].over


@pytest.mark.parametrize("way", ["rescue", "import"])
def test_rescue_and_import_take_all_along(open_room, own_home, tmp_path, way):
    room = open_room()
    table = dame(room, BEN, "c3-d4")
    room.note_visit(table, "ben")
    dame(room, INVITED_BEN)
    room.say(table, "anna", "'); DROP TABLE games", 1)
    room.chat.write("clara", "ben", "Sunday?")
    write_backup(room.database, tmp_path / "backup")
    with closing(Room(Database(None), Thinker())) as other:
        if way == "rescue":
            other.database.connection = rescue(tmp_path / "backup").connection
        for _ in range(2 * (way == "import")):
            with closing(connect(tmp_path / "backup")) as backup:
                merge_backup(other.database.connection, backup)
        assert (len(home(room, "ben")), home(other, "ben")) == (7, home(room, "ben"))
        assert other.moves_seen(other.resume(other.find("ben", table.id)), "ben") == 1
        assert [line.text for line in other.chat.lines(between("ben", "clara"))] == ["Sunday?"]


def test_an_import_that_brings_further_moves_keeps_the_chat(open_room, tmp_path):
    room = open_room()
    table = dame(room, BEN, "c3-d4")
    write_backup(room.database, tmp_path / "earlier")
    move(table, "ben", "b6-a5")
    with closing(connect(tmp_path / "earlier")) as earlier:
        earlier.execute("INSERT INTO messages VALUES (1, ?, '', 'ben', 'Ben', 'Hi', '', 1.5)", (table.id,))
        assert merge_backup(earlier, room.database.connection).games == {"updated": 1}
        assert [tuple(row) for row in earlier.execute("SELECT game, text FROM messages")] == [
            (table.id, "Hi")
        ]


def test_a_room_of_format_1_opens_with_its_names_and_turns(open_room, own_home):
    own_home.mkdir()
    run_sql(own_home, (SAMPLES / "database-1.sql").read_text(encoding="utf-8"))
    seats, claim = json.dumps([ANNA._asdict(), BEN._asdict()]), json.dumps(["key", "0" * 64])
    terms = json.dumps({"dice": "program", "owner": "anna", "hints": False, "shared": True})
    run_sql(
        own_home,
        f"""UPDATE games SET seats = '{seats}', terms = '{terms}' WHERE id = 2;
        DELETE FROM owners WHERE game = 2; INSERT INTO owners VALUES (2, 'anna'), (2, 'ben');
        INSERT INTO settings VALUES ('anna', 'claim', '{claim}'), ('ben', 'claim', '{claim}')""",
    )
    room = open_room()
    room.guests.clear()
    assert room.people.around("anna") == ["ben"]
    assert [home(room, user)[0] for user in ("anna", "ben")] == ["You are waiting: 1", "Your turn: 1"]
    assert room.resume(room.find_table(2, "ben")).match.moves == ["c3xe5"]
