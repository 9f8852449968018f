"""What every strategy is given, and what it answers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, Literal, NamedTuple

from rules.notes import Note

LEVELS = ("random", "even", "easy", "medium", "hard")

Attention = Literal["none", "usual", "full"]


class Advice(NamedTuple):
    move: Any
    reason: Note | None = None


class OutOfBudgetError(Exception):
    pass


class Budget:
    """How long the computer may think: by the clock, or repeatably by positions looked at."""

    def __init__(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._nodes = nodes
        self.spent = 0

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Gives a block this part of what is left. Spending it ends the block, not the search."""
        deadline, nodes = self._deadline, self._nodes
        if deadline is not None:
            self._deadline = deadline - (1 - part) * max(deadline - time.monotonic(), 0)
        if nodes is not None:
            self._nodes = nodes - int((1 - part) * max(nodes - self.spent, 0))
        try:
            with suppress(OutOfBudgetError):
                yield
        finally:
            self._deadline, self._nodes = deadline, nodes

    def part(self, part: float) -> "Budget":
        """A budget of its own, of this part of what is left. Its positions count as spent."""
        seconds = None if self._deadline is None else part * (self._deadline - time.monotonic())
        nodes = None if self._nodes is None else int(part * max(self._nodes - self.spent, 0))
        self.spent += nodes or 0
        return Budget(seconds=seconds, nodes=nodes)

    def spend(self, positions: int = 1) -> None:
        """Raises OutOfBudgetError when there is nothing left."""
        self.spent += positions
        if self._nodes is not None and self.spent > self._nodes:
            raise OutOfBudgetError
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfBudgetError


class SearchContext(NamedTuple):
    """`rng` chooses between equal moves, and makes the mistakes.

    `even` plays on a `rung` of its ladder, and hands each move to a level with more or less `attention`.
    For a hint it `explains`, and spends a little more on comparing the moves.
    """

    level: str
    budget: Budget
    rng: Random
    rung: int = 0
    attention: Attention = "usual"
    explains: bool = False

    def overlooks(self, usually: float) -> bool:
        """Whether this is one of the moves at which a level looks less far."""
        return self.rng.random() < usually if self.attention == "usual" else self.attention == "none"
