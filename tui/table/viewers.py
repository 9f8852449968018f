"""Who is looking at a table, and for how long the others have been away."""

import time
from collections.abc import Callable

Viewer = Callable[[], object]


class Absences:
    """A room keeps this while the table is cleared away. Who never came is away since the table opened."""

    def __init__(self) -> None:
        self._opened = time.monotonic()
        self._since: dict[str, float] = {}

    def begin(self, user: str) -> None:
        self._since[user] = time.monotonic()

    def seconds(self, user: str) -> float:
        return time.monotonic() - self._since.get(user, self._opened)


class Viewers:
    """A viewer is called after every change, perhaps from another app's task, and reads what it needs."""

    def __init__(self) -> None:
        self._users: dict[Viewer, str] = {}
        self.absences = Absences()

    def __len__(self) -> int:
        return len(self._users)

    @property
    def present(self) -> set[str]:
        return set(self._users.values())

    def add(self, viewer: Viewer, user: str) -> None:
        self._users[viewer] = user

    def remove(self, viewer: Viewer) -> None:
        self.absences.begin(self._users.pop(viewer))

    def away_for(self, user: str) -> float:
        """In seconds."""
        return 0.0 if user in self.present else self.absences.seconds(user)

    def notify(self) -> None:
        for viewer in list(self._users):
            viewer()
