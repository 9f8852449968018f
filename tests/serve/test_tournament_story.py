"""One whole tournament in the installed server, with OpenSSH's client and a real Chromium."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.serve.chromium import CHROMIUM, DESKTOP, Tab, chromium
from tests.serve.guests import DOWN, free_port, served
from tests.tui.real_terminal import COMMAND, Terminal
from tui.room.limits import Limits

pytestmark = pytest.mark.skipif(not (CHROMIUM and shutil.which("ssh")), reason="needs Chromium and OpenSSH")

NEXT_GAME, PALETTE = "\x0e", "\x10"

# By hand. Anna beats Ben, Dora and Emil. Emil beats Ben, Clara and Dora. Clara beats Anna and Dora, and draws
# with Ben, who beats Dora.
FINAL = [
    ("Anna", 3, 1.5 + 0 + 3),
    ("Emil", 3, 1.5 + 2.5 + 0),
    ("Clara", 2.5, 3 + 0 + 1.5 / 2),
    ("Ben", 1.5, 0 + 2.5 / 2),
    ("Dora", 0, 0),
]


class OverSsh:
    """Acts as a `Tab` does. All of them are read, since an `ssh` whose output waits stops sending keys."""

    def __init__(self, terminal, everybody):
        self.terminal, self._everybody = terminal, everybody

    @property
    def text(self):
        return self.terminal.text

    async def sees(self, text):
        def is_shown():
            for guest in self._everybody:
                guest.terminal.read(0)
            return text in self.text

        self.terminal.until(is_shown, 60)

    async def types(self, keys, then_sees):
        self.terminal.send(keys.replace("\n", "\r"))
        await self.sees(then_sees)


async def follows(guest, news, then_sees):
    await guest.sees(news)
    if isinstance(guest, Tab):  # a browser keeps that key for itself
        await guest.page.mouse.click(*await guest.point_of(5, 0))
        await guest.sees(then_sees)
    else:
        await guest.types(NEXT_GAME, then_sees)


@pytest.mark.slow
async def test_five_guests_play_a_tournament_through_a_crash(ssh):
    web, guests = free_port(), {}

    async def connect(stack, port):
        everybody = []
        for name in ("Anna", "Ben", "Clara", "Dora"):
            guests[name] = OverSsh(stack.enter_context(Terminal(*ssh(port, name), command="ssh")), everybody)
            everybody.append(guests[name])
            await guests[name].sees("Esc")

    async def sit_down(round, white, black):
        await follows(guests[white], f"Round {round}: you play {black}.", f"{white}, choose a piece")
        await follows(guests[black], f"Round {round}: you play {white}.", f"It is {white}'s turn")
        await guests[white].types("/c3-d4\n", f"{white} moved c3-d4")
        await guests[black].sees(f"{white} moved c3-d4")

    async def resigns(name, seat):
        await guests[name].types(f"/resign {seat}\n", f"{name} resigned.")

    async with chromium() as browser:
        with served("--web", web) as server, ExitStack() as stack:
            await connect(stack, server.port)
            guests["Emil"] = emil = await Tab.open(browser, server.link, DESKTOP)
            await emil.join("Emil")
            others = "".join(f"{DOWN}{name}" for name in ("Ben", "Clara", "Dora", "Emil"))
            await guests["Anna"].types(
                f"{PALETTE}tournaments\nndame\n{others}{DOWN * 3}0.4+0\n", "all have accepted"
            )
            for name in ("Ben", "Clara", "Dora", "Emil"):
                await follows(guests[name], "Anna invites you to a tournament", "Answer")
                await guests[name].types("\n", "Anna invites you: 5 players, clock 0.4+0.")
                await guests[name].types("\n", "Round 1 of 5" if name == "Emil" else "all have accepted")

            await sit_down(1, "Anna", "Dora")
            await sit_down(1, "Clara", "Ben")
            await resigns("Dora", 1)
            await guests["Ben"].types("/draw\n", "Waiting for the others")
            await guests["Clara"].sees("Ben offers a draw")
            await asyncio.sleep(Limits().reading_seconds + 1)
            guests["Clara"].terminal.send("y")

            await sit_down(2, "Dora", "Clara")
            await resigns("Dora", 0)
            await sit_down(2, "Ben", "Emil")
            await emil.types("/b6-a5\n", "0:18")
            server.kill()
            server.wait()

        with served("--web", web) as server, ExitStack() as stack:
            await emil.page.reload()
            await emil.sees("Emil moved b6-a5")
            assert 10 < min(map(int, re.findall(r"0:(\d\d)", emil.text))) <= 19
            await connect(stack, server.port)
            await emil.sees("Ben ran out of time.")

            await sit_down(3, "Clara", "Anna")
            await resigns("Anna", 1)
            await follows(emil, "Round 3: you play Dora.", "Emil, choose a piece")
            await guests["Anna"].types("n", "Round 3 of 5")
            await guests["Anna"].types(f"{PALETTE}withdraw\n", "Who withdraws?")
            await guests["Anna"].types(f"{DOWN * 3}\n", "Does Dora withdraw?")
            await guests["Anna"].types("y", "Round 4 of 5")

            await sit_down(4, "Anna", "Emil")
            await resigns("Emil", 1)
            await sit_down(5, "Ben", "Anna")
            await sit_down(5, "Emil", "Clara")
            await resigns("Ben", 0)
            await resigns("Clara", 1)

            for guest in (guests["Anna"], emil):
                await guest.sees("The tournament at German Draughts is over.")
                await guest.types("n", "Anna wins the tournament.")
                rows = re.findall(r"\d (\w+) .*×.* ([\d.]+) +([\d.]+) *$", guest.text, re.MULTILINE)
                assert [(name, float(points), float(score)) for name, points, score in rows] == FINAL

    [tournament] = json.loads(subprocess.check_output([COMMAND, "tournaments", "--json"]))
    assert [
        (each["name"], each["points"], each["sonneborn_berger"]) for each in tournament["standings"]
    ] == FINAL
