"""What can be done about one player: renaming, resigning, and at a sheet joining, skipping and leaving."""

from collections.abc import Iterable
from functools import partial

from rules import IllegalMove
from rules.company import join_text
from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Action
from tui.model.seats import check_distinct, read_seat
from tui.screens.commands import Command, checked, passes
from tui.screens.dialogs.ask import Ask
from tui.screens.dialogs.menu import Item
from tui.screens.play.part import Part
from tui.setup.waiting import seat_next_game, waiting_seats
from tui.widgets.field import Field


class Players(Part):
    def commands(self) -> Iterable[Command]:
        return [
            checked(Action.RENAME, self._choose_who_to_rename, self._check_may_rename),
            Command(Action.RESIGN, self._choose_who_resigns, self._seats_that_may_resign),
            Command(Action.JOIN, self._ask_who_joins, self._may_join),
            Command(Action.SKIP, self._skip, self._may_skip, why_not=self._why_no_skip),
            Command(Action.DEPART, self._choose_who_leaves, self._seats_that_may_leave),
        ]

    def show_seat(self, seat: int) -> None:
        """Offers what can be done about the player whose name was clicked."""
        game_words, is_own = self.player.game_words, seat in self.player.own_seats
        items = []
        if is_own and passes(self._check_may_rename):
            items.append(Item(game_words("action.rename"), partial(self._ask_new_name, seat)))
        if self._may_skip() and seat == self.table.match.turn:
            items.append(Item(game_words("company.skip", seat=seat), self._skip))
        if seat in self._seats_that_may_leave():
            items.append(Item(game_words("company.leave", seat=seat), partial(self._leave, seat)))
        if self._may_join():
            items.append(Item(game_words("action.join"), self._ask_who_joins))
        if len(items) > 1 or (items and is_own and not passes(self._check_may_rename)):
            self.show_menu(self.player.names[seat], items)
        elif is_own:
            self._check_may_rename()
            self._ask_new_name(seat)
        else:
            raise RefusalError("not-your-seat")

    # Renaming

    def _check_may_rename(self) -> None:
        self.table.permissions.check_may_rename(self.user)

    def _choose_who_to_rename(self) -> None:
        self.choose_seat(Action.RENAME, self.player.own_seats, self._ask_new_name)

    def _ask_new_name(self, seat: int) -> None:
        field = Field(self.table.seats[seat].name, longest=LONGEST_NAME)
        rename = partial(self.table.rename, self.user, seat)
        question = self.player.game_words("rename.question", seat=seat)
        self.page.app.push_screen(Ask(self.session, self.words("action.rename"), question, field, rename))

    # Resigning

    def _seats_that_may_resign(self) -> list[int]:
        if self.table.seating.awaited:
            return []
        return [seat for seat in self.player.own_seats if self.allows(f"resign {seat}")]

    def _choose_who_resigns(self) -> None:
        self.choose_seat(Action.RESIGN, self._seats_that_may_resign(), self._confirm_resigning)

    def _confirm_resigning(self, seat: int) -> None:
        """Among three or more it would end the game for all, so leaving is offered too."""
        match, game_words = self.table.match, self.player.game_words
        resign = partial(self.player.play, f"resign {seat}")
        if seat not in self._present() or len(match.players) - len(match.gone) < 3:
            self.confirm(Action.RESIGN, game_words("resign.question", seat=seat), resign)
            return
        items = [
            Item(game_words("correct.cancel"), lambda: None, "n"),
            Item(game_words("company.leave-instead", seat=seat), partial(self._leave, seat)),
            Item(game_words("company.end-for-all"), resign),
        ]
        self.show_menu(game_words("action.resign"), items, game_words("company.resigning", seat=seat))

    # Coming and going

    def _present(self) -> list[int]:
        """The players still there for whom this user may speak. Empty in games that nobody can leave."""
        table, match = self.table, self.table.match
        if match.over or not (match.rules.has_company and table.permissions.plays_for(self.user)):
            return []
        return [seat for seat in table.permissions.may_speak_for(self.user) if seat not in match.gone]

    def _may_skip(self) -> bool:
        match = self.table.match
        return len(match.players) > 1 and match.turn in self._present() and self.allows("skip")

    def _why_no_skip(self) -> None:
        if not self.table.match.rules.has_company:
            return
        self.player.check("skip")
        raise IllegalMove("not-your-seat")

    def _skip(self) -> None:
        self.player.play("skip")

    def _seats_that_may_leave(self) -> list[int]:
        seats = self._present() if len(self.table.match.players) > 1 else []
        return [seat for seat in seats if self.allows(f"leave {seat}")]

    def _choose_who_leaves(self) -> None:
        self.choose_seat(Action.DEPART, self._seats_that_may_leave(), self._leave)

    def _leave(self, seat: int) -> None:
        """Asks first only if that would end the game."""
        leave = partial(self.player.play, f"leave {seat}")
        if self.table.match.read(f"leave {seat}").result:
            self.confirm(Action.DEPART, self.player.game_words("company.ends", seat=seat), leave)
        else:
            leave()

    def _may_join(self) -> bool:
        table = self.table
        takes_several = table.match.entry.players[-1] > 1
        return (
            bool(self._present())
            and table.permissions.keeps(self.user)
            and takes_several
            and not table.is_stechen
        )

    def _ask_who_joins(self) -> None:
        words = self.words
        question = self.player.game_words(
            "company.name" if self.player.game.each_alone else "company.name-for-next"
        )
        field = Field("", longest=LONGEST_NAME)
        self.page.app.push_screen(Ask(self.session, words("action.join"), question, field, self.join))

    def join(self, name: str) -> None:
        """Somebody who cannot join this game gets a seat in the next."""
        try:
            self.player.play(join_text(name))
        except IllegalMove as refusal:
            if refusal.code != "no-joining":
                raise
            settings, gone = self.session.settings, self.table.match.gone
            seat = read_seat(name, self.user)
            if seat.is_person:
                self.table.permissions.check_name(self.user, seat.name)
            staying = [each for number, each in enumerate(self.table.seats) if number not in gone]
            check_distinct([*staying, *waiting_seats(settings, self.user), seat])
            seat_next_game(settings, seat.name)
            self.table.announce("waits", name=seat.name)
