"""A claim to a name never lapses through damage."""

import json
import random
import shutil
import zlib
from contextlib import closing, contextmanager

import pytest

from rules.notes import RefusalError
from tests.tui.storing import run_sql
from tui.cli import main
from tui.room.codes import digest
from tui.room.limits import Limits
from tui.room.names import Account, NameClaims
from tui.store.database import FILE_NAME, Database

BEN, STRANGER = digest("Ben's key"), digest("a stranger's key")
PAGE = 4096


@contextmanager
def names_in(folder):
    with closing(Database(folder)) as database:
        yield NameClaims(database, Limits())


@pytest.fixture
def home(own_home):
    with names_in(own_home) as names:
        names.admit("Ben", BEN, "")
    return own_home


def admits(names, name, key):
    try:
        names.admit(name, key, "")
    except RefusalError:
        return False
    return True


def damages(data):
    yield from (data[:at] + bytes(PAGE) + data[at + PAGE :] for at in range(0, len(data), PAGE))
    yield from (b"", data[:PAGE], random.Random(1).randbytes(len(data)))
    row = data.index(b"benclaim")
    for at in [*range(row - 5, row + 20), *range(row // PAGE * PAGE, row // PAGE * PAGE + 10)]:
        yield data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.slow
def test_whatever_befalls_the_games_file_the_name_stays_its_owners(home, tmp_path, caplog):
    for number, damaged in enumerate(damages((home / FILE_NAME).read_bytes())):
        folder = shutil.copytree(home, tmp_path / str(number))
        (folder / FILE_NAME).write_bytes(damaged)
        with names_in(folder) as names:
            assert not admits(names, "ben", STRANGER)
            assert admits(names, "ben", BEN)
            assert admits(names, "Clara", STRANGER)
    assert "restored from their copy: 'ben'" in caplog.text


def test_a_damaged_copy_is_made_anew(home):
    whole = (home / "claims").read_bytes()
    (home / "claims").write_bytes(whole.replace(b"ben", b"bdn"))
    with names_in(home) as names:
        assert not admits(names, "ben", STRANGER)
    assert (home / "claims").read_bytes() == whole


def test_without_a_copy_no_new_name_comes_in_until_the_host_says_so(home, caplog):
    for name in ("claims", f"{FILE_NAME}.snapshot"):
        (home / name).unlink()
    data = (home / FILE_NAME).read_bytes()
    at = data.index(b"benclaim") // PAGE * PAGE
    (home / FILE_NAME).write_bytes(data[:at] + bytes(PAGE) + data[at + PAGE :])
    for _ in range(2):
        with names_in(home) as names, pytest.raises(RefusalError, match="names-on-hold"):
            names.admit("ben", STRANGER, "")
    [aside] = home.glob("*.damaged-*")
    assert f"move these out of {home}: {aside.name}" in caplog.text
    with names_in(home) as names:
        aside.unlink()
        assert admits(names, "ben", BEN)


def rejoins(names, name, code):
    return names.may_use(name, None, code)


def test_what_version_0_1_stored_still_opens_its_names(own_home):
    code, token = digest("abcd2345efgh"), "the cookie's token"
    rows = [
        ("oma", "claim", ["code", code, [BEN]]),
        ("oma", "browsers", {digest(token + code): "proof"}),
        ("opa", "freed", True),
    ]
    Database(own_home).close()
    for user, name, value in rows:
        run_sql(own_home, f"INSERT INTO settings VALUES ('{user}', '{name}', '{json.dumps(value)}')")
    (own_home / "claims").write_bytes(
        b"".join(map(old_line, [["oma", *rows[0][2]], ["opa", "key", BEN, []]]))
    )
    for _ in range(2):
        with names_in(own_home) as names:
            assert rejoins(names, "Oma", "abcd-2345-efgh")
            assert admits(names, "Oma", BEN)
            assert names.find_browser("Oma", token).password_proof == "proof"
            assert [admits(names, "Opa", key) for key in (BEN, STRANGER, None)] == [False] * 3
    with names_in(own_home) as names:
        assert names.admit("Opa", STRANGER, names.free("opa")) is None
        assert admits(names, "Opa", STRANGER)


def old_line(fields):
    text = json.dumps(fields).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


@pytest.mark.parametrize("lost", [None, FILE_NAME, "claims"])
def test_an_old_backup_brings_back_nothing_that_was_taken_away(home, tmp_path, lost):
    with names_in(home) as names:
        old_code, host_code = names.admit("Oma", None, ""), names.free("ben")
        names.admit("Anna", STRANGER, "")
        names.add_browser("Oma", "token", "", "")
        names.use_device_code("Oma", BEN, names.new_device_code("Oma"))
    assert main(["backup", str(tmp_path / "old.db")]) == 0
    with names_in(home) as names:
        for device in names.claim_of("Oma").devices:
            names.remove_device("Oma", device.digest)
        new_code = names.renew_code("Oma")
        names.admit("Ben", BEN, host_code)
        names.free("anna")
    for file in home.glob(f"{lost}*"):
        file.unlink()
    assert main(["import", str(tmp_path / "old.db")]) == 0
    with names_in(home) as names:
        assert names.claim_of("Oma").devices == ()
        assert [rejoins(names, "Oma", code) for code in (old_code, new_code)] == [False, True]
        assert not rejoins(names, "Ben", host_code)
        assert not admits(names, "Anna", STRANGER)


def test_a_room_that_runs_does_not_write_over_what_the_host_has_freed(home):
    with names_in(home) as room, names_in(home) as host:
        account = Account(room, "Ben", key=BEN)
        code = host.free("ben")
        room.admit("Clara", STRANGER, "")  # this writes the room's own copy, with Ben's old key
        for change in (account.new_rejoin_code, account.new_device_code):
            with pytest.raises(RefusalError, match="name-freed"):
                change()
    with names_in(home) as names:
        assert not admits(names, "Ben", BEN)
        assert rejoins(names, "Ben", code)
