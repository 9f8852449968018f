"""Evenings and seasons. In Chicago a 1 counts 100, a 6 counts 60, and any other face its pips."""

import asyncio
from datetime import date

import pytest

from rules.notes import RefusalError
from tests.tui.driver import new_host
from tests.tui.storing import chicago, locked, move, start
from tui.history.book import Book
from tui.history.renaming import Renamed, rename
from tui.model.seats import LOCAL, Seat, Terms, read_seats
from tui.scoring.kinds import GameKind
from tui.scoring.outcome import Tie
from tui.scoring.season import Span
from tui.store.games import find_stored
from tui.store.replay import load_match
from tui.store.settings import Settings
from tui.text.figures import read_date, read_money

WEEK = 7 * 24


@pytest.fixture
def host(clock):
    return new_host()


@pytest.fixture
def book(host):
    return Book(host, LOCAL)


def figures(standings, *names):
    return {each.name: tuple(getattr(each, name) for name in names) for each in standings}


def tonight(book, *names):
    return figures(book.report(book.current()).standings, *names)


def games_by_evening(book):
    return [[each.game.id for each in book.report(evening).games] for evening in book.evenings()]


def test_a_game_joins_the_running_evening_or_begins_one(host, book, clock):
    long = start(host, "@a1")
    clock.wait(2.9)
    move(long, "@d1")
    clock.wait(2.9)  # past midnight
    chicago(host, Anna=223, Ben=224)
    clock.wait(3.1)
    move(long, "@g1")
    start(host, "@a1")
    book.save(book.current(), closed=True)
    start(host, "@a1")
    host.release(start(host))
    assert games_by_evening(book) == [[4], [3], [1, 2]]
    assert [(each.date.day, each.counting) for each in book.evenings()] == [
        (19, "wins"),
        (19, "wins"),
        (18, "last"),
    ]


@pytest.mark.parametrize(
    ("counting", "expected"),
    [
        ("last", {"Anna": (1, 0, 0), "Ben": (2, 1, 35), "Clara": (3, 2, 70)}),
        ("wins", {"Anna": (1, 2, 0), "Ben": (2, 1, 0), "Clara": (3, 0, 0)}),
        ("places", {"Anna": (1, 5, 0), "Ben": (2, 2, 0), "Clara": (3, 1, 0)}),
    ],
)
def test_the_three_countings(host, book, counting, expected):
    book.save(book.current(), counting=counting, stake=35)
    chicago(host, Anna=111, Ben=223, Clara=223)
    chicago(host, Anna=116, Ben=111, Clara=223)
    chicago(host, Anna=111, Clara=116, Ben=223)
    book.set_counts(chicago(host, Anna=223, Ben=111).id, False)
    start(host, "@a1")
    if counting == "last":  # Ben is last twice too, until he wins the Stechen
        table = book.stechen(1, Tie("last", (1, 2)))
        move(table, "result 1 1 1")
        move(table, "result 2 2 3")
    assert tonight(book, "place", "points", "pays") == expected
    assert tonight(book, "games") == {"Anna": (3,), "Ben": (3,), "Clara": (3,)}


def test_a_stechen_repeats_while_they_tie_and_leaves_the_sheet_a_tie(host, book):
    game = chicago(host, Anna=116, Ben=116, Clara=116, Dora=223)
    for seats, throws in (
        ((0, 1, 2), ("2 2 3", "1 2 3", "1 2 3")),
        ((1, 2), ("2 2 3",) * 2),
        ((1, 2), ("2 2 3", "6 6 6")),
    ):
        assert book.report(book.current()).outcome(game.id).ties == [Tie("first", seats)]
        table = book.stechen(game.id, Tie("first", seats))
        for faces in throws:
            move(table, f"result {faces}")
    [outcome] = book.report(book.current()).games
    assert (outcome.places, outcome.winners, outcome.ties) == ([3, 2, 1, 4], [2], [])
    assert host.find(LOCAL, game.id).winners == [0, 1, 2]
    game.correct(LOCAL, 0, "result 1 1 1")  # Anna did not tie after all
    assert book.report(book.current()).games[0].places == [1, 3, 2, 4]
    book.delete(game.id)
    assert (host.games(LOCAL), host.tables, book.running()) == ([], [], None)


def test_the_past_stays_put(host, book, clock):
    host.release(chicago(host, Anna=111, Ben=223))
    before = host.find(LOCAL, 1)
    clock.wait(WEEK)
    chicago(host, Anna=111, Ben=223)
    old = host.resume(before)
    old.propose(LOCAL, "undo")
    move(old, "result 1 1 6")
    old.correct(LOCAL, 0, "result 2 2 3")
    old.rename(LOCAL, 0, "Anne")
    latest, after = host.games(LOCAL)
    assert (latest.id, after.started, after.changed, after.winners) == (
        2,
        before.started,
        before.changed,
        [1],
    )
    book.save(book.find(1), group="Old")
    assert games_by_evening(book) == [[2], [1]]
    assert book.running().id == 2


async def test_a_season_by_group_dates_and_game(host, book, clock):
    for group, anna, ben in (
        ("Pub", "Jürgen", "Karl Heinz"),
        ("pub ", "JU\u0308RGEN", "karlheinz"),
        ("Home", "Jürgen", "Ben"),
    ):
        book.save(book.current(), group=group, stake=10)
        chicago(host, **{anna: 111, ben: 223})
        chicago(host, **{anna: 224, ben: 116})
        host.new_table("muehle", read_seats([anna, ben]), Terms(), moves=["resign 1"])
        clock.wait(WEEK)
    pub = await book.season(Span("PUB"))
    assert figures(pub.standings, "evenings", "games", "wins", "lasts", "marks", "pays") == {
        "Jürgen": (2, 6, 4, 2, 2, 20),
        "Karl Heinz": (2, 6, 2, 4, 4, 40),
    }
    results = pub.standings[0].results[GameKind("chicago")]
    assert (results.average, results.best, pub.over_time(pub.standings[0], "wins")) == (154, 300, [2, 4])
    late = await book.season(Span(first=date(2026, 12, 25), last=date(2027, 1, 1), game="muehle"))
    assert figures(late.standings, "games", "wins") == {"Jürgen": (2, 2), "karlheinz": (1, 0), "Ben": (1, 0)}
    assert book.groups() == ["Home", "pub"]


async def test_a_season_gives_way_to_others(host, book, monkeypatch):
    monkeypatch.setattr("tui.table.turns._WORK_SECONDS", -1)
    monkeypatch.setattr("tui.table.turns._REST_SECONDS", 0)
    monkeypatch.setattr("tui.store.games._GAMES_AT_ONCE", 2)
    monkeypatch.setattr("tui.history.book._GAMES_A_TURN", 2)
    for _ in range(20):
        chicago(host, Anna=111, Ben=223)
    counting, turns = asyncio.create_task(book.season(Span())), 0
    while not counting.done():
        turns += 1
        await asyncio.sleep(0)
    assert (counting.result().games, turns > 5) == (20, True)


async def test_renaming_and_merging(host, book):
    settings = Settings(host.database, LOCAL)
    settings.set("players", ["Anna", "kalle"])
    book.save(book.current(), people=("Anna", "Kalle", "Karl"))
    host.release(chicago(host, Anna=111, Kalle=223))
    table = chicago(host, Anna=111, karl=223)
    with pytest.raises(RefusalError, match="sat-together"):
        await rename(book, "Anna", "Karl", settings)
    assert await rename(book, "KALLE", "Karl", settings) == Renamed(games=1, others=0, merged=True)
    assert tonight(book, "marks") == {"Anna": (0,), "Karl": (2,)}
    assert [*book.current().people] == settings.get("players") == table.match.players == ["Anna", "Karl"]


async def test_a_guest_sees_and_changes_only_their_own(host):
    anna, ben, clara = (Book(host, user) for user in ("anna", "ben", "clara"))
    for other in (Seat("Ben", user="ben"), Seat("Oma", user="anna")):
        host.new_table("muehle", [Seat("Anna", user="anna"), other], Terms(owner="anna"), moves=["resign 0"])
    assert [games_by_evening(book) for book in (anna, ben, clara)] == [[[1, 2]], [[1]], []]
    assert figures((await ben.season(Span())).standings, "games") == {"Anna": (1,), "Ben": (1,)}
    for code, attempt in {
        "no-such-evening": lambda: clara.find(1),
        "not-your-evening": lambda: ben.save(ben.find(1)),
        "no-such-stored-game": lambda: ben.delete(2),
        "not-yours-alone": lambda: anna.set_counts(1, False),
    }.items():
        with pytest.raises(RefusalError, match=code):
            attempt()
    await rename(anna, "Oma", "Erna", Settings(host.database, "anna"))
    await rename(anna, "Anna", "ANNA", Settings(host.database, "anna"))
    assert [game.players for game in host.games("anna")] == [["ANNA", "Erna"], ["ANNA", "Ben"]]


def test_an_evening_goes_on_while_nothing_can_be_saved(open_host, own_home):
    host = open_host()
    book = Book(host, LOCAL)
    host.database.wait_at_most(0)
    with locked(own_home):
        with pytest.raises(RefusalError, match="not-saved"):
            book.save(book.current())
        chicago(host, Anna=111, Ben=223)
        assert tonight(book, "marks") == {"Anna": (0,), "Ben": (1,)}
    host.catch_up()
    assert games_by_evening(book) == [[1]]


def test_dates_and_money_as_they_are_typed():
    assert set(map(read_date, ["2026-02-08", "8.2.2026", " 08.02.26", "8. 2. 2026"])) == {date(2026, 2, 8)}
    assert list(map(read_money, ["0,5", "1.15 €", "20 ct", "2,-", "", ",07"])) == [50, 115, 20, 200, 0, 7]
    for text in ("-1", "1.005", "viel"):
        with pytest.raises(RefusalError, match="bad-money"):
            read_money(text)


def sheet(host, title, *moves, players="Anna,Ben,Clara", **options):
    seats = read_seats(players.split(","))
    return host.new_table("zettel", seats, Terms("sheet"), {"title": title, **options}, moves=moves)


async def test_free_sheets_count_by_their_titles_and_verdicts(host, book):
    sheet(host, "Schocken", "lost 1")
    sheet(host, "Rommé", "result 30", "result 10", "result 20", "end", wins="low")
    sheet(host, "rommé", "result 5", "result 40", "result 50", "leave 2", "end", wins="low")
    sheet(host, "Rommé", "result 1", "resign 0", wins="low")
    assert tonight(book, "games", "wins", "marks") == {
        "Anna": (4, 2, 2),  # with Clara she is first at Schocken, which Ben lost
        "Ben": (4, 2, 2),  # with Clara he is first in the game that Anna gave up
        "Clara": (4, 2, 0),
    }
    assert book.report(book.current()).games[0].ties == []
    season = await book.season(Span(game="ROMME"))
    results = {each.name: each.results[GameKind("zettel", "Rommé")] for each in season.standings}
    assert {name: (each.average, each.best) for name, each in results.items()} == {
        "Anna": (17.5, 5),
        "Ben": (25, 10),
        "Clara": (20, 20),
    }


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_newcomer_is_renamed_in_their_move_too(host, book, is_open):
    table = sheet(host, "", "result 1", "join Jürgen", "join Dora", "result 2", players="Anna,Ben")
    if not is_open:
        host.release(table)
    await rename(book, "dora", "Dörte", Settings(host.database, LOCAL))
    match = load_match(host.database, stored := find_stored(host.database, LOCAL, 1))
    assert match.moves == ["result 1", "join Jürgen", "join Dörte", "result 2"]
    assert match.players == stored.players == ["Anna", "Ben", "Jürgen", "Dörte"]


def test_who_left_the_only_game_does_not_win_the_evening(host, book):
    moves = ["leave 2", "result 1 6 4"]
    host.new_table(
        "chicago", read_seats(["Anna", "Ben", "Clara"]), Terms("sheet"), {"target": "100"}, moves=moves
    )
    assert tonight(book, "place", "marks") == {"Anna": (1, 0), "Ben": (2, 1), "Clara": (3, 0)}
