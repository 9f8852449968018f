"""How news reaches the guests who are connected, on whichever screen they are."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rules.notes import Note, RefusalError
from tui.room.agenda import Agenda, agenda_of, due_user
from tui.store.talk import Channel, Message
from tui.table.host import Host
from tui.table.table import Table

_READING_SECONDS = 5  # a key clears a line of news only once it is this old


class Inbox:
    """One guest's. `line` is the latest news, about the table `about` or else about the lobby.

    The agenda is cached until `invalidate` is called, so a move at the guest's own table costs no query.
    """

    def __init__(self, host: Host, user: str, redraw: Callable[[], object]) -> None:
        self._host = host
        self._user = user
        self._redraw = redraw
        self._agenda: Agenda | None = None
        self._received, self._is_read = 0.0, False
        self.line: Note | None = None
        self.about: int | None = None
        self.rings = False
        self.reading: Channel | None = None  # the chat that they have open
        self._painted: dict[int, Message] = {}  # unread messages, by their ids

    @property
    def agenda(self) -> Agenda:
        if self._agenda is None:
            self._agenda = Agenda.empty()
            with suppress(RefusalError):  # the disk does not answer
                self._agenda = agenda_of(self._host, self._user)
        return self._agenda

    def invalidate(self) -> None:
        self._agenda = None
        self._redraw()

    def receive(self, line: Note, about: int | None) -> None:
        self.line, self.about, self.rings = line, about, True
        self._received, self._is_read = time.monotonic(), False
        self.invalidate()

    def note_painted(self, channel: Channel) -> None:
        """The screen shows the messages of this channel."""
        self._painted |= {message.id: message for message in self.agenda.unread.get(channel, ())}

    def note_key(self) -> list[Message]:
        """Returns the messages that the guest has now read, having acted on a screen that showed them."""
        self._is_read = time.monotonic() - self._received > _READING_SECONDS
        painted, self._painted = self._painted, {}
        return list(painted.values())

    def line_to_show(self) -> Note | None:
        """A line that has been read goes only now, so that the key which ends it could still follow it."""
        if self._is_read:
            self.line = None
        return self.line


class News:
    def __init__(self) -> None:
        self.inboxes: dict[str, Inbox] = {}

    @contextmanager
    def listening(self, user: str, inbox: Inbox) -> Iterator[None]:
        self.inboxes[user] = inbox
        try:
            yield
        finally:
            if self.inboxes.get(user) is inbox:  # else they have come in again
                del self.inboxes[user]

    def send(self, user: str, line: Note, about: int | None = None) -> None:
        """Its words are `news.<code>`. `about` is the id of the table that it calls to."""
        if inbox := self.inboxes.get(user):
            inbox.receive(line, about)

    def invalidate(self, user: str) -> None:
        if inbox := self.inboxes.get(user):
            inbox.invalidate()


class TableNews:
    """Tells the guests of one table who are not at it what has changed there."""

    def __init__(self, news: News, table: Table, *, is_new: bool) -> None:
        self._news = news
        self._remember(table)
        if is_new:
            self._invited = set[str]()

    def _remember(self, table: Table) -> None:
        self._over, self._due = table.match.over, due_user(table.seats, table.match.turn)
        self._seated = {table.terms.owner, *(seat.user for seat in table.seats if seat.user is not None)}
        self._invited = {seat.invited for seat in table.seats if seat.invited and not self._over}

    def __call__(self, table: Table) -> None:
        was_over, was_due, seated, invited = self._over, self._due, self._seated, self._invited
        self._remember(table)
        for user in (seated | invited | self._seated | self._invited) - table.present:
            if user not in self._news.inboxes:
                continue
            game, others = (
                table.match.game,
                ", ".join(map(table.seating.name_of, sorted(self._seated - {user}))),
            )
            if user in self._invited - invited:
                self._news.send(
                    user, Note("invited", name=table.seating.name_of(table.terms.owner), game=game)
                )
            elif user in seated and others and self._over and not was_over:
                self._news.send(user, Note("over", name=others, game=game), table.id)
            elif user in seated and others and self._due == user != was_due:
                self._news.send(user, Note("turn", name=others, game=game), table.id)
            else:
                self._news.invalidate(user)
