"""Waits for the cursor to come to rest, before something is shown that costs many bytes."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

REST_SECONDS = 0.15  # longer than lies between two repeats of a key that is held down


class Rest:
    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._timer: Timer | None = None

    def then(self, show: Callable[[], object]) -> None:
        """In the place of whatever was waiting."""
        if self._timer:
            self._timer.stop()
        self._timer = self._owner.set_timer(REST_SECONDS, show)
