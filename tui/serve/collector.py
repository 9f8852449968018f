"""Chooses when Python collects all its garbage, since that stops every guest for a moment."""

import asyncio
import contextvars
import gc
import sys
import time
from collections.abc import Sized

from tui.shell.internals import forget_closed_apps

_QUIET_SECONDS = 5
_MOST_LEFT = 20  # guests, or as many as are here if that is more
_WHEN_QUIET, _AT_ONCE = 1.1, 3.0  # growth of memory since the last collection at which the next is due
_BLOCKS_A_GUEST = 20_000  # of memory, roughly; a guest who has come since then is no garbage


class Collector:
    """It waits until nobody has typed for a while, unless too much has piled up."""

    def __init__(self, guests: Sized) -> None:
        self._guests = guests
        self._left = 0
        self._last_activity = 0.0
        self._blocks, self._counted = sys.getallocatedblocks(), 0
        self._timer: asyncio.TimerHandle | None = None

    def note_activity(self) -> None:
        """Somebody has typed or left."""
        self._last_activity = time.monotonic()
        if self._timer is None:
            self._check_after(_QUIET_SECONDS)

    def guest_left(self) -> None:
        """Only a full collection frees a closed app."""
        self._left += 1
        self.note_activity()
        if self._left >= max(_MOST_LEFT, len(self._guests)):
            self._collect()

    def _check_after(self, seconds: float) -> None:
        # The current context is some guest's, and would keep their app.
        self._timer = asyncio.get_running_loop().call_later(
            seconds, self._check, context=contextvars.Context()
        )

    def _check(self) -> None:
        expected = self._blocks + _BLOCKS_A_GUEST * max(0, len(self._guests) - self._counted)
        self._timer, grown = None, sys.getallocatedblocks() / expected
        wait = self._last_activity + _QUIET_SECONDS - time.monotonic()
        if grown > _AT_ONCE or (wait <= 0 and (self._left or grown > _WHEN_QUIET)):
            self._collect()
        if wait > 0:
            self._check_after(max(1, wait))

    def _collect(self) -> None:
        forget_closed_apps()
        gc.collect()
        self._left, self._blocks, self._counted = 0, sys.getallocatedblocks(), len(self._guests)
