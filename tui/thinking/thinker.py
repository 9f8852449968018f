"""A small pool of processes for the computer's thinking.

`ProcessPoolExecutor` can neither stop a job that has begun nor notice `kill -9` of its parent.
"""

import asyncio
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from math import inf
from typing import Any

from rules import Match
from rules.computer import Advice, sole
from rules.computer.ladder import EVEN, FIRST_RUNG, is_quick
from rules.computer.review import Appraisal
from rules.review import Look
from tui.thinking.worker import MoveRequest, Request, ReviewRequest

_QUICK_LEVELS = ("random", "easy")
_LEAST_SECONDS = 0.01
_YIELD_SECONDS = 0.1


class ThinkingError(Exception):
    """The process could not be started, or died."""


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P: a folder called `rules` in the current directory must not be taken for ours
            [sys.executable, "-P", "-m", "tui.thinking.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def ask(self, request: Request) -> Any:
        """Blocks until the answer is there or the process is stopped."""
        assert self._process.stdin and self._process.stdout
        pickle.dump((type(request).__name__, *request), self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)  # closes the pipes, and waits


class _Queue:
    """Processes that take questions in order. Where many wait, each gets less time to think."""

    def __init__(self, processes: int, patience: float) -> None:
        self.idle: list[_Worker] = []
        self._processes = processes
        self._patience = patience  # the seconds within which every question should be answered
        self._turns = asyncio.Semaphore(processes)
        self._deadlines: dict[object, float] = {}  # of those that wait, in their order

    @property
    def is_full(self) -> bool:
        return self._turns.locked()

    async def ask(self, request: Request) -> Any:
        ticket = object()
        self._deadlines[ticket] = time.monotonic() + self._patience
        try:
            async with self._turns:
                seconds = min(request.seconds, max(_LEAST_SECONDS, self._fair_share()))
                del self._deadlines[ticket]
                return await self._ask_worker(request._replace(seconds=seconds))
        finally:
            self._deadlines.pop(ticket, None)

    def _fair_share(self) -> float:
        """The longest thought for each that still lets all who wait be in time."""
        now, deadlines = time.monotonic(), enumerate(self._deadlines.values())
        return min((deadline - now) / (place // self._processes + 1) for place, deadline in deadlines)

    async def _ask_worker(self, request: Request) -> Any:
        worker = None
        try:
            worker = self.idle.pop() if self.idle else _Worker()
            answer = await asyncio.to_thread(worker.ask, request)
            self.idle.append(worker)
            worker = None
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ThinkingError from error
        finally:
            if worker:
                worker.stop()
        return answer


class Thinker:
    """Starts processes as they are needed. Cancelling a thought ends its process at once.

    The levels that hardly think have a process of their own, and so never wait for those that do. All reviews
    share one more, and pause while the games keep theirs busy.
    """

    def __init__(self, processes: int = 1, seconds: float = 0.9) -> None:
        self.seconds = seconds
        self._quick = _Queue(1, patience=max(1.0, seconds))
        self._deep = _Queue(processes, patience=max(1.3, seconds))
        self._reviews = _Queue(1, patience=inf)

    def warm_up(self) -> None:
        """Starts the first processes now, for a room whose cores may all be busy later."""
        for queue in (self._quick, self._deep):
            with suppress(OSError):
                queue.idle.append(_Worker())

    async def advise(
        self,
        match: Match,
        level: str,
        rung: int = FIRST_RUNG,
        most_seconds: float = inf,
        *,
        explains: bool = False,
    ) -> Advice:
        moves = match.rules.choices(match.state)
        if len(moves) == 1:
            return sole(moves[0])
        seconds = min(self.seconds, max(_LEAST_SECONDS, most_seconds))
        request = MoveRequest(
            match.game, len(match.players), match.options, match.state, level, seconds, rung, explains
        )
        quick = is_quick(rung) if level == EVEN else level in _QUICK_LEVELS
        advice: Advice = await (self._quick if quick else self._deep).ask(request)
        return advice

    async def appraise(self, match: Match, look: Look, seconds: float) -> Appraisal:
        while self._deep.is_full:
            await asyncio.sleep(_YIELD_SECONDS)
        request = ReviewRequest(match.game, len(match.starters), match.options, look, seconds)
        appraisal: Appraisal = await self._reviews.ask(request)
        return appraisal

    def close(self) -> None:
        for queue in (self._quick, self._deep, self._reviews):
            while queue.idle:
                queue.idle.pop().stop()
