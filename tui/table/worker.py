"""The process in which the computer thinks. It answers pickled requests until its input ends."""

import os
import pickle
import queue
import random
import sys
import threading
from typing import Any, NamedTuple

from rules import catalogue
from rules.computer import Advice, Budget, SearchContext, advise


class MoveRequest(NamedTuple):
    """All that a player at the table sees, and no seed."""

    game: str
    seats: int
    options: dict[str, str]
    state: Any
    level: str
    seconds: float


def answer(request: MoveRequest) -> Advice:
    entry = catalogue[request.game]
    context = SearchContext(request.level, Budget(seconds=request.seconds), random.Random())
    return advise(entry.family, entry.build(request.seats, request.options), request.state, context)


def _listen(requests: "queue.SimpleQueue[MoveRequest]") -> None:
    """The pipe ends with the app, however that died. Then nobody waits for the search under way."""
    try:
        while True:
            requests.put(MoveRequest(*pickle.load(sys.stdin.buffer)))
    finally:
        os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # a key is painted first
    requests: queue.SimpleQueue[MoveRequest] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        pickle.dump(answer(requests.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
