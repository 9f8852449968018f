"""The evening's standings, over a game that is under way."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.app import ComposeResult

from tui.actions import Action, Offer
from tui.boards.panels.report import paint_report, report_rows
from tui.history.book import Book
from tui.model.evening import Evening
from tui.paint.canvas import Canvas
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.screens.dialogs.evening_details import EveningDetails
from tui.screens.routes import KeepScore
from tui.session import UserSession
from tui.table.table import Table
from tui.widgets.canvas_widget import CanvasWidget

_WIDEST = 66


class StandingsDialog(Dialog):
    BINDINGS = keys.STANDINGS

    def __init__(self, session: UserSession, table: Table, evening: Evening) -> None:
        super().__init__(session, session.words("evening.standings"))
        self._table = table
        self._book = Book(session.host, session.user)
        self._report = self._book.report(evening)
        self._paper = CanvasWidget()

    def compose_body(self) -> ComposeResult:
        yield self._paper

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        columns, rows = self.app.size
        width, height = min(_WIDEST, columns - 2), min(report_rows(self._report), rows - 3)
        self.box.styles.width, self._paper.styles.height = width + 2, max(0, height)
        canvas = Canvas(width, height, self.session.terminal)
        paint_report(canvas, self._report, self.words)
        canvas.link(canvas.area, Action.CHOOSE)
        self._paper.show(canvas)
        super().update()

    def _is_own(self) -> bool:
        return self._report.evening.owner == self.session.user

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.EVENING, self.action_back),
            Command(Action.DETAILS, self.action_details, self._is_own),
            Command(Action.KEEP_SCORE, lambda: self.post_message(KeepScore(self._table)), self._is_own),
            *super().commands(),
        ]

    def own_offers(self) -> Sequence[Offer]:
        return [
            Offer(Action.DETAILS),
            Offer(Action.KEEP_SCORE, self.words("evening.other-game")),
        ]

    def action_details(self) -> None:
        def save(**details: Any) -> None:
            self._report = self._book.report(self._book.save(self._report.evening, **details))

        self.app.push_screen(EveningDetails(self.session, self._report.evening, save))
