"""Keys and clicks that came during the computer's turn."""

from collections import deque
from collections.abc import Callable

from tui.screens.page import Page
from tui.screens.session import UserSession
from tui.table.table import Table

Input = Callable[[Page], None]

_MOST = 1000


class TypeAhead:
    """Once one waits, all that follow wait behind it, so that they are taken in order."""

    def __init__(self, session: UserSession) -> None:
        self._session = session
        self._waiting: deque[Input] = deque()
        self._taking = False

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def keep(self, pressed: Input) -> None:
        if len(self._waiting) < _MOST:
            self._waiting.append(pressed)

    def holds_back(self, pressed: Input) -> bool:
        held = bool(self._waiting) and not self._taking
        if held:
            self.keep(pressed)
        return held

    def take(self, table: Table) -> None:
        """Until the computer is to move again. What is left at the end was meant for a game that is over."""
        if self._taking:
            return
        self._taking, page = True, self._session.page
        try:
            while self._waiting and (self._session.page is not page or not table.computer_to_move):
                if table.match.over and self._session.page is page:
                    self._waiting.clear()
                else:
                    self._waiting.popleft()(self._session.page)
        finally:
            self._taking = False
