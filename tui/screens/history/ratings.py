"""The ratings at one game, the best first."""

from collections.abc import Iterable
from functools import partial

from tui.actions import Action, Offer
from tui.history.ratings import kinds_to_rate, ratings_of
from tui.paint.canvas import width_of
from tui.scoring.kinds import GameKind
from tui.scoring.ratings import START, SURE_AFTER, Rating
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.menu import Item, ListDialog
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.session import UserSession
from tui.widgets.row_table import Column


class RatingsTab(Tab):
    name = "ratings"

    def __init__(self, page: TabbedPage, game: str | None) -> None:
        super().__init__(page)
        self._kinds = kinds_to_rate(page.session.host.database, page.session.user)
        self._kind = next((kind for kind in self._kinds if kind.game == game), next(iter(self._kinds), None))
        self._ratings: list[Rating] = []

    async def load(self) -> None:
        if self._kind:
            self._ratings = await ratings_of(
                self.page.session.host.database, self.page.session.user, self._kind
            )

    @property
    def count(self) -> int:
        return len(self._ratings)

    def nothing(self) -> str:
        words = self.words
        return (
            words("ratings.none", title=self._kind.called(words)) if self._kind else words("ratings.no-games")
        )

    def selection(self) -> str:
        return self.words.shown(f"{self._kind.called(self.words)} ▾") if self._kind else ""

    def columns(self, width: int) -> list[Column]:
        heads = [self.words(f"head.{head}") for head in ("rating", "games")]
        figures = [Column(head, width_of(head) + 2, right=True) for head in heads]
        return [Column("", len(str(self.count)) + 1, right=True), Column(""), *figures]

    def row(self, index: int, width: int) -> list[str]:
        each = self._ratings[index]
        return [f"{index + 1}.", each.called(self.words), each.shown(), str(each.games)]

    def prompt(self) -> str:
        if self.count and self._ratings[self.index].is_uncertain:
            return self.words("ratings.uncertain", games=SURE_AFTER)
        return self.words("ratings.help", start=START)

    def offers(self) -> list[Offer]:
        return [Offer(Action.FILTER, self.words("ratings.other-game"))]

    def commands(self) -> Iterable[Command]:
        label = partial(self.words, "ratings.other-game")
        return [Command(Action.FILTER, self._ask_for_game, lambda: self._kinds, label=label)]

    def _ask_for_game(self) -> None:
        items = [Item(kind.called(self.words), partial(self._show, kind)) for kind in self._kinds]
        self.page.app.push_screen(ListDialog(self.page.session, self.words("selection.game"), items))

    def _show(self, kind: GameKind) -> None:
        self._kind, self.index = kind, 0
        self.page.changed()


class RatingsScreen(TabbedPage):
    """It opens at `game` if that has been played, and else at the one that was played last."""

    BINDINGS = keys.RATINGS

    def __init__(self, session: UserSession, game: str | None) -> None:
        super().__init__(session)
        self.tab = RatingsTab(self, game)
        self.tabs = [self.tab]

    def action_back(self) -> None:
        self.go_to_start()

    def heading(self) -> tuple[str, str]:
        return self.words("action.ratings"), ""
