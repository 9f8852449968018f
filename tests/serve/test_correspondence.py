"""Guests who are not there at the same time."""

import shutil

import pytest

from tests.serve.guests import DOWN, RIGHT, TO_LOBBY, UP, open_room, served
from tests.tui.real_terminal import Terminal

NEXT_GAME = "\x0e"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
def test_from_an_invitation_to_the_rematch_over_a_killed_server(ssh):
    def visit(name, *steps):
        """Keys, and what they lead to, in turns. Then the guest quits."""
        with Terminal(*ssh(server.port, name), command="ssh") as guest:
            for keys, text in zip(("", *steps[1::2]), steps[::2], strict=True):
                guest.send(keys)
                guest.sees(text)
            guest.send("\x03")
            assert guest.ends() == 0

    with served() as server:
        visit("Ben", "Type to search")
        invite = f"dame\r{DOWN}ben\r/c3-d4\r"
        visit("Anna", "Type to search", invite, "Ben is invited", "c[b]Lust?\r", "Anna: [b]Lust?")
        server.kill()
    with served() as server:
        visit("Ben", "Anna: [b]Lust?", "\r", "Since your last visit", "\r/b6-a5\rcGern\r", "Ben: Gern")
        visit(
            "Anna",
            "Your turn: 1",
            NEXT_GAME,
            "Ben moved b6-a5",
            "/resign 0\r",
            "Ben wins",
            "n",
            "Ben is invited",
        )
        visit("Ben", "Ended while you were away", "\r", "1–0", "/c3-d4\r", "It is Anna's turn")


@pytest.mark.slow
async def test_news_comes_to_any_screen_and_takes_no_key(own_home):
    async with open_room(own_home) as room:
        anna, ben = await room.pair("dame")
        await ben.does("m\rmühle\r\r/a", "Nine Men's Morris")
        await ben.sees("Move: a")
        anna.send("/c3-d4\r")
        await ben.sees("Your turn in German Draughts with Anna.")
        await ben.does("1\r?", "PgDn")
        assert (ben.bells, room.room.tables[-1].match.moves[0]) == (1, "@a1")
        anna.send("cUnder the rules\r")
        await ben.sees("German Draughts · Anna: Under the rules")
        await ben.does(NEXT_GAME, "Ben, choose a piece")
        assert "1 c3-d4" in ben.text
        assert "Anna: Under the rules" in ben.text


@pytest.mark.slow
async def test_the_lobby_has_people_and_chat_but_no_private_table(own_home):
    async with open_room(own_home) as room:
        anna, ben, clara = [await room.guest(name) for name in ("Anna", "Ben", "Clara")]
        await clara.does(f"{TO_LOBBY}c[/]Hello\r\r", "Clara: [/]Hello")
        await anna.does(f"{TO_LOBBY}pbe\r\rmalefiz\r{UP * 3}{RIGHT}\rcSecret\r", "Anna: Secret")
        assert "Moves" in anna.text, "a panel without rows to spare keeps them"
        await ben.does(NEXT_GAME, "Invitations: 1")
        await ben.does(f"pcl\r{DOWN}\rPsst\r\r", "Invitations: 1")
        await clara.sees("Unread: 1")
        assert "Barricade" not in clara.text
        ben.send("d")
        await anna.sees("Ben has declined")
        await anna.does("\x10close\ry", "Open a table")
        assert room.room.games("anna") == []
