"""The list of past evenings."""

from collections.abc import Iterable

from tui.actions import Action, Offer
from tui.boards.panels.report import counting_of, leaders_of
from tui.model.evening import Evening
from tui.model.seats import read_seat, shown_names
from tui.paint.canvas import width_of
from tui.scoring.report import Report
from tui.screens.commands import Command, unlisted
from tui.screens.history.selection import HistoryFilter
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.screens.routes import ShowReport
from tui.text.figures import day
from tui.widgets.row_table import Column, spare_width

_ROOMY = 70  # columns, above which the games and the winner have their own
_WINNER = 18
_REPORTS_KEPT = 200


class EveningsTab(Tab):
    """The latest first. An evening's games are only read when its row is."""

    name = "evenings"

    def __init__(self, page: TabbedPage, selection: HistoryFilter) -> None:
        super().__init__(page)
        self._selection = selection
        self._evenings: list[Evening] = []
        self._reports: dict[int, Report] = {}

    async def load(self) -> None:
        book, span = self.page.book, self._selection.span
        self._evenings = (await book.season(span)).evenings[::-1] if span.game else book.evenings(*span[:3])
        self._reports = {}

    def _report(self, index: int) -> Report:
        if index not in self._reports:
            if len(self._reports) == _REPORTS_KEPT:
                del self._reports[next(iter(self._reports))]
            self._reports[index] = self.page.book.report(self._evenings[index])
        return self._reports[index]

    @property
    def count(self) -> int:
        return len(self._evenings)

    def nothing(self) -> str:
        return self.words("records.no-evening")

    def selection(self) -> str:
        return str(self._selection)

    def columns(self, width: int) -> list[Column]:
        columns = [Column("", 11), Column(""), Column("", 10, right=True), Column("", _WINNER, right=True)]
        return columns if width > _ROOMY else columns[:2]

    def row(self, index: int, width: int) -> list[str]:
        words, report = self.words, self._report(index)
        names = shown_names([read_seat(name) for name in report.players], words)
        leaders = leaders_of(report, words)
        winners = words.shown(f"★ {', '.join(leaders)}") if leaders else ""
        cells = [
            day(report.evening.date, words),
            words.shown(report.evening.group) or self._people(names, width),
            words("picker.games", count=report.counted),
            winners
            if width_of(winners) <= _WINNER or not leaders[1:]
            else words("history.many-won", count=len(leaders)),
        ]
        return cells if width > _ROOMY else cells[:2]

    def _people(self, names: list[str], width: int) -> str:
        """`Anna, Ben +3` if not all of them fit."""
        room = spare_width(self.columns(width), width)
        shorter = (f"{', '.join(names[:-more])} +{more}" for more in range(1, len(names)))
        texts = [", ".join(names), *shorter]
        return next((text for text in texts if width_of(text) <= room), texts[-1])

    def prompt(self) -> str:
        if not self._evenings:
            return ""
        words, report = self.words, self._report(self.index)
        points = ", ".join(f"{standing.called(words)} {standing.points}" for standing in report.standings)
        return f"{counting_of(report.evening, words)}: {points}" if points else ""

    def offers(self) -> list[Offer]:
        return [Offer(Action.CHOOSE, self.words("action.open")), Offer(Action.FILTER), Offer(Action.EXPORT)]

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self._open, lambda: self.count),
            Command(Action.FILTER, self._selection.ask),
            Command(Action.EXPORT, lambda: self.page.export(self._report(self.index)), lambda: self.count),
        ]

    def _open(self) -> None:
        self.page.post_message(ShowReport(self._evenings[self.index], back=self.page.changed))
