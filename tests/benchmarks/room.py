"""100 guests at 50 tables over SSH, beside a server with one table: `python -m tests.benchmarks.room`.

A number after it is another number of tables. The CPU that a move costs is also measured beside the last
release, which is taken from git.
"""

import asyncio
import gc
import random
import sys
import tempfile
import time
from pathlib import Path

from rules import Match
from tests.benchmarks import last_release
from tests.benchmarks.process import cpu_seconds, megabytes, p95, report
from tests.benchmarks.size import ARGUMENTS, sized
from tests.benchmarks.timed_guest import arrive
from tests.serve.guests import TO_LOBBY, new_key, served

TABLES, MOVES, SECONDS_A_MOVE = sized((50, 45, 2), (2, 2, 0.5))
IDLE_SECONDS, CLEAN_UP_SECONDS = sized((60, 15), (0.2, 0))
FEW_CONNECTIONS, CONNECTIONS = sized((100, 1000), (2, 4))
TABLES_BESIDE_RELEASE = sized(20, 1)
GAME = "halma"  # the largest board


async def seat_pair(port, number, set_up=""):
    return await sit_down(*[await arrive(port, f"{side}{number}", new_key()) for side in "ab"], set_up)


async def sit_down(first, second, set_up=""):
    await first.opens_table(GAME, set_up)
    await second.does(f"{TO_LOBBY}\r", "Chat")
    first.seated = second.seated = True
    return first, second


async def play(pair, rng, match=None, moves=MOVES, after=0):
    """The seconds from each move's Enter to the first bytes of it on the opponent's screen."""
    match, waits, loop = match or Match(GAME, ["a", "b"]), [], asyncio.get_running_loop()
    start = loop.time() + after + rng.random() * SECONDS_A_MOVE
    for number in range(moves):
        mover, other, move = pair[match.turn], pair[1 - match.turn], rng.choice(match.legal())
        await asyncio.sleep(start + number * SECONDS_A_MOVE - loop.time())
        mover.send(f"/{move}")
        await asyncio.sleep(0.3)
        other.heard, sent = loop.create_future(), time.perf_counter()
        mover.send("\r")
        try:
            waits.append(await asyncio.wait_for(other.heard, 30) - sent)
        except TimeoutError:  # the room is so far behind that the move came before its turn
            break
        match.play(move)
    return waits


async def crowd(busy, quiet, tables, set_up=""):
    """Returns the pairs of the busy room."""
    empty = megabytes(busy.pid)
    pairs = [await seat_pair(busy.port, number, set_up) for number in range(tables)]
    pairs.append(await seat_pair(quiet.port, 0, set_up))
    gc.collect()
    gc.disable()
    before = cpu_seconds(busy.pid)
    *many, single = await asyncio.gather(*(play(pair, random.Random(at)) for at, pair in enumerate(pairs)))
    gc.enable()
    report("tables that kept up", sum(len(waits) == MOVES for waits in many), tables)
    many = [wait for waits in many for wait in waits]
    ratio = f"{p95(many) / p95(single):.1f} times ({p95(many) * 1000:.0f} and {p95(single) * 1000:.0f} ms)"
    report("key to the opponent's screen, 95th percentile", ratio, "3 times")
    report("the slowest move", f"{max(many) * 1000:.0f} ms", "500 ms")
    report("CPU a move", f"{(cpu_seconds(busy.pid) - before) / len(many) * 1000:.0f} ms", "none")
    report("memory a guest", f"{(megabytes(busy.pid) - empty) / (2 * tables):.1f} MB", "3 MB")
    return pairs[:-1]


async def play_and_idle(busy, quiet, tables):
    await crowd(busy, quiet, tables)
    await asyncio.sleep(CLEAN_UP_SECONDS)
    before = cpu_seconds(busy.pid)
    await asyncio.sleep(IDLE_SECONDS)
    report("CPU with all guests idle", f"{(cpu_seconds(busy.pid) - before) / IDLE_SECONDS:.2%}", "0.5%")


async def come_and_go(server):
    """Each guest opens a table; every other one is then dropped, and the rest quit."""
    used = []
    for number in range(1, CONNECTIONS + 1):
        guest = await arrive(server.port, f"guest{number}", new_key())
        await guest.does("dame\r\r", "choose a piece")
        guest.connection.abort() if number % 2 else guest.send("\x03")
        await guest.until(lambda guest=guest: guest.gone)
        guest.connection.close()
        if number in (FEW_CONNECTIONS, CONNECTIONS):
            await asyncio.sleep(sized(8, 0))
            used.append(megabytes(server.pid))
    ratio = f"{used[1] / used[0]:.2f} times ({used[1]:.0f} and {used[0]:.0f} MB)"
    report(f"memory after {CONNECTIONS:,} connections, against {FEW_CONNECTIONS}", ratio, "1.1 times")


async def cpu_a_move(servers):
    """The same games in each room. The rooms play at the same time, so all meet the same load.

    The guests have no keys, since the last release cannot check one with today's asyncssh.
    """
    rooms = []
    for server in servers:
        tables = []
        for number in range(TABLES_BESIDE_RELEASE):
            pair = await sit_down(*[await arrive(server.port, f"{side}{number}", None) for side in "ab"])
            tables.append((pair, random.Random(number), Match(GAME, ["a", "b"])))
        rooms.append(tables)
    await asyncio.sleep(CLEAN_UP_SECONDS)
    before = [cpu_seconds(server.pid) for server in servers]
    lag = SECONDS_A_MOVE / len(rooms)  # or both would always work in the same moment
    waits = await asyncio.gather(
        *(play(*table, after=at * lag) for at, tables in enumerate(rooms) for table in tables)
    )
    assert all(len(each) == MOVES for each in waits), "a table has not kept up"
    await asyncio.sleep(SECONDS_A_MOVE)  # until the last moves are played out
    played = MOVES * TABLES_BESIDE_RELEASE
    return [(cpu_seconds(server.pid) - start) / played for server, start in zip(servers, before, strict=True)]


def beside_last_release(folder):
    def room_of(code, name):
        return served(
            under=(sys.executable, "-P", "-m"), command="tui", **last_release.environment(code, folder / name)
        )

    with (
        room_of(last_release.PROJECT, "today") as today,
        room_of(last_release.unpack(folder / "code"), "release") as release,
    ):
        ours, theirs = asyncio.run(cpu_a_move([today, release]))
    ratio = f"{ours / theirs:.2f} times ({ours * 1000:.1f} and {theirs * 1000:.1f} ms)"
    report(f"CPU a move, against commit {last_release.COMMIT}", ratio, "1 time")


def main():
    with tempfile.TemporaryDirectory() as home:
        beside_last_release(Path(home))
        with served(SPIELKISTE_HOME=f"{home}/busy") as busy, served(SPIELKISTE_HOME=f"{home}/quiet") as quiet:
            asyncio.run(play_and_idle(busy, quiet, int(ARGUMENTS[0]) if ARGUMENTS else TABLES))
        with served(SPIELKISTE_HOME=f"{home}/passing") as server:
            asyncio.run(come_and_go(server))


if __name__ == "__main__":
    main()
