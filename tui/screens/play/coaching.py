"""What the table screen has to teach: a hint, the best move in a past position, and the review."""

from typing import TYPE_CHECKING

from rules.notes import RefusalError
from tui.screens.play.live_table import LiveTable
from tui.table.indexes import rows_of

if TYPE_CHECKING:
    from tui.learning.walkthrough import Walkthrough


class Coaching(LiveTable):
    _walk: "Walkthrough | None" = None  # kept, so that a second look at it costs no more work

    @property
    def may_hint(self) -> bool:
        player, game, table = self.player, self.player.game, self.table
        may_ask = player.may_move or (player.looking_at is not None and player.turn is not None)
        allowed = game.has_computer and (table.terms.hints or table.match.over)
        return may_ask and allowed and not game.is_chance(player.state)

    @property
    def may_review(self) -> bool:
        table = self.table
        allowed = (table.match.over or table.terms.hints) and not table.hides_past
        return allowed and bool(rows_of(table.match)) and table.match.rules.has_computer

    def action_hint(self) -> None:
        from tui.learning.walkthrough import check_may_advise

        table = self.table
        if table.match.over and self.player.looking_at is None:
            self.action_review()
        elif not self.may_hint:
            raise RefusalError("nothing-to-hint" if table.terms.hints or table.match.over else "no-hints")
        elif self._hint != self.words("prompt.hint-coming"):
            check_may_advise(self.session.host, table, self.session.user)
            self._hint = self.words("prompt.hint-coming")
            self.run_worker(self._fetch_hint())

    async def _fetch_hint(self) -> None:
        asked, hint = (self.table.version, self.player.looking_at), ""
        with self.guard():
            move, reason = await self.table.hint(self.player.looking_at)
            if self.view and asked == (self.table.version, self.player.looking_at):
                self.view.show_hint(move)
                key = "prompt.hint" if self.player.looking_at is None else "prompt.best-move"
                why = self.player.game_words.note("hint", reason)
                hint = f"{self.words(key, move=self.view.hint_text(move))} {why}"
        self._hint = hint
        self.session.shell.redraw()

    def action_review(self) -> None:
        from tui.learning.walkthrough import Walkthrough
        from tui.screens.learning.review import ReviewScreen

        if self._walk is None or self._walk.version != self.table.version:
            self._walk = Walkthrough(self.session.host, self.table, self.session.user)
        self.app.push_screen(ReviewScreen(self.session, self._walk))
