"""A claim to a name never lapses through damage."""

import random
import shutil
from contextlib import closing, contextmanager

import pytest

from rules.notes import RefusalError
from tests.tui.storing import run_sql
from tui.room.limits import Limits
from tui.serve.door import Door, digest
from tui.store.database import FILE_NAME, Database

BEN, STRANGER = digest("Ben's key"), digest("a stranger's key")
PAGE = 4096


@contextmanager
def door_of(folder):
    with closing(Database(folder)) as database:
        yield Door(database, Limits())


@pytest.fixture
def home(own_home):
    with door_of(own_home) as door:
        door.admit("Ben", BEN, "")
    return own_home


def admits(door, name, key):
    try:
        door.admit(name, key, "")
    except RefusalError:
        return False
    return True


def damages(data):
    yield from (data[:at] + bytes(PAGE) + data[at + PAGE :] for at in range(0, len(data), PAGE))
    yield from (b"", data[:PAGE], random.Random(1).randbytes(len(data)))
    row = data.index(b"benclaim")
    for at in [*range(row - 5, row + 20), *range(row // PAGE * PAGE, row // PAGE * PAGE + 10)]:
        yield data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def test_whatever_befalls_the_games_file_the_name_stays_its_owners(home, tmp_path, caplog):
    for number, damaged in enumerate(damages((home / FILE_NAME).read_bytes())):
        folder = shutil.copytree(home, tmp_path / str(number))
        (folder / FILE_NAME).write_bytes(damaged)
        with door_of(folder) as door:
            assert not admits(door, "ben", STRANGER)
            assert admits(door, "ben", BEN)
            assert admits(door, "Clara", STRANGER)
    assert "restored from their copy: 'ben'" in caplog.text


def test_a_damaged_copy_is_made_anew(home):
    whole = (home / "claims").read_bytes()
    (home / "claims").write_bytes(whole.replace(b"ben", b"bdn"))
    with door_of(home) as door:
        assert not admits(door, "ben", STRANGER)
    assert (home / "claims").read_bytes() == whole


def test_without_a_copy_no_new_name_comes_in_until_the_host_says_so(home, caplog):
    (home / "claims").unlink()  # as in a room that version 0.1 kept
    data = (home / FILE_NAME).read_bytes()
    at = data.index(b"benclaim") // PAGE * PAGE
    (home / FILE_NAME).write_bytes(data[:at] + bytes(PAGE) + data[at + PAGE :])
    for _ in range(2):
        with door_of(home) as door, pytest.raises(RefusalError, match="names-on-hold"):
            door.admit("ben", STRANGER, "")
    [aside] = home.glob("*.damaged-*")
    assert f"move these out of {home}: {aside.name}" in caplog.text
    with door_of(home) as door:
        aside.unlink()
        assert admits(door, "ben", BEN)


@pytest.mark.parametrize("restart", [False, True])
def test_the_host_can_still_free_a_name(home, restart):
    with door_of(home) as door:
        run_sql(home, "DELETE FROM settings WHERE owner = 'ben' AND name = 'claim'")
        assert restart or admits(door, "ben", STRANGER)
    with door_of(home) as door:
        assert admits(door, "ben", STRANGER)
        assert not admits(door, "ben", BEN)
