"""The games file, whatever state it is in: missing, full, locked, damaged or from a later release."""

import logging
import sqlite3
import time
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from rules.notes import Note, RefusalError
from tui.store.checks import is_sound
from tui.store.connection import strict_text, transaction
from tui.store.copies import Checkpoints, Snapshots, snapshot_of
from tui.store.errors import STORE_ERRORS, DamagedFileError, is_damage, primary_code, trouble_of
from tui.store.files import identity, make_private, restrict
from tui.store.opening import connect, prepare
from tui.store.rows import is_intact
from tui.store.versions import new_writer

FILE_NAME = "spielkiste.db"

log = logging.getLogger("spielkiste")

Change = Callable[[sqlite3.Connection], object]
Result = TypeVar("Result")

_STARTING_SECONDS = 1
_CHECKED_PAGES = 256  # a larger file would delay the start, and is checked once something in it is amiss
# Besides plain damage, these can be a sign of it: our statements fit a sound file.
_SUSPECT = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH)


def _may_be_damage(error: Exception) -> bool:
    return is_damage(error) or primary_code(error) in _SUSPECT


class Database:
    """Always readable: where the file cannot be opened, `lasting` is false and a copy in memory stands in.

    `trouble` says why the last change could not be written. Whoever could not write leaves a way to try
    again in `unsaved`, for `catch_up`. `news` tells of damage that was met. `generation` counts the times
    that the file was opened, after each of which it may hold less than was written. `watchers` are called
    when any of these changes. `writer` stands for this run of the program in the versions of games.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.trouble: Note | None = None
        self.news: Note | None = None
        self.unsaved: dict[Hashable, Callable[[], object]] = {}
        self.watchers: list[Callable[[], object]] = []
        self.generation = 0
        self.is_on_disk = folder is None
        self.connection = sqlite3.connect(":memory:")  # without tables, which would delay the start
        self._identity: tuple[int, int] | None = None
        self.writer = new_writer()
        self._checked: set[bool] = set()  # for each look that found it sound, whether it was thorough
        self._checkpoints = folder and Checkpoints(self.path)
        self._snapshots = folder and Snapshots(self.path)
        self._patience = 1.0
        self._bad_rows: set[object] = set()
        if folder is not None:
            self._open(damaged=self._was_emptied())
        if not self.generation:  # there is no file, or nothing of it can be read
            self.connection.close()
            self.connection = connect(":memory:")

    @property
    def path(self) -> Path:
        assert self.folder
        return self.folder / FILE_NAME

    # Reading and writing

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Raises a refusal if the disk does not answer."""
        try:
            try:
                return self.connection.execute(query, values).fetchall()
            except STORE_ERRORS as error:
                if not self._mend(error):
                    raise
            return self.connection.execute(query, values).fetchall()
        except STORE_ERRORS as error:
            log.warning("the games file cannot be read: %s", error)
            raise RefusalError("store-unreadable") from error

    def checked_rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """For a query that selects whole rows with checksums. A damaged one has the file rescued."""
        with strict_text(self.connection):
            rows = self.rows(query, *values)
        if all(map(is_intact, rows)):
            return rows
        self._mend(DamagedFileError())
        return list(filter(is_intact, self.rows(query, *values)))

    def write(self, change: Change) -> bool:
        """Makes the change in one transaction, or else nothing of it. It may be called a second time."""
        self._follow_file()
        self._heed_snapshot()
        for _ in range(2):
            if not self.is_on_disk:
                return False
            try:
                with transaction(self.connection):
                    change(self.connection)
            except STORE_ERRORS as error:
                if not self._mend(error):
                    self._set_trouble(trouble_of(error, self.folder))
                    return False
            else:
                self._note_change()
                return True
        return False

    def write_for(self, change: Callable[[sqlite3.Connection], Result]) -> Result:
        """As `write`, for a change that has a result. Raises a refusal if it cannot be made."""
        results: list[Result] = []
        if not self.write(lambda connection: results.append(change(connection))):
            raise RefusalError("not-saved")
        return results[-1]

    def _note_change(self) -> None:
        if self._checkpoints and self._snapshots:
            self._checkpoints.request()
            self._snapshots.note_change()

    def take_snapshot(self) -> None:
        """It is written in the background."""
        if self._snapshots and self.is_on_disk:
            self._snapshots.take()

    def _heed_snapshot(self) -> None:
        """A snapshot looks through everything, and so meets damage that nothing else has read yet."""
        if self._snapshots and self._snapshots.met_damage:
            self._snapshots.met_damage, self._checked = False, set()
            self.check(thorough=True)

    def set_retry(self, key: Hashable, retry: Callable[[], object] | None) -> None:
        """Notes how to try again what could not be written under this key; with None, that all is."""
        if retry:
            self.unsaved[key] = retry
        else:
            self.unsaved.pop(key, None)
        if self.is_on_disk and not self.unsaved:
            self._set_trouble(None)

    def catch_up(self) -> None:
        self._follow_file()
        if not self.is_on_disk:
            self._open()
        for key, retry in list(self.unsaved.items()):
            retry()
            if key in self.unsaved and self.trouble != Note("disk-full"):  # there a smaller change may fit
                break
        self.set_retry(self, None)

    def wait_at_most(self, seconds: float) -> None:
        """For another process that is writing. Once that was in vain, it is not waited for again."""
        self._patience = seconds
        self._set_patience()

    def close(self) -> None:
        """Takes a snapshot first."""
        if self._checkpoints and self._snapshots:
            self.take_snapshot()
            self._snapshots.stop()
            self._heed_snapshot()
            self._snapshots.stop()
            self._checkpoints.stop()
            with suppress(*STORE_ERRORS):  # closing does this only if no other copy of the app is running
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            self._snapshots = None
        self.connection.close()

    def _set_trouble(self, trouble: Note | None) -> None:
        if trouble == self.trouble:
            return
        if trouble:
            log.warning("games are not being saved in %s: %s", self.folder, trouble.code)
        else:
            log.warning("games are being saved again, after: %s", self.trouble and self.trouble.code)
        self.trouble = trouble
        self._set_patience()
        self._tell()

    def _set_patience(self) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {0 if self.trouble else int(self._patience * 1000)}")

    def _tell(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    # Opening

    def _follow_file(self) -> None:
        """It may have been deleted, or replaced by another copy of the app."""
        if self.folder and self.is_on_disk and identity(self.path) != self._identity:
            self._open()
            self._tell()

    def _open(self, *, damaged: bool = False) -> None:
        try:
            if self._identity and not self.path.exists() and not damaged:
                self._put_back()
            if not damaged:
                damaged = not self._try_file()
            if damaged:
                self._rescue()
        except STORE_ERRORS as error:
            if not self.generation:
                self._copy_to_memory()
            self.is_on_disk = False
            self._set_trouble(trouble_of(error, self.folder))

    def _use(self, connection: sqlite3.Connection, *, is_on_disk: bool) -> None:
        self.connection.close()
        self.connection, self.is_on_disk, self._checked = connection, is_on_disk, set()
        self._identity = identity(self.path) if is_on_disk else None
        self.generation += 1
        self._set_patience()

    def _try_file(self) -> bool:
        """False if it is damaged."""
        if not self.path.exists():  # whoever deleted it wants a fresh start, or will miss the snapshot
            with suppress(FileNotFoundError):
                snapshot_of(self.path).replace(f"{snapshot_of(self.path)}.old")
        make_private(self.path)  # SQLite gives its own two files beside it the same mode
        for ending in ("-wal", "-shm"):
            restrict(Path(f"{self.path}{ending}"))
        try:
            self._use(connect(self.path), is_on_disk=True)
            self._checkpoint_soon()
            if self.connection.execute("PRAGMA page_count").fetchone()[0] <= _CHECKED_PAGES:
                return self._is_sound(thorough=False)
        except STORE_ERRORS as error:
            if _may_be_damage(error):
                return False
            raise
        return True

    def _checkpoint_soon(self) -> None:
        """For what an upgrade, or a run that was killed, has left in the write-ahead log."""
        with suppress(OSError):
            if self._checkpoints and Path(f"{self.path}-wal").stat().st_size:
                self._checkpoints.request()

    def _put_back(self) -> None:
        """The open connection can still read a file that was deleted."""
        from tui.store.rescue import write_file

        log.warning("the games file has gone, and is written again")
        write_file(self.connection, self.path)

    def _copy_to_memory(self) -> None:
        """Old games can be read and played on even where nothing can be written."""
        for how in ("mode=ro", "immutable=1"):
            memory = sqlite3.connect(":memory:", isolation_level=None)
            with suppress(*STORE_ERRORS):
                with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?{how}", uri=True)) as source:
                    source.execute("SELECT count(*) FROM sqlite_master")  # a backup would wait for ever
                    source.backup(memory)
                self._use(prepare(memory), is_on_disk=False)
                return
            memory.close()

    # Damage

    def check(self, *, thorough: bool = False) -> bool:
        """Looks through the whole file once, and rescues it if need be. True if it had to."""
        try:
            sound = bool(self._checked & {thorough, True}) or self._is_sound(thorough=thorough)
        except STORE_ERRORS as error:
            sound = not _may_be_damage(error)
        return not sound and self._mend(DamagedFileError())

    def _was_emptied(self) -> bool:
        """To SQLite an empty file is a new one. It is that only if it has just been made."""
        with suppress(OSError):
            status = self.path.stat()
            if status.st_size == 0 and snapshot_of(self.path).exists():
                return True
            if status.st_size == 0 and time.time() - status.st_mtime > _STARTING_SECONDS:
                log.warning("the games file %s was empty", self.path)
                self.news = Note("empty-file", file=self.path)
        return False

    def note_bad_game(self, id: object) -> None:
        if id not in self._bad_rows:
            self._bad_rows.add(id)
            log.warning("stored game %a is damaged, and is left out", id)
            self.news = self.news or Note("bad-game", id=id)

    def _is_sound(self, *, thorough: bool) -> bool:
        self._checked.add(thorough)
        return is_sound(self.connection, thorough=thorough)

    def _mend(self, error: Exception) -> bool:
        """Whether the error was damage, so that it is worth trying again."""
        if self.folder is None:
            return False
        if not is_damage(error):
            if primary_code(error) not in _SUSPECT:
                return False
            self._checked = set()
            return self.check()
        replaced = self.is_on_disk and identity(self.path) not in (None, self._identity)
        self._open(damaged=not replaced)  # another copy of the app may have been quicker
        return True

    def _rescue(self) -> None:
        from tui.store.rescue import rescue, write_file

        if self._checkpoints and self._snapshots:
            self._checkpoints.stop()
            self._snapshots.stop()
        self._use(connect(":memory:"), is_on_disk=False)  # lets go of the file
        rescued = rescue(self.path)
        self._use(rescued.connection, is_on_disk=False)  # it stands in if no new file can be written
        aside = write_file(rescued.connection, self.path)
        self._use(connect(self.path), is_on_disk=True)
        self._note_change()
        log.warning(
            "the games file was damaged and is kept as %s; games rescued: %d whole, %d in part",
            aside,
            rescued.whole,
            rescued.partial,
        )
        self.news = rescued.news(str(aside or ""))
        self._tell()
