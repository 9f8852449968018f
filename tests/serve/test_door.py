import logging
import re
import unicodedata

import asyncssh
import pytest

from rules.notes import RefusalError
from tests.serve.guests import LOOPBACK, Guest, connect, listing, new_key, open_room, public, refusal, relay
from tests.tui.storing import run_sql
from tui.cli import main
from tui.model.seats import read_seats
from tui.room.codes import digest
from tui.room.limits import Limits
from tui.room.names import user_of


class Answering(asyncssh.SSHClient):
    def __init__(self, *answers):
        self.answers = list(answers)

    def kbdint_auth_requested(self):
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        return self.answers[: len(prompts)]


def answering(*answers):
    return {"client_factory": lambda: Answering(*answers)}


def store_claim(folder, user, kind, secret):
    run_sql(folder, f"""INSERT INTO settings VALUES ('{user}', 'claim', '["{kind}", "{secret}"]')""")


async def test_a_name_belongs_to_the_key_that_first_used_it(own_home):
    async with open_room(own_home) as room:
        await room.guest("Anna")
        assert "belongs to another key" in await refusal(room.port, "ANNA", new_key(), **answering())
        assert "belongs to another key" in await refusal(room.port, "anna", password="x")
        keys = room.keys
    async with open_room(own_home) as later:
        await refusal(later.port, "Anna", new_key())
        later.keys = keys
        await later.guest("Anna")


async def test_a_guest_without_a_key_gets_a_rejoin_code(own_home):
    async with open_room(own_home) as room:
        first = await room.guest("Oma", keyless=True, sees="rejoin code", **answering())
        code = re.search(r"\w{4}-\w{4}-\w{4}", first.text)[0]
        first.send("\x03")
        await first.leaves_with(code)
        await refusal(room.port, "Oma", password="aaaa-bbbb-cccc")
        await refusal(room.port, "Oma", new_key())
        again = await room.guest("Oma", keyless=True, **answering(code.upper().replace("-", " ")))
        assert "rejoin code" not in again.text
        assert code.encode() not in b"".join(path.read_bytes() for path in own_home.iterdir())


async def test_a_room_password_is_asked_of_keys_too_and_never_logged(own_home, caplog):
    async with open_room(own_home, password="open sesame") as room:
        with caplog.at_level(logging.INFO):
            await refusal(room.port, "Anna", new_key())
            await refusal(room.port, "Anna", new_key(), password="open barley")
            anna = await room.guest("Anna", password="open sesame")
            assert "rejoin code" not in anna.text
            await refusal(room.port, "Anna", room.keys["anna"])
            await refusal(room.port, "Anna", new_key(), password="open sesame")
            await room.guest("Anna", **answering("open sesame"))
            oma = await room.guest("Oma", keyless=True, sees="rejoin code", password="open sesame")
            code = re.search(r"\w{4}-\w{4}-\w{4}", oma.text)[0]
            await refusal(room.port, "Oma", password="open sesame")
            await room.guest("Oma", keyless=True, password=f"open sesame {code}", preferred_auth="password")
        assert "wrong password" in caplog.text
        assert not re.search(f"sesame|barley|{code}", caplog.text)


async def test_authorized_keys_let_in_nobody_else(own_home, tmp_path):
    key = new_key()
    async with open_room(own_home, keys=listing(tmp_path, public(key))) as room:
        await refusal(room.port, "Ben", new_key(), password="x")
        room.keys["anna"] = key
        await room.guest("Anna")


async def test_limits_on_connections_and_attempts(own_home):
    async with open_room(own_home, connections=1, login_tries=3) as room:
        await room.guest("Anna")
        assert "room is full" in await refusal(room.port, "Ben", new_key())
    async with open_room(own_home, login_tries=3) as room:
        keys = [new_key() for _ in range(5)]
        assert "may try 3 times" in await refusal(room.port, "Anna", client_keys=keys, **answering())
    async with open_room(own_home, password="right", wrong_secrets=2) as room:
        for _ in range(2):
            await refusal(room.port, "Ben", password="wrong")
        assert "Too many wrong" in await refusal(room.port, "Ben", password="right")


@pytest.mark.parametrize("password", [None, "sesame"])
async def test_a_listed_key_gets_in_as_the_twelfth(own_home, tmp_path, password):
    keys = [new_key() for _ in range(12)]
    async with open_room(own_home, keys=listing(tmp_path, public(keys[-1])), password=password) as room:
        await room.guest("Anna", client_keys=keys)
        assert room.hall.door.names.claim_of("Anna").keys == [digest(keys[-1].public_data)]
        assert "may try 12 times" in await refusal(
            room.port, "Anna", client_keys=[new_key(), *keys], password="x"
        )


async def test_a_full_agent_leaves_the_tries_for_a_password_and_a_code(own_home, tmp_path):
    keys = [new_key() for _ in range(20)]
    async with open_room(own_home, keys=listing(tmp_path, public(new_key())), password="sesame") as room:
        await room.guest("Anna", client_keys=keys, password="sesame")
        await room.guest("Anna", client_keys=[*keys[1:12], keys[0]], password="sesame")
        oma = await room.guest("Oma", keyless=True, sees="rejoin code", password="sesame")
        code = re.search(r"\w{4}-\w{4}-\w{4}", oma.text)[0]
        await room.guest("Oma", client_keys=keys, **answering("sesame", code))
        assert set(room.room.guests) == {"anna", "oma"}


@pytest.mark.parametrize(("wrong", "admitted"), [(2, True), (3, False)])
async def test_each_answer_is_one_try(own_home, wrong, admitted):
    answers = iter(["barley"] * wrong + ["sesame"])

    class Trying(Answering):
        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            return [next(answers)]

    async with open_room(own_home, password="sesame", login_tries=3) as room:
        if admitted:
            await room.guest("Oma", keyless=True, sees="rejoin code", client_factory=Trying)
        else:
            assert "may try 3 times" in await refusal(room.port, "Oma", client_factory=Trying)


async def test_claims_that_cannot_be_read_let_nobody_in(own_home, monkeypatch):
    def fail(database, user):
        raise RefusalError("no-more-names")

    monkeypatch.setattr("tui.store.guests.Claims.find", fail)
    async with open_room(own_home) as room:
        assert "no new names" in await refusal(room.port, "Anna", new_key())
        assert "no new names" in await refusal(room.port, "Anna", **answering())


async def test_a_guest_whose_line_goes_silent_leaves_and_an_idle_one_stays(own_home):
    assert Limits().silent_seconds < 60
    async with open_room(own_home, silent_seconds=2) as room, relay(room.port) as line:
        ben = await room.guest("Ben")
        anna = await Guest.arrive(line.port, "Anna", new_key())
        await anna.sees("Esc")
        line.silent = True
        await ben.until(lambda: "anna" not in room.room.guests)
        assert list(room.room.guests) == ["ben"]


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        ("Mühle", decomposed("Mühle")),
        (decomposed("Mühle"), "Mühle"),
        ("m²\u00a0½", "m²\u00a0½"),
        ("Herz \u2764\ufe0f", "Herz \u2764\ufe0f"),
    ],
)
async def test_a_password_is_the_same_in_every_unicode_form(own_home, saved, typed):
    async with open_room(own_home, password=saved) as room:
        await room.guest("Anna", **answering(typed))
        await room.guest("Anna", password=typed, preferred_auth="publickey,password")
        await refusal(room.port, "Ben", password="Muhle")


async def test_a_name_is_the_same_in_every_unicode_form(own_home):
    name = "Jürgen-Björn Müller-Köhn"
    assert (len(name), user_of(decomposed(name))) == (24, user_of(name))
    async with open_room(own_home) as room:
        key = new_key()
        await room.guest(decomposed(name), client_keys=[key])
        await room.guest(name.upper(), client_keys=[key])
        assert list(room.room.guests) == [name.lower()]
        assert "another key" in await refusal(room.port, name, new_key(), **answering())


def test_a_table_takes_no_name_twice_in_two_unicode_forms():
    assert read_seats([decomposed("ü" * 24)])[0].name == "ü" * 24
    for twin in (decomposed("JÖRG"), "Ｊörg"):
        with pytest.raises(RefusalError, match="name-twice"):
            read_seats(["Jörg", twin])


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("Jörg", "jörg"),
        (decomposed("Jörg"), "jörg"),
        ("Oma  Süß", "oma süss"),
        ("İpek", "i\u0307pek"),
        ("\u01f0an", "j\u030can"),  # folding leaves it decomposed
        ("Ａnna²", "anna2"),
    ],
)
async def test_claims_stored_by_version_0_1_find_their_owners(own_home, name, stored):
    key = new_key()
    async with open_room(own_home) as room:
        store_claim(own_home, stored, "key", digest(key.public_data))
        await refusal(room.port, name, new_key())
        await room.guest(name, client_keys=[key])
        assert list(room.room.guests) == [stored]


async def test_a_stored_rejoin_code_is_taken_in_wide_letters_too(own_home):
    async with open_room(own_home) as room:
        store_claim(own_home, "oma", "code", digest("abcd2345efgh"))
        await refusal(room.port, "Oma", password="abcd-2345-efgj")
        await room.guest("Oma", keyless=True, **answering("ａｂｃｄ-2345-EFGH"))


@pytest.mark.parametrize(("name", "cause"), [("cpu", "computer's name"), ("x" * 25, "longer than 24")])
async def test_what_is_no_name_is_refused(own_home, name, cause):
    async with open_room(own_home) as room:
        assert cause in await refusal(room.port, name, new_key())


async def test_there_is_no_shell_command_sftp_or_forwarding(own_home):
    async with open_room(own_home) as room:
        key = new_key()
        async with connect(room.port, "Anna", key) as connection:
            ran = await connection.run("echo hello", term_type="xterm")
            assert (ran.exit_status, "hello" in ran.stdout, "runs no commands" in ran.stdout) == (
                1,
                False,
                True,
            )
        async with connect(room.port, "Anna", key) as connection:
            assert (await connection.run()).stdout == "Spielkiste needs a terminal: use ssh -t.\n"
        async with connect(room.port, "Anna", key) as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.start_sftp_client()
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection(LOOPBACK, room.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, room.port)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--host 0.0.0.0", "anybody could come in"),
        ("--authorized-keys missing", "missing cannot be read"),
        (f"--authorized-keys {__file__}", "line 1: this is no public key"),
        ("--password-file ~no-such-user/password", "cannot be read"),
        ("--password secret", "no flag --password"),
    ],
)
def test_the_room_does_not_open_unguarded(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("tui.serve.server.serve", None)  # a guard that failed must not open a port
    assert main(["serve", *arguments.split()]) != 0
    assert cause in capsys.readouterr().err
