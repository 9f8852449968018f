"""Writes the games file into one file that can be carried away, and opens such a file."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from rules.notes import RefusalError
from tui.store.database import Database
from tui.store.errors import STORE_ERRORS, DamagedFileError, NewerFileError
from tui.store.schema import prepare

MAGIC = b"SQLite format 3\0"


def write_backup(database: Database, path: Path) -> int:
    """One moment of the file, whoever writes meanwhile. It is whole or not there. Counts its games."""
    database.check()
    if database.folder and not database.generation:  # an empty stand-in must not pass for the games
        raise RefusalError("store-unreadable")
    try:
        if path.exists():
            _check_replaceable(database, path)
        with tempfile.TemporaryDirectory(prefix=".spielkiste-", dir=path.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(0o600)
            with closing(sqlite3.connect(draft)) as copy:
                database.connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # no log beside it
                count: int = copy.execute("SELECT count(*) FROM games WHERE settles IS NULL").fetchone()[0]
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise RefusalError("file-unwritable", file=path, reason=getattr(error, "strerror", error)) from error
    return count


def _check_replaceable(database: Database, path: Path) -> None:
    """Only an earlier backup of these games is. `backup` typed for `import` must not cost the only copy."""
    if path.is_dir():
        raise RefusalError("is-a-folder", file=path)
    if path.is_file() and not Path(f"{path.resolve()}-wal").exists() and not path.samefile(database.path):
        address = f"{path.absolute().as_uri()}?immutable=1"
        with suppress(*STORE_ERRORS), closing(sqlite3.connect(address, uri=True)) as old:
            theirs = {started for (started,) in old.execute("SELECT started FROM games")}
            if not theirs or theirs & {started for (started,) in database.rows("SELECT started FROM games")}:
                return
    raise RefusalError("file-in-the-way", file=path)


def open_backup(name: str, start: bytes, rest: BinaryIO) -> sqlite3.Connection:
    """A copy in memory, in today's format. The file and its folder stay as they are."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "backup"
            with copy.open("wb") as file:
                file.write(start)
                shutil.copyfileobj(rest, file)
            with suppress(FileNotFoundError):  # a folder that was copied whole has the latest games there
                shutil.copyfile(f"{name}-wal", f"{copy}-wal")
            with closing(sqlite3.connect(copy)) as source:
                if source.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                    raise DamagedFileError
                tables = {table for (table,) in source.execute("SELECT name FROM sqlite_master")}
                if not tables >= {"games", "moves", "owners"}:
                    raise RefusalError("not-a-backup", file=name)
                source.backup(memory)
        return prepare(memory)
    except NewerFileError as error:
        raise RefusalError("newer-backup", file=name) from error
    except OSError as error:
        raise RefusalError("file-unreadable", file=name, reason=error.strerror) from error
    except STORE_ERRORS as error:
        raise RefusalError("damaged-backup", file=name) from error
