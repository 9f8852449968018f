"""Keeps the games file complete by itself, and a snapshot beside it. Both happen in threads of their own."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from tui.store.checks import is_sound
from tui.store.connection import connect_as_is
from tui.store.errors import STORE_ERRORS, DamagedFileError, is_damage
from tui.store.files import replacing

log = logging.getLogger("spielkiste")

_CHECKPOINT_SECONDS = 0.5
_SNAPSHOT_SECONDS = 60 * 60


def snapshot_of(path: Path) -> Path:
    return Path(f"{path}.snapshot")


def copy_to(source: sqlite3.Connection, draft: Path) -> sqlite3.Connection:
    """One moment of the source, whoever writes meanwhile. The copy has no log beside it."""
    copy = connect_as_is(draft)
    try:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    except BaseException:
        copy.close()
        raise
    return copy


class Checkpoints:
    """Moves each commit from SQLite's write-ahead log into the file itself, so that a plain copy holds it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._timer: threading.Timer | None = None
        self._is_due = False
        self._lock = threading.Lock()

    def request(self) -> None:
        with self._lock:
            if not self._is_due:
                self._is_due, self._timer = True, threading.Timer(_CHECKPOINT_SECONDS, self._run)
                self._timer.name, self._timer.daemon = "checkpoint", True
                self._timer.start()

    def _run(self) -> None:
        self._is_due = False
        with suppress(*STORE_ERRORS), closing(connect_as_is(self._path)) as connection:
            busy, written, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if busy or moved < written:  # somebody is still reading an earlier state
                self.request()

    def stop(self) -> None:
        while timer := self._timer:
            self._timer = None
            timer.cancel()
            timer.join()
        self._is_due = False


class Snapshots:
    """The snapshot is what a rescue starts from, so only a copy without any damage replaces it."""

    def __init__(self, path: Path) -> None:
        self.met_damage = False
        self._path = path
        self._is_stale = not snapshot_of(path).exists()
        self._thread: threading.Thread | None = None
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def note_change(self) -> None:
        """It will be in the snapshot within an hour."""
        with self._lock:
            self._is_stale = True
            if self._timer is None:
                self._timer = threading.Timer(_SNAPSHOT_SECONDS, self.take)
                self._timer.name, self._timer.daemon = "next snapshot", True
                self._timer.start()

    def take(self) -> None:
        """Returns at once. It does nothing if nothing has changed."""
        with self._lock:
            self._cancel_timer()
            if self._is_stale:
                self._is_stale = False
                self._thread = threading.Thread(target=self._write, args=[self._thread], name="snapshot")
                self._thread.start()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def stop(self) -> None:
        """Waits for any that is being written."""
        with self._lock:
            self._cancel_timer()
        if self._thread:
            self._thread.join()

    def _write(self, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            with (
                replacing(snapshot_of(self._path)) as draft,
                closing(connect_as_is(self._path)) as source,
                closing(copy_to(source, draft)) as copy,
            ):
                if not is_sound(copy, thorough=True):
                    raise DamagedFileError
        except STORE_ERRORS as error:
            self._is_stale = True
            self.met_damage |= is_damage(error)
            log.warning("no snapshot of the games file was taken: %r", error)
