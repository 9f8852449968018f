"""The process in which the computer thinks. It answers pickled questions until its input ends."""

import os
import pickle
import queue
import random
import sys
import threading
from typing import Any, NamedTuple

from rules import catalogue
from rules.computer import Advice, Budget, Thought, advise


class Question(NamedTuple):
    """All that a player at the table sees, and no seed."""

    game: str
    seats: int
    options: dict[str, str]
    state: Any
    level: str
    seconds: float


def answer(question: Question) -> Advice:
    entry = catalogue[question.game]
    thought = Thought(question.level, Budget(seconds=question.seconds), random.Random())
    return advise(entry.family, entry.build(question.seats, question.options), question.state, thought)


def _listen(questions: "queue.SimpleQueue[Question]") -> None:
    """The pipe ends with the app, however that died. Then nobody waits for the thought under way."""
    try:
        while True:
            questions.put(Question(*pickle.load(sys.stdin.buffer)))
    finally:
        os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # a key is painted first
    questions: queue.SimpleQueue[Question] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    while True:
        pickle.dump(answer(questions.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
