"""Figures that were worked out by hand. At Macao the highest total wins, and the last gets a mark."""

from contextlib import closing

import pytest

from tests.tui.driver import new_host
from tests.tui.rounds import macao
from tui.history.book import Book
from tui.model.seats import FREE_SEAT, LOCAL
from tui.scoring.kitty import charges_of
from tui.scoring.outcome import outcomes_of
from tui.scoring.players import Tally, records_of
from tui.scoring.report import Report
from tui.text.words import Words

ENGLISH = Words("en")


@pytest.fixture
def host(clock):
    with closing(new_host()) as host:
        book = Book(host, LOCAL)
        book.save(book.current(), counting="last", stake=50)
        yield host


def report(host, games=None):
    return Report(Book(host, LOCAL).current(), games or host.games(LOCAL))


def test_the_computer_gets_marks_but_pays_nothing(host):
    macao(host, ["Anna", "cpu:easy", "cpu:easy"], 12, 9, 5)
    macao(host, ["Anna", "cpu:easy", "cpu:easy"], 5, 9, 12)
    assert {each.called(ENGLISH): (each.marks, each.pays) for each in report(host).standings} == {
        "Anna": (1, 50),
        "Computer, easy": (0, 0),
        "Computer 2, easy": (1, 0),
    }


def test_a_seat_that_nobody_took_has_no_line_and_hides_nobody_after_it(host):
    game = macao(host, ["Anna", "Ben", "Clara"], 12, 9, 5).stored
    game = game._replace(seats=(game.seats[0], FREE_SEAT, game.seats[2]))
    assert [(each.name, each.wins, each.pays) for each in report(host, [game]).standings] == [
        ("Anna", 1, 0),
        ("Clara", 0, 50),
    ]


def test_a_player_is_spelt_as_in_most_of_their_games(host):
    game = macao(host, ["Anna", "Ben"], 12, 9).stored
    loud = game._replace(seats=(game.seats[0]._replace(name="ANNA"), game.seats[1]))
    assert [each.name for each in report(host, [loud, loud, game]).standings] == ["ANNA", "Ben"]


def test_a_settled_evening_charges_the_kitty_in_its_own_name(host):
    macao(host, ["Anna", "Ben"], 12, 9)
    evening = Book(host, LOCAL).current()
    assert charges_of(report(host)) == []
    [charge] = charges_of(Report(evening._replace(closed=True), host.games(LOCAL)))
    assert (charge.kind, charge.name, charge.amount, charge.evening) == ("marks", "Ben", 50, evening.id)


def test_a_players_record_by_game_and_against_the_computer(host):
    macao(host, ["Anna", "cpu:easy"], 12, 9)
    macao(host, ["Anna", "cpu:easy"], 9, 12)
    macao(host, ["Anna", "Ben"], 12, 9)
    anna, computer, ben = records_of(outcomes_of(host.games(LOCAL)))
    assert [each.called(ENGLISH) for each in (anna, computer, ben)] == ["Anna", "Computer, easy", "Ben"]
    assert (anna.tally, anna.against) == (Tally(played=3, won=2, lost=1), {"easy": Tally(2, 1, 1)})
    assert {kind.game: tally for kind, tally in anna.by_game.items()} == {"macao": Tally(3, 2, 1)}
    assert (computer.tally, computer.against, ben.tally) == (Tally(2, 1, 1), {}, Tally(1, 0, 1))


def test_dues_are_for_those_who_sat_at_a_game_that_counts(host):
    book = Book(host, LOCAL)
    book.save(book.current(), dues=100)
    macao(host, ["Anna", "Ben", "cpu:easy"], 12)
    book.set_counts(macao(host, ["Anna", "Clara"], 12, 9).id, False)
    macao(host, ["Dora"], 12)
    assert {each.name: each.pays for each in report(host).standings} == {"Anna": 100, "Ben": 100}
