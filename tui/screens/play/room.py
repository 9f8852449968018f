"""The part of the table screen that exists only in a room: arriving and leaving, the chat, and the lobby."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from textual.timer import Timer

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.room.open_files import OpenFile
from tui.room.room import Room
from tui.screens.commands import Command, unlisted
from tui.screens.page import Page
from tui.screens.play.live_view import LiveView
from tui.screens.play.part import Part
from tui.screens.play.playback import Playback
from tui.screens.play.room_seats import RoomSeats
from tui.screens.routes import ShowLobby, ShowTournament, SitDown
from tui.store.talk import Channel, Message
from tui.table.player_view import AnyPlayerView
from tui.table.table import Table
from tui.text.figures import time_left
from tui.widgets.chat import spoken
from tui.widgets.rest import after


class RoomPart(Part):
    def __init__(self, page: Page, player: AnyPlayerView, live: LiveView, room: Room) -> None:
        super().__init__(page, player)
        self._live = live
        self._room = room
        self.seats = RoomSeats(page, player, room)
        self.playback = Playback(player, len(player.match.plies), 0)
        self._playback_timer: Timer | None = None
        self._seen_by_last_input = len(player.match.plies)
        self._lines_read = live.chat_before_move = len(self.table.chat)
        self._told_lobby: object = None
        self._sent_to_lobby = False

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.CHAT, self._open_chat),
            Command(Action.REMATCH, self._watch_next_game, self.next_to_watch),
            unlisted(Action.LAST, self.stop_playback, lambda: self.playback.running),
            *self.seats.commands(),
        ]

    def offers(self) -> list[Offer]:
        count = len(self.session.heard(self.table.chat[self._lines_read :]))
        return [
            *self.seats.offers(),
            Offer(Action.CHAT, self.words("talk.unread", count=count) if count else "", urgent=count > 0),
        ]

    # Arriving and leaving

    def arrive(self) -> None:
        """Takes back the user's seats, and plays back what happened since their last visit."""
        room, inbox, table = self._room, self.session.inbox, self.table
        assert inbox
        if table.is_from_file and table.id is None:
            room.put_back(table)
        self.seats.take_back()
        with suppress(RefusalError):  # the games file cannot be read
            self._seen_by_last_input = room.moves_seen(table, self.user)
            self.playback = Playback(self.player, self._seen_by_last_input, self.session.pause)
            unread = inbox.agenda.unread.get(Channel(table.id), [])
            self._lines_read = self._live.chat_before_move = len(table.chat) - len(unread)
            room.point_to_next_game(table, self.user)
        room.note_visit(table, self.user)
        self.session.shell.receipts.request()  # to learn whether this terminal gives any, before a question
        if inbox.about in (None, table.id):
            inbox.line = None

    def leave(self) -> None:
        self._room.note_visit(self.table, self.user, self._surely_seen() if self.session.dropped else None)
        self._room.release(self.table, keep=self.session.dropped)
        if not self.session.dropped:
            self._room.open_files.note(self.user, None)
        elif not self.table.watched:
            self._room.open_files.keep_for_a_while(self.user)
        self._room.refresh_lobbies()

    def note_input(self) -> None:
        self._seen_by_last_input = self.player.seen

    def _surely_seen(self) -> int:
        """A line may have been dead for a while before that is noticed. Only input shows that it was not."""
        seating, later = self.table.seating, range(self._seen_by_last_input, len(self.table.match.plies))
        return next((index for index in later if seating.hand_of(index) != self.user), later.stop)

    def update(self) -> None:
        """Called after the game has been painted."""
        table = self.table
        if table.closed and not self._sent_to_lobby:
            self._sent_to_lobby = True
            tournament = self._room.director.find(table.terms.tournament)
            self.page.post_message(ShowTournament(tournament.uid) if tournament else ShowLobby())
        if not self.session.dropped:
            self._note_way_back()
        shown_in_lobby = (tuple(table.seats), table.match.over, len(table.present), table.id)
        if shown_in_lobby != self._told_lobby:
            self._told_lobby = shown_in_lobby
            self._room.refresh_lobbies()
        if self._live.area.shows_chat:
            self._lines_read = len(table.chat)
        self._note_chat_painted()
        if self.playback.running and not (self._playback_timer or self._live.area.is_animating):
            self._playback_timer = after(self.session.pause, self.page, self._step_playback)

    def time_left(self) -> str:
        """In a slow game, for whoever is to move."""
        stored = self.table.stored
        return time_left(stored.deadline - time.time(), self.words) if stored and stored.deadline else ""

    def _note_way_back(self) -> None:
        """A guest returns to a stored game by its id. A pasted one has none until it goes on."""
        table, files = self.table, self._room.open_files
        if table.is_from_file and table.id is None:
            files.note(self.user, OpenFile(table, self.player.looking_at, self.session.shelf))
        elif files.of(self.user):
            files.note(self.user, None)
            self.session.settings.set("table", table.id)

    def next_to_watch(self) -> Table | None:
        return None if self.table.terms.tournament else self._room.next_to_watch(self.table, self.user)

    def _watch_next_game(self) -> None:
        following = self.next_to_watch()
        assert following
        self.page.post_message(SitDown(following))

    # Playback

    def _step_playback(self) -> None:
        self._playback_timer = None
        if self.playback.running:
            self.playback.step()
            self._live.animate_next_change()
        self.session.shell.redraw()

    def stop_playback(self) -> bool:
        """Returns whether one was running."""
        was_running = self.playback.running
        self.playback.stop()
        return was_running

    def playback_prompt(self) -> str:
        if not self.playback.running:
            return ""
        number, count = self.playback.progress
        return self.words("prompt.playback", number=number, count=count)

    # Chat

    def _note_chat_painted(self) -> None:
        inbox = self.session.inbox
        if inbox and self.page.is_active and not self.session.heard(self.table.chat[self._lines_read :]):
            inbox.note_painted(Channel(self.table.id))

    def _open_chat(self) -> None:
        from tui.screens.dialogs.chat import ChatDialog

        table = self.table

        def say(text: str) -> None:
            self._room.say(table, self.user, text, self.player.seen)
            self._lines_read = len(table.chat)

        def lines() -> Sequence[Message]:
            self._lines_read = len(table.chat)
            return table.chat

        self.page.app.push_screen(
            ChatDialog(self.session, self.words("action.chat"), Channel(table.id), lines, say)
        )

    def latest_chat_line(self) -> str:
        """The last line said since the last move, for a window that has no space for the chat."""
        if self._live.area.shows_chat or self.playback.running:
            return ""
        said = self.session.heard(self.table.chat[self._live.chat_before_move :])
        if not said:
            return ""
        if len(self.table.chat) - self._lines_read == 1:
            self._lines_read += 1
            self._note_chat_painted()
        has_stand_in = any(seat.user is not None and not seat.is_person for seat in self.table.seats)
        is_outdated = said[-1].note == "stand-in" and not has_stand_in
        return "" if is_outdated else spoken(said[-1], self.words)
