"""The commands of a score sheet: correcting it, seeing who entered what, and closing it."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from rules import IllegalMove
from tui.actions import Action
from tui.screens.commands import Command, passes, unlisted
from tui.screens.dialogs.menu import Item
from tui.screens.play.part import Part


class Sheet(Part):
    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.EDIT, self._correct, self.may_correct, why_not=self._why_no_correction),
            unlisted(Action.EDIT, self._show_trail, self._may_only_read),
            Command(Action.TRAIL, self._show_trail, self._has_trail),
            Command(Action.SPOKE, self._choose_who_spoke, self._asides),
            unlisted(Action.STOP, self._close, self._closings),
        ]

    # Corrections

    def _has_entries(self) -> bool:
        return self.table.match.rules.has_sheet and bool(self.table.match.plies)

    def may_correct(self) -> bool:
        return self._has_entries() and passes(self.table.permissions.check_may_correct, self.user)

    def _may_only_read(self) -> bool:
        return self._has_trail() and not passes(self.table.permissions.check_may_correct, self.user)

    def _why_no_correction(self) -> None:
        if not self._has_entries():
            raise IllegalMove("nothing-to-correct")
        self.table.permissions.check_may_correct(self.user)

    def open_entry(self, index: int) -> None:
        """For a click on an entry."""
        if self.may_correct():
            self._correct(index)
        elif self._may_only_read():
            self._show_trail()
        else:
            self._why_no_correction()

    def _correct(self, index: int | None = None) -> None:
        from tui.screens.dialogs.correction import CorrectionDialog

        index = self._latest_entry() if index is None else index
        self.page.app.push_screen(CorrectionDialog(self.session, self.player, index))

    def _latest_entry(self) -> int:
        """For a guest who does not keep the sheet, their own latest."""
        plies, own_seats = self.table.match.plies, self.player.own_seats
        if not self.table.permissions.keeps(self.user):
            for index in reversed(range(len(plies))):
                if plies[index].seat in own_seats:
                    return index
        return len(plies) - 1

    def _has_trail(self) -> bool:
        table = self.table
        is_shared = self.player.real_dice and table.match.plies and not table.is_alone(self.user)
        return bool(is_shared or table.trail.hands or table.trail.corrections) and not table.hides_past

    def _show_trail(self) -> None:
        from tui.screens.dialogs.trail import trail_reader

        self.page.app.push_screen(trail_reader(self.session, self.player))

    # Moves out of turn

    def _asides(self) -> Mapping[int, Any]:
        """The moves out of turn that this user may enter, by their seats."""
        match = self.table.match
        asides = {} if match.over else match.rules.asides(match.state)
        return {seat: move for seat, move in asides.items() if self.allows(match.rules.write(move))}

    def _choose_who_spoke(self) -> None:
        asides = self._asides()
        self.choose_seat(Action.SPOKE, list(asides), lambda seat: self.player.make(asides[seat]))

    # Closing

    def _closings(self) -> Mapping[tuple[str, int | None], Any]:
        match = self.table.match
        return match.rules.closings(match.state) if self.player.may_move else {}

    def _close(self) -> None:
        """A sheet without an end of its own is closed by its points, or by naming a loser or a winner."""
        if not self.table.permissions.keeps(self.user):
            raise IllegalMove("not-your-sheet")
        closings, game_words = self._closings(), self.player.game_words
        title = game_words("action.stop")

        def items_for(word: str) -> list[Item]:
            return [
                Item(game_words(f"close.{word}", seat=seat), partial(self._close_by, move), str(seat + 1))
                for (kind, seat), move in closings.items()
                if kind == word and seat is not None
            ]

        by_points = Item(game_words("close.end"), partial(self._close_by, closings["end", None]))
        winner = Item(game_words("close.winner"), partial(self.show_menu, title, items_for("won")))
        self.show_menu(title, [by_points, *items_for("lost"), winner])

    def _close_by(self, move: Any) -> None:
        self.submit_unless_warned(self.player.game.write(move), partial(self.player.make, move))
