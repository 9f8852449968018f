"""The pasted games that guests look at. They are not stored, and yet must outlast a reload."""

import asyncio
import contextvars
from typing import TYPE_CHECKING, NamedTuple

from tui.table.table import Table

if TYPE_CHECKING:
    from tui.history.shelf import Shelf

_KEPT_SECONDS = 600


class OpenFile(NamedTuple):
    table: Table
    looking_at: int | None
    shelf: "Shelf | None"


class OpenFiles:
    """At most one for each guest."""

    def __init__(self) -> None:
        self._files: dict[str, OpenFile] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def of(self, user: str) -> OpenFile | None:
        return self._files.get(user)

    def note(self, user: str, file: OpenFile | None) -> None:
        """What the guest has before them now."""
        self._files.pop(user, None)
        if timer := self._timers.pop(user, None):
            timer.cancel()
        if file:
            self._files[user] = file

    def keep_for_a_while(self, user: str) -> None:
        """The guest's connection is gone."""
        if file := self.of(user):
            self.note(user, file)
            self._timers[user] = asyncio.get_running_loop().call_later(
                _KEPT_SECONDS, self.note, user, None, context=contextvars.Context()
            )
