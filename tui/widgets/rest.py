"""Waits for the cursor to come to rest, before something is shown that costs many bytes."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

REST_SECONDS = 0.15  # longer than lies between two repeats of a key that is held down


def after(seconds: float, owner: MessagePump, then: Callable[[], object]) -> Timer:
    """`set_timer` never fires if the process stalls for that long just as the timer starts."""

    def fire() -> None:
        owner.call_next(then)
        timer.stop()

    timer = owner.set_interval(seconds, fire)
    return timer


class Rest:
    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._timer: Timer | None = None

    def then(self, show: Callable[[], object]) -> None:
        """Calls `show` after a short rest. It replaces any earlier call that still waits."""
        if self._timer:
            self._timer.stop()
        self._timer = after(REST_SECONDS, self._owner, show)
