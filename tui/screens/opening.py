"""Opens a stored game. A long one takes a moment, in which everybody else plays on."""

from collections.abc import Callable, Sequence

from rules.notes import RefusalError
from tui.actions import Offer, Press
from tui.boards.broken import paint_message
from tui.paint import colours
from tui.paint.canvas import Canvas
from tui.screens.page import Page
from tui.screens.play import Play
from tui.screens.session import UserSession
from tui.store.games import SHORT_GAME
from tui.store.stored_game import StoredGame
from tui.table.faults import contained
from tui.table.table import Table


def open_game(
    session: UserSession, stored: StoredGame, before: Callable[[Table], object] | None = None
) -> Page:
    """The table, or a page that leads to it. `before` is called with the table first."""
    if stored.moves > SHORT_GAME:
        return Opening(session, stored, before)
    with contained(stored.game):
        return _play(session, session.host.resume(stored), before)


def _play(session: UserSession, table: Table, before: Callable[[Table], object] | None) -> Play:
    if before:
        before(table)
    return Play(session, table)


class Opening(Page):
    """Keys typed meanwhile are passed on to the table."""

    def __init__(
        self, session: UserSession, stored: StoredGame, before: Callable[[Table], object] | None
    ) -> None:
        super().__init__(session)
        self._stored = stored
        self._before = before
        self._typed: list[Callable[[Page], None]] = []

    @property
    def table_id(self) -> int | None:
        return self._stored.id

    def enter(self) -> None:
        self._stop = self.session.shell.spawn(self._open())

    def leave(self) -> None:
        self._stop()

    async def _open(self) -> None:
        session = self.session
        try:
            with contained(self._stored.game):
                session.show(_play(session, await session.host.resume_in_turns(self._stored), self._before))
        except RefusalError as refusal:
            session.go_home()
            session.page.complaint = self.explain(refusal)
            return
        for typed in self._typed:
            typed(session.page)

    def take_key(self, key: str, character: str | None) -> None:
        self._typed.append(lambda page: page.take_key(key, character))

    def act(self, press: Press) -> None:
        pass

    def heading(self) -> tuple[str, str]:
        return self.words.title(self._stored.game), ""

    def paint_body(self, canvas: Canvas) -> None:
        paint_message(canvas, self.words("prompt.opening"), colours.MUTED)

    def paint_prompt(self, canvas: Canvas) -> None:
        pass

    def offers(self) -> Sequence[Offer]:
        return ()
