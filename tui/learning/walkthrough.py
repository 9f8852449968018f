"""One user's way through the review of a game: the work in the background, and the decision in view."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from rules import Match
from rules.notes import RefusalError
from rules.review import FAULTS, SECONDS, Verdict
from tui.table.host import Host
from tui.table.indexes import MoveRow, rows_of
from tui.table.table import Table
from tui.thinking.thinker import ThinkingError

_OF_A_MOVE = SECONDS / 0.9  # of the time that the computer may think about one


class Walkthrough:
    """`at` is the index of the move in view, or their count for the end. `seat` has the chart.

    The game may go on meanwhile, so this has a copy of it.
    """

    def __init__(self, host: Host, table: Table, user: str) -> None:
        host.check_may_advise(table, user)
        self.table, self.version, self._thinker = table, table.version, host.thinker
        self.match = copy(table.match)
        if (review := self.match.begin_review()) is None:
            raise RefusalError("all-luck", game=self.match.game)
        self.review = review
        self.decisions = [number for number in review.played if not review.is_throw(number)]
        if not self.decisions:
            raise RefusalError("nothing-to-review")
        table.note_advice(user)
        self.rows = numbered_rows(self.match, self.decisions)
        self.at = self.end = len(self.match.plies)
        self.pupils = table.seating.seats_of(user) or list(range(len(self.match.players)))
        self.seat = self.pupils[0]
        self.line_shown = 0  # how many moves are in view of the played one and its punishment

    async def work(self, on_progress: Callable[[], object]) -> None:
        """It can be cancelled, and goes on from there the next time."""
        try:
            for look in self.review.looks():
                seconds = self._thinker.seconds * _OF_A_MOVE
                self.review.add(look, await self._thinker.appraise(self.match, look, seconds))
                on_progress()
        except ThinkingError as error:
            raise RefusalError("thinking-failed") from error

    @property
    def verdict(self) -> Verdict | None:
        return self.review.verdict(self.at)

    @property
    def line(self) -> Sequence[Any]:
        """The fault in view, and the moves that punish it."""
        punishment = self.review.appraisals[self.at].line if self.verdict in FAULTS else ()
        return (self.review.played[self.at].move, *punishment) if punishment else ()

    def row_of(self, number: int) -> int:
        return bisect_left(self.rows, number, key=lambda row: row[-1])

    def faults(self) -> list[int]:
        """Those of the pupils. Inaccuracies count only where there is nothing worse."""
        review = self.review
        own = [number for number in self.decisions if review.played[number].seat in self.pupils]
        faults = [number for number in own if review.verdict(number) in FAULTS]
        return [number for number in faults if review.verdict(number) != "inaccuracy"] or faults

    def follow(self, seat: int) -> None:
        self.seat, self.pupils = seat, [seat]

    def go_to(self, number: int) -> None:
        """To the first decision from there on."""
        found = bisect_left(self.decisions, number)
        self.at, self.line_shown = [*self.decisions[found : found + 1], self.end][0], 0

    def step(self, decisions: int) -> None:
        found = max(0, bisect_left(self.decisions, self.at) + decisions)
        self.go_to(self.decisions[found] if found < len(self.decisions) else self.end)

    def go_to_fault(self, way: int) -> None:
        """The next one, or with -1 the one before, and round the end."""
        if not (faults := self.faults()[::way]):
            raise RefusalError("no-mistake" if self.review.is_done else "no-mistake-yet")
        self.go_to(next((number for number in faults if (number - self.at) * way > 0), faults[0]))
        self.seat = self.review.played[self.at].seat


def numbered_rows(match: Match, decisions: Sequence[int]) -> Sequence[MoveRow]:
    """As the table's list of moves has them. Where dice are thrown, each decision has a row."""
    return [(number,) for number in decisions] if match.rules.has_chance else rows_of(match)
