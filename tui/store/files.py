"""The folder in which everything is kept, and files in it that nobody else may read."""

import os
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600

_DRAFT = ".spielkiste-draft-"
_ABANDONED_SECONDS = 60 * 60


def home() -> Path:
    if chosen := os.environ.get("SPIELKISTE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("spielkiste", appauthor=False)


def make_private(path: Path) -> None:
    """Makes the file and its folder if they are missing."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not path.exists():  # to open and close a database that is in use would drop this process's locks
        path.touch(PRIVATE)
    restrict(path)


def restrict(path: Path) -> None:
    """Takes the rights of others away, as far as the file is ours. It gives the owner none."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & ~PRIVATE:
            path.chmod(mode & PRIVATE)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives an empty private file to fill, which then takes the place of `path` in one step.

    After an error or a crash, `path` is as it was.
    """
    for old in path.parent.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:  # by a process that was killed
                old.unlink()
    descriptor, name = tempfile.mkstemp(prefix=_DRAFT, dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield draft
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def identity(path: Path) -> tuple[int, int] | None:
    """It changes when the file is replaced, and is None when there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
