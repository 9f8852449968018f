"""The ways on from a table: a rematch, the evening, and its tournament."""

from collections.abc import Iterable

from tui.actions import Action
from tui.screens.commands import Command, passes, unlisted
from tui.screens.play.part import Part
from tui.screens.routes import ShowEvening, ShowTournament, SitDown
from tui.setup.waiting import clear_waiting, waiting_seats
from tui.table.rematch import check_rematch, rematch


class NextGame(Part):
    def commands(self) -> Iterable[Command]:
        if tournament := self.session.host.director.find(self.table.terms.tournament):
            return self._to_tournament(tournament.uid)
        return [
            Command(Action.REMATCH, self._rematch, self._may_rematch, why_not=self._why_no_rematch),
            Command(Action.EVENING, self._show_evening, self._takes_part, label=self._evening_label),
        ]

    def _to_tournament(self, uid: str) -> list[Command]:
        """It takes the place of both the evening and the rematch."""

        def show() -> None:
            self.page.post_message(ShowTournament(uid))

        return [
            Command(Action.EVENING, show, label=lambda: self.words("tournament.one")),
            unlisted(Action.REMATCH, show, lambda: self.table.match.over),
        ]

    def _may_rematch(self) -> bool:
        return passes(check_rematch, self.session.host, self.table, self.user)

    def _why_no_rematch(self) -> None:
        if self.table.match.over:
            check_rematch(self.session.host, self.table, self.user)

    def _rematch(self) -> None:
        """People who could not join this game get their seats now."""
        table, user, settings = self.table, self.user, self.session.settings
        waiting = (
            waiting_seats(settings, user)
            if table.match.rules.has_company and table.permissions.keeps(user)
            else []
        )
        following = rematch(self.session.host, table, user, waiting)
        if waiting and set(waiting) <= set(following.seats):
            clear_waiting(settings)
        self.page.post_message(SitDown(following))

    def _takes_part(self) -> bool:
        return self.table.permissions.takes_part(self.user)

    def _show_evening(self) -> None:
        self.page.post_message(ShowEvening(self.table))

    def _evening_label(self) -> str:
        return self.words("menu.evening" if self.table.match.over else "menu.standings")
