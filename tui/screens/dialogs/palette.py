"""Finds a command, a game or any other screen by a few letters of its name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from rules import catalogue
from rules.notes import RefusalError
from tui.history.book import Book
from tui.history.summary import summary
from tui.model.game import StoredGame
from tui.screens.destinations import Destination, learning_of
from tui.screens.dialogs.menu import Item
from tui.screens.dialogs.search import SearchDialog
from tui.screens.routes import (
    OpenGame,
    Route,
    SetUp,
    SetUpPosition,
    ShowReport,
    ShowReview,
)
from tui.session import UserSession
from tui.text.lookup import bare, search
from tui.widgets.row_list import Row

_MOST_FOUND = 14
_MOST_STORED = 10  # of the latest games, to continue and to review


class PaletteDialog(SearchDialog[Item]):
    """Until something is typed, it lists only `commands`. `table_id` is the game that is open already."""

    def __init__(self, session: UserSession, commands: Sequence[Item], table_id: int | None) -> None:
        words = session.words
        super().__init__(session, words("action.palette"), words("palette.hint"), lambda item: item.run())
        self._commands = commands
        self._open_game = table_id
        self.find("")

    def find(self, typed: str) -> None:
        """Commands and games come first, and among them those that begin with the letters."""
        wanted = bare(typed)
        items = [item for item in self._commands if wanted in bare(item.label)]
        if wanted:
            items += map(self._new_game, search(typed))
            items.sort(key=lambda item: not bare(item.label).startswith(wanted))
            items += [
                self._route(each.label, each.route) for each in self._other_screens if each.is_found_by(typed)
            ]
            del items[_MOST_FOUND:]
        rows = [item.as_row(self.session) for item in items]
        self.found.show_rows(rows or [Row(self.words("palette.nothing"))])

    def action_palette(self) -> None:
        self.action_back()

    def _route(self, label: str, route: Route, aside: str = "") -> Item:
        return Item(label, partial(self.app.post_message, route), aside=aside)

    def _new_game(self, game: str) -> Item:
        return self._route(
            self.words.title(game), SetUp(game), self.words(f"family.{catalogue[game].family}")
        )

    @cached_property
    def _other_screens(self) -> list[Destination]:
        screens: list[Destination] = []
        with suppress(RefusalError):  # the games file cannot be read
            screens += self._stored_screens()
        return [*screens, *self._game_screens()]

    def _stored_screens(self) -> Iterator[Destination]:
        host, user, words = self.session.host, self.session.user, self.words

        def label(action: str, game: StoredGame) -> str:
            _, title, players, _ = summary(game, words)
            return words.shown(f"{words(f'action.{action}')}: {title} · {players}")

        for game in host.games(user, unfinished=True, most=_MOST_STORED):
            if game.id != self._open_game:
                yield Destination(label("continue", game), OpenGame(game), game.game)
        for game in host.games(user, most=_MOST_STORED):
            if game.over and game.terms.dice != "sheet":
                yield Destination(label("review", game), ShowReview(game), game.game)
        if evening := Book(host, user).last_kept():
            yield Destination(words("palette.last-evening"), ShowReport(evening))

    def _game_screens(self) -> Iterator[Destination]:
        words = self.words
        for game, entry in catalogue.items():
            yield from learning_of(game, words)
            if entry.has_positions:
                yield Destination(f"{words('action.sketch')}: {words.title(game)}", SetUpPosition(game), game)
