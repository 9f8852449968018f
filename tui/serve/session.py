"""One guest's time in the room, by whichever door: it runs their app, within the room's limits."""

import asyncio
import contextvars
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress

from rules.notes import Note, RefusalError
from tui.room.invitations import withdraw_banned
from tui.room.names import Account, user_of
from tui.room.room import Room
from tui.room.tournaments import withdraw_banned_players
from tui.serve.collector import Collector
from tui.serve.door import Door
from tui.session import UserProfile
from tui.shell.guest_app import GuestApp
from tui.store.guests import note_guest
from tui.text.words import Words

log = logging.getLogger("spielkiste")

LAST_WORDS_SECONDS = 2  # for a client to read the farewell, before the connection is cut
_POLL_SECONDS = 2  # between two checks for what `spielkiste guests` has changed
_MOTION = re.compile(rb"\x1b\[<3[2-5];\d{1,4};\d{1,4}M")
_STALE_MOTION = re.compile(rb"%s(?=%s)" % (_MOTION.pattern, _MOTION.pattern))

AppMaker = Callable[[Room, UserProfile, Callable[[str], None], tuple[int, int]], GuestApp]


class Hall:
    """What the SSH and web sessions share. `sessions` holds the latest session of each user in the room."""

    def __init__(self, room: Room, door: Door, words: Words) -> None:
        self.room = room
        self.door = door
        self.words = words  # in the host's language
        self.sessions: dict[str, Session] = {}
        self.collector = Collector(room.guests)
        self.link: Callable[[int | None], str] | None = None  # while the room is open to browsers
        self._polling: asyncio.Task[None] | None = None

    def follow_host(self) -> None:
        """Carries out what `spielkiste guests` has stored: now, and whenever that changes."""
        self.apply_host_changes()
        self._polling = asyncio.create_task(self._poll(), context=contextvars.Context())

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                self.apply_host_changes()
            except Exception:
                log.exception("fault in carrying out a ban or freeing a name")

    def apply_host_changes(self) -> None:
        with suppress(RefusalError):  # the games file cannot be read, which is logged
            if self.door.names.claims.follow_others():
                for session in list(self.sessions.values()):
                    if why := session.account.reason_to_leave():
                        session.dismiss(why)
                withdraw_banned_players(self.room)
                withdraw_banned(self.room)

    async def close(self) -> None:
        """Ends every session, and tells its guest why."""
        if self._polling:
            self._polling.cancel()
        sessions = list(self.sessions.values())
        for session in sessions:
            session.dismiss("stopping")
        if tasks := [session.task for session in sessions if session.task]:
            await asyncio.wait(tasks, timeout=10)
            await asyncio.sleep(0.2)  # for the last words to leave


class Session:
    """A subclass sends to the guest, by `_unsent`, `_write` and `_close`."""

    account: Account

    def __init__(self, hall: Hall, name: str, address: str) -> None:
        self._hall = hall
        self._room = hall.room
        self._name = name
        self._user = user_of(name)
        self._address = address
        self._app: GuestApp | None = None
        self._farewell = ""
        self._second = self._received = 0
        self.task: asyncio.Task[None] | None = None

    def _unsent(self) -> int:
        """The bytes that the guest has not taken yet."""
        raise NotImplementedError

    def _write(self, data: bytes) -> None:
        raise NotImplementedError

    def _close(self, why: str, last_words: list[str]) -> None:
        raise NotImplementedError

    def _start(
        self, make_app: AppMaker, account: Account, profile: UserProfile, columns: int, rows: int
    ) -> None:
        """`profile` says what the guest's terminal is like."""
        self.account = account
        profile = profile._replace(
            user=self._user,
            name=self._name,
            device_code=account.new_device_code,
            link=profile.link or self._hall.link,
        )
        # A fresh context each, or one guest's app would take another's for its own.
        context = contextvars.Context()
        self._app = context.run(make_app, self._room, profile, self._send, (80, 24))
        self.resize(columns, rows)
        self.task = asyncio.create_task(self._run(self._app), context=context)

    async def _run(self, app: GuestApp) -> None:
        sessions = self._hall.sessions
        if earlier := sessions.get(self._user):
            earlier.dismiss("replaced")
        sessions[self._user], self._room.guests[self._user] = self, self._name
        self._room.accounts[self._user] = self.account
        log.info("%a came from %s", self._name, self._address)
        try:
            self._room.refresh_lobbies()
            note_guest(self._room.database, self._user, self._name)
            await app.serve()
        except Exception:
            log.exception("fault in the app of %a", self._user)
            app.failed = True
        finally:
            if sessions.get(self._user) is self:
                del sessions[self._user], self._room.guests[self._user], self._room.accounts[self._user]
                note_guest(self._room.database, self._user, self._name)
            self._room.refresh_lobbies()
            words, code = app.session.words, app.session.profile.rejoin_code
            why = "fault" if app.failed else self._farewell
            lines = self._farewell_lines(words, why)
            if code and self.account.has_code(code):
                lines.append(words("room.code", code=code))
            self._app = None
            self._close(why, lines)
            log.info("%a left", self._name)
            self._hall.collector.guest_left()

    def _farewell_lines(self, words: Words, why: str) -> list[str]:
        """Why the connection ends, and whether the guest's games are safe."""
        self._room.catch_up()
        lines, trouble = [words(f"farewell.{why}")] if why else [], self._room.database.trouble
        if trouble and self._room.unsaved_games(self._user):
            cause = words(f"trouble.{trouble.code}.short")
            lines.append(words("farewell.lost" if why == "stopping" else "farewell.unsaved", cause=cause))
        elif why not in ("", "replaced", "banned"):
            lines.append(words("farewell.saved"))
        return lines

    @property
    def is_running(self) -> bool:
        return self._app is not None and not self._app.session.dropped

    def dismiss(self, why: str = "") -> None:
        if self._app and self.is_running:
            self._farewell = why
            self._app.dismiss()

    def _send(self, text: str) -> None:
        """Writing never blocks, so a guest who stops reading is dropped before their output piles up."""
        if self._unsent() > self._room.limits.unsent_bytes:
            self.dismiss("not-reading")
        else:
            self._write(text.encode(errors="replace"))

    def feed(self, data: bytes) -> None:
        self._hall.collector.note_activity()
        if self._app and not (data := self._app.take_file(data)):
            return
        # A mouse that is swept across the window sends more than anybody types, and most of it is stale.
        data = _STALE_MOTION.sub(b"", data)
        if self._within_input_limit(len(data) // 4 if _MOTION.fullmatch(data) else len(data)) and self._app:
            self._app.feed(data, self._room.limits.input_bytes)

    def _within_input_limit(self, cost: int) -> bool:
        """Whether this second's input allows so many bytes more. The guest is told once if not."""
        second, most = int(time.monotonic()), self._room.limits.input_bytes
        before = self._received if second == self._second else 0
        self._second, self._received = second, before + cost
        if self._app and before <= most < self._received:
            self._app.drop_input()
        return self._received <= most

    def resize(self, columns: int, rows: int) -> None:
        limits = self._room.limits
        if self._app:
            self._app.set_window(min(columns or 80, limits.columns), min(rows or 24, limits.rows))
            if columns > limits.columns or rows > limits.rows:
                self._app.complain(Note("window-too-large", columns=limits.columns, rows=limits.rows))
