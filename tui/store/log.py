"""The log of faults and of trouble with the games file, for an app whose terminal is taken."""

import logging
from contextlib import suppress
from pathlib import Path

from tui.store.files import make_private

FILE_NAME = "spielkiste.log"
_MOST_BYTES = 1_000_000


class LogFile(logging.Handler):
    """The file is made with its first line. A disk that cannot take a line costs that line alone."""

    def __init__(self, folder: Path) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._path = folder / FILE_NAME

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            if self._path.exists() and self._path.stat().st_size > _MOST_BYTES:
                self._path.replace(f"{self._path}.1")
            make_private(self._path)
            with self._path.open("a", encoding="utf-8", errors="replace") as file:
                print(self.format(record), file=file)
