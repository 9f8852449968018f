"""An evening from the picker to the reckoning: the way in, the next game, a Stechen, and next week."""

from datetime import date

import pytest

from rules.notes import RefusalError
from tests.tui.driver import new_host, playing, running
from tests.tui.rounds import FIVE, keep_evening, macao
from tests.tui.storing import chicago
from tui.history.book import Book
from tui.model.seats import LOCAL, Terms, read_seats
from tui.screens.routes import GoHome, KeepScore
from tui.setup.evening import EveningDraft
from tui.setup.picks import Pick, find_picks
from tui.setup.remembered import remember_rules
from tui.setup.waiting import seat_next_game
from tui.store.settings import Settings
from tui.text.lookup import asks_for_evening
from tui.text.words import Words

LAST_WEEK = date(2026, 12, 18)


@pytest.fixture
def host():
    host = new_host()
    yield host
    host.close()


def draft_of(host, table=None):
    return EveningDraft(host, Settings(host.database, LOCAL), LOCAL, table)


def names(seats):
    return [seat.name for seat in seats]


def row_of(player, name):
    """The words after the name, in the first line that has figures too."""
    return next(rest.split() for line in player.lines if (rest := line.partition(f" {name} ")[2]).strip())


def test_whoever_sits_out_keeps_their_place_at_the_table(host):
    chicago(host, Anna=111, Ben=223, Clara=224, Dora=116)
    chicago(host, Clara=111, Dora=223, Anna=224)
    draft = draft_of(host, chicago(host, Dora=111, Clara=223))
    assert [(seat.name, plays) for seat, plays in draft.people] == [
        ("Anna", False),
        ("Ben", False),
        ("Clara", True),
        ("Dora", True),
    ]


@pytest.mark.parametrize("typed", ["Abend", "aufschreiben", "score", "keep sc", "SPIELEABEND"])
def test_the_evening_is_found_by_its_words(typed):
    assert asks_for_evening(typed) and not asks_for_evening("dame")


async def test_the_first_evening_from_five_names_to_the_reckoning(host):
    """Every line is typed ahead, as on a slow link."""
    async with running(host=host) as anna:
        await anna.type("score\nAnna\nBen\nClara\nDora\nEmil\n\n#Pub")
        await anna.press("down", "down", *"0.2", "enter", *"macao", "enter")
        assert (anna.match.players, anna.page.table.terms.dice) == (list(FIVE), "sheet")
        await anna.type("12\n9\n8\n7\n0\n")
        await anna.type("gmacao\n11\n9\ng")
        assert row_of(anna, "Emil")[:4] == ["1", "0", "|", "1"]
        await anna.type("g8\n7\n0\n")
        await anna.type("g=")
        assert row_of(anna, "Emil") == ["2", "0", "||", "2", "€0.40"]
        assert "Pub" in anna.lines[0] and "Kitty  €0.40" in anna.text
        await anna.press("enter")
        assert Book(host, LOCAL).running() is None
        await anna.type("\n\n")
        assert (anna.match.game, anna.match.players) == ("macao", list(FIVE))
    evening = Book(host, LOCAL).running()
    assert (evening.group, evening.stake) == ("Pub", 20)


async def test_next_week_a_game_runs_within_five_keys_whatever_was_played_since(host):
    keep_evening(host, LAST_WEEK, [(12, 9, 8, 7, 0)])
    host.release(host.new_table("dame", read_seats(["Anna", "cpu:easy"]), Terms(), moves=["c3-d4"]))
    async with running(host=host) as anna:
        await anna.press("up", "enter", "enter", *"9", "enter")
        assert (anna.match.players, anna.page.table.terms.dice) == (list(FIVE), "sheet")
    book = Book(host, LOCAL)
    assert [each.game.game for each in book.report(book.running()).games] == ["macao"]


def test_all_of_last_time_are_ticked_and_the_other_regulars_listed(host):
    keep_evening(host, date(2026, 12, 11), [(12, 9)], names=("Fritz", "Anna"))
    evening = keep_evening(host, LAST_WEEK, [(12, 9, 8, 7, 0)], closed=False)
    macao(host, FIVE[:2], 3, 4)
    Book(host, LOCAL).save(evening, people=FIVE[:2], closed=True)
    assert [(seat.name, plays) for seat, plays in draft_of(host).people] == [
        *((name, True) for name in FIVE),
        ("Fritz", False),
    ]


def test_another_group_brings_its_own_people(host):
    keep_evening(host, date(2026, 12, 11), [(12, 9)], names=("Oma", "Anna"), group="Family")
    keep_evening(host, LAST_WEEK, [(12, 9, 8, 7, 0)])
    draft = draft_of(host)
    draft.change(group="Family")
    assert names(draft.seats) == ["Oma", "Anna"]


@pytest.mark.parametrize(
    ("steps", "order"), [(0, "Ben Clara Dora Anna"), (1, "Clara Dora Anna Ben"), (2, "Dora Anna Ben Clara")]
)
def test_who_starts_as_before_in_turn_or_the_loser(host, steps, order):
    macao(host, FIVE[:4], 12, 9, 8, 7)
    draft = draft_of(host, macao(host, ["Ben", "Clara", "Dora", "Anna"], 12, 9, 0, 7))
    for _ in range(steps):
        draft.step_starter(1)
    assert names(draft.seats) == list(FIVE[:4])
    assert draft.open_table(Pick("chicago")).match.players == order.split()


def test_who_has_left_sits_out_and_who_waits_is_seated(host):
    moves = ["result 12", "leave 1", "result 3"]
    table = host.new_table("macao", read_seats(FIVE[:3]), Terms("sheet"), moves=moves)
    seat_next_game(Settings(host.database, LOCAL), "Dora")
    draft = draft_of(host, table)
    assert names(draft.seats) == ["Anna", "Clara", "Dora"]
    with pytest.raises(RefusalError):
        draft.join(["Emil", "anna"], 0)
    draft.join(["ben"], 1)
    assert draft.open_table(Pick("toto")).match.players == ["Anna", "Ben", "Clara", "Dora"]
    assert "Dora" not in names(draft_of(host, table).seats)


async def test_house_rules_are_offered_recommended_and_remembered(host):
    macao(host, FIVE, 12, 9, 8, 7, 0)
    assert draft_of(host).options(Pick("todessprung")) == {"lowest_call": "13"}
    async with running(KeepScore(), host=host) as anna:
        await anna.press(*"stumme", "right", "right", "down", "left", "enter")
        assert anna.match.options == {"turn": "until-hit"}
        assert anna.match.players[0] == "Emil"
    assert draft_of(host).options(Pick("stumme-jule")) == {"turn": "until-hit"}


async def test_people_change_places_and_typed_names_are_kept(host):
    async with running(KeepScore(), host=host) as anna:
        await anna.type("Anna, Ben, Clara\n")
        await anna.go(GoHome())
        await anna.press("enter", "tab", ".", ".", ".", "up", ",", "tab", "enter")
        assert anna.match.players == ["Clara", "Ben", "Anna"]


async def test_a_stechen_is_offered_and_repeats_while_they_tie():
    async with playing("macao", "Anna,Ben,Clara", dice="sheet") as table:
        await table.type("12\n0\n0\n")
        assert "g Tie-break" in table.lines[-1]
        await table.press("g")
        assert "Ben and Clara tie for last place." in table.text
        await table.press("up", "enter")
        assert table.match.players == ["Ben", "Clara"] and "Tie-break: Macao" in table.lines[0]
        await table.type("9\n9\n")
        await table.type("g\n")
        await table.type("11\n4\n")
        await table.press("g")
        assert "Tie-break" not in table.text
        assert [row_of(table, name)[-2:] for name in ("Ben", "Clara")] == [["0", "0"], ["0", "1"]]
        await table.press("enter")
        assert table.match.players == ["Anna", "Ben", "Clara"]


async def test_a_game_that_the_box_lacks_leads_to_the_free_sheet_and_is_remembered(host):
    async with running(host=host) as anna:
        await anna.type("canasta")
        assert "Free Sheet: Canasta" in anna.text
        await anna.type("\n\n")
        assert (anna.match.game, anna.match.options["title"]) == ("zettel", "Canasta")
        settings = anna.app.session.settings
        assert find_picks(settings, "canas")[0] == Pick("zettel", "Canasta")
        macao(host, FIVE, 12, 9, 8, 7, 0)
        await anna.go(KeepScore())
        await anna.click_text("Canasta")
        await anna.press("enter")
        assert (anna.match.options["title"], anna.match.players) == ("Canasta", list(FIVE))


def test_a_free_sheet_of_old_stands_behind_the_game_of_its_name(host):
    settings = Settings(host.database, LOCAL)
    remember_rules(settings, "zettel", "sheet", {"title": "Kniffel", "rows": "Eins,Paar"})
    picks = find_picks(settings, "knif")
    assert [pick.called(Words("de")) for pick in picks] == ["Kniffel", "Freier Zettel: Kniffel"]
    assert [pick.game for pick in picks] == ["kniffel", "zettel"]


def test_the_pub_games_lead_the_evening_and_the_favourites_follow(host):
    host.release(host.new_table("toto", read_seats(FIVE), Terms("sheet"), moves=["miss"]))
    picks = draft_of(host).in_order(find_picks(Settings(host.database, LOCAL), ""))
    leading = ["chicago", "schocken", "kniffel", "zehntausend", "maexchen", "toto"]
    assert [pick.game for pick in picks[:6]] == leading


async def test_a_bad_stake_or_date_is_named_and_changes_nothing(host):
    keep_evening(host, LAST_WEEK, [(12, 9, 8, 7, 0)], closed=False)
    async with running(KeepScore(), host=host) as anna:
        await anna.press("#", "down", "down", *"lots", "enter")
        assert "“lots”" in anna.text
        await anna.press("right", "right", "right", "down", *"31.2.2026", "enter")
        assert "31.2.2026" in anna.dialogs[0].complaint
        await anna.press("escape")
    evening = Book(host, LOCAL).running()
    assert (evening.date, evening.stake) == (LAST_WEEK, 50)
