"""The process in which the computer thinks. It answers pickled requests until its input ends."""

import os
import pickle
import queue
import random
import sys
import threading
from functools import lru_cache
from typing import Any, NamedTuple

from rules import catalogue
from rules.computer import Advice, Budget, SearchContext, advise
from rules.computer.review import Appraisal, Appraiser, appraiser_for
from rules.review import Look


class MoveRequest(NamedTuple):
    """All that a player at the table sees, and no seed."""

    game: str
    seats: int
    options: dict[str, str]
    state: Any
    level: str
    seconds: float
    rung: int = 0
    explains: bool = False


class ReviewRequest(NamedTuple):
    game: str
    seats: int
    options: dict[str, str]
    look: Look
    seconds: float


Request = MoveRequest | ReviewRequest
_KINDS = {kind.__name__: kind for kind in (MoveRequest, ReviewRequest)}


@lru_cache(maxsize=4)
def _appraiser(game: str, seats: int, *options: tuple[str, str]) -> Appraiser[Any, Any] | None:
    entry = catalogue[game]
    return appraiser_for(entry.family, entry.build(seats, dict(options)))


def answer(request: Request) -> Advice | Appraisal:
    if isinstance(request, ReviewRequest):
        appraiser = _appraiser(request.game, request.seats, *request.options.items())
        assert appraiser
        return request.look.appraise(appraiser, request.seconds)
    entry = catalogue[request.game]
    budget = Budget(seconds=request.seconds)
    context = SearchContext(request.level, budget, random.Random(), request.rung, explains=request.explains)
    return advise(entry.family, entry.build(request.seats, request.options), request.state, context)


def _listen(requests: "queue.SimpleQueue[Request]") -> None:
    """The pipe ends with the app, however that died. Then nobody waits for the search under way."""
    try:
        while True:
            kind, *fields = pickle.load(sys.stdin.buffer)
            requests.put(_KINDS[kind](*fields))
    finally:
        os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # a key is painted first
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        pickle.dump(answer(requests.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
