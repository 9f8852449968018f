"""A fine in mid-game, for the keeper of an evening."""

from collections.abc import Iterable

from tui.actions import Action
from tui.history.book import Book
from tui.model.seats import player_key
from tui.screens.commands import Command
from tui.screens.dialogs.kitty import Cashier
from tui.screens.play.part import Part


class Fines(Part):
    def commands(self) -> Iterable[Command]:
        return [Command(Action.FINE, self._ask, self._is_keeper)]

    def _is_keeper(self) -> bool:
        terms = self.table.terms
        return terms.kept and terms.owner == self.user and self.table.stored is not None

    def _ask(self) -> None:
        """Those at the table have the numbers of their seats, and those who sit this game out follow."""
        assert self.table.stored
        book = Book(self.session.host, self.user)
        evening = book.evening_of(self.table.stored)
        seats = [seat for seat in (*self.table.seats, *book.report(evening).seats) if seat.guest is not None]
        names = {player_key(seat.name): seat.name for seat in seats}
        Cashier(self.page, evening.group, lambda: None, evening).ask_who_is_fined(list(names.values()))
