"""A shared sheet and the computer standing in, as guests see them."""

import pytest

from tests.serve.guests import open_room
from tui.model.seats import Seat, Terms
from tui.screens.routes import SitDown


async def sit_down(room, table, *names):
    guests = [await room.guest(name) for name in names]
    for name, guest in zip(names, guests, strict=True):
        room.hall.sessions[name.lower()]._app.post_message(SitDown(table))
        await guest.sees("c Chat")
    return guests


@pytest.mark.slow
async def test_a_guest_elsewhere_in_the_room_is_asked_and_then_told(own_home):
    async with open_room(own_home, away_seconds=0) as room:
        seats = [Seat("Ben", user="ben"), Seat("Anna", user="anna")]
        table = room.room.new_table("muehle", seats, Terms(owner="anna"))
        ben, (anna,) = await room.guest("Ben"), await sit_down(room, table, "Anna")
        await anna.does("\x10hand a seat\r\r", "Ben has been asked")
        await ben.sees("Anna asks to let the computer play for you")
        await anna.does("\x10hand a seat\r\r", "Computer (for Ben)")
        await ben.sees("The computer now plays for you")
        await ben.does("\x0e", "The computer made one move")
        assert "°" in ben.text


@pytest.mark.slow
async def test_a_watcher_takes_over_their_name_and_follows_the_evening(own_home):
    async with open_room(own_home) as room:
        seats = [Seat("Ben", user="anna"), Seat("Anna", user="anna")]
        table = room.room.new_table("chicago", seats, Terms("sheet", "anna"), {"target": 400})
        (ben,) = await sit_down(room, table, "Ben")
        await ben.sees("but Anna, who types, is away")
        (anna,) = await sit_down(room, table, "Anna")
        anna.send("111223")
        await ben.sees("Anna scored 7")
        await ben.does("e", "1 Ben: 1 1 1 (typed by Anna)")
        await ben.does("\r\r", "Anna has been asked")
        await anna.sees("Ben would like to enter their own throws")
        await anna.does("y", "It is Ben's turn to type")
        await ben.does("111", "Ben wins")
        await ben.does("g", "1. Ben")
        await ben.does("\r", "Ben wins")
        await anna.sees("Ben wins")
        await anna.does("g", "Next game")
        anna.send("\r")
        await ben.sees("Anna has set up the next game: Schocken")
        await ben.does("n", "Stock 13")


async def test_who_only_watches_follows_the_evening_but_not_to_a_private_table(own_home):
    async with open_room(own_home) as room:
        seats = [Seat("Opa", user="anna"), Seat("Anna", user="anna")]
        table = room.room.new_table("chicago", seats, Terms("sheet", "anna"), {"target": 400})
        anna, clara = await sit_down(room, table, "Anna", "Clara")
        anna.send("111223111")
        await clara.sees("Opa wins")
        secret = room.room.new_table("toto", seats, Terms("sheet", "anna", private=True))
        assert secret.stored.evening == table.stored.evening
        assert room.room.next_to_watch(table, "clara") is None
        await anna.does("g", "Next game")
        anna.send("\r")
        await clara.sees("Anna has set up the next game")
        await clara.sees("n To the next game")
        clara.send("n")
        await clara.until(lambda: "Opa wins" not in clara.text and "Stock 13" in clara.text)
        assert table.present == set()
