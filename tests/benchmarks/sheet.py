"""What an entry costs on a short and on a long score sheet, and how a replay grows.

    python -m tests.benchmarks.sheet

Times are CPU times, and each figure is a ratio to the small case of the same run.
"""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
import tracemalloc
from contextlib import AsyncExitStack, closing
from pathlib import Path

from rules import Match
from rules.record import MOST_MOVES
from tests.benchmarks.size import exit_status, sized
from tests.tui.driver import new_host, playing

PLAYERS = "Anna,Ben,Clara"
SHORT, LONG = 20, sized(2000, 40)
ENTRIES = sized(150, 2)
LONGEST_REPLAY = sized(MOST_MOVES, 1000)
MOST_FOR_AN_ENTRY = 1.5
MOST_FOR_A_MOVE = 1.5


async def entry_seconds(folder):
    """Three keys in the real app, each painted, and the move committed. Undo keeps a sheet's length.

    The two sheets take turns, so that a busy moment hits both.
    """
    times, tables = {SHORT: [], LONG: []}, {}
    async with AsyncExitStack() as stack:
        for throws in times:
            host = stack.enter_context(closing(new_host(folder / str(throws))))
            moves = [f"result 2 {2 + number % 4} 3" for number in range(throws)]
            sheet = playing(
                "chicago", PLAYERS, dice="sheet", options={"target": 100_000}, moves=moves, host=host
            )
            tables[throws] = await stack.enter_async_context(sheet)
        for throws, table in [*tables.items()] * ENTRIES:
            start = time.process_time()
            for key in "164":
                await table.press(key)
            times[throws].append(time.process_time() - start)
            assert len(table.match.plies) == throws + 1
            await table.press("u")
    return statistics.median(times[SHORT]), statistics.median(times[LONG])


def replay(moves):
    """Seconds and peak bytes, for each move."""
    record = f"game: toto\nplayers: {PLAYERS}\n\n" + "1 1 3 5\n" * moves
    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        Match.from_record(record)
        times.append(time.process_time() - start)
    tracemalloc.start()
    Match.from_record(record)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times) / moves, peak / moves


def main():
    with tempfile.TemporaryDirectory() as folder:
        short, long = asyncio.run(entry_seconds(Path(folder)))
    for throws, seconds in ((SHORT, short), (LONG, long)):
        print(f"an entry after {throws} throws: {seconds * 1000:.1f} ms ({seconds / short:.2f}x)")
    holds, first = long / short <= MOST_FOR_AN_ENTRY, None
    for moves in (LONGEST_REPLAY // 100, LONGEST_REPLAY // 10, LONGEST_REPLAY):
        seconds, memory = replay(moves)
        first = first or (seconds, memory)
        ratios = seconds / first[0], memory / first[1]
        print(
            f"replay of {moves} moves: {seconds * 1e6:.1f} us ({ratios[0]:.2f}x)"
            f" and {memory:.0f} bytes ({ratios[1]:.2f}x) a move"
        )
        holds &= max(ratios) <= MOST_FOR_A_MOVE
    return exit_status(holds)


if __name__ == "__main__":
    sys.exit(main())
