"""A regular round's past, for tests and screenshots."""

from datetime import date

from tui.history.book import Book
from tui.model.seats import LOCAL, Terms, read_seats

FIVE = ("Anna", "Ben", "Clara", "Dora", "Emil")


def macao(host, names, *totals):
    """A whole game, in which the highest total wins and 0 is a bust."""
    moves = [f"result {total}" for total in totals]
    table = host.new_table("macao", read_seats(names), Terms("sheet"), moves=moves)
    host.release(table)
    return table


def keep_evening(host, day, games, names=FIVE, group="Pub", stake=50, closed=True):
    """`games` has the totals of each game of Macao."""
    book = Book(host, LOCAL)
    evening = book.save(book.current(), date=day, group=group, stake=stake, people=tuple(names))
    for totals in games:
        macao(host, names, *totals)
    return book.save(evening, closed=closed)


def keep_season(host):
    """Anna wins 3 games and Ben 2. Emil is last 3 times, Dora and Anna once. Then the family plays."""
    keep_evening(host, date(2026, 12, 4), [(12, 9, 8, 7, 0), (11, 9, 8, 0, 7)])
    keep_evening(host, date(2026, 12, 11), [(10, 12, 8, 7, 0)])
    keep_evening(host, date(2026, 12, 18), [(0, 12, 8, 7, 6), (12, 11, 8, 7, 5)])
    keep_evening(host, date(2026, 12, 20), [(12, 3)], names=("Oma", "anna"), group="Family", stake=0)
