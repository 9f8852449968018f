"""The two clocks of a table. They go by this machine's time, whatever a player's screen shows."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from rules import Match
from tui.model.clock import Readings, TimeControl

SAVE_SECONDS = 5  # of a long turn, at most so many are given back after a crash

_MOVES_AHEAD = 30  # among which the computer shares out its time
_RESERVE_SECONDS = 3
_INCREMENT_SHARE = 0.7


class ThinkingTime(NamedTuple):
    """The seconds that the computer may plan to take for a move, and those after which it must move."""

    planned: float = inf
    latest: float | None = None


class Clock:
    """Each side's first turn is not timed. `ring` is called when time is up, and when it is to be saved."""

    def __init__(
        self, match: Match, control: TimeControl, readings: Readings, ring: Callable[[], object]
    ) -> None:
        self.control = control
        self._match = match
        self._readings = readings
        self._ring = ring
        self._since: float | None = None  # up to when `readings.spent` has been counted
        self._alarm: asyncio.TimerHandle | None = None

    # Reading

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def has_run_out(self) -> bool:
        return self.is_running and self.left(self._seat_on_turn) == 0

    @property
    def _seat_on_turn(self) -> int:
        return self._seat_after(len(self._match.plies))

    def _seat_after(self, moves: int) -> int:
        return self._match.rules.turn(self._match.after(moves).state)

    def _is_timed(self, moves: int) -> bool:
        """Whether both sides have had their first turn after so many moves."""
        changes = (at for at in range(moves) if self._seat_after(at) != self._seat_after(at + 1))
        return next(changes, None) is not None and next(changes, None) is not None

    def left_after(self, seat: int, moves: int) -> float:
        """The seconds that a seat had after so many moves."""
        readings = self._readings.left
        for index in reversed(range(min(moves, len(readings)))):
            if (left := readings[index]) is not None and self._seat_after(index) == seat:
                return left / 1000
        return self.control.seconds

    def left(self, seat: int) -> float:
        """The seconds that a seat has now."""
        spent = self._spent() if seat == self._match.turn else 0
        return max(0.0, self.left_after(seat, len(self._match.plies)) - spent)

    def _spent(self) -> float:
        return self._readings.spent / 1000 + (0 if self._since is None else time.monotonic() - self._since)

    def thinking_time(self) -> ThinkingTime:
        if not self.is_running:
            return ThinkingTime()
        left = self.left(self._seat_on_turn)
        share = max(0, left - _RESERVE_SECONDS) / _MOVES_AHEAD + _INCREMENT_SHARE * self.control.increment
        return ThinkingTime(min(share, left / 4), left / 2)

    # Changing

    def note_move(self) -> None:
        """Charges the last move to the side that was on turn."""
        index, readings = len(self._match.plies) - 1, self._readings.left
        seat = self._seat_after(index)
        left = max(0.0, self.left_after(seat, index) - self._spent())
        if self._match.plies[index].is_timeout:
            left = 0
        elif self._is_timed(index) and self._match.turn not in (seat, None):
            left += self.control.increment
        readings[index:] = [*[None] * (index - len(readings)), round(left * 1000)]

    def begin_turn(self) -> None:
        """After a move or an undo. It stands until `run` is called."""
        self.stop()
        self._readings.spent = 0

    def run(self) -> None:
        """Unless the game is over, or has not got so far."""
        if self._match.over or not self._is_timed(len(self._match.plies)):
            return
        self.stop()
        self._since = time.monotonic()
        with suppress(RuntimeError):  # without an event loop, the next move finds that time is up
            seconds = min(self.left(self._seat_on_turn), SAVE_SECONDS)
            # A fresh context, or the timer would keep whichever app made the last move.
            self._alarm = asyncio.get_running_loop().call_later(
                seconds, self._ring, context=contextvars.Context()
            )

    def stop(self) -> None:
        self._readings.spent, self._since = round(self._spent() * 1000), None
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
