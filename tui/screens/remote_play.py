"""What the table screen does about people at other keyboards: consent, chat, free and deserted seats."""

from collections.abc import Sequence
from functools import partial

from textual import events

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.screens.company import CompanyCommands
from tui.session import UserSession
from tui.table.table import Table
from tui.text.words import yes_keys
from tui.widgets.chat import chat_lines
from tui.widgets.entry_line import EntryLine


class RemotePlay(CompanyCommands):
    """The third of the layers of the table screen."""

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session, table)
        self.line = EntryLine(session.words("prompt.type"))
        self._told: object = None
        self._seated = False
        self.chat_before_move: tuple[str, str] | None = None

    def on_mount(self) -> None:
        if self.session.room:
            self.session.room.take_back(self.table, self.session.user)
        self.table.subscribe(self.table_changed, self.session.user)
        self._seated = True

    def on_unmount(self) -> None:
        self.make_way()

    def make_way(self) -> None:
        """So that the next screen lists the game as it was left, or not at all if it never began."""
        if not self._seated:
            return
        self._seated = False
        if self.session.user == self.table.terms.owner:
            self.table.opponent.hold(False)
        self.table.unsubscribe(self.table_changed)
        self.session.host.release(self.table, keep=self.session.dropped)
        if self.session.room:
            self.session.room.tell()

    def table_changed(self) -> None:
        self.session.shell.redraw()

    def tell_lobby(self) -> None:
        """It shows who sits where, but not every move."""
        table = self.table
        now = (tuple(table.seats), table.match.over, len(table.present), table.id)
        if self.session.room and now != self._told:
            self._told = now
            self.session.room.tell()

    @property
    def is_asked(self) -> bool:
        return self.table.proposal is not None and self.session.user in self.table.proposal.waiting

    @property
    def may_join(self) -> bool:
        free = any(seat.is_free for seat in self.table.seats) and not self.table.match.over
        return self.session.room is not None and free and not self.player.own_seats

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        if self.is_asked and not self.line.is_open and event.key.lower() in {"n", *yes_keys()}:
            event.stop()
            with self.guard():
                self.perform(Action.DECLINE if event.key.lower() == "n" else Action.AGREE)

    def action_agree(self) -> None:
        self.table.reply(self.session.user, agreed=True)

    def action_decline(self) -> None:
        self.table.reply(self.session.user, agreed=False)

    def action_chat(self) -> None:
        if room := self.session.room:

            def say(text: str) -> None:
                room.say(self.table, self.session.user, text, self.player.seen)
                self.line.close()

            self.line.open(
                self.words("action.chat") + ":", self.words("action.send"), say, 2 * room.limits.chat_length
            )

    def action_read_chat(self) -> None:
        from tui.screens.dialogs.reader import Reader

        lay_out = partial(chat_lines, list(self.table.chat), self.words)
        self.app.push_screen(Reader(self.session, self.words("action.chat"), lay_out, at_end=True))

    def action_hand_over(self) -> None:
        room, user = self.session.room, self.session.user
        assert room
        seats = room.absent_seats(self.table, user)
        if not seats:
            raise RefusalError("not-away", count=room.limits.away_seconds)
        self.choose_seat(Action.HAND_OVER, seats, partial(room.hand_over, self.table, user))

    def commands(self) -> set[Action]:
        table, commands = self.table, super().commands()
        if self.session.room:
            commands |= {Action.LOBBY, Action.CHAT}
            if table.chat:
                commands.add(Action.READ_CHAT)
            missing = any(seat.is_person and seat.user not in table.present for seat in table.seats)
            if missing and self.player.own_seats and not table.match.over:
                commands.add(Action.HAND_OVER)
        return commands

    # What is shown

    def urgent_offers(self) -> Sequence[Offer]:
        """Keys that take the place of the game's own for now."""
        words = self.words
        if self.line.is_open:
            return [Offer(Action.CHOOSE, self.line.verb), Offer(Action.BACK, words("action.cancel"))]
        if self.is_asked:
            return [
                Offer(Action.AGREE, words("word.yes"), words("key.yes")),
                Offer(Action.DECLINE, words("word.no"), "n"),
            ]
        return ()

    def room_offers(self) -> Sequence[Offer]:
        if self.may_join:
            return [Offer(Action.CHOOSE, self.words("action.take-seat")), Offer(Action.CHAT)]
        return [Offer(Action.CHAT)] if self.session.room else ()

    def unseen_chat(self) -> str:
        """The last line that was said since the last move, for a window without a side panel."""
        chat = self.table.chat
        return self.words.shown(": ".join(chat[-1])) if chat and chat[-1] is not self.chat_before_move else ""

    def room_prompt(self) -> str:
        """What is more pressing than the game's own line."""
        table, game_words, turn = self.table, self.player.game_words, self.table.match.turn
        if proposal := table.proposal:
            key = f"proposal.{proposal.kind}" if self.is_asked else "proposal.waiting"
            return game_words(key, seat=table.seats_of(proposal.user)[0])
        if self.may_join:
            return game_words("prompt.free-seat")
        if turn is None or self.session.room is None or not table.seats[turn].is_person:
            return ""
        if table.seats[turn].is_free:
            return game_words("prompt.waiting-for-guest")
        return "" if table.seats[turn].user in table.present else game_words("prompt.away", seat=turn)
