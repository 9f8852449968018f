"""One evening, at its end or long after: places, marks and who pays what, and on Tab its games."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.boards.panels.report import evening_name, hidden_standings, paint_ending
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.paint.canvas import Canvas
from tui.scoring.standings import money_figures
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.evening_details import EveningDetails
from tui.screens.dialogs.kitty import Cashier
from tui.screens.history.games import GamesTab
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.screens.routes import KeepScore, ShowHistory, ShowReport
from tui.session import UserSession
from tui.text.figures import money

_ALL_COLUMNS = 60  # a narrower sheet has no room for dues and fines


class _StandingsTab(Tab):
    """`index` is the first standing in view."""

    name = "standings"
    page: "ReportScreen"
    _hidden = 0

    def picture_rows(self, rows: int) -> int:
        self._hidden = hidden_standings(self.page.report, rows - 1)
        return rows

    def paint(self, canvas: Canvas) -> None:
        report, first = self.page.report, min(self.index, self._hidden)
        is_over = self.page.is_ending or not report.evening.running
        paint_ending(canvas.below(1), report, self.words, first, is_over=is_over)

    def prompt(self) -> str:
        words, report = self.words, self.page.report
        debts = [f"{each.called(words)} {money(each.pays, words)}" for each in report.standings if each.pays]
        left = sum(bool(each.game.moves) and not each.game.over for each in report.games)
        if left:
            return words("evening.unfinished", count=left)
        sentences = [words("evening.debts", debts=words.listed(debts[::-1]))] if 0 < len(debts) <= 5 else []
        if self.page.app.size.width < _ALL_COLUMNS and len(money_figures(report.standings)) > 1:
            sentences.insert(0, words("evening.with-dues"))
        return " ".join(sentences)

    def offers(self) -> list[Offer]:
        choose = Offer(
            Action.CHOOSE, self.words("evening.close" if self.page.is_ending else "action.continue")
        )
        return [
            choose,
            Offer(Action.EXPORT),
            Offer(Action.SEASON),
            Offer(Action.KITTY),
            Offer(Action.DETAILS),
        ]

    def commands(self) -> Iterable[Command]:
        page = self.page
        return [
            unlisted(Action.CHOOSE, self._close_evening, lambda: page.is_ending),
            unlisted(Action.CHOOSE, self._continue_evening, lambda: page.may_go_on),
            Command(Action.EXPORT, lambda: page.export(page.report)),
            Command(
                Action.SEASON,
                lambda: page.post_message(ShowHistory("season", self._evening.group or None, page.changed)),
            ),
            Command(Action.DETAILS, self._edit_details, self._is_own),
            Command(Action.FINE, self._ask_for_fine, self._has_kitty),
            Command(
                Action.KITTY,
                lambda: page.post_message(ShowHistory("kitty", self._evening.group, page.changed)),
                self._has_kitty,
            ),
        ]

    @property
    def _evening(self) -> Evening:
        return self.page.report.evening

    def _is_own(self) -> bool:
        return self._evening.owner == self.page.session.user

    def _has_kitty(self) -> bool:
        return self._is_own() and self._evening.kept

    def _ask_for_fine(self) -> None:
        names = [seat.name for seat in self.page.report.seats if seat.guest is not None]
        Cashier(self.page, self._evening.group, self.page.changed, self._evening).ask_who_is_fined(names)

    def scroll(self, rows: int) -> None:
        self.index = max(0, min(self.index + rows, self._hidden))

    def _edit_details(self) -> None:
        self.page.app.push_screen(EveningDetails(self.page.session, self._evening, self.page.save))

    def _close_evening(self) -> None:
        self.page.book.save(self._evening, closed=True)
        self.page.action_leave()

    def _continue_evening(self) -> None:
        self.page.book.save(self._evening, closed=False)
        self.page.post_message(KeepScore())


class _GamesTab(GamesTab):
    """In the order in which they were played, each with its Stechen."""

    page: "ReportScreen"

    @property
    def games(self) -> list[StoredGame]:
        return [game for each in self.page.report.games for game in (each.game, *each.stechen)]

    @property
    def count(self) -> int:
        return len(self.games)

    def game(self, index: int) -> StoredGame:
        return self.games[index]

    def found(self, game: StoredGame) -> StoredGame:
        return self.page.book.game(game.id, self.page.report.evening)

    def about(self, game: StoredGame) -> str:
        """Who got its marks, where the evening gives any."""
        outcome, names = self.page.report.outcome(game.id), shown_names(game.seats, self.words)
        if game.settles or not outcome or outcome.counting != "last" or not any(outcome.points):
            return super().about(game)
        marked = (name for name, marks in zip(names, outcome.points, strict=True) if marks)
        return self.words("records.mark-for", names=self.words.listed(marked))

    def when(self, game: StoredGame) -> str:
        return time.strftime("%H:%M", time.localtime(game.started))


class ReportScreen(TabbedPage):
    def __init__(self, session: UserSession, route: ShowReport) -> None:
        super().__init__(session)
        self.is_ending = route.ending
        self._back: Callable[[], object] | None = route.back
        self._read(route.evening)
        standings, games = _StandingsTab(self), _GamesTab(self)
        self.tabs, self.tab = [standings, games], games if route.game else standings
        self.loaded.update(self.tabs)
        games.index = next((at for at, game in enumerate(games.games) if game.id == route.game), 0)

    def _read(self, evening: Evening) -> None:
        with suppress(RefusalError):  # it is not stored, or has gone with its last game
            evening = self.book.find(evening.id)
        self.report, running = self.book.report(evening), self.book.running()
        is_own = evening.owner == self.session.user and evening._replace(closed=False).running
        self.may_go_on = is_own and (running is None or running.id == evening.id)

    def changed(self, change: object = None) -> None:
        self._read(self.report.evening)
        self.show_tab(self.tab)

    def save(self, **details: Any) -> None:
        self._read(self.book.save(self.report.evening, **details))

    def action_back(self) -> None:
        if self._back:
            self._back()
            self.dismiss()
        else:
            self.post_message(ShowHistory("evenings"))

    def heading(self) -> tuple[str, str]:
        return self.words("evening.title"), evening_name(self.report.evening, self.words)
