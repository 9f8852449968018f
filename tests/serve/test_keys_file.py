"""The host's files, as people save them."""

import os
import random
import string
import time

import asyncssh
import pytest

from rules.notes import RefusalError
from tests.serve.guests import listing, new_key, public
from tui.cli import main
from tui.serve.host_files import password_in_file, password_in_variable
from tui.serve.key_options import read_options
from tui.serve.keys_file import read_keys
from tui.text.words import Words

ANNA, BEN = new_key(), new_key()
KEY = public(ANNA)
PUTTY = BEN.export_public_key("rfc4716").decode().replace("----\n", '----\nComment: "Jörgs \\\nRechner"\n', 1)
SHORT = "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAQQD" + "/" * 84 + "/"

encodings = pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
line_ends = pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])


@encodings
@line_ends
def test_keys_in_any_encoding(tmp_path, encoding, end):
    text = f'# Gäste\n \n  from="10.*"\t{KEY} Annas "Büro\n{PUTTY}'
    (tmp_path / "keys").write_bytes(text.replace("\n", end).encode(encoding))
    keys = read_keys(str(tmp_path / "keys"))
    assert [(key.line, key.key) for key in keys] == [(3, ANNA.public_data), (4, BEN.public_data)]


def test_keys_of_every_usual_type_in_joined_files(tmp_path):
    keys = [asyncssh.generate_private_key(kind) for kind in ("ssh-rsa", "ecdsa-sha2-nistp256", "ssh-ed25519")]
    listed = listing(tmp_path, *("\ufeff" + public(key) for key in keys))
    assert [each.key for each in listed] == [key.public_data for key in keys]


def test_keys_pasted_from_a_mail_with_no_break_spaces(tmp_path):
    listed = listing(tmp_path, *(text.replace(" ", "\u00a0") for text in (KEY, PUTTY)))
    assert [each.key for each in listed] == [ANNA.public_data, BEN.public_data]


BAD_LINES = {
    "cannot honour the option command": f'COMMAND="echo \\"a, b\\"" {KEY}',
    "cannot honour the option environment": f'environment="A=b" {KEY}',
    "cannot honour the option verify-required": f"verify-required {KEY}",
    "cannot honour the option no-touch-required": f"no-touch-required {KEY}",
    "no option “no-ptty”": f"no-ptty {KEY}",
    "“from=10.0.0.1” cannot be read": f"from=10.0.0.1 {KEY}",
    "“from” cannot be read": f"from {KEY}",
    '“from="10.*” cannot be read': f'from="10.* {KEY}',
    '“pty="no"” cannot be read': f'pty="no" {KEY}',
    "“ pty” cannot be read": f"restrict, pty {KEY}",
    "from may stand only once": f'from="*",from="10.*" {KEY}',
    "“*.de” is no address": f'from="*.de" {KEY}',
    "“!laptop” is no address": f'from="*,!laptop" {KEY}',
    "“10.0.0.1/8” is no address": f'from="10.0.0.1/8" {KEY}',
    "“” is no address": f'from="" {KEY}',
    "“2030-01-01” is no time": f'expiry-time="2030-01-01" {KEY}',
    "“20300231” is no time": f'expiry-time="20300231" {KEY}',
    "principals needs cert-authority": f'principals="anna" {KEY}',
    "is a private key": ANNA.export_private_key().decode(),
    "a private key. List": "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none",
    "is a certificate": ANNA.generate_user_certificate(BEN, "id").export_certificate().decode(),
    "two keys": f"{KEY} anna@home{KEY}",
    "damaged": f"{KEY[:50]}\n{KEY[50:]}",
    "cut off": PUTTY.rpartition("---- END")[0],
    "unknown type": KEY.replace("ssh-ed25519", "ssh-rsa"),
    "at least 1024 bits": SHORT,
    "no public key": "open sesame",
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_line_is_named(tmp_path, cause):
    with pytest.raises(RefusalError) as refused:
        listing(tmp_path, KEY, "", BAD_LINES[cause])
    message = Words("en").refusal(refused.value)
    assert message.startswith(f"{tmp_path / 'authorized_keys'}, line 3: ")
    assert cause in message
    assert "sesame" not in message
    assert ", Zeile 3: " in Words("de").refusal(refused.value)


@pytest.mark.parametrize(
    ("flag", "content", "cause"),
    [
        ("--authorized-keys", b"", "holds no public key"),
        ("--authorized-keys", b"# nobody yet\n\n", "holds no public key"),
        ("--authorized-keys", b"PK\x03\x04\x00\x00" + b"x" * 99, "not a text file"),
        ("--password-file", b"\xef\xbb\xbf\r\n", "is empty"),
        ("--password-file", "\u200b".encode(), "no visible character"),
        ("--password-file", b"# the password\n\nsesame\n", "line 3: the password must be the only line"),
    ],
)
def test_the_room_does_not_open_on_a_useless_file(tmp_path, flag, content, cause, capsys, monkeypatch):
    monkeypatch.setattr("tui.serve.server.serve", None)  # a guard that failed must not open a port
    (tmp_path / "file").write_bytes(content)
    assert main(["serve", flag, str(tmp_path / "file")]) == 1
    assert cause in capsys.readouterr().err


def test_the_host_hears_of_keys_that_cannot_play(tmp_path, capsys, monkeypatch):
    async def serve(*arguments):
        pass

    monkeypatch.setattr("tui.serve.server.serve", serve)
    listing(tmp_path, KEY, f'expiry-time="20200101" {KEY}', f"restrict {KEY}")
    assert main(["serve", "--authorized-keys", str(tmp_path / "authorized_keys")]) == 0
    expired, restricted = capsys.readouterr().err.splitlines()
    assert "line 2: this key has expired" in expired
    assert "line 3: this key gets no terminal" in restricted


@encodings
@line_ends
def test_a_password_in_any_encoding(tmp_path, encoding, end):
    (tmp_path / "password").write_bytes(f"#Mühle 3 €{end}{end}".encode(encoding))
    assert password_in_file(str(tmp_path / "password")) == "#Mühle 3 €"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_password_that_looks_like_no_language_is_read_as_it_was_typed(tmp_path, encoding):
    rng = random.Random(1)
    for _ in range(200):
        password = "".join(
            rng.choices(string.ascii_letters + string.punctuation + "äöüß€123", k=rng.randint(6, 20))
        )
        (tmp_path / "password").write_text(password, encoding=encoding)
        assert password_in_file(str(tmp_path / "password")) == password


def test_a_password_variable_filled_from_a_windows_file():
    assert password_in_variable("NAME", os.fsdecode("Mühle\r".encode("cp1252"))) == "Mühle"


@pytest.mark.parametrize(
    ("sources", "inside", "outside"),
    [
        ("192.0.2.?", "192.0.2.7", "192.0.2.17"),
        ("192.0.2.1", "192.0.2.1", "192.0.2.10"),
        ("!192.0.2.0/25,192.0.*", "192.0.2.128", "192.0.2.127"),
        ("2001:DB8::/32", "2001:db8::1", "192.0.2.1"),
        ("2001:DB8:*,!*:2", "2001:db8::1", "2001:db8::2"),
        ("0:0:0:0:0:0:0:1", "::1", "127.0.0.1"),
        ("!192.0.2.1,::1", "::1", "192.0.2.2"),
    ],
)
def test_addresses(sources, inside, outside):
    options = read_options(f'from="{sources}"')
    assert (options.allows_address(inside), options.allows_address(outside)) == (True, False)


@pytest.fixture
def berlin():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("19700102Z", 86400), ("19700102", 82800), ("197001020001z", 86460), ("19700102000102", 82862)],
)
def test_a_time_is_local_unless_it_ends_in_z(berlin, written, seconds):
    assert read_options(f'expiry-time="{written}"').expiry == seconds
