"""A table's game as it is stored. It alone holds the saver."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from tui.model.clock import Readings
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.seats import Seat, Terms
from tui.model.trail import Trail
from tui.store.saver import GameSaver
from tui.table.running_score import RunningScore


class Storage:
    """Without a saver nothing is stored, as at a table that is only looked at.

    Every change to a game of a kept evening is written inside `changing_evening`.
    """

    def __init__(
        self,
        saver: GameSaver | None = None,
        running_score: RunningScore | None = None,
        changing_evening: Callable[[int | None], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self._saver = saver
        self._running_score = running_score
        self._changing_evening = changing_evening
        self.trail = saver.trail if saver else Trail()
        self.readings = saver.readings if saver else Readings()

    @property
    def game(self) -> StoredGame | None:
        """As it is or will be stored."""
        return self._saver.latest if self._saver else None

    @property
    def ids(self) -> set[int]:
        """All that the game has been known by. Until its first row is written, its id is negative."""
        return self._saver.ids if self._saver else set()

    @property
    def is_behind(self) -> bool:
        return self._saver is not None and self._saver.is_behind

    @property
    def counts(self) -> bool:
        """Whether the game counts in standings, or will once it is stored."""
        return self._saver is not None and self._saver.counts

    @property
    def question(self) -> str:
        return self._saver.question if self._saver else ""

    def evening(self) -> Evening | None:
        return self._saver.evening() if self._saver else None

    def games_like_it(self, user: str) -> list[StoredGame]:
        return self._saver.games_like_it(user) if self._saver else []

    def wins_so_far(self, *, is_over: bool) -> list[int]:
        """Each seat's wins among these people, with this game once it is over. Only a rematch has them."""
        if not (self._running_score and self.game and self.game.is_rematch):
            return []
        return self._running_score.wins(self.game, is_over=is_over)

    def take_other_copy(self) -> int | None:
        """The id under which another program's moves in this game were set aside. It is given only once."""
        if self._saver is None:
            return None
        other, self._saver.other_copy = self._saver.other_copy, None
        return other

    def save(self, seats: Sequence[Seat], terms: Terms, question: str) -> None:
        if self._saver:
            self._saver.question = question
            with self._changing_evening(self.game.evening if self.game and terms.kept else None):
                self._saver.save(seats, terms)

    def save_after_damage(self) -> None:
        if self._saver:
            self._saver.save_after_damage()

    def reload(self) -> None:
        if self._saver:
            self._saver.reload()

    def rename_in_evening(self, old: str, new: str) -> None:
        if self._saver and self.game:
            with self._changing_evening(self.game.evening):
                self._saver.rename_in_evening(old, new)

    def discard(self) -> None:
        """Deletes a game that never began."""
        if self._saver:
            self._saver.discard()

    def forget(self) -> None:
        """For a game that was deleted elsewhere. A further move would store it as a new one."""
        if self._saver:
            self._saver.forget()

    def close(self) -> None:
        """Nothing is stored from now on."""
        self.forget()
        self._saver = None
