"""Reads an authorized_keys file: every line is understood, or the file is refused by that line."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import asyncssh

from rules.notes import RefusalError
from tui.serve.host_files import read_lines
from tui.serve.key_options import KeyOptions, read_options

_KEY = re.compile(r"(?<!\S)((?:ssh|ecdsa|sk)-\S+)\s+(AAAA\S*)")
_FURTHER_KEY = re.compile(r"(?:ssh|ecdsa|sk)-\S+\s+AAAA")
_PRIVATE = re.compile(r"-+ ?BEGIN .*PRIVATE KEY|PuTTY-User-Key-File")
_BEGIN, _END = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"
_LEAST_RSA_BITS = 1024


class ListedKey(NamedTuple):
    line: int
    key: bytes
    options: KeyOptions


def read_keys(file: str) -> list[ListedKey]:
    keys = []
    lines = iter(read_lines(file))
    for number, line in lines:
        try:
            if line.split() == _BEGIN.split():
                keys.append(ListedKey(number, _read_block(lines), KeyOptions()))
            elif not line.startswith("#"):
                keys.append(ListedKey(number, *_read_line(line)))
        except RefusalError as cause:
            raise RefusalError(cause.code, file=file, line=number, **cause.details) from cause
    if not keys:
        raise RefusalError("no-keys", file=file)
    return keys


def _read_line(line: str) -> tuple[bytes, KeyOptions]:
    """A line without a key is never quoted: it may be a secret from the wrong file."""
    if _PRIVATE.match(line):
        raise RefusalError("key-private")
    found = _KEY.search(line)
    if not found:
        raise RefusalError("key-missing")
    if _FURTHER_KEY.search(line, found.start(2)):
        raise RefusalError("key-second")
    options = read_options(line[: found.start()].rstrip())
    if "-cert-" in found[1]:
        raise RefusalError("key-certificate")
    return _import(f"{found[1]} {found[2]}"), options


def _read_block(lines: Iterator[tuple[int, str]]) -> bytes:
    """RFC 4716, as PuTTYgen saves a public key. asyncssh takes no header that is not ASCII."""
    body: list[str] = []
    continued = False
    for _, line in lines:
        if line.split() == _END.split():
            return _import("\n".join([_BEGIN, *body, _END, ""]))
        if continued or ":" in line:
            continued = line.endswith("\\")
        else:
            body.append(line)
    raise RefusalError("key-damaged")


def _import(text: str) -> bytes:
    try:
        key = asyncssh.import_public_key(text)
    except (ValueError, OverflowError) as error:
        raise RefusalError("key-damaged") from error
    if key.get_algorithm() == "ssh-rsa":
        rsa: Any = key.pyca_key
        if rsa.key_size < _LEAST_RSA_BITS:
            raise RefusalError("key-short", least=_LEAST_RSA_BITS)
    return key.public_data
