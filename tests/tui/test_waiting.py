"""Questions, messages and games that wait for a guest, and what a guest is offered, in the real app."""

from contextlib import ExitStack, asynccontextmanager

import pytest
from textual import events

from rules import Match
from rules.notes import RefusalError
from rules.sketch import Sketch
from tests.tui.driver import key_event, mouse_event, playing, reply, running
from tui.actions import Action
from tui.history.book import Book
from tui.learning.walkthrough import Walkthrough
from tui.model.seats import Seat, Terms, computer
from tui.room.agenda import agenda_of
from tui.room.limits import Limits
from tui.room.room import Room
from tui.room.stand_in import hand_over, take_back
from tui.screens.commands import Listed
from tui.screens.routes import OpenGame, SetUp, ShowLobby, ShowReport, SitDown
from tui.store.database import Database
from tui.store.talk import LOBBY, Channel, between
from tui.table.joining import ask_to_play
from tui.table.playing_on import open_match, play_on, try_again
from tui.table.receipts import Receipts
from tui.table.rematch import rematch
from tui.thinking.thinker import Thinker
from tui.widgets.row_list import RowList

ANNA, BEN, OMA = Seat("Anna", user="anna"), Seat("Ben", user="ben"), Seat("Oma", user="anna")
MOVES = ["c3-d4", "f6-e5"]
ONE_ROUND = {"target": 1, "finish_round": "on"}


@pytest.fixture
def open_room(own_home):
    with ExitStack() as rooms:

        def opened(**limits):
            room = Room(Database(own_home), Thinker(seconds=0.01), Limits(**{"reading_seconds": 0} | limits))
            room.guests |= {"anna": "Anna", "ben": "Ben", "clara": "Clara"}
            rooms.callback(room.close)
            return room

        yield opened


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def seconds(monkeypatch):
    """Moves the clock that measures absences and the age of news."""

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    clock = Clock()
    for module in ("tui.table.viewers", "tui.room.news"):
        monkeypatch.setattr(f"{module}.time", clock)
    return clock


@asynccontextmanager
async def guest(room, name, first, **more):
    async with running(first, host=room, user=name.lower(), name=name, **more) as player:
        with room.news.listening(name.lower(), player.app.session.inbox):
            yield player


def dame(room, other=BEN, moves=MOVES, **terms):
    return room.new_table("dame", [ANNA, other], Terms(owner="anna", **terms), moves=moves)


def sheet(room, *throws, seats=(ANNA, BEN), **terms):
    moves = [f"result {throw}" for throw in throws]
    return room.new_table("chicago", seats, Terms("sheet", "anna", **terms), ONE_ROUND, moves=moves)


def refused(code):
    return pytest.raises(RefusalError, match=code)


def unread(room, user):
    return {channel: [line.text for line in lines] for channel, lines in agenda_of(room, user).unread.items()}


# An answer belongs to its question


def test_an_answer_to_a_question_that_was_replaced_is_refused(room):
    table = dame(room)
    table.propose("anna", "undo")
    first = table.proposals.open.id
    table.propose("anna", "undo")
    assert table.proposals.open.id == first
    table.propose("anna", "draw")
    with refused("late-answer"):
        table.proposals.reply("ben", first, agreed=True)
    assert (table.match.moves, table.proposals.open.kind) == (MOVES, "draw")


@pytest.mark.parametrize(("kind", "moves"), [("undo", []), ("draw", [*MOVES, "draw"])])
def test_an_open_question_survives_a_restart_and_an_answered_one_does_not(open_room, kind, moves):
    def after_restart():
        room = open_room()
        return room.resume(room.find("ben", table.id))

    table = dame(open_room())
    changed = table.stored.changed
    table.propose("anna", kind)
    reply(after_restart(), "ben", agreed=False)
    table = after_restart()
    assert table.proposals.open is None
    table.propose("anna", kind)
    again = after_restart()
    assert again.stored.changed == changed
    again.proposals.reply("ben", table.proposals.open.id, agreed=True)
    assert (after_restart().match.moves, after_restart().proposals.open) == (moves, None)


async def test_a_key_that_comes_before_the_painting_answers_nothing(room):
    table = dame(room)
    async with guest(room, "Ben", SitDown(table)) as ben:
        table.propose("anna", "undo")
        await ben.sees("asks to take back")
        table.propose("anna", "draw")
        await ben.press("y")
        assert table.match.moves == MOVES and "came before this question" in ben.text
        await ben.press("y")
        assert table.match.over


async def test_a_key_that_crosses_the_question_on_a_slow_line_answers_nothing(room):
    table = dame(room)
    async with guest(room, "Ben", SitDown(table)) as ben:
        table.propose("anna", "undo")
        await ben.wait_idle()
        await ben.send(events.CursorPosition(0, 0), events.CursorPosition(0, 0))
        table.propose("anna", "draw")
        await ben.sees("offers a draw")
        await ben.press("y")
        await ben.send(key_event("y"), events.CursorPosition(0, 0))
        assert table.match.moves == MOVES
        await ben.press("y")
        assert table.match.over


@pytest.mark.parametrize(("later", "counts"), [(0.1, False), (1.0, True)])
def test_a_question_takes_time_to_read(later, counts):
    receipts = Receipts()
    receipt = receipts.request()
    assert (receipts.queries(), receipts.queries()) == ("\x1b[6n", "")
    receipts.note_answer()
    receipts.input_time = receipt.answered + later
    assert receipts.was_seen(receipt, Limits().reading_seconds) is counts


# Messages and news


@pytest.mark.parametrize("size", [(120, 40), (44, 30)])
async def test_table_chat_is_read_only_after_a_key(room, size):
    table = dame(room)
    async with guest(room, "Ben", SitDown(table), size=size) as ben:
        room.say(table, "anna", "Hello", 2)
        await ben.sees("Anna: Hello")
    assert unread(room, "ben") == {Channel(table.id): ["Hello"]}
    async with guest(room, "Ben", OpenGame(table.stored), size=size) as ben:
        await ben.until(lambda: "Anna: Hello" in ben.text)
        assert unread(room, "ben")
        await ben.press("up")
        assert not unread(room, "ben")


@pytest.mark.parametrize("channel", [LOBBY, between("anna", "ben")], ids=["lobby", "letter"])
async def test_a_line_in_an_open_chat_is_read_only_after_a_key(room, channel):
    async with guest(room, "Ben", ShowLobby()) as ben:
        if channel == LOBBY:
            await ben.press("c")
            room.chat.say_in_lobby("anna", "Hello")
        else:
            await ben.press("p", *"anna", "enter", "down", "enter")
            room.chat.write("anna", "ben", "Hello")
        await ben.sees("Anna: Hello")
    assert (unread(room, "ben"), unread(room, "clara")) == ({channel: ["Hello"]}, {})
    async with guest(room, "Ben", ShowLobby()) as ben:
        await ben.press("enter")
        assert ben.dialogs[-1].channel == channel and unread(room, "ben")
        await ben.press("escape")
        assert not unread(room, "ben")


async def test_a_tap_on_an_old_line_of_news_follows_that_line(room, seconds):
    dame(room, moves=MOVES[:1])
    table = dame(room, moves=[])
    async with guest(room, "Ben", ShowLobby()) as ben:
        table.submit("anna", 0, 0, MOVES[0])
        await ben.sees("Your turn in")
        seconds.now += 6
        for kind in (events.MouseDown, events.MouseUp):
            await ben.send(mouse_event(kind, 5, 0))
        assert ben.page.table is table


async def test_a_key_clears_an_old_line_of_news(room, seconds):
    async with guest(room, "Ben", ShowLobby()) as ben:
        room.chat.write("anna", "ben", "Hello")
        await ben.until(lambda: "Hello" in ben.lines[0])
        seconds.now += 6
        await ben.press("down")
        assert "Lobby" in ben.lines[0]


# Games and seats


@pytest.mark.parametrize("kept", [False, True])
async def test_a_guest_who_returns_to_a_finished_table_is_shown_the_rematch(open_room, kept):
    room = open_room()
    table = sheet(room, "1 1 1", "2 2 3") if kept else dame(room, moves=["resign 0"])
    following = rematch(room, table, "anna")
    room = open_room()
    async with guest(room, "Ben", OpenGame(table.stored)) as ben:
        assert "Anna has set up a rematch" in ben.text and "To the next game" in ben.text
        await ben.press("n")
        assert ben.page.table.id == following.id and ben.page.player.own_seats


async def test_an_invited_guests_seat_waits_for_the_agreed_days_and_stays_hers(room, clock):
    table = dame(room, Seat("Dora"), MOVES[:1], days=3)
    async with guest(room, "Anna", SitDown(table)) as anna:
        assert not anna.page.can(Action.HAND_OVER)
        with refused("days-left"):
            anna.page.perform(Action.HAND_OVER)
        clock.wait(73)
        assert anna.page.can(Action.HAND_OVER)
        hand_over(room, table, "anna", 1)
    assert [game.id for game in agenda_of(room, "dora").due] == [table.id]
    take_back(table, "dora")
    assert table.seats[1] == Seat("Dora", user="dora")


async def test_the_minute_of_absence_outlasts_the_other_players_reload(room, seconds):
    stored = dame(room).stored
    async with guest(room, "Ben", OpenGame(stored)):
        seconds.now += 100
    for waited, is_offered in ((50, False), (11, True)):
        assert not room.tables
        seconds.now += waited
        async with guest(room, "Anna", OpenGame(stored)) as anna:
            assert anna.page.can(Action.HAND_OVER) is is_offered


async def test_joining_in_is_offered_only_while_it_can_be_asked(room):
    table = sheet(room, seats=(ANNA, OMA))
    async with guest(room, "Ben", SitDown(table)) as ben:

        def reason():
            assert not ben.page.can(Action.ASK_IN)
            with pytest.raises(RefusalError) as refusal:
                ben.page.perform(Action.ASK_IN)
            return refusal.value.code

        assert reason() == "keeper-away"
        table.subscribe(lambda: None, "anna")
        ask_to_play(table, "clara", "Clara")
        assert reason() == "question-open"
        reply(table, "anna", agreed=False)
        ben.page.perform(Action.ASK_IN)
        reply(table, "anna", agreed=False)
        assert reason() == "asked-already"


async def test_a_keepers_guest_is_offered_only_what_the_table_would_do(room, clock):
    actions = (Action.RESIGN, Action.DEPART, Action.RENAME, Action.REMATCH, Action.EDIT, Action.UNDO)
    table = sheet(room, "1 1 1")

    async def offered(name):
        async with guest(room, name, SitDown(table)) as player:
            in_menu = [command.action for command in player.page.command_table.listed_in(Listed.MENU)]
            in_footer = [key.press for key in player.page.key_bar.keys]
            return {action.value for action in actions if action in in_menu + in_footer}

    table.subscribe(lambda: None, "anna")
    assert await offered("Ben") == {Action.EDIT.value}
    assert {Action.RESIGN.value, Action.RENAME.value} < await offered("Anna")
    table.submit("ben", 1, 1, "result 2 2 3")
    assert await offered("Ben") == {Action.EDIT.value, Action.UNDO.value}
    clock.wait(7 * 24)
    assert await offered("Ben") == set()
    assert {Action.EDIT.value, Action.REMATCH.value} < await offered("Anna")


async def test_a_guest_looks_at_a_private_game_of_an_evening_in_which_they_sat(room):
    sheet(room, "1 1 1", "2 2 3")
    private = sheet(room, "1 1 1", "2 2 4", seats=(ANNA, OMA), private=True)
    room.release(private)
    evening = Book(room, "ben").find(private.stored.evening)
    async with guest(room, "Ben", ShowReport(evening, game=private.id)) as ben:
        await ben.press("enter")
        assert ben.page.table.id == private.id and not ben.page.sheet.may_correct()
    assert room.find_table(private.id, "ben").id == private.id
    with refused("no-such-stored-game"):
        room.find_table(private.id, "clara")


@pytest.mark.parametrize("seats", [(ANNA, BEN), (ANNA, OMA)], ids=["player", "watcher"])
async def test_a_guest_is_told_when_the_keeper_deletes_their_table(room, seats):
    table = sheet(room, "1 1 1", seats=seats)
    async with guest(room, "Ben", SitDown(table)) as ben:
        Book(room, "anna").delete(table.id)
        await ben.sees("Open a table")
        assert "Anna has deleted the game of Chicago" in ben.text


# Hints


def set_up(room, position, other=OMA):
    return room.new_table("dame", [ANNA, other], Terms(owner="anna"), position=position)


async def test_a_position_from_the_editor_gets_no_help_while_a_game_without_hints_runs(room):
    table = dame(room, hints=False)
    sketch = Sketch(table.match)
    sketch.put("a1", None)
    for position in (Sketch(table.match).position, sketch.position):
        async with guest(room, "Anna", SitDown(set_up(room, position))) as anna:
            await anna.press("t")
            assert "without hints" in anna.page.complaint
        with refused("set-up-while-running"):
            set_up(room, position, computer("hard"))
    table.submit("anna", 0, 2, "resign 0")
    room.check_may_advise(set_up(room, sketch.position, computer("hard")), "anna")


def test_no_other_way_to_the_running_position_gets_help(room):
    older = dame(room, OMA, moves=[])
    dame(room, moves=["c3-d4", "f6-g5", "g3-h4", "b6-a5"], hints=False)
    transposed = ["g3-h4", "b6-a5", "c3-d4", "f6-g5"]
    for number, move in enumerate(transposed):
        older.submit("anna", number % 2, number, move)
    from_file = Match("dame", ["cpu:hard", "Anna"])
    for move in transposed:
        from_file.play(move)
    against_computer = dame(room, computer("hard"), moves=transposed[:2])
    for attempt in (
        lambda: room.check_may_advise(older, "anna"),
        lambda: Walkthrough(room, older, "anna"),
        lambda: try_again(room, older, older.match.until(4), "anna"),
        lambda: open_match(room, from_file, "anna", {}),
        lambda: play_on(room, against_computer, 2, *transposed[2:]),
    ):
        with refused("review-of-running-game"):
            attempt()
    room.check_may_advise(against_computer, "anna")
    room.check_may_advise(older, "clara")


# Names

TAKEN = [("Clara", "name of another guest"), ("Computer", "Computer"), ("?", "?")]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "words"), TAKEN)
async def test_a_seat_gets_no_name_that_is_anothers_or_reserved(room, name, words):
    table = room.new_table("chicago", [ANNA, OMA], Terms(owner="anna"))
    async with guest(room, "Anna", SitDown(table)) as anna:
        await anna.press("ctrl+p", *"rename", "enter", "2", *name, "enter")
        assert words in anna.app.screen.complaint
        await anna.press("escape")
        await anna.type(f"/join {name}\n")
        assert words in anna.app.screen.complaint
    with pytest.raises(RefusalError, match=r"name-(of-guest|reserved)"):
        table.correct("anna", 0, f"join {name}", count=0)
    assert table.seats == [ANNA, OMA]


@pytest.mark.parametrize(("name", "words"), TAKEN)
async def test_the_set_up_gives_no_such_name_either(room, name, words):
    async with guest(room, "Anna", SetUp("dame")) as anna:
        anna.page.draft.chairs[1].call(name)
        await anna.press("enter")
        assert words in anna.app.screen.complaint and not room.games("anna")


async def test_a_keeper_writes_a_guests_name_on_the_sheet(room):
    table = sheet(room, seats=(ANNA, OMA))
    async with guest(room, "Anna", SitDown(table)) as anna:
        await anna.press("ctrl+p", *"rename", "enter", "2", *"Ben", "enter")
        await anna.type("/join Clara\n/join Computer\n")
    assert table.match.players == ["Anna", "Ben", "Clara"]


# Keys


async def test_a_question_mark_in_mid_number_is_no_command():
    async with playing("zettel", dice="sheet") as anna:
        await anna.type("1?")
        assert not anna.dialogs
        await anna.press("backspace", "backspace", "?")
        assert anna.dialogs


async def test_paging_in_a_list_that_has_no_room_does_nothing():
    async with running() as anna:
        listing = anna.page.query(RowList).first()
        listing.display = False
        await anna.wait_idle()
        listing.show_rows(listing.rows[:-1], listing.current)
        await anna.press("pagedown", "pageup")
        assert not anna.page.complaint
