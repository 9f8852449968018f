"""All stored games, the latest first, and each player's record. Enter opens a game, finished or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules.computer import LEVELS
from tui.actions import Action, Command, Offer, Press
from tui.paint.canvas import width_of
from tui.screens.keys import bind
from tui.screens.page import Page
from tui.screens.routes import OpenGame
from tui.session import UserSession
from tui.store.records import PlayerRecord
from tui.store.seats import shown_names
from tui.store.stored_game import StoredGame
from tui.styles import sheets
from tui.table.past import PastGames
from tui.table.summary import summary
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.preview import Preview
from tui.widgets.row_table import Column, RowTable
from tui.widgets.text import Label

_FIGURES = 9
_OUTCOME = 22
_WITH_PREVIEW, _PREVIEW = 116, 55  # columns


@dataclass(frozen=True)
class _ShowTab(Command):
    players: bool


class HistoryScreen(Page):
    """Enter on a player narrows the games down to theirs."""

    CSS_PATH = sheets("row_table", "history")
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(Action.NEXT, "tab,shift+tab,left,right,h,l", "Tab", priority=True)
    ]

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self._games = PastGames(session.host, session.user)
        self._on_players = self._counting = False
        self._tabs = [Chip(_ShowTab(players=False)), Chip(_ShowTab(players=True))]
        self._table = RowTable()
        self._nothing = Label(id="nothing")
        self._preview = Preview(session)
        self._places = [0, 0]  # of the cursor, in each tab
        self._listed: object = None

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield Vertical(Horizontal(*self._tabs, id="tabs"), self._nothing, self._table, id="past")
            yield self._preview

    def on_mount(self) -> None:
        self.update()

    def before_input(self) -> None:
        super().before_input()
        self._fill_table()

    @property
    def _records(self) -> list[PlayerRecord]:
        return self._games.records or []

    @property
    def _count(self) -> int:
        return len(self._records if self._on_players else self._games)

    @property
    def _game(self) -> StoredGame | None:
        return self._games[self._table.index] if self._count and not self._on_players else None

    # Keys and clicks

    def act(self, press: Press) -> None:
        if isinstance(press, _ShowTab):
            self._show_tab(players=press.players)

    def action_next(self) -> None:
        self._show_tab(players=not self._on_players)

    def _show_tab(self, *, players: bool) -> None:
        self._places[self._on_players], self._on_players = self._table.index, players
        if players and not self._counting:
            self._counting = True
            self.session.shell.hold_input()
            self.run_worker(self._count_records())

    async def _count_records(self) -> None:
        try:
            await self._games.count_records()
        finally:
            self.session.shell.release_input()

    def on_data_table_row_selected(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        if self._game:
            self.post_message(OpenGame(self.session.host.find(self.session.user, self._game.id)))
        elif self._on_players and self._count:
            self._games.player, self._places[0] = self._records[self._table.index], 0
            self._show_tab(players=False)

    def action_back(self) -> None:
        if self._games.player:
            self._show_tab(players=True)
            self._games.player, self._places[0] = None, 0
        else:
            self.action_leave()

    # What is shown

    def heading(self) -> tuple[str, str]:
        count, player = self.words("picker.games", count=len(self._games)), self._games.player
        aside = self.words.shown(f"{player.called(self.words)} · {count}") if player else count
        return self.words("action.history"), aside

    def offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer(Action.CHOOSE, words("records.their-games" if self._on_players else "action.open")),
            Offer(Action.NEXT, words("records.games" if self._on_players else "records.players")),
            Offer(Action.MENU),
            Offer(Action.BACK),
        ]

    def update_body(self) -> None:
        words = self.words
        for players, tab in enumerate(self._tabs):
            tab.show(words("records.players" if players else "records.games"), layout=True)
            tab.set_class(players == self._on_players, "current")
        nothing = "records.counting" if self._games.records is None else "records.none"
        self._nothing.show(words(nothing if self._on_players else "refused.nothing-stored"), layout=True)
        self._fill_table()
        self._preview.follow(self._game)

    def _fill_table(self) -> None:
        words, width = self.words, self.app.size.width
        self._preview.display = width >= _WITH_PREVIEW and bool(self._count) and not self._on_players
        roomy = (width - _PREVIEW if self._preview.display else width) > 70
        listed = (self._on_players, self._games.player, self._count)
        if self._listed == (listed, words, roomy):
            return
        is_same = isinstance(self._listed, tuple) and self._listed[0] == listed
        index = self._table.index if is_same else self._places[self._on_players]
        self._listed = (listed, words, roomy)
        self._nothing.display, self._table.display = not self._count, bool(self._count)
        if self._on_players:
            heads = [
                Column(words(f"records.{head}"), _FIGURES, right=True) for head in ("played", "won", "lost")
            ]
            self._table.show_rows([Column(""), *heads], self._count, self._player_row, index)
        else:
            columns = [Column("", 11), Column(""), Column("", _OUTCOME, right=True)][: 3 if roomy else 2]
            self._table.show_rows(columns, self._count, lambda at: self._game_row(at)[: len(columns)], index)
        self.set_focus(self._table)

    def _player_row(self, index: int) -> list[str]:
        record = self._records[index]
        return [
            record.called(self.words),
            *map(str, (record.tally.played, record.tally.won, record.tally.lost)),
        ]

    def _game_row(self, index: int) -> list[str]:
        words, stored = self.words, self._games[index]
        if stored is None:
            return ["", words("history.damaged"), ""]
        date, title, players, outcome = summary(stored, words)
        if len(stored.winners) > 1 and width_of(outcome) > _OUTCOME:
            outcome = words("history.many-won", count=len(stored.winners))
        return [date, words.shown(f"{title} · {players}"), outcome]

    def prompt_lines(self, width: int) -> list[Content]:
        if self._on_players and self._count:
            return lines_of(self._of_player(self._records[self._table.index]), width, "$muted")
        return lines_of(self._of_game(self._game) if self._game else "", width, "$muted")

    def _of_game(self, game: StoredGame) -> str:
        line = summary(game, self.words)
        scores = zip(shown_names(game.seats, self.words), game.scores, strict=False)
        return f"{line.outcome}. " + (", ".join(f"{name} {score}" for name, score in scores) or line.players)

    def _of_player(self, record: PlayerRecord) -> str:
        words = self.words
        against = [
            words("records.level", level=words(f"level.{level}"), won=tally.won, played=tally.played)
            for level in LEVELS
            if (tally := record.against.get(level))
        ]
        sentences = [words("records.against", levels=", ".join(against))] if against else []
        game, tally = max(record.by_game.items(), key=lambda item: (item[1].won, -item[1].played))
        if tally.won:
            sentences.append(
                words("records.best", title=words.title(game), won=tally.won, played=tally.played)
            )
        return " ".join(sentences)
