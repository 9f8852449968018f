"""The seats of a table in a room: free ones, invitations, and those that the computer plays for a guest."""

from collections.abc import Iterable
from functools import partial

from tui.actions import Action, Offer
from tui.model.seats import FREE_SEAT
from tui.room import invitations
from tui.room.room import Room
from tui.room.stand_in import check_hand_over, hand_over, lent_seats, missing_seats, take_back
from tui.room.tournaments import check_claim, claim
from tui.screens.commands import Command, checked, only_while, passes, unlisted
from tui.screens.dialogs.menu import Item
from tui.screens.page import Page
from tui.screens.play.part import Part
from tui.screens.routes import ShowLobby
from tui.table.joining import ask_to_play, check_may_ask
from tui.table.player_view import AnyPlayerView


class RoomSeats(Part):
    def __init__(self, page: Page, player: AnyPlayerView, room: Room) -> None:
        super().__init__(page, player)
        self._room = room

    def commands(self) -> Iterable[Command]:
        table, user = self.table, self.user
        for_host = [
            Command(Action.INVITE, self._invite, lambda: FREE_SEAT in table.seats),
            Command(Action.WITHDRAW, self._withdraw, lambda: any(seat.invited for seat in table.seats)),
        ]
        return [
            unlisted(Action.CHOOSE, partial(self._room.take_seat, table, user), self._may_take_seat),
            unlisted(Action.CHOOSE, self.take_back, self._may_take_back),
            unlisted(Action.CHOOSE, self._ask_to_play, self._has_place),  # says so if the keeper is away
            Command(Action.TAKE_BACK, self.take_back, self._may_take_back),
            checked(Action.ASK_IN, self._ask_to_play, self._check_may_ask),
            Command(
                Action.HAND_OVER, self._hand_over, self._seats_to_hand_over, why_not=self._why_no_hand_over
            ),
            checked(Action.CLAIM, partial(claim, table, user), partial(check_claim, table, user)),
            Command(Action.STAND_UP, self._stand_up, self._may_stand_up),
            Command(
                Action.CLOSE_TABLE, self._close_table, partial(invitations.may_close, self._room, table, user)
            ),
            *only_while(lambda: user == table.terms.owner and not table.match.over, for_host),
        ]

    def offers(self) -> list[Offer]:
        """What Enter does for somebody who only watches, and could play."""
        if self._may_take_seat():
            return [Offer(Action.CHOOSE, self.words("action.take-seat"))]
        if self._may_take_back():
            return [Offer(Action.CHOOSE, self.words("action.take-back"))]
        return [Offer(Action.CHOOSE, self.words("action.ask-in"))] if self._may_ask_to_play() else []

    def prompt(self) -> str:
        return self._free_seat_prompt() or self._absence_prompt()

    # Free seats

    def _may_take_seat(self) -> bool:
        return self._room.seat_for(self.table, self.user) is not None

    def _invite(self) -> None:
        from tui.screens.dialogs.people import PeopleDialog

        invite = partial(invitations.invite, self._room, self.table, self.user)
        seated = {seat.guest for seat in self.table.seats}
        self.page.app.push_screen(PeopleDialog(self.session, self.words("action.invite"), invite, seated))

    def _withdraw(self) -> None:
        withdraw = partial(invitations.withdraw, self._room, self.table, self.user)
        items = [
            Item(self.words.shown(seat.name), partial(withdraw, seat.invited))
            for seat in self.table.seats
            if seat.invited
        ]
        self.show_menu(self.words("action.withdraw"), items)

    def _close_table(self) -> None:
        close = partial(invitations.close_table, self._room, self.table, self.user)
        cause = "question" if self.table.seating.awaited else "banned"
        self.confirm(Action.CLOSE_TABLE, self.words(f"close-table.{cause}"), close)

    def _may_stand_up(self) -> bool:
        table = self.table
        is_guest = self.user != table.terms.owner and bool(self.player.own_seats)
        return is_guest and bool(table.seating.awaited) and not table.match.over

    def _stand_up(self) -> None:
        invitations.stand_up(self._room, self.table, self.user)
        self.page.post_message(ShowLobby())

    def _free_seat_prompt(self) -> str:
        table, game_words, turn = self.table, self.player.game_words, self.table.match.turn
        if self._may_take_seat():
            is_invited = any(seat.invited == self.user for seat in table.seats)
            return game_words("prompt.you-are-invited" if is_invited else "prompt.free-seat")
        if turn is None or not table.seats[turn].is_free or self.player.may_move:
            return ""
        if table.seats[turn].invited:
            return game_words("prompt.invited", seat=turn)
        return game_words("prompt.private-seat" if table.terms.private else "prompt.waiting-for-guest")

    # Watchers and absent guests

    @property
    def _shows_running_game(self) -> bool:
        return not self.table.match.over and self.player.looking_at is None

    def _may_take_back(self) -> bool:
        return self._shows_running_game and bool(lent_seats(self.table, self.user))

    def take_back(self) -> None:
        """Takes the user's seats back from the computer."""
        take_back(self.table, self.user)

    def _has_place(self) -> bool:
        if not self._shows_running_game or self._may_take_back():
            return False
        return self.table.permissions.seat_to_ask_for(self.user, self.session.profile.name) is not None

    def _may_ask_to_play(self) -> bool:
        return self._has_place() and passes(self._check_may_ask)

    def _check_may_ask(self) -> None:
        check_may_ask(self.table, self.user, self.session.profile.name)

    def _ask_to_play(self) -> None:
        ask_to_play(self.table, self.user, self.session.profile.name)

    def _seats_to_hand_over(self) -> list[int]:
        check = partial(check_hand_over, self._room, self.table, self.user)
        return [seat for seat in missing_seats(self.table, self.user) if passes(check, seat)]

    def _why_no_hand_over(self) -> None:
        for seat in missing_seats(self.table, self.user):
            check_hand_over(self._room, self.table, self.user, seat)

    def _hand_over(self) -> None:
        seats = self._seats_to_hand_over()
        self.ask_for_seat(Action.HAND_OVER, seats, partial(hand_over, self._room, self.table, self.user))

    def _absence_prompt(self) -> str:
        """Names the guest who types for the seat on turn, if they are away."""
        table, player, turn = self.table, self.player, self.table.match.turn
        if turn is None or player.looking_at is not None:
            return ""
        if lent_seats(table, self.user):
            return self.words("prompt.lent")
        seat = table.seats[turn]
        if player.may_move or not seat.is_person or seat.user is None or seat.user in table.present:
            return ""
        if (name := table.seating.name_of(seat.user)) == seat.name:
            return player.game_words("prompt.away", seat=turn)
        return player.game_words("prompt.typist-away", seat=turn, name=name)
