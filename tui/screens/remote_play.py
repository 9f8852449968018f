"""What the table screen does about people at other keyboards: consent, chat, free and deserted seats."""

from collections.abc import Sequence
from functools import partial

from textual import events

from tui.actions import Action, Offer
from tui.screens.stand_in import StandInCommands
from tui.session import UserSession
from tui.table.table import Table
from tui.text.words import yes_keys
from tui.widgets.chat import chat_lines
from tui.widgets.entry_line import EntryLine


class RemotePlay(StandInCommands):
    """The fourth of the layers of the table screen."""

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session, table)
        self.line = EntryLine(session.words("prompt.type"))
        self._told: object = None
        self._seated = False
        self.chat_before_move: tuple[str, str] | None = None

    def on_mount(self) -> None:
        if self.session.room:
            self.action_take_back()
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

    def commands(self) -> set[Action]:
        table, commands = self.table, super().commands()
        if self.session.room:
            commands |= {Action.LOBBY, Action.CHAT}
            if table.chat:
                commands.add(Action.READ_CHAT)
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
        if self.way_in:
            return [Offer(Action.CHOOSE, self.words(f"action.{self.way_in.value}")), Offer(Action.CHAT)]
        return [Offer(Action.CHAT)] if self.session.room else ()

    def unseen_chat(self) -> str:
        """The last line that was said since the last move, for a window without a side panel."""
        chat = self.table.chat
        return self.words.shown(": ".join(chat[-1])) if chat and chat[-1] is not self.chat_before_move else ""

    def room_prompt(self) -> str:
        """What is more pressing than the game's own line."""
        table, game_words, turn = self.table, self.player.game_words, self.table.match.turn
        if proposal := self.proposal_prompt():
            return proposal
        if self.may_join:
            return game_words("prompt.free-seat")
        if turn is None or self.session.room is None:
            return ""
        if table.seats[turn].is_free and not self.player.may_move:
            return game_words("prompt.waiting-for-guest")
        return self.absence_prompt()
