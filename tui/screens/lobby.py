"""Who is in the room, and which tables are open."""

from collections.abc import Sequence
from functools import partial

from tui.actions import Offer, Press
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.paint.shapes import draw_heading
from tui.screens.opening import open_game
from tui.screens.page import Page, paint_lines
from tui.screens.picker import Picker
from tui.screens.session import UserSession
from tui.store.seats import shown_names
from tui.table.room import OpenTable, Room

_GUESTS_WIDTH = 22


class Lobby(Page):
    """The row after the tables opens a new one. The cursor stays with its table when the list changes."""

    def __init__(self, session: UserSession, room: Room) -> None:
        super().__init__(session)
        self._room = room
        self._tables: Sequence[OpenTable] = ()
        self._cursor = RowCursor()

    def enter(self) -> None:
        self._tables = self._room.open_tables()
        self._room.viewers.append(self.session.shell.redraw)

    def leave(self) -> None:
        self._room.viewers.remove(self.session.shell.redraw)

    @property
    def _current(self) -> OpenTable | None:
        return self._tables[self._cursor.at] if self._cursor.at < len(self._tables) else None

    def sync(self) -> None:
        current, was_empty, self._tables = self._current, not self._tables, self._room.open_tables()
        ids = [table.id for table in self._tables]
        self._cursor.at = (
            ids.index(current.id) if current and current.id in ids else 0 if was_empty else len(ids)
        )

    def _way_in(self, table: OpenTable) -> str:
        if any(seat.user == self.session.user for seat in table.seats):
            return "continue"
        return "take-seat" if table.has_free_seat else "watch"

    def act(self, press: Press) -> None:
        table = self._current
        if press.action == "back":
            self.session.go_home()
        elif press.action == "rematch":
            self.session.show(Picker(self.session, inviting=True))
        elif press.action in ("choose", "turn") or press == Press("row", self._cursor.at):
            if table is None:
                self.act(Press("rematch"))
            else:
                self._go_to(table, join=press.action != "turn" and self._way_in(table) == "take-seat")
        else:
            self._cursor.steer(press, len(self._tables) + 1)

    def _go_to(self, listed: OpenTable, *, join: bool) -> None:
        sit_down = partial(self._room.take_seat, user=self.session.user) if join else None
        self.session.show(open_game(self.session, self._room.find_table(listed.id), sit_down))

    def heading(self) -> tuple[str, str]:
        return self.words("action.lobby"), self.words.shown(self.session.profile.name)

    def offers(self) -> Sequence[Offer]:
        words, table = self.words, self._current
        way = self._way_in(table) if table else "new-table"
        return [
            Offer("choose", words(f"action.{way}")),
            *[Offer("turn", words("action.watch"))] * (way == "take-seat"),
            *[Offer("rematch", words("action.new-table"))] * bool(table),
            Offer("menu"),
            Offer("back"),
        ]

    def paint_body(self, canvas: Canvas) -> None:
        area, side = canvas.area.inset(1, 1), _GUESTS_WIDTH if canvas.width >= 60 else 0
        self._paint_tables(canvas.part(area._replace(width=area.width - side - bool(side))))
        if side:
            self._paint_guests(canvas.part(Rect(area.right - side, area.y, side, area.height)))

    def _paint_tables(self, canvas: Canvas) -> None:
        words = self.words
        canvas.fill(canvas.area, colours.FELT)
        canvas.text(2, 1, words("lobby.tables", count=len(self._tables)), colours.ON_FELT, bold=True)
        rows = canvas.part(Rect(1, 3, canvas.width - 2, canvas.height - 3))
        for slot, index in enumerate(self._cursor.window(len(self._tables) + 1, max(1, rows.height // 3))):
            card = rows.part(Rect(0, 3 * slot, rows.width, 2))
            card.fill(card.area, colours.PANEL)
            card.link(card.area, "row", index)
            if index == len(self._tables):
                title, state, names = words("action.new-table"), "", words("lobby.new-table")
            else:
                table = self._tables[index]
                title, names = words.title(table.game), ", ".join(shown_names(table.seats, words))
                state = words(f"lobby.{_state_of(table)}")
            paint_row(card, 0, title, state, current=index == self._cursor.at)
            card.text(2, 1, fit(names, card.width - 3), colours.MUTED)

    def _paint_guests(self, canvas: Canvas) -> None:
        words, guests = self.words, sorted(self._room.guests.items())
        canvas.fill(canvas.area, colours.PANEL)
        draw_heading(canvas, 1, 1, canvas.width - 2, words("lobby.guests", count=len(guests)))
        busy = {user for table in self._tables for user in table.present}
        shown = guests if len(guests) <= canvas.height - 3 else guests[: max(0, canvas.height - 4)]
        for y, (user, name) in enumerate(shown, 2):
            canvas.text(1, y, "●" if user in busy else "○", colours.MUTED if user in busy else colours.GOOD)
            canvas.text(3, y, fit(words.shown(name), canvas.width - 4), bold=user == self.session.user)
        if len(shown) < len(guests):
            canvas.text(3, 2 + len(shown), words("lobby.more", count=len(guests) - len(shown)), colours.MUTED)

    def paint_prompt(self, canvas: Canvas) -> None:
        code = self.session.profile.rejoin_code
        text = self.words("room.code", code=code) if code else self.words("lobby.help")
        paint_lines(canvas, text, colours.GOLD if code else colours.MUTED)


def _state_of(table: OpenTable) -> str:
    if table.has_free_seat:
        return "free-seat"
    return "resting" if not table.present else "playing" if table.terms.dice == "program" else "sheet"
