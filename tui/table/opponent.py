"""Plays the computer's seats at a table, at a pace that a person can follow."""

import asyncio
import contextvars
import logging
import random
from collections.abc import Callable
from contextlib import suppress

from rules import Match
from tui.table.clock import ThinkingTime
from tui.thinking.thinker import Thinker, ThinkingError

log = logging.getLogger("spielkiste")

_STEP_SHARE = 0.2  # of a pause, for each field that the move before is shown to cross


class Opponent:
    """`pause` is the least time in seconds for which each position stays in view. `even` plays on `rung`."""

    def __init__(self, match: Match, thinker: Thinker, pause: float, rung: int) -> None:
        self._rung = rung
        self.pause = pause
        self.failed = False
        self._match = match
        self._thinker = thinker
        self._task: asyncio.Task[None] | None = None
        self._hurried = asyncio.Event()
        self._free = asyncio.Event()
        self._free.set()

    def start(
        self, level: str, play: Callable[[str | None], None], fail: Callable[[], None], time: ThinkingTime
    ) -> None:
        """Calls `play` with the move, or with None for a throw, unless it is stopped first."""

        async def take_turn() -> None:
            try:
                await self._take_turn(level, play, time)
            except Exception:
                log.exception("fault in the computer's turn at %s", self._match.game)
                self.failed = True
                fail()

        # A fresh context, or the task would belong to whichever app made the last move.
        self._task = asyncio.create_task(take_turn(), context=contextvars.Context())

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def stop(self) -> None:
        self.failed = False
        if self._task:
            self._task.cancel()
            self._task = None

    def hurry(self) -> None:
        """No more pauses until `relax`."""
        self._hurried.set()

    def relax(self) -> None:
        self._hurried.clear()

    def hold(self, held: bool) -> None:
        """While it is held it may think, but does not move."""
        if held:
            self._free.clear()
        else:
            self._free.set()

    async def _take_turn(self, level: str, play: Callable[[str | None], None], time: ThinkingTime) -> None:
        pause = min(self.pause * (1 + _STEP_SHARE * self._last_steps()), time.planned)
        shown_until = asyncio.get_running_loop().time() + pause
        move = None if self._match.chance else await self._decide(level, time)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(shown_until):
                await self._hurried.wait()
        await asyncio.sleep(0)  # even in a hurry, keys and painting get their turn
        await self._free.wait()
        self._task = None
        play(move)

    async def _decide(self, level: str, time: ThinkingTime) -> str:
        match = self._match
        with suppress(TimeoutError):
            async with asyncio.timeout(time.latest):
                for _ in range(2):  # an idle process may have been killed
                    with suppress(ThinkingError):
                        advice = await self._thinker.advise(match, level, self._rung, time.planned)
                        return match.rules.write(advice.move)
        log.warning("the computer could not think at %s, and moves at random", match.game)
        # A weak move is better than a game that hangs, or is lost on time.
        return match.rules.write(random.choice(match.rules.choices(match.state)))

    def _last_steps(self) -> int:
        match = self._match
        if not match.plies or match.plies[-1].move is None:
            return 0
        return len(match.rules.path(match.after(len(match.plies) - 1).state, match.plies[-1].move))
