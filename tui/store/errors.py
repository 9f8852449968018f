"""Tells a damaged file from one that cannot be written just now."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from rules.notes import Note

_CAUSES = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_PROTOCOL: "busy",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_IOERR: "cannot-write",
}


class NewerFileError(Exception):
    pass


class DamagedFileError(Exception):
    pass


# Python cannot decode SQLite's own message where that quotes a damaged table definition.
STORE_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, NewerFileError, DamagedFileError)


def primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # The one error of this kind that comes without a code is about text that cannot be decoded.
    if isinstance(error, sqlite3.OperationalError) and not primary_code(error):
        return True
    return isinstance(error, DamagedFileError | UnicodeDecodeError) or primary_code(error) in codes


def trouble_of(error: Exception, folder: Path | None) -> Note:
    """Why something could not be stored."""
    if isinstance(error, NewerFileError):
        return Note("newer-file")
    if is_damage(error):
        return Note("damaged")
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Note("disk-full")
        if not (folder and folder.is_dir()):
            return Note("no-folder", folder=folder)
        return Note("read-only" if error.errno in (errno.EACCES, errno.EROFS) else "cannot-write")
    cause = _CAUSES.get(primary_code(error), "cannot-write")
    with suppress(OSError):  # SQLite has many codes for a full disk
        if cause != "busy" and folder and shutil.disk_usage(folder).free == 0:
            cause = "disk-full"
    return Note(cause)
