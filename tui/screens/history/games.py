"""Lists of stored games. Enter opens one, finished or not."""

from collections.abc import Iterable
from functools import partial

from tui.actions import Action, Offer
from tui.history.past import PastGames
from tui.history.summary import summary
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.paint.canvas import width_of
from tui.screens.commands import Command, only_while, unlisted
from tui.screens.dialogs.menu import Question
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.screens.routes import OpenGame
from tui.widgets.row_table import Column

_OUTCOME = 22
_ROOMY = 70  # columns, above which the outcome has its own


class GamesTab(Tab):
    name = "games"

    def game(self, index: int) -> StoredGame | None:
        """None for a damaged one."""
        raise NotImplementedError

    def when(self, game: StoredGame) -> str:
        return summary(game, self.words).date

    def about(self, game: StoredGame) -> str:
        return summary(game, self.words).players

    def previewed(self) -> StoredGame | None:
        return self.game(self.index) if self.count else None

    def nothing(self) -> str:
        return self.words("refused.nothing-stored")

    def columns(self, width: int) -> list[Column]:
        first = self.game(0)
        when = Column("", width_of(self.when(first)) + 1 if first else 11)
        return [when, Column(""), Column("", _OUTCOME, right=True)][: 3 if width > _ROOMY else 2]

    def row(self, index: int, width: int) -> list[str]:
        game, words = self.game(index), self.words
        cells = ["", words("history.damaged"), ""]
        if game:
            _, title, _, outcome = summary(game, words)
            if len(game.winners) > 1 and width_of(outcome) > _OUTCOME:
                outcome = words("history.many-won", count=len(game.winners))
            if game.settles:
                title = words("records.stechen")
            if not game.counts:
                title, outcome = f"({title})", words("records.not-counted")
            cells = [self.when(game), words.shown(f"{title} · {self.about(game)}"), outcome]
        return cells[: 3 if width > _ROOMY else 2]

    def prompt(self) -> str:
        if not (game := self.previewed()):
            return ""
        line = summary(game, self.words)
        scores = zip(shown_names(game.seats, self.words), game.scores, strict=False)
        return f"{line.outcome}. " + (", ".join(f"{name} {score}" for name, score in scores) or line.players)

    def offers(self) -> list[Offer]:
        if not (game := self.previewed()):
            return []
        count = self.words("action.count" if game.counts else "records.count-again")
        return [
            Offer(Action.CHOOSE, self.words("action.open")),
            Offer(Action.REVIEW),
            Offer(Action.COUNT, count),
            Offer(Action.DELETE),
        ]

    def commands(self) -> Iterable[Command]:
        commands = [
            unlisted(Action.CHOOSE, self._open),
            Command(Action.REVIEW, lambda: self.page.in_turns(partial(self._review, self._current))),
            Command(Action.COUNT, self._toggle_counting, self._may_change, why_not=self._why_not),
            Command(Action.DELETE, self._ask_to_delete, self._may_change, why_not=self._why_not),
        ]
        return only_while(self.previewed, commands)

    @property
    def _current(self) -> StoredGame:
        game = self.previewed()
        assert game
        return game

    def _may_change(self) -> bool:
        return self.page.book.may_change(self._current)

    def _why_not(self) -> None:
        if self.page.tab is self and (game := self.previewed()):
            self.page.book.check_may_change(game)

    def found(self, game: StoredGame) -> StoredGame:
        """As it is now."""
        return self.page.book.game(game.id)

    def _open(self) -> None:
        self.page.post_message(OpenGame(self.found(self._current)))

    def _toggle_counting(self) -> None:
        game = self._current
        self.page.book.set_counts(game.id, not game.counts)
        self.page.changed()

    def _ask_to_delete(self) -> None:
        page, words, game = self.page, self.words, self._current
        date, title, players, _ = summary(game, words)
        question = words("records.delete", title=title, date=date, players=players)
        delete = partial(self._delete, game)
        page.app.push_screen(Question(page.session, words("action.delete"), question, delete))

    async def _review(self, game: StoredGame) -> None:
        from tui.learning.walkthrough import Walkthrough
        from tui.screens.learning.review import ReviewScreen

        session = self.page.session
        table = await session.host.resume_in_turns(self.found(game))
        session.host.release(table, keep=True)
        await self.page.app.push_screen(ReviewScreen(session, Walkthrough(session.host, table, session.user)))

    def _delete(self, game: StoredGame) -> None:
        self.page.book.delete(game.id)
        self.page.changed()


class AllGamesTab(GamesTab):
    """The latest first. With a `player`, only theirs."""

    def __init__(self, page: TabbedPage) -> None:
        super().__init__(page)
        self.games = PastGames(page.session.host, page.session.user)

    async def load(self) -> None:
        player, self.games = self.games.player, PastGames(self.page.session.host, self.page.session.user)
        if player:
            await self.games.count_records()
            self.games.player = player

    @property
    def count(self) -> int:
        return len(self.games)

    def game(self, index: int) -> StoredGame | None:
        return self.games[index]
