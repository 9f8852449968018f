"""A guest's home: what waits for them, which tables are open, who is in the room, and what they say."""

import time
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from tui.actions import Action, Offer
from tui.model.game import StoredGame
from tui.room import invitations
from tui.room.people import refused_in
from tui.room.room import Room
from tui.screens import keys
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.chat import ChatDialog
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.dialogs.people import PeopleDialog
from tui.screens.head_to_head import record_sentence
from tui.screens.lobby.rows import NEW_TABLE, LobbyRow, lobby_rows
from tui.screens.page import Page
from tui.screens.routes import GoHome, OpenGame, ShowTournament
from tui.session import UserSession
from tui.store.talk import LOBBY, between
from tui.styles import sheets
from tui.widgets.bars import lines_of
from tui.widgets.chat import ChatPanel, chat_lines
from tui.widgets.guest_list import GuestList
from tui.widgets.row_list import RowList

_NARROW = 70  # columns, below which the people and the chat are only in their dialogs


class LobbyScreen(Page):
    """Once it has been moved, the cursor stays with its game when the list changes."""

    CSS_PATH = sheets("lobby")
    BINDINGS = keys.LOBBY
    PLACES_IN_MENU = (Action.LEAVE, Action.RATINGS, Action.TOURNAMENTS, Action.OPEN_GAME, Action.SETTINGS)

    def __init__(self, session: UserSession, room: Room, *, answering: bool = False) -> None:
        super().__init__(session)
        assert session.inbox
        self._room, self._inbox = room, session.inbox
        self._list = RowList[LobbyRow](heading_style="bold $on-felt")
        self._guests = GuestList()
        self._chat = ChatPanel()
        self._side = Vertical(self._guests, self._chat, id="company")
        self._listed: object = None
        self._answering = answering

    def compose_body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._list, id="tables"), self._side, id="body")

    def on_mount(self) -> None:
        self._room.viewers.append(self.session.shell.redraw)
        self.set_focus(self._list)
        self.update()

    def on_unmount(self) -> None:
        self._room.viewers.remove(self.session.shell.redraw)

    @property
    def _current(self) -> LobbyRow:
        return self._list.current or NEW_TABLE

    @property
    def _unanswered(self) -> StoredGame | None:
        """The game under the cursor, if this guest has invited somebody to it."""
        game = self._inbox.agenda.games.get(self._current.channel.game or 0)
        return game if game and game.invited and game.terms.owner == self.session.user else None

    @property
    def _with_banned_guest(self) -> StoredGame | None:
        """The game under the cursor, if this guest may close it because of a ban."""
        game = self._inbox.agenda.games.get(self._current.channel.game or 0)
        if game is None or game.over:
            return None
        may_close = invitations.may_close_after_ban(self._room, game.seats, game.terms, self.session.user)
        return game if may_close else None

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self.action_choose),
            unlisted(Action.WATCH, self._watch, lambda: self._current.way in ("take-seat", "watch")),
            unlisted(Action.DECLINE, self._decline, lambda: self._current.way == "accept"),
            unlisted(Action.DECLINE, self._ask_to_withdraw, lambda: self._unanswered),
            unlisted(Action.DECLINE, self._ask_to_close, lambda: self._with_banned_guest),
            Command(Action.NEW_TABLE, self.action_new_table),
            Command(Action.PEOPLE, self.action_people),
            Command(Action.CHAT, self.action_chat),
            *super().commands(),
        ]

    # Tables and invitations

    def on_option_list_option_selected(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        (way, channel, tournament), user = self._current, self.session.user
        if tournament:
            self.post_message(ShowTournament(tournament))
        elif channel.pair:
            self._write_to(next(iter(set(channel.pair.split("\n")) - {user}), user))
        elif way == "read" and channel == LOBBY:
            self.action_chat()
        elif channel.game is None:
            self.action_new_table()
        elif way == "accept":
            self.post_message(OpenGame(self._room.find_invitation(channel.game, user), join=True))
        else:
            self.post_message(OpenGame(self._room.find_table(channel.game, user), join=way == "take-seat"))

    def _watch(self) -> None:
        game = self._current.channel.game
        assert game
        self.post_message(OpenGame(self._room.find_table(game, self.session.user)))

    def action_new_table(self) -> None:
        self.post_message(GoHome(inviting=True))

    def _decline(self) -> None:
        game = self._current.channel.game
        assert game
        invitations.decline(self._room, game, self.session.user)

    def _ask_to_withdraw(self) -> None:
        game = self._unanswered
        assert game
        title, question = self.words("action.withdraw"), self.words("withdraw.question")
        self.app.push_screen(Question(self.session, title, question, partial(self._withdraw, game.id)))

    def _ask_to_close(self) -> None:
        game = self._with_banned_guest
        assert game
        close = partial(invitations.close_game, self._room, game.id, self.session.user)
        title, question = self.words("action.close-table"), self.words("close-table.banned")
        self.app.push_screen(Question(self.session, title, question, close))

    def _withdraw(self, id: int) -> None:
        """Also closes the table, unless somebody else sits at it or its host plays for the invited guest."""
        room, user = self._room, self.session.user
        table = room.resume(room.find_table(id, user))
        if table.seating.awaited and not table.others(user):
            invitations.close_table(room, table, user)
            return
        for guest in filter(None, [seat.invited for seat in table.seats]):
            invitations.withdraw(room, table, user, guest)
        room.release(table, keep=True)

    def action_back(self) -> None:
        self.action_leave()

    # People

    def action_chat(self) -> None:
        chat, title = self._room.chat, self.words("talk.lobby")
        say = partial(chat.say_in_lobby, self.session.user)
        self.app.push_screen(ChatDialog(self.session, title, LOBBY, partial(chat.lines, LOBBY), say))

    def action_people(self) -> None:
        self.app.push_screen(PeopleDialog(self.session, self.words("action.people"), self._choose_person))

    def _choose_person(self, other: str) -> None:
        self.in_turns(partial(self._show_person, other))

    async def _show_person(self, other: str) -> None:
        session, words, name = self.session, self.words, self._room.people.name(other)
        record = await record_sentence(session, other)
        refused = other in refused_in(session.settings)
        refuse = partial(
            invitations.set_refusing, self._room, session.settings, session.user, other, refusing=not refused
        )
        items = [
            Item(words("people.invite"), partial(self.post_message, GoHome(inviting=True, guest=name))),
            Item(words("people.write"), partial(self._write_to, other)),
            Item(words("people.refuse"), refuse),
        ]
        items = [Item(words("people.allow"), refuse)] if refused else items
        await self.app.push_screen(Menu(session, words.shown(name), items, record))

    def _write_to(self, other: str) -> None:
        chat, user = self._room.chat, self.session.user
        channel, title = between(user, other), self.words("talk.with", name=self._room.people.name(other))
        lines, say = partial(chat.lines, channel), partial(chat.write, user, other)
        self.app.push_screen(ChatDialog(self.session, title, channel, lines, say))

    # What is shown

    def heading(self) -> tuple[str, str]:
        aside = [self.session.profile.name]
        if self.app.size.width < _NARROW:
            aside.append(self.words("lobby.guests", count=len(self._room.guests)))
        return self.words("action.lobby"), self.words.shown(" · ".join(aside))

    def offers(self) -> Sequence[Offer]:
        words, way = self.words, self._current.way
        offers = [Offer(Action.CHOOSE, words(f"action.{way}"))]
        if self.can(Action.DECLINE):
            label = "home.withdraw" if self._unanswered else "action.close-table"
            offers.append(Offer(Action.DECLINE, words("home.decline" if way == "accept" else label)))
        if way == "take-seat":
            offers.append(Offer(Action.WATCH))
        offers += [Offer(Action.PEOPLE), Offer(Action.CHAT)]
        if way != "new-table":
            offers.append(Offer(Action.NEW_TABLE))
        return [*offers, Offer(Action.MENU), Offer(Action.BACK, words("home.games"))]

    def next_game_offer(self) -> Offer | None:
        """None, because the list already shows every game that waits."""
        return None

    def update_body(self) -> None:
        words, user, (width, height) = self.words, self.session.user, self.app.size
        agenda, tables = self._inbox.agenda, self._room.open_tables()
        public = [table for table in tables if not table.terms.private]
        if self._listed != (listed := (agenda, public, words, time.time() // 60)):
            self._listed = listed
            rows = list(lobby_rows(agenda, public, user, words))
            self._list.show_rows(rows, self._entry_for_cursor([row.value for row in rows if row.value]))
        self._side.display = width >= _NARROW
        if self._side.display:
            self._update_side({user for table in tables for user in table.present}, width, height - 6)

    def _entry_for_cursor(self, entries: Sequence[LobbyRow]) -> LobbyRow | None:
        """A cursor whose row has gone must not land on one where Enter accepts or joins."""
        current = self._list.current
        if current is None and self._answering:
            return next((each for each in entries if each.way in ("accept", "answer", "read")), None)
        if current is None or (current == NEW_TABLE and len(self._list.rows) == 1):
            return None
        alike = [each for each in entries if each[1:] == current[1:] and each.way != "take-seat"]
        safe = [each for each in entries if each.way not in ("accept", "take-seat")]
        return current if current in entries else [*alike, *safe][0]

    def _update_side(self, busy: Collection[str], columns: int, rows: int) -> None:
        guests, said = self._room.guests, self.session.heard(self._room.chat.lines(LOBBY))
        self._side.styles.width = width = max(22, min(44, columns * 3 // 10))
        self._guests.styles.height = used = max(4, min(len(guests) + 3, rows // 2))
        self._guests.show_guests(guests, busy, self.session.user, self.words, width - 2, used - 2)
        self._chat.show_chat(said, self.words, width, max(2, rows - used - 1))

    def prompt_lines(self, width: int) -> list[Content]:
        if code := self.session.profile.rejoin_code:
            return lines_of(self.words("room.code", code=code), width, "$gold")
        if not self._side.display and (said := self.session.heard(self._room.chat.lines(LOBBY))):
            return chat_lines(said[-1:], self.words, width)
        return lines_of(
            self.words("home.help" if self._inbox.agenda.calls() else "lobby.help"), width, "$muted"
        )
