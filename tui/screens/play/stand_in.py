"""What the table screen does about absent guests, and about a sheet that is kept in several towns."""

from functools import partial

from tui.actions import Action
from tui.room.stand_in import hand_over, lent_seats, missing_seats, take_back
from tui.screens.play.company import CompanyCommands
from tui.screens.routes import SitDown
from tui.table.table import Table


class StandInCommands(CompanyCommands):
    """The third of the layers of the table screen."""

    def commands(self) -> set[Action]:
        table, user = self.table, self.session.user
        commands = super().commands()
        if self.session.room and missing_seats(table, user):
            commands.add(Action.HAND_OVER)
        if self._has_trail:
            commands.add(Action.TRAIL)
        if self.next_to_watch:
            commands.add(Action.REMATCH)
        return commands | {self.way_in} if self.way_in else commands

    @property
    def way_in(self) -> Action | None:
        """What Enter does for somebody who could play, and only watches."""
        table, user = self.table, self.session.user
        if not self.session.room or table.match.over or self.player.looking_at is not None:
            return None
        if lent_seats(table, user):
            return Action.TAKE_BACK
        return None if table.place_for(user, self.session.profile.name) is None else Action.ASK_IN

    @property
    def next_to_watch(self) -> Table | None:
        room = self.session.room
        return room.next_to_watch(self.table, self.session.user) if room else None

    def action_rematch(self) -> None:
        if following := self.next_to_watch:
            self.post_message(SitDown(following))
        else:
            super().action_rematch()

    @property
    def _has_trail(self) -> bool:
        table = self.table
        typed = self.player.real_dice and table.match.plies and not table.is_alone(self.session.user)
        return bool(typed or table.trail.hands or table.trail.corrections) and not table.hides_past

    def action_trail(self) -> None:
        from tui.screens.dialogs.trail import trail_reader

        if self._has_trail:
            self.app.push_screen(trail_reader(self.session, self.player))

    def action_edit(self, at: int | None = None) -> None:
        """Who may not change the entries can still see whose they are."""
        if self._has_trail and not self.table.may_correct(self.session.user):
            self.action_trail()
        else:
            super().action_edit(at)

    def action_hand_over(self) -> None:
        room, user = self.session.room, self.session.user
        assert room
        seats = missing_seats(self.table, user)
        self.choose_seat(Action.HAND_OVER, seats, partial(hand_over, room, self.table, user))

    def action_take_back(self) -> None:
        take_back(self.table, self.session.user)

    def action_ask_in(self) -> None:
        self.table.ask_in(self.session.user, self.session.profile.name)

    def proposal_prompt(self) -> str:
        table, proposal, user = self.table, self.table.proposal, self.session.user
        if proposal is None:
            return ""
        key, name = f"proposal.{proposal.kind}", proposal.name or table.name_of(proposal.user)
        if user not in proposal.waiting and proposal.kind in ("undo", "draw"):
            key = "proposal.waiting"
        elif user not in proposal.waiting:
            if user != proposal.user:
                return ""
            key, name = "proposal.asked", table.name_of(min(proposal.waiting))
        return self.words(key, name=name)

    def absence_prompt(self) -> str:
        """Who is missed is whoever types for the seat, and not a watcher of the same name."""
        table, player, turn = self.table, self.player, self.table.match.turn
        if turn is None or player.looking_at is not None:
            return ""
        if lent_seats(table, player.user):
            return self.words("prompt.lent")
        seat = table.seats[turn]
        if player.may_move or not seat.is_person or seat.user is None or seat.user in table.present:
            return ""
        if (name := table.name_of(seat.user)) == seat.name:
            return player.game_words("prompt.away", seat=turn)
        return player.game_words("prompt.typist-away", seat=turn, name=name)
