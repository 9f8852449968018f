"""Decides when a table's clock runs."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from tui.model.clock import Readings
from tui.table.clock import Clock, ThinkingTime
from tui.table.seating import Seating


class Timekeeper:
    """At one keyboard the clock runs while its player is here. Between two it runs on, once either has come.

    `save` stores the readings, and `time_out` ends the game. At a table without a clock it does nothing.
    """

    def __init__(
        self, seating: Seating, readings: Readings, save: Callable[[], object], time_out: Callable[[], object]
    ) -> None:
        control = seating.terms.clock
        self.clock = control and Clock(seating.match, control, readings, self._heed_alarm)
        self._seating = seating
        self._save = save
        self._time_out = time_out
        self._is_attended = False  # a player has been here since the table was set
        self._is_closed = False

    @property
    def is_ticking(self) -> bool:
        return self.clock is not None and self.clock.is_running

    @property
    def has_run_out(self) -> bool:
        return self.clock is not None and self.clock.has_run_out

    def thinking_time(self) -> ThinkingTime:
        return self.clock.thinking_time() if self.clock else ThinkingTime()

    def follow(self, present: AbstractSet[str]) -> None:
        """Runs or stops the clock, by the users who are at the table."""
        if self.clock is None:
            return
        players = {seat.user for seat in self._seating.seats} - {None} or {self._seating.terms.owner}
        has_player = not players.isdisjoint(present)
        self._is_attended |= has_player
        if self._is_closed or not (has_player or (self._is_attended and len(players) > 1)):
            self.stop()
        elif not self.clock.is_running:
            self.clock.run()

    def note_move(self) -> None:
        self._is_attended = True
        if self.clock:
            self.clock.note_move()

    def begin_turn(self, present: AbstractSet[str]) -> None:
        if self.clock:
            self.clock.begin_turn()
            self.follow(present)

    def stop(self) -> None:
        if self.clock and self.clock.is_running:
            self.clock.stop()
            self._save()

    def close(self) -> None:
        self._is_closed = True
        self.stop()

    def _heed_alarm(self) -> None:
        assert self.clock
        if self.clock.has_run_out:
            self._time_out()
        else:
            self.clock.run()
            self._save()
