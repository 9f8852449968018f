"""Ratings, and one guest's record against another."""

import json
from math import exp, sqrt

import pytest

from tests.tui.driver import new_host, running
from tests.tui.storing import chicago, move
from tui.cli import main
from tui.history import renaming
from tui.history.book import Book
from tui.history.ratings import kinds_to_rate, ratings_of, record_against
from tui.model.seats import LOCAL, Seat, Terms, computer, read_seats
from tui.room.room import Room
from tui.scoring.kinds import GameKind
from tui.screens import routes
from tui.store.database import Database
from tui.store.settings import Settings
from tui.thinking.thinker import Thinker

POSITION = "W:Wc3,e3:Bb6,f6"
ANNA, BEN, CLARA = (Seat(name, user=name.lower()) for name in ("Anna", "Ben", "Clara"))


@pytest.fixture
def host(own_home):
    host = new_host(own_home)
    yield host
    host.close()


@pytest.fixture
def room():
    room = Room(Database(None), Thinker(seconds=0.02))
    yield room
    room.close()


def dame(host, winner, loser, *, end="resign 1", **terms):
    seats = read_seats([winner, loser]) if isinstance(winner, str) else [winner, loser]
    terms = Terms(owner=seats[0].user or LOCAL, **terms)
    return host.new_table("dame", seats, terms, moves=["c3-d4", end] if end else ["c3-d4"])


async def listed(host, game="dame", user=LOCAL):
    return [
        (each.name, each.rating, each.games) for each in await ratings_of(host.database, user, GameKind(game))
    ]


def after_a_win(winner, loser):
    """By Weng and Lin's update for the Plackett-Luce model. Each is a mean and a variance."""
    beta, tau = 25 / 6, 25 / 300
    variances = [variance + tau**2 for _, variance in (winner, loser)]
    c = sqrt(sum(variances) + 2 * beta**2)
    p = 1 / (1 + exp((loser[0] - winner[0]) / c))
    return [
        (
            mean + sign * variance / c * (1 - p),
            variance * (1 - sqrt(variance) / c * variance / c**2 * p * (1 - p)),
        )
        for (mean, _), variance, sign in zip((winner, loser), variances, (1, -1), strict=True)
    ]


async def test_the_ratings_follow_the_model(host):
    skills, games = dict.fromkeys("ABC", (25, (25 / 3) ** 2)), ["AB", "AB", "CA", "BC", "AC"]
    for winner, loser in games:
        dame(host, winner, loser)
        skills[winner], skills[loser] = after_a_win(skills[winner], skills[loser])
    expected = [
        (name, round(1500 + 40 * (mean - 25)), "".join(games).count(name))
        for name, (mean, _) in skills.items()
    ]
    assert await listed(host) == sorted(expected, key=lambda row: -row[1])


async def test_three_are_rated_by_their_places_and_a_draw_changes_nothing(host):
    chicago(host, Anna=223, Ben=111, Clara=665)
    assert [name for name, _, _ in await listed(host, "chicago")] == ["Ben", "Clara", "Anna"]
    dame(host, "Anna", "Ben", end="draw")
    assert await listed(host) == [("Anna", 1500, 1), ("Ben", 1500, 1)]


async def test_a_correction_a_discount_and_a_merge_follow_through(host):
    table = chicago(host, Anna=223, Ben=665)
    table.propose(LOCAL, "undo")
    move(table, "result 2 2 2")
    assert [name for name, _, _ in await listed(host, "chicago")] == ["Anna", "Ben"]
    Book(host, LOCAL).set_counts(table.id, False)
    assert await listed(host, "chicago") == []
    for winner in ("Anna", "Änne"):
        host.release(dame(host, winner, "Ben"))
    await renaming.rename(Book(host, LOCAL), "Änne", "Anna", Settings(host.database, LOCAL))
    assert [(name, games) for name, _, games in await listed(host)] == [("Anna", 2), ("Ben", 2)]


@pytest.mark.parametrize("aid", ["hint", "undo", "position", "even", "none"])
async def test_a_game_with_an_aid_is_not_rated(host, aid):
    seats = read_seats(["Anna", "cpu:even" if aid == "even" else "Ben"])
    position = POSITION if aid == "position" else None
    table = host.new_table("dame", seats, Terms(), position=position)
    if aid == "hint":
        await table.hint(None, LOCAL)
    elif aid == "undo":
        move(table, "c3-d4")
        table.propose(LOCAL, "undo")
    table.submit(LOCAL, 0, 0, "resign 0")
    assert table.match.over
    assert len(await listed(host)) == (2 if aid == "none" else 0)


async def test_everybody_in_a_room_sees_one_list_without_private_and_typed_games(room):
    dame(room, ANNA, BEN)
    dame(room, BEN, computer("hard"))
    dame(room, CLARA, ANNA, private=True)
    dame(room, CLARA, Seat("Tom", user="clara"))
    lists = [await listed(room, user=user) for user in ("anna", "clara", "dora")]
    assert lists[0] == lists[1] == lists[2]
    assert {(name, games) for name, _, games in lists[0]} == {("Anna", 1), ("Ben", 2), ("cpu:hard", 1)}
    dame(room, CLARA, ANNA, private=True, rated=True)
    assert "Clara" in [name for name, _, _ in await listed(room, user="dora")]


async def test_a_room_does_not_tell_what_was_played_in_private(room):
    dame(room, ANNA, BEN, private=True)
    assert kinds_to_rate(room.database, "clara") == []


async def test_a_private_game_is_rated_only_if_its_invitation_said_so(room):
    room.guests |= {"anna": "Anna", "ben": "Ben"}
    async with running(
        routes.SetUp("dame", inviting=True, guest="Ben"), host=room, user="anna", name="Anna"
    ) as anna:
        for _ in range(2):
            anna.page.draft.step_private(1)
        await anna.press("enter")
    async with running(routes.ShowLobby(), host=room, user="ben", name="Ben") as ben:
        assert "private, rated" in ben.text


async def test_a_persons_page_has_their_record_against_you(room):
    for winner, loser, end in ((ANNA, BEN, "resign 1"), (BEN, ANNA, "resign 1"), (BEN, ANNA, "resign 1")):
        dame(room, winner, loser, end=end, private=winner == ANNA)
    dame(room, ANNA, BEN, end="draw")
    dame(room, BEN, CLARA)
    assert await record_against(room.database, "anna", "ben") == (1, 1, 2)
    room.guests |= {"anna": "Anna", "ben": "Ben"}
    async with running(routes.ShowLobby(), host=room, user="anna", name="Anna") as anna:
        await anna.press("p", *"ben", "enter")
        await anna.sees("Against you: 2 won, 1 drawn, 1 lost.")


async def test_the_screen_marks_a_new_rating_and_changes_its_game(host):
    chicago(host, Anna=223, Dora=665)
    for number in range(10):
        dame(host, "Anna", "Ben" if number else "Clara")
    async with running(host=host) as anna:
        await anna.press("ctrl+p", *"ratings", "enter")
        await anna.sees("1.")
        rows = [line.replace("▸", "").split() for line in anna.lines[:-3] if ". " in line[:8]]
        assert [(name, rating.endswith("?"), games) for _, name, rating, games in rows] == [
            ("Anna", False, "10"),
            ("Clara", True, "1"),
            ("Ben", True, "9"),
        ]
        await anna.press("f", "down", "enter")
        await anna.sees("Dora")


def test_the_command_gives_name_rating_and_games_the_best_first(host, capsys):
    dame(host, "Ben", "Anna")
    assert main(["ratings", "Dame", "--json"]) == 0
    (mean, _), _ = after_a_win(*[(25, (25 / 3) ** 2)] * 2)
    gain = round(40 * (mean - 25))
    assert json.loads(capsys.readouterr().out) == [
        {"name": "Ben", "rating": 1500 + gain, "games": 1, "uncertain": True},
        {"name": "Anna", "rating": 1500 - gain, "games": 1, "uncertain": True},
    ]
    assert main(["ratings", "dame"]) == 0
    assert f"{1500 + gain}?" in capsys.readouterr().out
    assert main(["ratings", "nonsense"]) == 1
