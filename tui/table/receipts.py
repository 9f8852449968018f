"""Tells when a frame has reached the user's screen, however slow the line is.

A terminal answers a query for its cursor after it has shown all that came before, and in order with the keys.
"""

import time
from collections import deque
from dataclasses import dataclass

_CURSOR_QUERY = "\x1b[6n"
_MOST_UNANSWERED = 100


@dataclass
class Receipt:
    sent: float
    answered: float | None = None


class Receipts:
    """`input_time` is when the key or click that is now being handled came in."""

    def __init__(self) -> None:
        self.input_time = 0.0
        self._unanswered: deque[Receipt] = deque(maxlen=_MOST_UNANSWERED)
        self._unsent = 0
        self._terminal_answers = False

    def request(self) -> Receipt:
        """For the frame that is being painted."""
        self._unanswered.append(receipt := Receipt(time.monotonic()))
        self._unsent += 1
        return receipt

    def queries(self) -> str:
        """What to send after that frame."""
        count, self._unsent = self._unsent, 0
        return _CURSOR_QUERY * count

    def ask_again(self) -> None:
        """For a new connection, since the queries may have been lost with the old one."""
        self._unsent = len(self._unanswered)

    def note_answer(self) -> Receipt | None:
        self._terminal_answers = True
        if not self._unanswered:
            return None
        receipt = self._unanswered.popleft()
        receipt.answered = time.monotonic()
        return receipt

    def was_seen(self, receipt: Receipt, seconds: float) -> bool:
        """Whether its frame had been on the screen for so long when the present input came."""
        shown = receipt.answered if self._terminal_answers else receipt.sent
        return shown is not None and self.input_time >= shown + seconds
