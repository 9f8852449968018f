"""What the table screen does about people at other keyboards: consent, chat, coming and going."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from textual import events

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.screens.play.free_seats import FreeSeatCommands
from tui.screens.play.playback import Playback
from tui.session import UserSession
from tui.store.talk import Message, Place
from tui.table.table import Table
from tui.text.words import yes_keys
from tui.widgets.chat import spoken
from tui.widgets.entry_line import EntryLine


class RemotePlay(FreeSeatCommands):
    """The fifth of the layers of the table screen."""

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session, table)
        self.line = EntryLine(session.words("prompt.type"))
        self._told: object = None
        self._seated = False
        self.chat_passed = self.chat_read = len(table.chat)  # lines before the last move, and those seen
        self.playback = Playback(self.player, len(table.match.plies), 0)

    def on_mount(self) -> None:
        if self.session.room:
            self.action_take_back()
            self._arrive()
        self.table.subscribe(self.table_changed, self.session.user)
        self._seated = True

    def _arrive(self) -> None:
        room, inbox, user, table = self.session.room, self.session.inbox, self.session.user, self.table
        assert room and inbox
        with suppress(RefusalError):  # the disk does not answer
            self.playback = Playback(self.player, room.moves_seen(table, user), self.session.pause)
            unread = inbox.agenda.unread.get(Place(table.id), [])
            self.chat_passed = self.chat_read = len(table.chat) - len(unread)
            room.talk.read(user, unread)
        room.note_visit(table, user)
        if inbox.about in (None, table.id):
            inbox.line = None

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
        if self.session.room:
            self.session.room.note_visit(self.table, self.session.user)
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

    def action_undo(self) -> None:
        self._propose(super().action_undo)

    def action_draw(self) -> None:
        self._propose(super().action_draw)

    def _propose(self, ask: Callable[[], object]) -> None:
        """Those who are away find it in the chat."""
        table, before = self.table, self.table.proposal
        ask()
        if self.session.room and (now := table.proposal) and now != before and now.waiting - table.present:
            self.session.room.talk.note(table, now.user, f"asks-{now.kind}")

    def action_chat(self) -> None:
        from tui.screens.dialogs.talk import TalkDialog

        if room := self.session.room:
            table, title = self.table, self.words("action.chat")

            def say(text: str) -> None:
                room.say(table, self.session.user, text, self.player.seen)
                self.chat_read = len(table.chat)

            def lines() -> Sequence[Message]:
                self.chat_read = len(table.chat)
                return table.chat

            self.app.push_screen(TalkDialog(self.session, title, Place(table.id), lines, say))

    def commands(self) -> set[Action]:
        commands = super().commands()
        if self.session.room:
            commands |= {Action.LOBBY, Action.CHAT}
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
        count = len(self.session.heard(self.table.chat[self.chat_read :]))
        chat = Offer(Action.CHAT, self.words("talk.unread", count=count) if count else "")
        if self.may_join:
            return [Offer(Action.CHOOSE, self.words("action.take-seat")), chat]
        if self.way_in:
            return [Offer(Action.CHOOSE, self.words(f"action.{self.way_in.value}")), chat]
        return [chat] if self.session.room else ()

    def unseen_chat(self) -> str:
        """The last line that was said since the last move, for a window without room for the chat."""
        said = self.session.heard(self.table.chat[self.chat_passed :])
        if len(self.table.chat) - self.chat_read == 1 and said:
            self.chat_read += 1
        is_outdated = bool(said) and said[-1].note == "stand-in" and not self._has_stand_in
        return spoken(said[-1], self.words) if said and not is_outdated else ""

    @property
    def _has_stand_in(self) -> bool:
        return any(seat.user is not None and not seat.is_person for seat in self.table.seats)

    def room_prompt(self) -> str:
        """What is more pressing than the game's own line."""
        if self.playback.running:
            number, count = self.playback.progress
            return self.words("prompt.playback", number=number, count=count)
        if self.session.room is None:
            return self.proposal_prompt()
        return self.proposal_prompt() or self.free_seat_prompt() or self.absence_prompt()
