"""100 guests at 50 tables over SSH, beside a server with one table: `python -m tests.benchmarks.room`.

A number after it is another number of tables.
"""

import asyncio
import gc
import random
import sys
import tempfile
import time

from rules import Match
from tests.benchmarks import waiting
from tests.benchmarks.process import cpu_seconds, megabytes, p95, report
from tests.benchmarks.timed_guest import arrive
from tests.serve.guests import TO_LOBBY, new_key, served

TABLES, MOVES, SECONDS_A_MOVE, IDLE_SECONDS = 50, 45, 2, 60
GAME = "halma"  # the largest board


async def seat_pair(port, number):
    return await sit_down(*[await arrive(port, f"{side}{number}", new_key()) for side in "ab"])


async def sit_down(first, second):
    await first.opens_table(GAME)
    await second.does(f"{TO_LOBBY}\r", "Chat")
    first.seated = second.seated = True
    return first, second


async def play(pair, rng, match=None, moves=MOVES):
    """The seconds from each move's Enter to the first bytes of it on the opponent's screen."""
    match, waits, loop = match or Match(GAME, ["a", "b"]), [], asyncio.get_running_loop()
    start = loop.time() + rng.random() * SECONDS_A_MOVE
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


async def crowd(busy, quiet, tables):
    empty = megabytes(busy.pid)
    pairs = [await seat_pair(busy.port, number) for number in range(tables)]
    pairs.append(await seat_pair(quiet.port, 0))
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
    await asyncio.sleep(15)  # until the room has cleared up
    before = cpu_seconds(busy.pid)
    await asyncio.sleep(IDLE_SECONDS)
    report("CPU with all guests idle", f"{(cpu_seconds(busy.pid) - before) / IDLE_SECONDS:.2%}", "0.5%")


async def come_and_go(server):
    """Each guest opens a table; every other one is then dropped, and the rest quit."""
    used = []
    for number in range(1, 1001):
        guest = await arrive(server.port, f"guest{number}", new_key())
        await guest.does("dame\r\r", "choose a piece")
        guest.connection.abort() if number % 2 else guest.send("\x03")
        await guest.until(lambda guest=guest: guest.gone)
        guest.connection.close()
        if number in (100, 1000):
            await asyncio.sleep(8)
            used.append(megabytes(server.pid))
    ratio = f"{used[1] / used[0]:.2f} times ({used[1]:.0f} and {used[0]:.0f} MB)"
    report("memory after 1,000 connections, against 100", ratio, "1.1 times")


def main():
    with tempfile.TemporaryDirectory() as home:
        with served(SPIELKISTE_HOME=f"{home}/busy") as busy, served(SPIELKISTE_HOME=f"{home}/quiet") as quiet:
            asyncio.run(crowd(busy, quiet, int(sys.argv[1]) if sys.argv[1:] else TABLES))
        with served(SPIELKISTE_HOME=f"{home}/passing") as server:
            asyncio.run(come_and_go(server))
    waiting.main()


if __name__ == "__main__":
    main()
