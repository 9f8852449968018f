"""The home screen in a room of 1,000 names, beside an empty one: `python -m tests.benchmarks.home`.

Each name has opened 20 games, and so sits at 40. Each game has an unread line. The rooms take turns.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from rules import Match
from tests.benchmarks.process import cpu_seconds, report
from tests.serve.guests import TO_LOBBY, Guest, new_key, served
from tui.store.database import Database
from tui.store.evenings import blank_evening
from tui.store.schema import transaction
from tui.store.seats import Seat, Terms
from tui.store.stored_game import insert_game, insert_row, stored_form
from tui.store.talk import Message, insert_message

NAMES, GAMES, VISITS = 1000, 20, 15


def fill(folder):
    """The names that come later claim themselves."""
    match, now = Match("dame", ["a", "b"]), time.time()
    match.play("c3-d4")
    with closing(Database(folder)) as database, transaction(connection := database.connection):
        for number in range(NAMES):
            name = f"guest{number}"
            if number > VISITS:
                connection.execute(
                    "INSERT INTO settings VALUES (?, 'claim', ?)", (name, f'["key", "{number:064}"]')
                )
            evening = insert_row(connection, "evenings", blank_evening(name, now).row())
            for step in range(1, GAMES + 1):
                other, when = f"guest{(number + step) % NAMES}", now - 3600 * step - number
                seats = [Seat(name, user=name), Seat(other, user=other)]
                game = stored_form(match, seats, Terms(owner=name, shared=True), when)
                id = insert_game(connection, game._replace(evening=evening), match.moves)
                insert_message(connection, Message(0, id, "", name, name, "Your move", "", when), [other])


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
