"""Whom the lines of an authorized_keys file let in."""

import pytest

from tests.serve.guests import connect, listing, new_key, open_room, public, refusal

DENIED, NO_TERMINAL = "Permission denied", "not allowed a terminal"


async def check(port, name, keys, cause):
    if cause:
        assert cause in await refusal(port, name, client_keys=keys)
    else:
        async with connect(port, name, client_keys=keys) as connection:
            assert "runs no commands" in (await connection.run("true", term_type="xterm")).stdout


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (['FROM="10.0.0.0/8"'], DENIED),
        (['From="10.0.0.0/8,127.0.0.0/8"'], None),
        (['from="127.*,!127.0.0.1"'], DENIED),
        (['expiry-time="20200101"'], DENIED),
        (['EXPIRY-TIME="299901011200Z"'], None),
        (['expiry-time="20200101",expiry-time="29990101"'], DENIED),
        (["restrict"], NO_TERMINAL),
        (["No-Pty"], NO_TERMINAL),
        (["pty,restrict"], NO_TERMINAL),
        (["restrict,PTY"], None),
        (['no-port-forwarding,no-X11-forwarding,user-rc,permitopen="a:1",permitopen="b:2",tunnel="0"'], None),
        (["cert-authority"], DENIED),
        (['from="10.*"', 'expiry-time="20200101"', ""], None),
        (['from="10.*",no-pty', 'from="127.*"'], None),
        (["no-pty", ""], NO_TERMINAL),
        (["", "no-pty"], None),
    ],
)
async def test_options_are_honoured(own_home, tmp_path, lines, cause):
    key = new_key()
    keys = listing(tmp_path, *(f"{options} {public(key)}" for options in lines))
    async with open_room(own_home, keys=keys) as room:
        await check(room.port, "Anna", [key], cause)


async def test_a_key_expires_while_the_room_is_open(own_home, tmp_path, monkeypatch):
    key = new_key()
    async with open_room(own_home, keys=listing(tmp_path, f'expiry-time="21000101Z" {public(key)}')) as room:
        await check(room.port, "Anna", [key], None)
        monkeypatch.setattr("time.time", lambda: 4102444801)
        await check(room.port, "Anna", [key], DENIED)


async def test_an_expired_key_needs_the_password_like_any_other(own_home, tmp_path):
    key = new_key()
    keys = listing(tmp_path, f'expiry-time="20200101" {public(key)}')
    async with open_room(own_home, keys=keys, password="sesame") as room:
        await check(room.port, "Anna", [key], DENIED)
        await room.guest("Anna", client_keys=[key], password="sesame")


def certified(authority, key, **terms):
    return [(key, authority.generate_user_certificate(key, "id", **{"principals": ["anna"]} | terms))]


@pytest.mark.parametrize(
    ("options", "terms", "cause"),
    [
        ("cert-authority", {}, None),
        ("", {}, DENIED),
        ("cert-authority", {"principals": ["ben"]}, DENIED),
        ("cert-authority", {"principals": []}, DENIED),
        ('cert-authority,principals="club,family"', {"principals": ["family"]}, None),
        ('cert-authority,principals="family"', {}, DENIED),
        ('cert-authority,principals="family"', {"principals": []}, DENIED),
        ('cert-authority,from="10.*"', {}, DENIED),
        ('cert-authority,expiry-time="20200101"', {}, DENIED),
        ("cert-authority,restrict", {}, NO_TERMINAL),
        ("cert-authority", {"permit_pty": False}, NO_TERMINAL),
        ("cert-authority", {"valid_before": 1000}, DENIED),
        ("cert-authority", {"valid_after": "+1d"}, DENIED),
        ("cert-authority", {"force_command": "backup"}, DENIED),
        ("cert-authority", {"source_address": ["10.0.0.0/8"]}, DENIED),
        ("cert-authority", {"source_address": ["127.0.0.0/8"]}, None),
    ],
)
async def test_certificates(own_home, tmp_path, options, terms, cause):
    authority = new_key()
    async with open_room(own_home, keys=listing(tmp_path, f"{options} {public(authority)}")) as room:
        await check(room.port, "Anna", certified(authority, new_key(), **terms), cause)


async def test_a_name_belongs_to_the_certified_key(own_home, tmp_path):
    authority, key = new_key(), new_key()
    async with open_room(own_home, keys=listing(tmp_path, f"cert-authority {public(authority)}")) as room:
        await check(room.port, "Anna", certified(new_key(), key), DENIED)
        host_certificate = authority.generate_host_certificate(key, "id", principals=["anna"])
        await check(room.port, "Anna", [(key, host_certificate)], DENIED)
        await room.guest("Anna", client_keys=certified(authority, key))
        await room.guest("Anna", client_keys=certified(authority, key, serial=2))
        await check(room.port, "Anna", certified(authority, new_key()), DENIED)
        await check(room.port, "Anna", [key], DENIED)


async def test_a_listed_key_or_certificate_is_nothing_without_its_signature(own_home, tmp_path, monkeypatch):
    authority, key, other = new_key(), new_key(), new_key()
    keys = listing(tmp_path, f"cert-authority {public(authority)}", public(key))
    monkeypatch.setattr(key, "sign", other.sign)
    async with open_room(own_home, keys=keys) as room:
        await check(room.port, "Anna", [key], DENIED)
        await check(room.port, "Anna", certified(authority, key), DENIED)
