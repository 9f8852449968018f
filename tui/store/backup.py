"""Writes the games file into one file that can be carried away, and opens such a file."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rules.notes import RefusalError
from tui.store.connection import FORMAT, connect_as_is, format_of, has_sound_pages
from tui.store.copies import copy_to
from tui.store.database import FILE_NAME, Database
from tui.store.errors import STORE_ERRORS, DamagedFileError, NewerFileError
from tui.store.files import replacing
from tui.store.merge import is_same_home, merge_backup
from tui.store.merged import Merged
from tui.store.opening import prepare

MAGIC = b"SQLite format 3\0"

_JOURNAL_BYTE, _NO_LOG = 18, b"\1"  # a home's own file has a write-ahead log, and a backup has none


class Backup(NamedTuple):
    """A copy in memory, in today's format."""

    connection: sqlite3.Connection
    was_upgraded: bool


def write_backup(database: Database, path: Path) -> int:
    """One moment of the file, whoever writes meanwhile. It is whole or not there. Counts its games."""
    database.check(thorough=True)
    if database.folder and not database.generation:  # an empty stand-in must not pass for the games
        raise RefusalError("store-unreadable")
    try:
        if path.exists():
            _check_replaceable(database, path)
        with replacing(path) as draft, closing(copy_to(database.connection, draft)) as copy:
            count: int = copy.execute("SELECT count(*) FROM games WHERE settles IS NULL").fetchone()[0]
    except (OSError, sqlite3.Error) as error:
        raise RefusalError("file-unwritable", file=path, reason=getattr(error, "strerror", error)) from error
    return count


def _check_replaceable(database: Database, path: Path) -> None:
    """Only a backup is, and only if importing it would bring nothing."""
    if path.is_dir():
        raise RefusalError("is-a-folder", file=path)
    if not path.is_file() or (
        database.folder and path.resolve().parent.samefile(database.folder) and _is_ours(path)
    ):
        raise RefusalError("file-in-the-way", file=path)
    with path.open("rb") as file:
        start = file.read(_JOURNAL_BYTE + 1)
        if not (start.startswith(MAGIC) and start.endswith(_NO_LOG)):
            raise RefusalError("file-in-the-way", file=path)
        try:
            old = open_backup(str(path), start, file).connection
        except RefusalError as refusal:
            raise RefusalError("file-in-the-way", file=path) from refusal
    with closing(old), closing(sqlite3.connect(":memory:", isolation_level=None)) as trial:
        database.connection.backup(trial)
        merged = merge_backup(prepare(trial), old)
        # Our own old backup has lines of chat that we have let go since.
        if (
            merged.changed_anything
            or merged.games["damaged"]
            or (merged.messages and not is_same_home(trial, old))
        ):
            raise RefusalError("backup-has-more", file=path)


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def _is_ours(path: Path) -> bool:
    return path.resolve().name.startswith(FILE_NAME)


def import_backup(database: Database, backup: Backup, *, restore_deleted: bool = False) -> Merged:
    """Whoever imports a backup of their own is looking for what they have lost, deleted games too."""
    with closing(backup.connection) as theirs:
        is_own = backup.was_upgraded or is_same_home(database.connection, theirs)
        writer = database.writer if is_own or restore_deleted else None
        return database.write_for(partial(merge_backup, backup=theirs, restoring_by=writer))


def open_backup(name: str, start: bytes, rest: BinaryIO) -> Backup:
    """The file and its folder stay as they are."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "backup"
            with copy.open("wb") as file:
                file.write(start)
                shutil.copyfileobj(rest, file)
            with suppress(FileNotFoundError):  # the folder of an app that was killed has the last moves there
                shutil.copyfile(f"{name}-wal", f"{copy}-wal")
            with closing(connect_as_is(copy)) as source:
                if not has_sound_pages(source):
                    raise DamagedFileError
                tables = {table for (table,) in source.execute("SELECT name FROM sqlite_master")}
                if not tables >= {"games", "moves", "owners"}:
                    raise RefusalError("not-a-backup", file=name)
                source.backup(memory)
        is_old = format_of(memory) < FORMAT
        return Backup(prepare(memory), is_old)
    except NewerFileError as error:
        raise RefusalError("newer-backup", file=name) from error
    except OSError as error:
        raise RefusalError("file-unreadable", file=name, reason=error.strerror) from error
    except STORE_ERRORS as error:
        raise RefusalError("damaged-backup", file=name) from error
