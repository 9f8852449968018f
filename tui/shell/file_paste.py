"""A guest's paste of a whole file, which is far more than the room lets anybody type."""

from collections.abc import Callable
from time import monotonic

from rules.notes import Note
from tui.shell.key_reader import PASTE_END, PASTE_SECONDS, PASTE_START

_START, _END = PASTE_START.encode(), PASTE_END.encode()
_MINUTE = 60
_MOST_PASTES = 200  # in a minute, however short they are


class FilePaste:
    """It takes `most` bytes a minute. Of a larger paste nothing is kept, and none of it is read as keys."""

    def __init__(self, most: int, deliver: Callable[[str], object], refuse: Callable[[Note], object]) -> None:
        self._most, self._deliver, self._refuse = most, deliver, refuse
        self._pasted: bytearray | None = None
        self._counted, self._since, self._heard = 0, 0.0, 0.0

    def take(self, data: bytes, *, is_awaited: bool) -> bytes:
        """Collects the bytes of a paste, and returns all others."""
        now = monotonic()
        if now - self._heard > PASTE_SECONDS:
            self._pasted = None
        if self._pasted is None:
            if not (is_awaited and data.startswith(_START)):
                return data
            self._pasted, data = bytearray(), data[len(_START) :]
            if now - self._since > _MINUTE:
                self._counted, self._since = 0, now
            self._counted += self._most // _MOST_PASTES
        self._heard, pasted = now, self._pasted
        pasted += data
        end = pasted.find(_END, max(0, len(pasted) - len(data) - len(_END)))
        rest = b"" if end < 0 else bytes(pasted[end + len(_END) :])
        self._counted += len(data) - len(rest)
        if self._counted > self._most + len(_END):
            del pasted[: -len(_END)]
            if end >= 0:
                self._refuse(Note("paste-too-large", kilobytes=self._most // 1000))
        elif end >= 0:
            self._deliver(pasted[:end].decode(errors="replace"))
        self._pasted = pasted if end < 0 else None
        return rest
