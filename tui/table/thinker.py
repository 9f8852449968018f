"""A small pool of processes for the computer's thinking.

`ProcessPoolExecutor` can neither stop a job that has begun nor notice `kill -9` of its parent.
"""

import asyncio
import pickle
import subprocess
import sys
from contextlib import suppress

from rules import Match
from rules.computer import Advice, sole
from tui.table.worker import Question


class ThinkingError(Exception):
    """The process could not be started, or died."""


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P: a folder called `rules` in the current directory must not be taken for ours
            [sys.executable, "-P", "-m", "tui.table.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def ask(self, question: Question) -> Advice:
        """Blocks until the answer is there or the process is stopped."""
        assert self._process.stdin and self._process.stdout
        pickle.dump(tuple(question), self._process.stdin)
        self._process.stdin.flush()
        advice: Advice = pickle.load(self._process.stdout)
        return advice

    def stop(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)  # closes the pipes, and waits


class Thinker:
    """Starts processes as they are needed. Cancelling a thought ends its process at once."""

    def __init__(self, processes: int = 1, seconds: float = 0.9) -> None:
        self.seconds = seconds
        self._turns = asyncio.Semaphore(processes)
        self._idle: list[_Worker] = []

    async def advise(self, match: Match, level: str) -> Advice:
        moves = match.rules.choices(match.state)
        if len(moves) == 1:
            return sole(moves[0])
        question = Question(match.game, len(match.players), match.options, match.state, level, self.seconds)
        async with self._turns:
            worker = None
            try:
                worker = self._idle.pop() if self._idle else _Worker()
                advice = await asyncio.to_thread(worker.ask, question)
                self._idle.append(worker)
                worker = None
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise ThinkingError from error
            finally:
                if worker:
                    worker.stop()
        return advice

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()
