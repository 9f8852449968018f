"""An invitation is for the invited guest alone."""

from contextlib import closing

import pytest

from rules.notes import RefusalError
from tui.model.seats import Seat, Terms
from tui.room import invitations
from tui.room.room import Room
from tui.store.database import Database
from tui.thinking.thinker import Thinker


@pytest.fixture
def room():
    with closing(Room(Database(None), Thinker())) as room:
        room.guests |= {"anna": "Anna", "ben": "Ben", "clara": "Clara"}
        yield room


@pytest.mark.parametrize("shared", [True, False], ids=["open", "private"])
@pytest.mark.parametrize("uninvited", ["anna", "clara"], ids=["the host", "a stranger"])
def test_nobody_finds_or_declines_anothers_invitation(room, uninvited, shared):
    table = room.new_table(
        "dame", [Seat("Anna", user="anna"), Seat("Ben")], Terms(owner="anna", shared=shared)
    )
    for attempt in (room.find_invitation, lambda id, user: invitations.decline(room, id, user)):
        with pytest.raises(RefusalError) as refusal:
            attempt(table.id, uninvited)
        assert refusal.value.code == "invitation-gone"
    assert room.find_invitation(table.id, "ben").id == table.id
