"""At the wire: two games of Mäxchen that differ only in the hidden dice send the others the same bytes."""

import asyncio

import pytest

from tests.serve.guests import RIGHT, TO_LOBBY, UP, open_room

SIX_FIVE, THREE_ONE = 34, 12  # the tickets that give these dice


async def quiet(*guests):
    while True:
        sent = [len(guest.output) for guest in guests]
        await asyncio.sleep(0.3)
        if sent == [len(guest.output) for guest in guests]:
            return


async def bytes_of_a_round(home, ticket, own_dice, monkeypatch):
    monkeypatch.setattr("rules.match.ticket", lambda seed, throws: ticket)
    home.mkdir()
    async with open_room(home) as room:
        anna, ben = await room.pair("maexchen", set_up=UP + RIGHT)  # with hints
        clara, dora = await room.guest("Clara"), await room.guest("Dora")
        await clara.does(TO_LOBBY, "Anna, Ben")
        await clara.does("\r", "Anna's turn")
        await dora.does(TO_LOBBY, "Anna, Ben")
        others = (ben, clara, dora)
        await quiet(anna, *others)
        for guest in others:
            guest.output.clear()
        await anna.does(" ", f"under the cup: {own_dice}")
        await quiet(*others)
        await anna.does("54\r", "It is Ben's turn")
        # They look back, and ask for the best move there, to play on, to undo and to correct.
        for key in ("w", ",", "t", "\r", ",", "\x1b[F", "u", "e"):
            await quiet(*others)
            ben.send(key)
            clara.send(key)
        await quiet(*others)
        await ben.does("61\r", "It is Anna's turn")
        await quiet(*others)
        assert room.room.tables[0].match.moves[1:] == ["say 54", "say 61"]
        return [bytes(guest.output) for guest in others]


@pytest.mark.slow
async def test_the_others_get_the_same_bytes_whatever_lies_under_the_cup(tmp_path, monkeypatch):
    one = await bytes_of_a_round(tmp_path / "one", SIX_FIVE, 65, monkeypatch)
    other = await bytes_of_a_round(tmp_path / "other", THREE_ONE, 31, monkeypatch)
    assert all(one[:2])
    assert one == other
