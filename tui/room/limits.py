"""What a room allows. docs/hosting.md states these figures."""

import time
from collections import deque
from typing import NamedTuple


class Limits(NamedTuple):
    connections: int = 200
    connections_an_address: int = 20  # loopback is exempt, since a proxy may be there
    login_seconds: int = 60
    login_tries: int = 12  # keys on one connection, and as many passwords or codes
    wrong_secrets: int = 10  # from one address within `lockout_seconds`
    lockout_seconds: int = 300
    silent_seconds: int = 55  # before a connection that does not answer counts as dropped
    names: int = 5000
    devices: int = 8  # further keys of one name
    device_seconds: int = 600  # for which the code for a further device holds
    browsers: int = 8  # that are remembered for one name, the latest
    tables: int = 50  # unfinished ones that a guest has opened
    games: int = 200  # unfinished ones that a guest sits at
    invitations: int = 50  # unanswered ones from one guest, and as many to one
    tournaments: int = 5  # unfinished ones that a guest organises
    tournaments_entered: int = 20  # unfinished ones that a guest plays in or is invited to
    away_seconds: int = 60  # before others may hand a seat to the computer
    reading_seconds: float = 0.7  # for which a question is on the screen before a key answers it
    notify_after_seconds: float = 300  # that a guest has been away before word is sent
    notify_poll_seconds: float = 30
    notify_seconds: float = 60  # that one message may take
    notify_retry_seconds: tuple[float, ...] = (60, 300, 1500)  # between the tries
    chat_length: int = 200
    chat_lines: int = 5  # within `chat_seconds`
    chat_seconds: int = 10
    chat_kept: int = 1000  # lines at one table, in the lobby, or between two guests
    chat_unread: int = 100  # lines from one guest to another
    animations: int = 4  # moves a second that are played out on some screen; further ones appear at once
    columns: int = 250
    rows: int = 80
    input_bytes: int = 4096  # a second
    paste_bytes: int = 500_000  # a minute, where a game is opened
    unsent_bytes: int = 1_000_000


class RateCounter:
    """Counts the events of each guest or address within the last `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._events: deque[tuple[float, str]] = deque()

    def add(self, who: str) -> None:
        self._events.append((time.monotonic(), who))

    def count(self, who: str) -> int:
        while self._events and self._events[0][0] < time.monotonic() - self._seconds:
            self._events.popleft()
        return sum(each == who for _, each in self._events)
