"""Reads what the host has saved for the room, in whichever encoding their editor chose."""

import os
from pathlib import Path

from rules.notes import RecordError, RefusalError
from rules.record import MOST_BYTES, decode


def read_lines(file: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    try:
        with Path(file).expanduser().open("rb") as stream:
            return _lines(stream.read(MOST_BYTES + 1), file)
    except (OSError, RuntimeError) as error:  # the second is for an unknown ~user
        reason = getattr(error, "strerror", str(error).rstrip("."))
        raise RefusalError("file-unreadable", file=file, reason=reason) from error


def _lines(data: bytes, source: str) -> list[tuple[int, str]]:
    try:
        text = decode(data)
    except RecordError as error:
        raise RefusalError("host-file-not-text", file=source, megabytes=MOST_BYTES // 1_000_000) from error
    # Files that were joined with `cat` have byte order marks in the middle.
    lines = [line.strip() for line in text.replace("\ufeff", "").split("\n")]
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def password_in_file(file: str) -> str:
    return _password(read_lines(file), file)


def password_in_variable(name: str, value: str) -> str:
    """As from a file, since `$(cat FILE)` keeps the file's encoding and its carriage return."""
    return _password(_lines(os.fsencode(value), name), name)


def _password(lines: list[tuple[int, str]], source: str) -> str:
    if not lines:
        raise RefusalError("empty-password", file=source)
    if len(lines) > 1:
        raise RefusalError("password-lines", file=source, line=lines[1][0])
    return lines[0][1]
