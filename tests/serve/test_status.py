"""`ssh NAME@HOST status`, and the deadlines of slow games."""

import asyncio
import json
import shutil
import subprocess
import time
from datetime import datetime

import pytest

from tests.serve.guests import TO_LOBBY, connect, new_key, open_room, refusal, served
from tui.model.seats import Seat, Terms
from tui.store.guests import list_guests
from tui.text.figures import time_left
from tui.text.words import Words

DAY = 86400


async def ask(room, name, command="status", key=None, **more):
    async with connect(room.port, name, key or room.keys[name], **more) as connection:
        return await connection.run(command)


def slow_game(room, *moves, second=None):
    seats = [Seat("Anna", user="anna"), second or Seat("Ben", user="ben")]
    return room.room.new_table("dame", seats, Terms(owner="anna", days=3), moves=moves)


async def test_status_tells_what_waits_and_leaves_the_open_session_alone(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        ben = await room.guest("Ben")
        assert (await ask(room, "ben")).stdout == "nothing waits\n"
        due, invited = slow_game(room, "c3-d4"), slow_game(room, second=Seat("Ben"))
        slow_game(room)
        room.room.chat.write("anna", "ben", "geheim")
        for _ in range(2):
            line = await ask(room, "ben")
            assert (line.stdout, line.exit_status) == (
                "your turn in 1 game, 1 invitation, 1 unread message\n",
                0,
            )
        lists = json.loads((await ask(room, "ben", "status --json")).stdout)
        deadline = datetime.fromisoformat(lists["turn"][0].pop("deadline")).timestamp()
        assert deadline == pytest.approx(time.time() + 3 * DAY, abs=60)
        assert lists["turn"] == [{"id": due.id, "game": "dame", "opponents": ["Anna"]}]
        assert [each["id"] for each in lists["invitations"]] == [invited.id]
        assert lists["unread"] == [{"id": None, "from": ["Anna"], "count": 1}]
        assert "dran in 1 Partie" in (await ask(room, "ben", env={"LANG": "de_DE.UTF-8"})).stdout
        await ben.does(TO_LOBBY, "3 days left")
        assert not ben.gone


async def test_status_passes_the_same_door_and_claims_no_name(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        assert "Anna" in await refusal(room.port, "Anna", new_key())
        answer = await ask(room, "clara", "status --json", new_key())
        assert json.loads(answer.stdout) == {"turn": [], "invitations": [], "unread": []}
        assert "no guest called clara" in answer.stderr
        assert [guest.user for guest in list_guests(room.room.database)] == ["anna"]
        room.hall.door.names.claims.set_banned("anna", True)
        answer = await ask(room, "anna")
        assert (answer.exit_status, "waits" in answer.stdout) == (1, False)


@pytest.mark.parametrize("command", ["id", "status; id", "status --xml", "status --json x", " "])
async def test_any_other_command_is_refused(own_home, command):
    async with open_room(own_home) as room:
        answer = await ask(room, "anna", command, new_key())
        assert (answer.exit_status, "runs no commands" in answer.stdout) == (1, True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
def test_status_through_openssh(ssh):
    with served() as server:
        ran = subprocess.run(["ssh", *ssh(server.port, "anna"), "status"], capture_output=True, timeout=30)
        assert (ran.returncode, ran.stdout) == (0, b"nothing waits\n")


async def test_the_table_shows_the_deadline_also_on_a_phone(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        slow_game(room, "c3-d4")
        ben = await room.guest("Ben", size=(44, 30), sees="3 days left")
        await ben.does("\r", "Anna moved")
        assert "3 days left" in ben.text.split("\n")[0]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(3 * DAY - 1, "3 days left"), (DAY - 1, "23 hours left"), (3599, "59 minutes left"), (-1, "overdue")],
)
def test_the_time_that_is_left_in_words(seconds, text):
    assert time_left(seconds, Words("en")) == text


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
async def test_a_forgotten_poller_with_an_old_key_locks_nobody_out(own_home, ssh):
    async with open_room(own_home, wrong_secrets=1) as room:
        await room.guest("Ben")
        room.hall.door.names.free("ben")
        command = ["ssh", *ssh(room.port, "ben"), "status"]
        options = {"input": b"", "capture_output": True, "timeout": 30, "start_new_session": True}
        ran = await asyncio.to_thread(subprocess.run, command, **options)
        assert (ran.returncode, ran.stdout) == (255, b"")
        room.hall.door.check_lockout("127.0.0.1")
