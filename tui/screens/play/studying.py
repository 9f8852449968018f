"""What the table screen offers to somebody with a book: comments, field numbers, and own positions."""

from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action
from tui.paint.canvas import wrap
from tui.screens.play.coaching import Coaching
from tui.table.lineup import listed_options
from tui.table.table import Table


class Studying(Coaching):
    def study_actions(self) -> set[Action]:
        table, game = self.table, self.player.game
        wanted = {
            Action.COMMENT: bool(self.player.comment),
            Action.NUMBERS: game.has_numbers,
            Action.SKETCH: bool(game.piece_kinds()) and table.is_alone(self.session.user),
            Action.SHELF: table.is_from_file and self.session.shelf is not None,
        }
        return {action for action, holds in wanted.items() if holds}

    def action_comment(self) -> None:
        from tui.screens.dialogs.reader import Reader

        if not (comment := self.words.shown(self.player.comment)):
            raise RefusalError("no-comment")
        title = self.words("action.comment")
        self.app.push_screen(
            Reader(self.session, title, lambda width: list(map(Content, wrap(comment, width))))
        )

    def action_numbers(self) -> None:
        self.session.change_setting("numbers", "off" if self.player.numbered else "on")

    def action_shelf(self) -> None:
        from tui.screens.dialogs.opening import ShelfDialog

        if self.session.shelf and self.table.is_from_file:
            self.app.push_screen(ShelfDialog(self.session, self.session.shelf))

    def action_sketch(self) -> None:
        from tui.screens.picker.sketch import SketchScreen

        match = self.table.match.until(self.player.shown)
        self.app.push_screen(SketchScreen(self.session, match, self._table_at))

    def _table_at(self, position: str) -> Table:
        table = self.table
        options = listed_options(table.match)
        return self.session.host.new_table(
            table.match.game, table.seats, table.terms, options, position=position
        )
