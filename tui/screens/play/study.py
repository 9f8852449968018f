"""For studying a game from a file or a book: comments, field numbers, and setting up a position."""

from collections.abc import Iterable

from textual.content import Content

from tui.actions import Action
from tui.paint.canvas import wrap
from tui.screens.commands import Command, refuse
from tui.screens.play.part import Part
from tui.table.lineup import listed_options
from tui.table.table import Table


class Study(Part):
    def commands(self) -> Iterable[Command]:
        player, table = self.player, self.table
        return [
            Command(Action.COMMENT, self._show_comment, lambda: player.comment, why_not=refuse("no-comment")),
            Command(
                Action.NUMBERS,
                self._toggle_numbers,
                lambda: player.game.has_numbers,
                label=self._numbers_label,
            ),
            Command(
                Action.SKETCH,
                self._edit_position,
                lambda: player.game.piece_kinds() and table.is_alone(self.user),
            ),
            Command(
                Action.SHELF, self._list_games_of_file, lambda: table.is_from_file and self.session.shelf
            ),
        ]

    def _show_comment(self) -> None:
        from tui.screens.dialogs.reader import Reader

        title, comment = self.words("action.comment"), self.words.shown(self.player.comment)
        self.page.app.push_screen(
            Reader(self.session, title, lambda width: list(map(Content, wrap(comment, width))))
        )

    def _toggle_numbers(self) -> None:
        self.session.change_setting("numbers", "off" if self.player.numbered else "on")

    def _numbers_label(self) -> str:
        return self.words("menu.numbers.off" if self.player.numbered else "action.numbers")

    def _list_games_of_file(self) -> None:
        from tui.screens.dialogs.opening import ShelfDialog

        assert self.session.shelf
        self.page.app.push_screen(ShelfDialog(self.session, self.session.shelf))

    def _edit_position(self) -> None:
        from tui.screens.picker.sketch import SketchScreen

        match = self.table.match.until(self.player.shown)
        self.page.app.push_screen(SketchScreen(self.session, match, self._table_at))

    def _table_at(self, position: str) -> Table:
        table = self.table
        options = listed_options(table.match)
        return self.session.host.new_table(
            table.match.game, table.seats, table.terms, options, position=position
        )
