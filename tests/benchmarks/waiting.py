"""How long a guest waits for what others do in the room: `python -m tests.benchmarks.waiting`.

The bystander moves the cursor on a board up to twenty times a second, and the longest wait counts. Beside it
stands the same guest's longest wait in the same room just before.
"""

import asyncio
import gc
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.process import megabytes, report
from tests.benchmarks.size import sized
from tests.benchmarks.timed_guest import arrive
from tests.serve.guests import DOWN, RIGHT, TO_LOBBY, UP, new_key, served
from tests.tui.storing import locked
from tui.model.seats import Seat, Terms
from tui.room.room import Room
from tui.store.database import FILE_NAME, Database
from tui.thinking.thinker import Thinker

QUIET_SECONDS = sized(2, 0.1)
HARD_TABLES, LONG_GAME, IN_LOBBY = sized((30, 40_000, 196), (2, 2000, 2))
FEW_GAMES, MANY_GAMES = sized((1000, 100_000), (10, 20))


async def answer_seconds(guest, keys):
    """Until the first bytes come back."""
    guest.heard, sent = asyncio.get_running_loop().create_future(), time.perf_counter()
    guest.send(keys)
    return await asyncio.wait_for(guest.heard, 60) - sent


async def longest_wait(bystander, meanwhile):
    task, waits = asyncio.ensure_future(meanwhile), []
    while not task.done():
        waits.append(await answer_seconds(bystander, UP if len(waits) % 2 else DOWN))
        await asyncio.sleep(0.05)
    await task
    if len(waits) % 2:
        await answer_seconds(bystander, UP)
    return max(waits)


async def seat_bystander(port):
    guest = await arrive(port, "bystander", new_key())
    await guest.does("dame\r\r", "choose a piece")
    guest.seated = True
    return guest


async def measure(what, bystander, meanwhile, target):
    gc.collect()
    quiet = await longest_wait(bystander, asyncio.sleep(QUIET_SECONDS))
    busy = await longest_wait(bystander, meanwhile)
    report(what, f"{busy * 1000:.0f} ms, {busy / quiet:.1f} times {quiet * 1000:.0f} ms", target)


async def write_lock(home, server):
    bystander, guests = await seat_bystander(server.port), []
    for number in range(4):
        guests.append(await arrive(server.port, f"guest{number}", new_key()))
        await guests[-1].does("dame\r\r", "choose a piece")

    async def move_under_lock():
        with locked(home):
            await asyncio.gather(*(guest.does("/c3-d4\r", "Not being saved") for guest in guests))
            await asyncio.sleep(sized(4, 0.1))
        await guests[0].until(lambda: "Not being saved" not in guests[0].text)

    await measure("the write lock is held, and four guests move", bystander, move_under_lock(), "200 ms")
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        [(saved,)] = database.execute("SELECT count(*) FROM moves WHERE text = 'c3-d4'")
    report("their moves, saved afterwards", saved, 4)


async def against(port, name, level):
    """At Dame, with the computer at that level, and no pauses. A move is typed in."""
    guest = await arrive(port, name, new_key(), animations="none")
    await guest.does("dame\r" + DOWN, "▸ Black")
    for _ in range(10):
        if f"Computer, {level}" in (before := guest.text):
            break
        guest.send(RIGHT)
        await guest.until(lambda before=before: guest.text != before)
    assert f"Computer, {level}" in guest.text
    await guest.does("\r/c3-d4", "Move: c3-d4")
    return guest


async def reply_seconds(guest, after=0.0):
    await asyncio.sleep(after)
    sent = time.perf_counter()
    await guest.does("\r", "Computer moved")
    return time.perf_counter() - sent


async def thinking(home, server):
    lone = await reply_seconds(await against(server.port, "lone", "hard"))
    hard = [await against(server.port, f"hard{number}", "hard") for number in range(HARD_TABLES)]
    easy = await against(server.port, "easy", "easy")
    quick, *slow = await asyncio.gather(reply_seconds(easy, after=0.5), *map(reply_seconds, hard))
    median = statistics.median(slow)
    measured = f"{median:.2f} s, {median / lone:.1f} times {lone:.2f} s; the slowest {max(slow):.2f} s"
    report(f"{HARD_TABLES} tables against `hard`, the median reply", measured, "2 s")
    report("an `easy` table meanwhile", f"{quick:.2f} s", "0.5 s")


def store_games(home, user, games, moves):
    """Games of Toto, all with these moves."""
    with closing(Room(Database(home), Thinker())) as room:
        room.database.rows("PRAGMA synchronous = OFF")
        seats = [Seat(user, user=user), Seat("Ben", user=user)]
        for _ in range(games):
            room.release(room.new_table("toto", seats, Terms("sheet", user), moves=moves))


async def long_game(home, server):
    bystander, guests = await seat_bystander(server.port), []

    async def preview():
        guests.append(await arrive(server.port, "long", new_key()))
        await guests[0].until(lambda: "Opening the game" not in guests[0].text)

    await measure(f"a guest previews a game of {LONG_GAME:,} moves", bystander, preview(), "150 ms")
    await measure("and opens it", bystander, guests[0].does("\r", f"round {LONG_GAME // 2 + 1}"), "150 ms")


async def paste(home, server):
    bystander, guest = await seat_bystander(server.port), await arrive(server.port, "paster", new_key())

    async def unbracketed():
        await guest.does("abcd" * 1000 + "\x15toto", "1 game")

    await asyncio.sleep(1)
    await measure("a guest pastes 4,000 letters", bystander, unbracketed(), "150 ms")


async def full_lobby(home, server):
    bystander, opener = await seat_bystander(server.port), await arrive(server.port, "opener", new_key())
    waiting = [await arrive(server.port, f"guest{number}", new_key()) for number in range(IN_LOBBY)]
    for guest in waiting:
        await guest.does(TO_LOBBY, f"{IN_LOBBY + 2} here")
        guest.seated = True
    await opener.does(f"{TO_LOBBY}nhalma\r", "a guest from the lobby")

    async def open_table():
        for guest in waiting:
            guest.heard = asyncio.get_running_loop().create_future()
        await opener.does("\r", "Chat")
        await asyncio.gather(*(guest.heard for guest in waiting))
        await asyncio.sleep(1)

    await measure(f"a table opens with {IN_LOBBY} guests in the lobby", bystander, open_table(), "150 ms")


async def open_past_games(server):
    guest, seconds = await arrive(server.port, "keeper", new_key()), []
    for _ in range(sized(9, 1)):
        await guest.does("\x10", "Past games")
        guest.click("Past games")
        sent = time.perf_counter()
        while "Ben won" not in guest.text:
            assert time.perf_counter() < sent + 30, f"still waiting at:\n{guest.text}"
            await asyncio.sleep(0.001)
        seconds.append(time.perf_counter() - sent)
        await guest.does("\x1b[27u", "Type to search")
    return statistics.median(seconds), megabytes(server.pid)


def past_games(folder):
    measured = []
    for games in (FEW_GAMES, MANY_GAMES):
        store_games(folder / str(games), "keeper", games, ["miss", "resign 0"])
        with served(SPIELKISTE_HOME=str(folder / str(games))) as server:
            measured.append(asyncio.run(open_past_games(server)))
    (few_seconds, few_megabytes), (seconds, used) = measured
    times = f"{seconds / few_seconds:.2f} times ({seconds * 1000:.0f} and {few_seconds * 1000:.0f} ms)"
    report(f"Past games opens, with {MANY_GAMES:,} games against {FEW_GAMES:,}", times, "2 times")
    report("the room's memory then", f"{used / few_megabytes:.2f} times ({used:.0f} MB)", "2 times")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        store_games(Path(scratch, "long_game"), "long", 1, ["miss"] * LONG_GAME)
        for case in (write_lock, thinking, long_game, paste, full_lobby):
            home = Path(scratch, case.__name__)
            with served(SPIELKISTE_HOME=str(home)) as server:
                asyncio.run(case(home, server))
        past_games(Path(scratch))


if __name__ == "__main__":
    main()
