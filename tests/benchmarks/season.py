"""Seasons, ratings, imports and snapshots: `python -m tests.benchmarks.season [FEW MANY]`.

Each file has an evening a day, of ten games of Chicago for five of eight people, in any order and with random
throws. The two releases run their commands in turn.
Times are CPU times, but for the waits.
"""

import asyncio
import json
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from rules import Match
from tests.benchmarks.last_release import PROJECT, environment, unpack
from tests.benchmarks.process import report
from tests.benchmarks.size import ARGUMENTS, sized
from tests.tui.driver import new_host
from tests.tui.storing import start
from tui.history.book import Book
from tui.history.ratings import ratings_of
from tui.model.seats import LOCAL
from tui.scoring.kinds import GameKind
from tui.scoring.season import Span
from tui.store.connection import run_steps
from tui.store.database import FILE_NAME

AN_EVENING, ROUNDS = 10, sized(3, 1)
DAY = 24 * 60 * 60
PEOPLE = ("Anna", "Ben", "Clara", "Dora", "Emil", "Frieda", "Gustav", "Hanna")


def fill(folder, games):
    """In the format of the last release, which both can open."""
    folder.mkdir()
    rng, now = random.Random(1), time.time()
    with closing(sqlite3.connect(folder / FILE_NAME)) as file, file:
        run_steps(file, 0, 2)
        for evening in range(1, games // AN_EVENING + 1):
            began = now - (games // AN_EVENING - evening + 1) * DAY
            row = (evening, date.fromtimestamp(began).isoformat(), began, began)
            file.execute("INSERT INTO evenings VALUES (?, '', ?, 'Pub', 'last', 50, '[]', 1, 1, ?, ?)", row)
            people = rng.sample(PEOPLE, 5)
            for number in range(AN_EVENING):
                add_game(file, rng, people[number % 5 :] + people[: number % 5], evening, began + number)
        file.execute("PRAGMA user_version = 2")


def add_game(file, rng, people, evening, began):
    match = Match("chicago", people, {"target": 1, "finish_round": "on"})
    while not match.over:
        match.play("result " + " ".join(rng.choices("123456", k=3)))
    seats = [{"name": name, "level": None, "user": ""} for name in people]
    lists = map(
        json.dumps, (seats, match.options, {"dice": "sheet"}, match.winners, match.scores, match.places)
    )
    id = file.execute(
        """INSERT INTO games (game, seats, options, terms, winners, scores, places, losers, moves, over,
        revision, started, changed, evening) VALUES ('chicago', ?, ?, ?, ?, ?, ?, '[]', ?, 1, 1, ?, ?, ?)""",
        (*lists, len(match.moves), began, began, evening),
    ).lastrowid
    file.executemany("INSERT INTO moves VALUES (?, ?, ?)", ((id, *move) for move in enumerate(match.moves)))
    file.execute("INSERT INTO owners VALUES (?, '')", (id,))


# Each job runs in a process of its own, and is timed after Python's imports. An import is the whole command,
# so it includes the snapshot. A season is opening the file, looking through it, and counting.
COMMAND = """
import sys, time
from tui.cli import main
main([sys.argv[1], "--help"])
began = time.process_time()
assert main(sys.argv[1:]) == 0
print(time.process_time() - began, file=sys.stderr)
"""
SEASON = """
import asyncio, sys, time
from tui.cli.rounds import Book, Span
from tui.store.database import Database
from tui.store.files import home
from tui.table.host import Host
began = time.process_time()
season = asyncio.run(Book(Host(Database(home())), "").season(Span()))
print(time.process_time() - began, file=sys.stderr)
print([(each.name, each.games, each.wins, each.marks, each.pays) for each in season.standings])
"""


def run(code, home, *command):
    """Its CPU time, and the last line that it printed. Without a command it counts the season."""
    arguments = [sys.executable, "-P", "-c", COMMAND if command else SEASON, *command]
    done = subprocess.run(arguments, env=environment(code, home), capture_output=True, check=True, text=True)
    return float(done.stderr), done.stdout.splitlines()[-1]


def measure(scratch, release, games):
    """The median seconds of each job, by the job and the code."""
    fill(scratch / f"{games}-{release.name}", games)
    shutil.copytree(scratch / f"{games}-{release.name}", scratch / f"{games}-{PROJECT.name}")
    times, seasons = {}, set()
    for _ in range(ROUNDS):
        for code in (release, PROJECT):
            home, backup, empty = scratch / f"{games}-{code.name}", scratch / "backup", scratch / "empty"
            backup.unlink(missing_ok=True)
            shutil.rmtree(empty, ignore_errors=True)
            run(code, home, "backup", backup)
            for job, where, command in (
                ("a season", home, ()),
                ("an import", empty, ("import", backup)),
                ("a second import", empty, ("import", backup)),
            ):
                seconds, printed = run(code, where, *command)
                times.setdefault((job, code), []).append(seconds)
                seasons |= {printed} if job == "a season" else set()
    assert len(seasons) == 1, "the two releases count differently"
    return {key: statistics.median(each) for key, each in times.items()}


async def longest_wait(work):
    """Of another task on the same loop, as each guest of a room is."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        began = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - began)
    return longest


async def moves_during_a_snapshot(host):
    start(host, "@a1")
    host.database.take_snapshot()
    while any(thread.name == "snapshot" for thread in threading.enumerate()):
        host.release(start(host, "@a1"))
        await asyncio.sleep(0.02)


def report_ratings(host, games):
    times = {"ratings": [], "season": []}
    for _ in range(ROUNDS):
        for name, work in (
            ("ratings", lambda: ratings_of(host.database, LOCAL, GameKind("chicago"))),
            ("season", lambda: Book(host, LOCAL).season(Span())),
        ):
            began = time.process_time()
            asyncio.run(work())
            times[name].append(time.process_time() - began)
    ratings, season = map(statistics.median, times.values())
    result = f"{ratings / season:.2f} times ({ratings:.2f} and {season:.2f} s)"
    report(f"the ratings of {games:,} games, beside their season", result, "2 times")


def main(few=5000, many=50_000):
    with tempfile.TemporaryDirectory() as folder:
        release = unpack(Path(folder, "last-release"))
        small, large = (measure(Path(folder), release, games) for games in (few, many))
        for job, target in (
            ("a season", "0.33 times"),
            ("an import", "1 time"),
            ("a second import", "1 time"),
        ):
            for games, times in ((few, small), (many, large)):
                ours, theirs = times[job, PROJECT], times[job, release]
                report(
                    f"{job} of {games:,} games",
                    f"{ours / theirs:.2f} times ({ours:.2f} and {theirs:.2f} s)",
                    target,
                )
            growth = large[job, PROJECT] / small[job, PROJECT]
            report(f"{job}, {many:,} against {few:,}", f"{growth:.1f} times", f"{many // few} times")
        with closing(new_host(Path(folder, f"{many}-{PROJECT.name}"))) as host:
            host.database.check()  # as a room does when it opens
            report_ratings(host, many)
            for what, work in (
                ("season", Book(host, LOCAL).season(Span())),
                ("snapshot", moves_during_a_snapshot(host)),
            ):
                report(
                    f"the longest wait during a {what}",
                    f"{asyncio.run(longest_wait(work)) * 1000:.0f} ms",
                    "150 ms",
                )


if __name__ == "__main__":
    main(*map(int, ARGUMENTS or sized([], [10, 20])))
