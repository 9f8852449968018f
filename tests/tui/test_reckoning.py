"""Whoever looks, and however an evening began, the wins, marks and money are the same."""

import json

import pytest

from rules.notes import RefusalError
from tests.tui.driver import new_host
from tests.tui.storing import chicago, locked, move, start
from tui.cli import main
from tui.history.book import Book
from tui.history.past import PastGames
from tui.history.renaming import Renamed, rename
from tui.history.treasury import Treasury
from tui.model.seats import LOCAL, Seat, Terms, read_seats
from tui.room.room import Room
from tui.scoring.kinds import GameKind
from tui.scoring.outcome import Tie
from tui.scoring.season import Span
from tui.setup.evening import EveningDraft
from tui.setup.picks import Pick
from tui.store.database import Database
from tui.store.inbox import unread_by
from tui.store.settings import Settings
from tui.table.rematch import rematch
from tui.text.words import Words
from tui.thinking.thinker import Thinker
from tui.widgets.chat import spoken

WEEK = 7 * 24
ONE_ROUND = {"target": 1, "finish_round": "on"}
ANNA, BEN, CLARA, OMA = (
    Seat("Anna", user="anna"),
    Seat("Ben", user="ben"),
    Seat("Clara", user="clara"),
    Seat("Oma", user="anna"),
)


@pytest.fixture
def host(clock):
    return new_host()


@pytest.fixture
def book(host):
    book = Book(host, LOCAL)
    book.save(book.current(), group="Pub", stake=50)
    return book


def pays(report):
    return {each.name: each.pays for each in report.standings if each.pays}


def tonight(book):
    return pays(book.report(book.current()))


async def debts(book, group="Pub"):
    return dict((await Treasury(book).kitty(group)).people)


# However an evening begins


def by_sheet(host, old):
    chicago(host, Anna=111, Ben=223)


def after_dame_at_noon(host, old):
    host.release(start(host, "resign 0"))
    chicago(host, Anna=111, Ben=223)


def by_rematch(host, old):
    table = rematch(host, host.resume(host.find(LOCAL, old.id)), LOCAL)
    move(table, "result 2 2 3")
    move(table, "result 1 1 1")


@pytest.mark.parametrize("begin", [by_sheet, after_dame_at_noon, by_rematch])
def test_a_new_evening_has_the_keepers_last_group_and_stake(host, book, clock, begin):
    host.release(old := chicago(host, Anna=111, Ben=223))
    clock.wait(WEEK)
    begin(host, old)
    assert (book.current().id > 1, book.current().group, tonight(book)) == (True, "Pub", {"Ben": 50})


def test_also_after_three_idle_hours_on_its_own_screen(host, book, clock):
    draft = EveningDraft(host, Settings(host.database, LOCAL), LOCAL)
    draft.join(["Anna", "Ben"], 0)
    draft.options(Pick("chicago")).update(target="1", finish_round="on")
    clock.wait(3.5)
    table = draft.open_table(Pick("chicago"))
    move(table, "result 1 1 1")
    move(table, "result 2 2 3")
    assert (book.current().id, book.current().group, tonight(book)) == (2, "Pub", {"Ben": 50})


def test_also_while_nothing_can_be_saved(open_host, own_home, clock):
    book = Book(host := open_host(), LOCAL)
    book.save(book.current(), group="Pub", stake=50, closed=True)
    host.database.wait_at_most(0)
    with locked(own_home):
        chicago(host, Anna=111, Ben=223)
        chicago(host, Anna=111, Ben=223)
        assert tonight(book) == {"Ben": 100}
    host.catch_up()
    later = Book(open_host(), LOCAL)
    assert (later.current().group, tonight(later)) == ("Pub", {"Ben": 100})


# Wins, stakes and the trophy


async def test_a_win_after_a_stechen_is_the_same_everywhere(host, book):
    first = chicago(host, Anna=116, Ben=116)
    stechen = book.stechen(first.id, Tie("first", (0, 1)))
    move(stechen, "result 1 1 1")
    move(stechen, "result 2 2 3")
    past = PastGames(host, LOCAL)
    await past.count_records()
    assert {each.name: each.wins for each in (await book.season(Span())).standings} == {"Anna": 1, "Ben": 0}
    assert {each.name: (each.tally.won, each.tally.lost) for each in past.records} == {
        "Anna": (1, 0),
        "Ben": (0, 1),
    }
    second = rematch(host, first, LOCAL)
    assert dict(zip(second.match.players, second.storage.wins_so_far(is_over=False), strict=True)) == {
        "Anna": 1,
        "Ben": 0,
    }


async def test_a_game_closed_by_naming_its_loser_is_in_each_players_count(host, book):
    host.new_table("zettel", read_seats(["Anna", "Ben"]), Terms("sheet"), {"title": "Skat"}, moves=["lost 1"])
    anna, ben = (await book.season(Span())).standings
    assert [(each.games, each.wins, each.marks) for each in (anna, ben)] == [(1, 1, 0), (1, 0, 1)]
    assert [(each.games, each.best) for each in (ben.results[GameKind("zettel", "Skat")],)] == [(1, None)]


def test_a_game_keeps_the_stake_at_which_it_began(host, book):
    chicago(host, Anna=111, Ben=223)
    book.save(book.current(), stake=200)
    chicago(host, Anna=111, Ben=223)
    assert tonight(book) == {"Ben": 250}
    book.save(book.current(), restake=True, stake=100)
    assert tonight(book) == {"Ben": 200}


@pytest.mark.parametrize(("games", "winner"), [(2, "Anna"), (3, "Clara")])
def test_the_evening_is_won_by_somebody_who_played_half_of_it(host, book, games, winner):
    chicago(host, Anna=223, Ben=111)
    for number in range(5):
        chicago(host, Anna=116, Ben=223, **({"Clara": 111} if number < games else {}))
    assert [each.name for each in book.report(book.current()).winners] == [winner]


def test_a_rename_on_a_sheet_holds_for_its_evening_and_no_other(host, book, clock):
    chicago(host, Anna=111, Ben=223)
    clock.wait(WEEK)
    earlier = chicago(host, Anna=111, Ben=223)
    Treasury(book).add("Pub", "fine", "Ben", 5)
    chicago(host, Anna=111, Ben=223).rename(LOCAL, 1, "Bernd")
    earlier.correct(LOCAL, 0, "result 1 1 6")
    assert (tonight(book), pays(book.report(book.find(1)))) == ({"Bernd": 105}, {"Ben": 50})


async def test_a_name_that_was_given_up_is_somebody_new(host, book):
    chicago(host, Anna=111, Ben=223)
    await rename(book, "Ben", "Bernd", Settings(host.database, LOCAL))
    chicago(host, Bernd=111, Ben=223)
    assert tonight(book) == {"Ben": 50, "Bernd": 50}


# Two apps on one home


def test_two_apps_that_finish_one_game_count_it_once(open_host, clock):
    one, other = open_host(), open_host()
    (book := Book(one, LOCAL)).save(book.current(), stake=50)
    table = one.new_table(
        "chicago", read_seats(["Anna", "Ben"]), Terms("sheet"), ONE_ROUND, moves=["result 1 2 3"]
    )
    second = other.resume(other.find(LOCAL, table.id))
    move(table, "result 2 2 3")
    move(second, "result 1 1 1")
    assert (book.report(book.current()).counted, tonight(book)) == (1, {"Anna": 50})


async def test_two_apps_undo_neither_a_rename_nor_a_stake(open_host, clock):
    one, other = open_host(), open_host()
    table = other.new_table(
        "chicago", read_seats(["Anna", "Ben"]), Terms("sheet"), ONE_ROUND, moves=["result 1 1 1"]
    )
    draft, book = EveningDraft(other, Settings(other.database, LOCAL), LOCAL, table), Book(one, LOCAL)
    await rename(book, "Ben", "Bernd", Settings(one.database, LOCAL))
    book.save(book.current(), restake=True, stake=70)
    move(table, "result 2 2 3")
    following = draft.open_table(Pick("chicago"))
    assert table.match.players == following.match.players == ["Anna", "Bernd"]
    assert (book.current().stake, book.current().people, tonight(book)) == (
        70,
        ("Anna", "Bernd"),
        {"Bernd": 70},
    )


# A keeper and guests


@pytest.fixture
async def room(clock):
    room = Room(Database(None), Thinker())
    (keeper := Book(room, "anna")).save(keeper.current(), group="Pub", stake=50)
    yield room
    room.close()


def sheet(room, seats, *throws):
    table = room.new_table("chicago", seats, Terms("sheet", "anna"), ONE_ROUND)
    for faces in throws:
        table.submit(
            table.seats[table.match.turn].user, table.match.turn, len(table.match.plies), f"result {faces}"
        )
    return table


async def test_keeper_and_guest_see_one_reckoning_without_the_private_game(room):
    sheet(room, [ANNA, BEN], "1 1 1", "2 2 3")
    sheet(room, [ANNA, OMA], "1 1 1", "2 2 3")
    room.new_table("muehle", [ANNA, CLARA], Terms(owner="anna", private=True), moves=["resign 1"])
    Treasury(Book(room, "anna")).add("Pub", "fine", "Oma", 20)
    for user in ("anna", "ben"):
        book = Book(room, user)
        assert (
            pays(book.report(book.find(1))) == pays(await book.season(Span("Pub"))) == {"Ben": 50, "Oma": 70}
        )
    assert [each.id for each in Book(room, "ben").evenings()] == [1]
    with pytest.raises(RefusalError, match="no-such-evening"):
        Book(room, "clara").find(1)


async def test_only_the_keeper_starts_ends_deletes_and_discounts(room):
    tied, running, ben = (
        sheet(room, [ANNA, BEN], "2 2 3", "2 2 3"),
        sheet(room, [ANNA, BEN, OMA]),
        Book(room, "ben"),
    )
    two = sheet(room, [ANNA, BEN])
    for code, attempt in [
        ("keeper-starts", lambda: rematch(room, tied, "ben")),
        ("only-the-keeper", lambda: ben.stechen(tied.id, Tie("first", (0, 1)))),
        ("keeper-ends", lambda: running.submit("ben", 1, 0, "resign 1")),
        ("keeper-ends", lambda: two.submit("ben", 1, 0, "leave 1")),
        ("keeper-renames", lambda: tied.rename("ben", 1, "Clara")),
        ("only-the-keeper", lambda: ben.delete(tied.id)),
        ("only-the-keeper", lambda: ben.set_counts(tied.id, False)),
        ("only-the-keeper", lambda: Treasury(ben).add("Pub", "fine", "Anna", 5, evening=ben.find(1))),
    ]:
        with pytest.raises(RefusalError, match=code):
            attempt()
    running.submit("ben", 1, 0, "leave 1")
    keeper = Book(room, "anna")
    keeper.set_counts(tied.id, False)
    keeper.delete(two.id)
    assert [(game.id, game.counts) for game in room.games("ben")] == [(running.id, True), (tied.id, False)]


async def test_a_settled_evening_is_the_keepers_alone_and_those_whose_money_changes_are_told(room, clock):
    table = sheet(room, [ANNA, BEN, CLARA], "1 1 1", "2 2 3", "2 2 4")
    clock.wait(WEEK)
    for attempt in (lambda: table.correct("ben", 1, "result 1 1 6"), lambda: table.propose("clara", "undo")):
        with pytest.raises(RefusalError, match="evening-settled"):
            attempt()
    table.correct("anna", 1, "result 1 1 6")
    Book(room, "anna").set_counts(table.id, False)
    told = {
        user: [spoken(line, Words("en")) for line in unread_by(room.database, user)]
        for user in ("ben", "clara")
    }
    changed = "anna has changed the evening of 2026-12-18: you now pay"
    assert told == {
        "ben": [f"{changed} €0.00 instead of €0.50."],
        "clara": [f"{changed} €0.50 instead of €0.00.", f"{changed} €0.00 instead of €0.50."],
    }


async def test_a_rename_and_a_merge_reach_the_games_with_guests(room):
    sheet(room, [OMA, BEN], "2 2 3", "1 1 1")
    sheet(room, [OMA, Seat("Benni", user="anna")], "1 1 1", "2 2 3")
    book, settings = Book(room, "anna"), Settings(room.database, "anna")
    assert await rename(book, "Oma", "Erna", settings) == Renamed(games=2, others=0, merged=False)
    assert await rename(book, "Benni", "Ben", settings) == Renamed(games=1, others=0, merged=True)
    assert pays(await Book(room, "ben").season(Span())) == {"Erna": 50, "Ben": 50}
    with pytest.raises(RefusalError, match="not-your-player"):
        await rename(Book(room, "ben"), "Erna", "Oma", Settings(room.database, "ben"))


async def test_games_between_guests_do_not_become_a_keepers(room, clock):
    clock.wait(WEEK)
    game = room.new_table("muehle", [ANNA, BEN], Terms(owner="anna"), moves=["resign 1"]).stored
    book = Book(room, "anna")
    with pytest.raises(RefusalError, match="no-keeper"):
        book.save(book.evening_of(game), restake=True, stake=500)
    with pytest.raises(RefusalError, match="not-yours-alone"):
        book.delete(game.id)


# The kitty


async def test_the_kitty_follows_the_evenings(host, book, clock):
    book.save(book.current(), dues=200)
    table, treasury = chicago(host, Anna=111, Ben=223), Treasury(book)
    treasury.add("pub", "fine", "anna", 30, "late")
    assert (tonight(book), await debts(book)) == ({"Anna": 230, "Ben": 250}, {"Anna": 30, "Ben": 0})
    clock.wait(WEEK)
    treasury.add("Pub", "payment", "Ben", 300)
    treasury.add("Pub", "expense", "", 120, "new dice")
    assert await debts(book) == {"Anna": 230, "Ben": -50}
    table.correct(LOCAL, 0, "result 2 2 2")
    kitty = await treasury.kitty("Pub")
    assert (kitty.cash, dict(kitty.people)) == (180, {"Anna": 280, "Ben": -100})
    assert pays(await book.season(Span())) == {"Anna": 280, "Ben": 200}
    fine, payment, _ = (each for each in kitty.entries if each.uid)
    treasury.write(fine._replace(name="Ben", amount=40))
    treasury.delete(payment)
    assert await debts(book) == {"Anna": 250, "Ben": 240}
    assert (treasury.reasons("Pub"), await debts(book, "Family")) == ([("late", 40)], {})


def test_the_kitty_by_commands(capsys, tmp_path):
    def run(*arguments, status=0):
        assert main(["kitty", *arguments]) == status
        return "".join(capsys.readouterr())

    assert "Anna owes €0.50." in run("--group", "Pub", "--fine", "Anna", "0,50", "--note", "=late")
    assert "Anna has paid €1.50 in advance." in run("--paid", "anna", "2")
    run("--spent", "20 ct")
    shown = json.loads(run("--json"))
    assert (shown["group"], shown["cash"], shown["people"]) == ("Pub", 180, [{"name": "Anna", "owes": -150}])
    assert [(each["kind"], each["amount"]) for each in shown["entries"]] == [
        ("fine", 50),
        ("payment", 200),
        ("expense", 20),
    ]
    run("--output", str(tmp_path / "kitty.csv"), "--lang", "de")
    assert ";Anna;Strafe;'=late;0,50;0,50;0,00" in (tmp_path / "kitty.csv").read_text(encoding="utf-8-sig")
    for cause, arguments in {
        "not an amount": ("--paid", "Anna", "1.005"),
        "one cent": ("--spent", "0"),
        "not both": ("--spent", "1", "--paid", "Anna", "1"),
        "goes with": ("--note", "late"),
        "computer": ("--fine", "cpu", "1"),
    }.items():
        assert cause in run(*arguments, status=1)
    assert json.loads(run("--json")) == shown


def test_the_host_sees_a_guests_games_only_by_naming_them(open_host, capsys):
    open_host().new_table("muehle", [ANNA, BEN], Terms(owner="anna"), moves=["resign 1"])
    for command in ("history", "evenings", "season"):
        assert main([command]) == 0
        assert "--guest NAME" in capsys.readouterr().out
        assert main([command, "--guest", "BEN"]) == 0
        assert "Anna" in capsys.readouterr().out
        assert main([command, "--guest", "Zoe"]) == 1
