"""The season: a table of the players, and under it their standings over time."""

from collections.abc import Callable, Iterable
from functools import partial

from tui.actions import Action, Offer
from tui.boards.panels.chart import Curve, paint_chart
from tui.export.rounds import score_texts
from tui.history.past import PastGames
from tui.model.seats import name_key, player_key
from tui.paint.canvas import Canvas, width_of
from tui.scoring.season import Season
from tui.scoring.standings import Standing
from tui.screens.commands import Command, unlisted
from tui.screens.head_to_head import record_sentence
from tui.screens.history.person import PersonPage
from tui.screens.history.renaming import rename_everywhere
from tui.screens.history.selection import HistoryFilter
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.text.figures import day, money
from tui.widgets.row_table import Column

_FEAT = "feat."
_MOST_LANES = 9
_LEAST_EVENINGS = 3  # for a chart; fewer show no trend
_AROUND_LANES = 3  # rows
_LEAST_NAME = 18  # columns, with the place and the pointer
_FIRST_TO_GO = ("games", "lasts", "points", "evenings", "marks", "pays")


class SeasonTab(Tab):
    """With one game selected, it has each player's average, best result and the game's own records too."""

    name = "season"

    def __init__(
        self, page: TabbedPage, selection: HistoryFilter, show_games: Callable[[PastGames], object]
    ) -> None:
        super().__init__(page)
        self._show_games = show_games
        self._games: PastGames | None = None  # counted only when a player is opened
        self._selection = selection
        self._season = Season(selection.span, [], 0, [], [])
        self._lines: list[Curve] = []

    async def load(self) -> None:
        self._games = None
        self._season = season = await self.page.book.season(self._selection.span)
        numbers = {evening.id: number for number, evening in enumerate(season.evenings)}
        figure = self._selection.figure
        self._lines = [
            Curve(
                each.called(self.words), season.over_time(each, figure), numbers[next(iter(each.by_evening))]
            )
            for each in season.standings[:_MOST_LANES]
            if each.by_evening and len(season.evenings) >= _LEAST_EVENINGS
        ]

    @property
    def count(self) -> int:
        return len(self._season.standings)

    def nothing(self) -> str:
        return self.words("records.no-season")

    def selection(self) -> str:
        return str(self._selection)

    def _figures(self, width: int) -> list[Column]:
        """Each is headed by its name, not yet by its words."""
        heads = ["evenings", "games", "wins", "lasts", "marks"]
        if any(evening.counting == "places" for evening in self._season.evenings):
            heads.append("points")
        if len(self._season.kinds) == 1 and any(
            results.scores for each in self._season.standings for results in each.results.values()
        ):
            heads += ["average", "best"]
        feats = [f"{_FEAT}{name}" for _, name in self._season.feats if self._selection.kind]
        widths = {head: width_of(self._heading(head)) for head in (*heads, *feats)}
        if most := max(standing.pays for standing in self._season.standings):
            widths["pays"] = 1 + max(map(width_of, (self.words("head.pays"), money(most, self.words))))
        for head in (
            (*_FIRST_TO_GO, *feats[::-1]) if self._selection.kind else ("best", "average", *_FIRST_TO_GO)
        ):
            if sum(widths.values()) + len(widths) + _LEAST_NAME > width - 2:
                widths.pop(head, None)
        gap = min(4, max(0, width - sum(widths.values()) - len(widths) - 2 * _LEAST_NAME + 8) // len(widths))
        return [Column(head, least + gap, right=True) for head, least in widths.items()]

    def _heading(self, head: str) -> str:
        return self.words(head if head.startswith(_FEAT) else f"head.{head}")

    def columns(self, width: int) -> list[Column]:
        figures = [each._replace(head=self._heading(each.head)) for each in self._figures(width)]
        return [Column("", len(str(self.count)) + 1, right=True), Column(""), *figures]

    def row(self, index: int, width: int) -> list[str]:
        standing = self._season.standings[index]
        figures = (self._figure(standing, column.head) for column in self._figures(width))
        return [f"{standing.place}.", standing.called(self.words), *figures]

    def _figure(self, standing: Standing, head: str) -> str:
        if head.startswith(_FEAT):
            return str(sum(each.feats.get(head.removeprefix(_FEAT), 0) for each in standing.results.values()))
        if head in ("average", "best"):
            average, best = score_texts(next(iter(standing.results.values()), None), self.words)
            return best if head == "best" else average
        return money(standing.pays, self.words) if head == "pays" else str(getattr(standing, head))

    def picture_rows(self, rows: int) -> int:
        """The table keeps at least half of the rows if it needs them."""
        spare = max(rows - self.count - 1, rows // 2)
        return spare if self._lines and spare >= _AROUND_LANES + 2 else 0

    def paint(self, canvas: Canvas) -> None:
        words, evenings = self.words, self._season.evenings
        title = words("records.over-time", figure=words(f"head.{self._selection.figure}"))
        dates = day(evenings[0].date, words), day(evenings[-1].date, words)
        paint_chart(canvas.below(1), title, self._lines, dates)

    def prompt(self) -> str:
        words, season = self.words, self._season
        if not self.count:
            return ""
        evenings, games = words("records.evening-count", count=len(season.evenings)), season.games
        return words("records.season.help", evenings=evenings, games=words("picker.games", count=games))

    def offers(self) -> list[Offer]:
        results = Offer(Action.CHOOSE, self.words("records.results"))
        return [results, Offer(Action.FILTER), Offer(Action.EXPORT), Offer(Action.RENAME)]

    def commands(self) -> Iterable[Command]:
        page = self.page
        return [
            unlisted(Action.CHOOSE, partial(page.in_turns, self._show_person), lambda: self.count),
            Command(
                Action.THEIR_GAMES,
                partial(page.in_turns, self._show_their_games),
                lambda: self.count and self._current.games,
            ),
            Command(Action.FILTER, self._selection.ask),
            Command(Action.EXPORT, lambda: page.export(self._season), lambda: self.count),
            Command(
                Action.RENAME,
                lambda: rename_everywhere(page, self._current.name),
                lambda: self.count and not self._current.level,
            ),
        ]

    @property
    def _current(self) -> Standing:
        return self._season.standings[self.index]

    async def _counted_games(self) -> PastGames:
        """All stored games, narrowed down to those of the player under the cursor."""
        if self._games is None:
            games = PastGames(self.page.session.host, self.page.session.user)
            await games.count_records()
            self._games = games
        key, records = player_key(self._current.name), self._games.records or []
        self._games.player = next((each for each in records if player_key(each.name) == key), None)
        return self._games

    async def _show_person(self) -> None:
        games = await self._counted_games()
        record, games.player = games.player, None
        show_games = partial(self.page.perform, Action.THEIR_GAMES)
        session, standing = self.page.session, self._current
        against_you = await record_sentence(session, name_key(standing.name)) if session.room else ""
        await self.page.app.push_screen(PersonPage(session, standing, record, against_you, show_games))

    async def _show_their_games(self) -> None:
        self._show_games(await self._counted_games())
