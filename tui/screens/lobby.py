"""Who is in the room, and which tables are open."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from tui.actions import Action, Offer
from tui.screens.keys import bind
from tui.screens.page import Page
from tui.screens.routes import GoHome, OpenGame
from tui.session import UserSession
from tui.store.seats import shown_names
from tui.styles import sheets
from tui.table.room import OpenTable, Room
from tui.widgets.bars import lines_of
from tui.widgets.guest_list import GuestList
from tui.widgets.row_list import Row, RowList
from tui.widgets.text import Label

_NEW_TABLE = 0  # no table has this id


class LobbyScreen(Page):
    """The row after the tables opens a new one. The cursor stays with its table when the list changes."""

    CSS_PATH = sheets("lobby")
    BINDINGS: ClassVar[list[BindingType]] = [bind(Action.WATCH, "w"), bind(Action.NEW_TABLE, "n")]

    def __init__(self, session: UserSession, room: Room) -> None:
        super().__init__(session)
        self._room = room
        self._tables: dict[int, OpenTable] = {}
        self._count = Label()
        self._list = RowList[int]()
        self._guests = GuestList()
        self._listed: object = None

    def compose_body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._count, self._list, id="tables"), self._guests, id="body")

    def on_mount(self) -> None:
        self._room.viewers.append(self.session.shell.redraw)
        self.set_focus(self._list)
        self.update()

    def on_unmount(self) -> None:
        self._room.viewers.remove(self.session.shell.redraw)

    @property
    def _current(self) -> OpenTable | None:
        return self._tables.get(self._list.current or _NEW_TABLE)

    def _way_in(self, table: OpenTable) -> str:
        if any(seat.user == self.session.user for seat in table.seats):
            return "continue"
        return "take-seat" if table.has_free_seat else "watch"

    # Keys and clicks

    def on_option_list_option_selected(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        self._go_to_table(join=self._current is not None and self._way_in(self._current) == "take-seat")

    def action_watch(self) -> None:
        self._go_to_table(join=False)

    def _go_to_table(self, *, join: bool) -> None:
        if self._current:
            self.post_message(OpenGame(self._room.find_table(self._current.id), join))
        else:
            self.action_new_table()

    def action_new_table(self) -> None:
        self.post_message(GoHome(inviting=True))

    def action_back(self) -> None:
        self.action_leave()

    # What is shown

    def heading(self) -> tuple[str, str]:
        return self.words("action.lobby"), self.words.shown(self.session.profile.name)

    def offers(self) -> Sequence[Offer]:
        way = self._way_in(self._current) if self._current else "new-table"
        offers = [Offer(Action.CHOOSE, self.words(f"action.{way}"))]
        if way == "take-seat":
            offers.append(Offer(Action.WATCH))
        if self._current:
            offers.append(Offer(Action.NEW_TABLE))
        return [*offers, Offer(Action.MENU), Offer(Action.BACK)]

    def update_body(self) -> None:
        words, tables, (width, height) = self.words, self._room.open_tables(), self.app.size
        if self._listed != (tables, words):
            self._listed = (tables, words)
            self._fill_list(tables)
        self._count.show(words("lobby.tables", count=len(tables)))
        self._guests.display = width >= 60
        busy = {user for table in tables for user in table.present}
        self._guests.show_guests(self._room.guests, busy, self.session.user, words, height - 8)

    def _fill_list(self, tables: Sequence[OpenTable]) -> None:
        words, rows = self.words, list[Row[int]]()
        current = self._list.current if self._tables else None
        self._tables = {table.id: table for table in tables}
        for table in tables:
            state, names = words(f"lobby.{_state_of(table)}"), ", ".join(shown_names(table.seats, words))
            rows += [Row(words.title(table.game), table.id, state, names), Row()]
        rows.append(Row(words("action.new-table"), _NEW_TABLE, detail=words("lobby.new-table")))
        self._list.show_rows(rows, current if current is None or current in self._tables else _NEW_TABLE)

    def prompt_lines(self, width: int) -> list[Content]:
        if code := self.session.profile.rejoin_code:
            return lines_of(self.words("room.code", code=code), width, "$gold")
        return lines_of(self.words("lobby.help"), width, "$muted")


def _state_of(table: OpenTable) -> str:
    if table.has_free_seat:
        return "free-seat"
    if not table.present:
        return "resting"
    return "playing" if table.terms.dice == "program" else "sheet"
