"""What the table screen does about seats that nobody has taken yet."""

from functools import partial

from tui.actions import Action
from tui.room import invitations
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.play.stand_in import StandInCommands
from tui.screens.routes import ShowLobby
from tui.store.seats import FREE_SEAT


class FreeSeatCommands(StandInCommands):
    """The fourth of the layers of the table screen."""

    @property
    def may_join(self) -> bool:
        room, user = self.session.room, self.session.user
        return room is not None and room.seat_for(self.table, user) is not None

    def commands(self) -> set[Action]:
        table, commands = self.table, super().commands()
        if table.match.over or not any(seat.is_free for seat in table.seats):
            return commands
        is_host = self.session.user == table.terms.owner
        conditions = {
            Action.INVITE: is_host and FREE_SEAT in table.seats,
            Action.WITHDRAW: is_host and any(seat.invited for seat in table.seats),
            Action.CLOSE_TABLE: is_host and table.awaited,
            Action.STAND_UP: not is_host and table.awaited and self.player.own_seats,
        }
        commands -= {Action.RESIGN} if table.awaited else set()
        return commands | {action for action, holds in conditions.items() if holds}

    def action_invite(self) -> None:
        from tui.screens.dialogs.people import PeopleDialog

        if (room := self.session.room) and Action.INVITE in self.commands():
            invite = partial(invitations.invite, room, self.table, self.session.user)
            seated = {seat.guest for seat in self.table.seats}
            self.app.push_screen(PeopleDialog(self.session, self.words("action.invite"), invite, seated))

    def action_withdraw(self) -> None:
        assert self.session.room
        withdraw = partial(invitations.withdraw, self.session.room, self.table, self.session.user)
        seats = [seat for seat in self.table.seats if seat.invited]
        if items := [
            Item(self.words.shown(seat.name), partial(withdraw, seat.invited or "")) for seat in seats
        ]:
            self.app.push_screen(Menu(self.session, self.words("action.withdraw"), items))

    def action_close_table(self) -> None:
        assert self.session.room
        close = partial(invitations.close_table, self.session.room, self.table, self.session.user)
        title, question = self.words("action.close-table"), self.words("close-table.question")
        self.app.push_screen(Question(self.session, title, question, close, wary=True))

    def action_stand_up(self) -> None:
        assert self.session.room
        invitations.stand_up(self.session.room, self.table, self.session.user)
        self.post_message(ShowLobby())

    def free_seat_prompt(self) -> str:
        table, game_words, turn = self.table, self.player.game_words, self.table.match.turn
        if self.may_join:
            is_invited = any(seat.invited == self.session.user for seat in table.seats)
            return game_words("prompt.you-are-invited" if is_invited else "prompt.free-seat")
        if turn is None or not table.seats[turn].is_free or self.player.may_move:
            return ""
        if table.seats[turn].invited:
            return game_words("prompt.invited", seat=turn)
        return game_words("prompt.private-seat" if table.terms.private else "prompt.waiting-for-guest")
