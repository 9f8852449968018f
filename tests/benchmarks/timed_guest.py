"""A guest who can tell when bytes came."""

import time

from tests.serve.guests import Guest

LONGEST_TICK = 70  # bytes of a clock, with its colours; a move is far more


class Timed(Guest):
    """Once seated it only notes when bytes come, so that the guests' own work does not count."""

    seated = False
    heard = None

    def __init__(self, size):
        super().__init__(size)
        self.sizes = []  # of all that has come since it was seated

    def data_received(self, data, datatype):
        if not self.seated:
            super().data_received(data, datatype)
            return
        self.sizes.append(len(data))
        if len(data) > LONGEST_TICK and self.heard and not self.heard.done():
            self.heard.set_result(time.perf_counter())


async def arrive(port, name, key, animations="full"):
    """Without a key, asyncssh only tries to log in if it has a password. An open room asks for none."""
    environment = {"TEXTUAL_ANIMATIONS": animations}
    guest = await Timed.arrive(port, name, key, env=environment, password=None if key else "")
    await guest.sees("Esc")
    return guest
