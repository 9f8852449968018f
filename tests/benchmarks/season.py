"""What an evening and a season cost in a small file and in a large one: `python -m tests.benchmarks.season`.

Each file has an evening a day, of ten games of Chicago for five. The two files take turns, so that a busy
moment hits both. Times are CPU times, but for the longest wait.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from tests.benchmarks.process import report
from tests.tui.driver import new_host
from tests.tui.storing import chicago
from tui.history.book import Book
from tui.store.evenings import blank_evening
from tui.store.schema import transaction
from tui.store.seats import LOCAL
from tui.store.standings import Span
from tui.store.stored_game import insert_game, insert_row

FEW, MANY = 1000, 100_000
AN_EVENING = 10  # games
DAY = 24 * 60 * 60


def fill(folder, games):
    """The last evening is today's, and is running."""
    with closing(new_host(folder)) as host:
        table = chicago(host, Anna=111, Ben=116, Clara=166, Dora=223, Emil=224)
        game, connection = host.find(LOCAL, table.id), host.database.connection
        Book(host, LOCAL).delete(game.id)
        with transaction(connection):
            for days in reversed(range(games // AN_EVENING)):
                started = game.started - days * DAY
                evening = blank_evening(LOCAL, started)._replace(counting="last", stake=50, by_hand=True)
                id = insert_row(connection, "evenings", evening.row())
                for number in range(AN_EVENING):
                    copy = game._replace(id=0, evening=id, started=started + number, changed=started + number)
                    insert_game(connection, copy, table.match.moves)


def open_evening(host):
    book = Book(host, LOCAL)
    assert book.report(book.current()).pot == 50 * AN_EVENING


def season(folder, games):
    first = date.today() - timedelta(days=games // AN_EVENING - 1)
    with closing(new_host(folder)) as host:
        counted = asyncio.run(Book(host, LOCAL).season(Span(first=first))).games
    assert abs(counted - games) <= AN_EVENING  # the clocks may have changed


def medians(rounds, *jobs):
    def seconds(job):
        start = time.process_time()
        job()
        return time.process_time() - start

    return map(statistics.median, zip(*([seconds(job) for job in jobs] for _ in range(rounds)), strict=True))


async def longest_wait(folder):
    """Of another task on the same loop, as each guest of a room is."""
    with closing(new_host(folder)) as host:
        counting, longest = asyncio.create_task(Book(host, LOCAL).season(Span())), 0
        while not counting.done():
            start = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - start)
    return longest


def ratio(large, small, unit="ms", scale=1000):
    return f"{large / small:.2f} times ({large * scale:.1f} and {small * scale:.1f} {unit})"


def main(few, many):
    fill(few, FEW)
    fill(many, MANY)
    with closing(new_host(few)) as one, closing(new_host(many)) as other:
        small, large = medians(201, lambda: open_evening(one), lambda: open_evening(other))
    report("an evening opens, with 100,000 games stored against 1,000", ratio(large, small), "2 times")
    small, large = medians(9, lambda: season(few, FEW), lambda: season(many, FEW))
    report("a season of 1,000 games, with 100,000 stored against 1,000", ratio(large, small), "1.2 times")
    for games in (10_000, MANY):
        small, large = medians(3, lambda: season(many, FEW), lambda games=games: season(many, games))
        each = ratio(large / games, small / FEW, "µs", 1e6)
        report(f"a game in a season of {games:,}, against one of 1,000", each, "1.2 times")
    report(
        "the longest wait during a season of 100,000",
        f"{asyncio.run(longest_wait(many)) * 1000:.0f} ms",
        "150 ms",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "few"), Path(scratch, "many"))
