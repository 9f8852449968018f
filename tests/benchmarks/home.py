"""The home screen in a room of 1,000 names, beside an empty one: `python -m tests.benchmarks.home`.

Each name has opened 20 games, and so sits at 40. Each game has an unread line. The rooms take turns.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.benchmarks.process import cpu_seconds, report
from tests.benchmarks.size import sized
from tests.serve.guests import TO_LOBBY, Guest, new_key, served
from tui.model.seats import Seat, Terms
from tui.store.database import Database
from tui.store.settings import Settings
from tui.store.talk import Message, insert_message
from tui.table.host import Host

NAMES, GAMES, VISITS = sized((1000, 20, 15), (6, 2, 1))


def fill(folder):
    """The names that come later claim themselves."""
    with closing(Host(Database(folder))) as host:
        host.database.connection.execute("PRAGMA synchronous = OFF")
        for number in range(NAMES):
            name = f"guest{number}"
            if number > VISITS:
                Settings(host.database, name).set("claim", ["key", f"{number:064}"])
            for step in range(1, GAMES + 1):
                other = f"guest{(number + step) % NAMES}"
                seats = [Seat(name, user=name), Seat(other, user=other)]
                table = host.new_table("dame", seats, Terms(owner=name, shared=True), moves=["c3-d4"])
                line = Message(0, table.id, "", name, name, "Your move", "", time.time())
                host.database.write(partial(insert_message, message=line, readers=[other]))
                host.release(table)


async def cost(server, step):
    """The server's CPU time, so that neither the client's work nor the handshake's waiting evens it out."""
    before = cpu_seconds(server.pid)
    await step
    await asyncio.sleep(0.3)
    return cpu_seconds(server.pid) - before


async def visit(server, name, *, is_empty):
    """From connecting to the first screen, and from the picker's key to the lobby."""
    guest, home = Guest(), "Open a table" if is_empty else f"Your turn: {GAMES}"

    async def come():
        nonlocal guest
        guest = await Guest.arrive(server.port, name, new_key())
        await guest.sees("Type to search" if is_empty else home)

    login = await cost(server, come())
    await cost(server, guest.does("" if is_empty else "\x1b", "Type to search"))
    lobby = await cost(server, guest.does(TO_LOBBY, home))
    guest.connection.close()
    await asyncio.sleep(0.2)
    return login, lobby


async def compare(full, empty):
    visits = [
        (
            *await visit(full, f"guest{number}", is_empty=False),
            *await visit(empty, f"guest{number}", is_empty=True),
        )
        for number in range(VISITS + 1)
    ]
    login, lobby, empty_login, empty_lobby = map(statistics.median, zip(*visits[1:], strict=True))
    for what, many, none in (("login", login, empty_login), ("the picker", lobby, empty_lobby)):
        figures = f"{many / none:.1f} times ({many * 1000:.0f} and {none * 1000:.0f} ms)"
        report(f"the home screen from {what}, against an empty room", figures, "2 times")


def main():
    with tempfile.TemporaryDirectory() as home:
        fill(Path(home, "full"))
        with served(SPIELKISTE_HOME=f"{home}/full") as full, served(SPIELKISTE_HOME=f"{home}/empty") as empty:
            asyncio.run(compare(full, empty))


if __name__ == "__main__":
    main()
