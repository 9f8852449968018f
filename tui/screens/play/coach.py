"""A hint, the best move in an earlier position, and the review."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.notes import RefusalError
from tui.actions import Action
from tui.screens.commands import Command, unlisted
from tui.screens.page import Page
from tui.screens.play.live_view import LiveView
from tui.screens.play.part import Part
from tui.table.indexes import rows_of
from tui.table.player_view import AnyPlayerView

if TYPE_CHECKING:
    from tui.learning.walkthrough import Walkthrough


class Coach(Part):
    def __init__(self, page: Page, player: AnyPlayerView, live: LiveView) -> None:
        super().__init__(page, player)
        self._live = live
        self._walk: Walkthrough | None = None  # kept, so that opening the review again costs no work

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.HINT, self._ask_for_hint, self._may_hint, why_not=self._why_no_hint),
            unlisted(Action.HINT, self._review, lambda: self._shows_end and self._may_review()),
            Command(Action.REVIEW, self._review, self._may_review),
        ]

    @property
    def _allows_advice(self) -> bool:
        return self.table.terms.hints or self.table.match.over

    @property
    def _shows_end(self) -> bool:
        return self.table.match.over and self.player.looking_at is None

    def _may_hint(self) -> bool:
        player, game = self.player, self.player.game
        has_turn = player.may_move or (player.looking_at is not None and player.turn is not None)
        if self.table.match.holds_secrets:  # the best move of another seat would give its secret away
            has_turn = player.is_on_turn
        return has_turn and game.has_computer and self._allows_advice and not game.is_chance(player.state)

    def _why_no_hint(self) -> None:
        if self._shows_end:
            raise RefusalError("nothing-to-review")
        raise RefusalError("nothing-to-hint") if self._allows_advice else RefusalError("no-hints")

    def _ask_for_hint(self) -> None:
        coming = self.words("prompt.hint-coming")
        if self._live.hint != coming:
            self.session.host.check_may_advise(self.table, self.user)
            self._live.hint = coming
            self.page.run_worker(self._fetch_hint())

    async def _fetch_hint(self) -> None:
        player, hint = self.player, ""
        asked_at = (self.table.version, player.looking_at)
        with self.page.guard():
            move, reason = await self.table.hint(player.looking_at, self.user)
            view = self._live.view
            if view and asked_at == (self.table.version, player.looking_at):
                view.show_hint(move)
                key = "prompt.hint" if player.looking_at is None else "prompt.best-move"
                hint = (
                    f"{self.words(key, move=view.hint_text(move))} {player.game_words.note('hint', reason)}"
                )
        self._live.hint = hint
        self.session.shell.redraw()

    def _may_review(self) -> bool:
        match = self.table.match
        return (
            self._allows_advice
            and not match.holds_secrets
            and bool(rows_of(match))
            and match.rules.has_computer
        )

    def _review(self) -> None:
        from tui.learning.walkthrough import Walkthrough
        from tui.screens.learning.review import ReviewScreen

        self.session.host.check_may_advise(self.table, self.user)
        if self._walk is None or self._walk.version != self.table.version:
            self._walk = Walkthrough(self.session.host, self.table, self.user)
        self.page.app.push_screen(ReviewScreen(self.session, self._walk))
