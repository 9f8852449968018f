"""Each player's record over all stored games, and the renaming of a player everywhere."""

from collections.abc import Callable, Iterable
from functools import partial

from rules.computer import LEVELS
from rules.players import LONGEST_NAME
from tui.actions import Action, Offer
from tui.history import renaming
from tui.history.past import PastGames
from tui.model.game import StoredGame
from tui.model.seats import player_key, read_seat
from tui.scoring.players import PlayerRecord
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.ask import Ask, Then
from tui.screens.dialogs.menu import Question
from tui.screens.history.games import GamesTab
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.widgets.field import Field
from tui.widgets.row_table import Column

_FIGURES = 9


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


class PlayersTab(Tab):
    """Enter on a player narrows the games down to theirs."""

    name = "players"

    def __init__(self, page: TabbedPage, show_games: Callable[[PastGames], object]) -> None:
        super().__init__(page)
        self._show_games = show_games
        self._records: list[PlayerRecord] = []

    async def load(self) -> None:
        self._games = PastGames(self.page.session.host, self.page.session.user)
        await self._games.count_records()
        self._records = self._games.records or []

    @property
    def count(self) -> int:
        return len(self._records)

    def nothing(self) -> str:
        return self.words("records.none")

    def columns(self, width: int) -> list[Column]:
        heads = (self.words(f"records.{head}") for head in ("played", "won", "lost"))
        return [Column(""), *(Column(head, _FIGURES - (width < 60), right=True) for head in heads)]

    def row(self, index: int, width: int) -> list[str]:
        record, tally = self._records[index], self._records[index].tally
        return [record.called(self.words), *map(str, (tally.played, tally.won, tally.lost))]

    def prompt(self) -> str:
        if not self._records:
            return ""
        words, record = self.words, self._records[self.index]
        against = [
            words("records.level", level=words(f"level.{level}"), won=tally.won, played=tally.played)
            for level in LEVELS
            if (tally := record.against.get(level))
        ]
        sentences = [words("records.against", levels=", ".join(against))] if against else []
        kind, tally = max(record.by_game.items(), key=lambda item: (item[1].won, -item[1].played))
        if tally.won:
            sentences.append(
                words("records.best", title=kind.called(words), won=tally.won, played=tally.played)
            )
        return " ".join(sentences)

    def offers(self) -> list[Offer]:
        return [Offer(Action.CHOOSE, self.words("records.their-games")), Offer(Action.RENAME)]

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self._show_their_games, lambda: self.count),
            Command(Action.RENAME, self._rename, lambda: self.count and not self._records[self.index].level),
        ]

    def _show_their_games(self) -> None:
        self._games.player = self._records[self.index]
        self._show_games(self._games)

    def _rename(self) -> None:
        rename_everywhere(self.page, self._records[self.index].name)


def rename_everywhere(page: TabbedPage, old: str) -> None:
    """It asks again, since two players who have become one cannot be parted."""
    session, words = page.session, page.words

    async def rename_to(new: str) -> None:
        renamed = await renaming.rename(page.book, old, new, session.settings)
        if renamed.others:
            page.announce(renaming.renamed_text(renamed, old, new, words))

    def confirm(new: str) -> Then | None:
        read_seat(new)
        rename = partial(page.changed, partial(rename_to, new))
        if player_key(new) == player_key(old):
            return rename
        question = words("records.rename.sure", old=old, new=new)
        return partial(page.app.push_screen, Question(session, words("action.rename"), question, rename))

    field = Field(old, longest=LONGEST_NAME)
    page.app.push_screen(
        Ask(session, words("action.rename"), words("records.rename", old=old), field, confirm)
    )
