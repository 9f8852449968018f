"""100 guests at 50 tables with running clocks, beside a server with one: `python -m tests.benchmarks.clocks`.

A number after it is another number of tables.
"""

import asyncio
import tempfile

from tests.benchmarks.process import cpu_seconds, report
from tests.benchmarks.room import TABLES, crowd
from tests.benchmarks.size import ARGUMENTS, sized
from tests.serve.guests import UP, served

WITH_CLOCK = f"{UP * 4}30+3"  # the row above those of the room
TICKING_SECONDS = sized(30, 1)


async def tick(busy, quiet, tables):
    pairs = await crowd(busy, quiet, tables, WITH_CLOCK)
    guests = [guest for pair in pairs for guest in pair]
    await asyncio.sleep(2)  # until the last moves are played out
    for guest in guests:
        guest.sizes.clear()
    before = cpu_seconds(busy.pid)
    await asyncio.sleep(TICKING_SECONDS)
    used = (cpu_seconds(busy.pid) - before) / TICKING_SECONDS
    report("CPU while all clocks tick and nobody moves", f"{used:.1%}", "none")
    fewest = min(len(guest.sizes) for guest in guests)
    report(f"ticks in {TICKING_SECONDS} seconds, on the screen that got the fewest", fewest, TICKING_SECONDS)
    most = max(sum(guest.sizes) for guest in guests) / TICKING_SECONDS
    report("bytes a second, on the screen that got the most", f"{most:.0f}", 40)


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        served(SPIELKISTE_HOME=f"{home}/busy") as busy,
        served(SPIELKISTE_HOME=f"{home}/quiet") as quiet,
    ):
        asyncio.run(tick(busy, quiet, int(ARGUMENTS[0]) if ARGUMENTS else TABLES))


if __name__ == "__main__":
    main()
