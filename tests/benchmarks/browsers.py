"""100 guests in browsers beside 100 on SSH: `python -m tests.benchmarks.browsers [TABLES]`.

Each door has a full room and one with a single table. The doors take turns, so both meet the same load.
"""

import asyncio
import gc
import random
import tempfile
from contextlib import AsyncExitStack

from rules import Match
from tests.benchmarks.process import cpu_seconds, megabytes, p95
from tests.benchmarks.room import (
    CLEAN_UP_SECONDS,
    GAME,
    IDLE_SECONDS,
    MOVES,
    TABLES,
    play,
    seat_pair,
    sit_down,
)
from tests.benchmarks.size import ARGUMENTS, sized
from tests.benchmarks.timed_guest import Timed
from tests.serve.guests import served
from tests.serve.web_guests import Client, WebGuest

TURNS = sized(9, 1)  # each is long enough for the other room to clear up


class TimedWebGuest(WebGuest, Timed):
    """Like the page, it asks a second after an input whether that came."""

    _asking = None

    def send(self, keys):
        super().send(keys)
        self._asking = self._asking or asyncio.create_task(self._ask())

    async def _ask(self):
        await asyncio.sleep(1)
        self._asking = None
        await self.socket.send_json(["ping"])


async def seat_ssh(server, number, stack):
    return await seat_pair(server.port, number)


async def seat_browsers(server, number, stack):
    guests = []
    for side in "ab":
        client = Client(server.link)
        stack.push_async_callback(client.http.close)
        await client.join(f"{side}{number}")
        guests.append(await client.connect(TimedWebGuest))
        await guests[-1].sees("Esc")
    return await sit_down(*guests)


class Crowd:
    """The last pair is the baseline's."""

    async def come(self, stack, seat, tables, *flags):
        home = stack.enter_context(tempfile.TemporaryDirectory())
        self.busy, quiet = (
            stack.enter_context(served(*flags, SPIELKISTE_HOME=f"{home}/{name}")) for name in "ab"
        )
        self.empty, self.cpu = megabytes(self.busy.pid), 0
        self.pairs = [await seat(self.busy, number, stack) for number in range(tables)]
        self.pairs.append(await seat(quiet, 0, stack))
        self.games = [(random.Random(at), Match(GAME, ["a", "b"])) for at in range(tables + 1)]
        self.waits = [[] for _ in self.pairs]
        return self

    async def take_turn(self):
        before = cpu_seconds(self.busy.pid)
        tables = (
            play(pair, *game, MOVES // TURNS) for pair, game in zip(self.pairs, self.games, strict=True)
        )
        for waits, more in zip(self.waits, await asyncio.gather(*tables), strict=True):
            waits += more
        self.cpu += cpu_seconds(self.busy.pid) - before

    def figures(self):
        *tables, single = self.waits
        many = [wait for waits in tables for wait in waits]
        return {
            "tables that kept up": sum(len(waits) == MOVES for waits in tables),
            "key to the opponent's screen, 95th percentile": f"{p95(many) * 1000:.0f} ms",
            "the same, beside one table": f"{p95(many) / p95(single):.1f} times",
            "the slowest move": f"{max(many) * 1000:.0f} ms",
            "CPU a move": f"{self.cpu / len(many) * 1000:.0f} ms",
            "memory of the empty room": f"{self.empty:.0f} MB",
            "memory a guest": f"{(megabytes(self.busy.pid) - self.empty) / (2 * len(tables)):.1f} MB",
        }


async def compare(tables):
    async with AsyncExitStack() as stack:
        crowds = [
            await Crowd().come(stack, seat_browsers, tables, "--web", 0),
            await Crowd().come(stack, seat_ssh, tables),
        ]
        gc.collect()
        gc.disable()
        for _ in range(TURNS):
            for crowd in crowds:
                await crowd.take_turn()
        columns = [crowd.figures() for crowd in crowds]
        await asyncio.sleep(CLEAN_UP_SECONDS)
        before = [cpu_seconds(crowd.busy.pid) for crowd in crowds]
        await asyncio.sleep(IDLE_SECONDS)
        for column, crowd, start in zip(columns, crowds, before, strict=True):
            column["CPU with all guests idle"] = f"{(cpu_seconds(crowd.busy.pid) - start) / IDLE_SECONDS:.2%}"
    print("| | browsers | SSH |")
    for what in columns[0]:
        print(f"| {what} | {columns[0][what]} | {columns[1][what]} |")


if __name__ == "__main__":
    asyncio.run(compare(int(ARGUMENTS[0]) if ARGUMENTS else TABLES))
