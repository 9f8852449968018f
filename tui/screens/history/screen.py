"""All stored games, the past evenings, the season and the kitty."""

from collections.abc import Callable

from tui.actions import Action
from tui.history.past import PastGames
from tui.screens.history.evenings import EveningsTab
from tui.screens.history.games import AllGamesTab
from tui.screens.history.kitty import KittyTab
from tui.screens.history.season import SeasonTab
from tui.screens.history.selection import HistoryFilter
from tui.screens.history.tabbed import TabbedPage
from tui.session import UserSession


class HistoryScreen(TabbedPage):
    PLACES_IN_MENU = (Action.LEAVE, Action.RATINGS, Action.OPEN_GAME, Action.SETTINGS)

    def __init__(
        self, session: UserSession, tab: str, group: str | None, back: Callable[[], object] | None
    ) -> None:
        super().__init__(session)
        self._back = back
        selection = HistoryFilter(self, group)
        self._games, self._season = AllGamesTab(self), SeasonTab(self, selection, self._show_games)
        self.tabs = [
            self._games,
            EveningsTab(self, selection),
            self._season,
            KittyTab(self, group),
        ]
        self.tab = next(each for each in self.tabs if each.name == tab)
        self.loaded.add(self._games)

    def _show_games(self, games: PastGames) -> None:
        self._games.games, self._games.index = games, 0
        self.loaded.add(self._games)
        self.show_tab(self._games)

    def action_back(self) -> None:
        if self._games.games.player:
            self.show_tab(self._season)
            self._games.games.player, self._games.index = None, 0
        elif self._back:
            self._back()
            self.dismiss()
        else:
            self.action_leave()

    def heading(self) -> tuple[str, str]:
        count, player = self.words("picker.games", count=self._games.count), self._games.games.player
        aside = self.words.shown(f"{player.called(self.words)} · {count}") if player else count
        return self.words("action.history"), aside if self.tab is self._games else ""
