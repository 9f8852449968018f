"""Chat at a table, in the lobby, and between two guests. It is stored, and waits for the absent."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from rules.notes import Note, RefusalError
from tui.room.limits import Limits, RateCounter
from tui.room.news import News
from tui.room.people import People
from tui.store.database import Change, Database
from tui.store.guests import delete_unread_from
from tui.store.inbox import messages_at, unread_by
from tui.store.talk import LOBBY, Channel, Message, between, insert_and_trim, insert_message, mark_read
from tui.table.table import Table
from tui.text.plain import without_controls

_CACHED_CHANNELS = 50


class Chat:
    """A message is unread until `read` is called, even for a guest who is connected: the line may be dead."""

    def __init__(
        self,
        database: Database,
        limits: Limits,
        people: People,
        news: News,
        refresh_lobby: Callable[[], object],
    ) -> None:
        self._database = database
        self._limits = limits
        self._people = people
        self._news = news
        self._refresh_lobby = refresh_lobby
        self._chatted = RateCounter(limits.chat_seconds)
        self._lines: dict[Channel, list[Message]] = {}  # a cache, with the latest used channel last

    def lines(self, channel: Channel) -> list[Message]:
        """Of the lobby, or of two guests. A table has its own `chat`."""
        lines = self._lines.pop(channel, None)
        self._lines[channel] = lines = messages_at(self._database, channel) if lines is None else lines
        if len(self._lines) > _CACHED_CHANNELS:
            del self._lines[next(iter(self._lines))]
        return lines

    def _message(self, channel: Channel, user: str, text: str, note: str = "") -> Message:
        limits = self._limits
        if len(text) > limits.chat_length:
            raise RefusalError("chat-too-long", most=limits.chat_length)
        if not note:
            if self._chatted.count(user) >= limits.chat_lines:
                raise RefusalError("chat-too-fast", most=limits.chat_lines, seconds=limits.chat_seconds)
            self._chatted.add(user)
        return Message(0, *channel, user, self._people.name(user), without_controls(text), note, time.time())

    # At a table

    def say(self, table: Table, user: str, text: str) -> None:
        if len(table.chat) >= self._limits.chat_kept:
            raise RefusalError("chat-full", most=self._limits.chat_kept)
        self._add(table, self._message(Channel(table.id), user, text))

    def note(self, table: Table, user: str, code: str, text: str = "") -> None:
        """A line about what `user` has done, worded `said.<code>`. A full chat takes no more of them."""
        if len(table.chat) < self._limits.chat_kept:
            self._add(table, self._message(Channel(table.id), user, text, code))

    def _add(self, table: Table, message: Message) -> None:
        invited = set() if table.match.over else {seat.invited for seat in table.seats if seat.invited}
        guests = {table.terms.owner, *table.others(message.sender), *invited} - {message.sender}
        readers = [
            guest for guest in guests if message.note or not self._people.refuses(guest, message.sender)
        ]
        table.chat.append(message)
        self._store(table, message, readers)
        line = Note("message", message=message, game=table.match.game)
        for reader in readers:
            if reader in table.present:
                self._news.invalidate(reader)
            else:
                self._news.send(reader, line, None if reader in invited else table.id)
        table.notify_viewers()

    def _store(self, table: Table, message: Message, readers: list[str]) -> None:
        """If the disk fails or the game is not stored yet, it is tried again later, as a move is."""
        change = partial(insert_message, message=message._replace(game=table.id), readers=readers)
        saved = table.id is None or (table.id > 0 and self._database.write(change))
        self._database.set_retry(message, None if saved else partial(self._store, table, message, readers))

    # Elsewhere

    def say_in_lobby(self, user: str, text: str) -> None:
        """It is for everybody, and so is unread only for those who have the lobby's chat open."""
        following = [guest for guest, inbox in self._news.inboxes.items() if inbox.reading == LOBBY]
        readers = [guest for guest in following if guest != user and not self._people.refuses(guest, user)]
        self._save(self._message(LOBBY, user, text), readers)
        for reader in readers:
            self._news.invalidate(reader)
        self._refresh_lobby()

    def write(self, user: str, other: str, text: str, note: str = "") -> None:
        """To one guest alone."""
        channel, name, inbox = between(user, other), self._people.name(other), self._news.inboxes.get(other)
        if self._people.is_banned(other):
            raise RefusalError("banned", name=name)
        if self._people.refuses(other, user):
            raise RefusalError("refuses-you", name=name)
        if (
            sum(each.channel == channel for each in unread_by(self._database, other))
            >= self._limits.chat_unread
        ):
            raise RefusalError("too-many-unread", name=name, most=self._limits.chat_unread)
        message = self._message(channel, user, text, note)
        self._save(message, [other])
        if not (inbox and inbox.reading == channel):
            self._news.send(other, Note("message", message=message, game=""))
        self._news.invalidate(other)

    def notify(self, user: str, other: str, note: str, text: str) -> None:
        """A line about what `user` has done that `other` must learn of, whatever they refuse."""
        message = self._message(between(user, other), user, text, note)
        self._save(message, [other])
        self._news.send(other, Note("message", message=message, game=""))

    def _save(self, message: Message, readers: list[str]) -> None:
        lines, most = self.lines(message.channel), self._limits.chat_kept

        self._write(partial(insert_and_trim, message=message, readers=readers, most=most))
        lines[:] = [*lines, message][-most:]

    def _write(self, change: Change) -> None:
        if not self._database.write(change):
            raise RefusalError("not-saved")

    def withdraw_unread(self, sender: str, tables: Iterable[Table]) -> None:
        """Deletes the sender's lines that somebody has yet to read, also at these open tables."""
        if not delete_unread_from(self._database, sender):
            return
        self._lines.clear()
        for table in tables:
            if table.id and any(line.sender == sender for line in table.chat):
                stored = {line.said for line in messages_at(self._database, Channel(table.id))}
                table.chat = [line for line in table.chat if line.sender != sender or line.said in stored]
                table.notify_viewers()
        for user, inbox in self._news.inboxes.items():
            message = inbox.line.details.get("message") if inbox.line else None
            if isinstance(message, Message) and message.sender == sender:
                inbox.line = None
            self._news.invalidate(user)

    def read(self, user: str, messages: list[Message]) -> None:
        if messages:
            self._database.write(partial(mark_read, guest=user, messages=messages))
            self._news.invalidate(user)
