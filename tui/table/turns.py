"""Long work in short turns, since all guests of a room share one event loop."""

import asyncio
import time

_WORK_SECONDS = 0.008
_REST_SECONDS = 0.002  # a key takes several rounds of the loop, and gets them all


class Turns:
    """Await `give_way` between two pieces of work. It waits only once a turn's time is used up."""

    def __init__(self) -> None:
        self._began: float | None = None

    async def give_way(self) -> None:
        if self._began is None:
            self._began = time.monotonic()
            asyncio.get_running_loop().call_soon(self._end_turn)  # as soon as the work waits for anything
        elif time.monotonic() - self._began > _WORK_SECONDS:
            await asyncio.sleep(_REST_SECONDS)

    def _end_turn(self) -> None:
        self._began = None
