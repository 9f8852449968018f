"""What a ban does to a guest's keys, browsers, invitations, tables and messages."""

import pytest

from rules.notes import RefusalError
from tests.serve.guests import Guest, open_room
from tests.serve.web_guests import open_web_room
from tui.cli import main
from tui.model.seats import FREE_SEAT, Seat, Terms
from tui.room import invitations
from tui.room.agenda import agenda_of
from tui.store.talk import between

ANNA, BEN, CLARA = (Seat(name, user=name.lower()) for name in ("Anna", "Ben", "Clara"))


def host(*arguments):
    assert main(["guests", *arguments]) == 0


def open_table(room, game, *seats, moves=(), **terms):
    table = room.new_table(game, seats, Terms(owner=seats[0].user, **terms), moves=moves)
    room.release(table, keep=True)
    return table.id


def claim_names(opened):
    for name in ("Anna", "Ben", "Clara"):
        opened.hall.door.names.admit(name, None, "")
    return opened.room


async def test_a_ban_holds_for_the_guests_key_and_browser_under_any_name(own_home):
    async with open_web_room(own_home) as room:
        await room.ssh.guest("Ben")
        key, phone = room.ssh.keys["ben"], room.client()
        await phone.post(name="Ben", code=room.room.accounts["ben"].new_device_code())
        alias = await room.ssh.guest("Benny", client_keys=[key])
        for change in ("--ban", "--free"):
            host(change, "ben")
            await (await Guest.arrive(room.ssh.port, "Bernd", key)).leaves_with("used this key")
            assert "used this key or browser" in (await phone.post(name="Bernd")).text
            if change == "--ban":
                assert (await phone.post("leave")).status == 403
        await alias.leaves_with("banned you")
        host("--unban", "ben")
        await room.ssh.guest("Bernd", client_keys=[key])


def leave_things_waiting(room):
    """Returns the ids of Anna's table that invites Ben, and of a game between the two."""
    open_table(room, "dame", BEN, Seat("Anna"))
    open_table(room, "dame", BEN, FREE_SEAT)
    open_table(room, "halma", BEN, CLARA, Seat("Anna"), FREE_SEAT)
    ids = open_table(room, "dame", ANNA, Seat("Ben")), open_table(room, "dame", ANNA, BEN, moves=["c3-d4"])
    room.chat.write("ben", "anna", "read already")
    room.chat.read("anna", agenda_of(room, "anna").unread[between("anna", "ben")])
    room.chat.write("ben", "anna", "rude")
    room.chat.write("clara", "anna", "kind")
    room.say(room.resume(room.find_table(ids[1], "ben")), "ben", "rude too", 1)
    assert len(agenda_of(room, "anna").invitations) == 2
    return ids


def check_all_is_withdrawn(room, inviting, running):
    agenda = agenda_of(room, "anna")
    assert agenda.invitations == agenda_of(room, "ben").invitations == []
    assert [line.text for lines in agenda.unread.values() for line in lines if not line.note] == ["kind"]
    assert [line.text for line in room.chat.lines(between("anna", "ben"))] == ["read already"]
    assert room.resume(room.find_table(running, "anna")).chat == []
    assert room.find_table(inviting, "anna").seats[1] == FREE_SEAT
    assert [table.id for table in room.open_tables() if table.has_free_seat] == [inviting]
    (halma,) = room.games("clara")
    assert room.seat_for(room.resume(halma), "anna") is None
    for attempt in (
        lambda: room.chat.write("anna", "ben", "hello"),
        lambda: invitations.invite(room, room.resume(room.find_table(inviting, "anna")), "anna", "ben"),
    ):
        with pytest.raises(RefusalError, match="banned"):
            attempt()


async def test_a_ban_withdraws_what_waits_while_the_room_runs(own_home):
    async with open_room(own_home) as opened:
        ids = leave_things_waiting(room := claim_names(opened))
        host("--ban", "ben")
        await Guest().until(lambda: not agenda_of(room, "anna").invitations)
        check_all_is_withdrawn(room, *ids)


async def test_a_ban_withdraws_what_waits_when_the_room_opens_again(own_home):
    async with open_room(own_home) as opened:
        ids = leave_things_waiting(claim_names(opened))
    host("--ban", "ben")
    async with open_room(own_home) as opened:
        check_all_is_withdrawn(opened.room, *ids)


@pytest.mark.parametrize("seats", [(ANNA, BEN), (BEN, ANNA)])
async def test_a_table_with_a_banned_guest_can_be_closed_without_losing(own_home, seats):
    async with open_room(own_home) as opened:
        id = open_table(room := claim_names(opened), "dame", *seats, moves=["c3-d4", "b6-a5"])
        with pytest.raises(RefusalError):
            invitations.close_game(room, id, "anna")
        host("--ban", "ben")
        with pytest.raises(RefusalError):
            invitations.close_game(room, id, "clara")
        invitations.close_game(room, id, "anna")
        assert room.games("anna") == room.games("ben") == []


@pytest.mark.parametrize("keys", ["d", "\r\x10close the t\r"], ids=["lobby", "table"])
async def test_a_guest_finds_the_way_to_close_it(own_home, keys):
    async with open_room(own_home) as opened:
        opened.hall.door.names.admit("Ben", None, "")
        open_table(opened.room, "dame", BEN, ANNA, moves=["c3-d4"])
        host("--ban", "ben")
        anna = await opened.guest("Anna", sees="Close the table")
        await anna.does(keys, "Close the table?")
        anna.send("y")
        await anna.until(lambda: opened.room.games("anna") == [])


async def test_a_ban_deletes_no_sheet_and_only_its_keeper_may_close_it(own_home):
    async with open_room(own_home) as opened:
        room = claim_names(opened)
        annas = open_table(room, "elf-hoch", ANNA, BEN, CLARA, dice="real")
        bens = open_table(room, "elf-hoch", BEN, Seat("Anna"), FREE_SEAT, dice="real", moves=["3 4"])
        host("--ban", "ben")
        opened.hall.apply_host_changes()
        assert room.find_table(bens, "ben").moves == 1
        assert agenda_of(room, "anna").invitations == []
        table = room.resume(room.find_table(annas, "anna"))
        assert [invitations.may_close(room, table, user) for user in ("anna", "clara")] == [True, False]
