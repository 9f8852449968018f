"""Whose turn it is, where some have skipped theirs, come late or gone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Rota(NamedTuple):
    """The table has got as far as `seat` in `round`, and `owed` counts each seat's turns from before that.

    `newcomers` make up theirs at once, the latest first. While it is `closing`, only owed turns are left. If
    play stopped in mid-round, `stopped_at` is the first seat that this round did not reach.
    """

    seat: int
    round: int
    owed: tuple[int, ...]
    newcomers: tuple[int, ...] = ()
    closing: bool = False
    stopped_at: int = 0

    @property
    def thrower(self) -> int:
        return self.newcomers[-1] if self.newcomers else self.seat

    def next_round_of(self, seat: int) -> int:
        """The round that this seat throws for next, which is how many turns it has had."""
        reached = self.stopped_at if self.closing else self.seat
        return self.round - self.owed[seat] + (1 if seat < reached else 0)

    def stopped(self) -> "Rota":
        """No further turn falls due, and those that are owed are made up. At least one must be owed."""
        if self.closing:
            return self
        owing = [seat for seat, count in enumerate(self.owed) if count]
        first = next((seat for seat in owing if seat >= self.seat), owing[0])
        return self._replace(seat=first, closing=True, stopped_at=self.seat)

    def with_newcomer(self) -> "Rota":
        newcomers = (*self.newcomers, len(self.owed)) if self.round else self.newcomers
        return self._replace(owed=(*self.owed, self.round), newcomers=newcomers)

    def passed(
        self, playing: Sequence[int], is_last: Callable[[int], bool], *, skipped: bool
    ) -> "Rota | None":
        """After the thrower's turn, taken or skipped. None if no turn is left to those who are `playing`."""
        owed = [count if seat in playing else 0 for seat, count in enumerate(self.owed)]
        thrower, newcomers = self.thrower, self.newcomers
        moves_on = not newcomers and (skipped or not owed[thrower])
        if skipped:
            if not (newcomers or self.closing):  # otherwise the skipped turn was an owed one already
                owed[thrower] += 1
            newcomers = newcomers[:-1]
        elif owed[thrower]:
            owed[thrower] -= 1
        rota = self._replace(owed=tuple(owed), newcomers=tuple(seat for seat in newcomers if owed[seat]))
        if rota.newcomers or (not moves_on and rota.seat in rota._due(playing)):
            return rota
        return rota._moved_on(playing, is_last)

    def _due(self, playing: Sequence[int]) -> Sequence[int]:
        return [seat for seat in playing if self.owed[seat]] if self.closing else playing

    def _moved_on(self, playing: Sequence[int], is_last: Callable[[int], bool]) -> "Rota | None":
        for seat in self._due(playing):
            if seat > self.seat:
                return self._replace(seat=seat)
        rota = self if self.closing else self._replace(round=self.round + 1, closing=is_last(self.round))
        due = rota._due(playing)
        return rota._replace(seat=due[0]) if due else None
