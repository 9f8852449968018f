"""The box: every game by family, with search, filters, a preview, and unfinished games on top."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import catalogue
from tui.actions import Offer, Press
from tui.boards.cycle import stepped, tabbed
from tui.dialogs.help import rules_reader
from tui.dialogs.line import LineEdit
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of, wrap
from tui.paint.shapes import draw_button, draw_heading
from tui.screens.page import Page, paint_lines
from tui.screens.preview import Preview, facts_of
from tui.screens.session import UserSession
from tui.store.seats import shown_names
from tui.store.stored_game import StoredGame
from tui.text.lookup import search

_MOST_UNFINISHED = 3
_FILTERS = {"players": (None, *range(1, 9)), "age": (None, *range(3, 11))}


class _Row(NamedTuple):
    game: str
    stored: StoredGame | None = None


_LOBBY = _Row("")


class Picker(Page):
    """`inviting`: the game is for a table that others are to join."""

    def __init__(self, session: UserSession, *, inviting: bool = False) -> None:
        super().__init__(session)
        self._inviting = inviting
        self._waiting = 0  # tables in the room with a free seat
        self._search = LineEdit(longest=30)
        self._filters: dict[str, int | None] = dict.fromkeys(_FILTERS)
        self._filter: str | None = None  # the one that left and right change
        self._cursor = RowCursor()
        self._unfinished: list[StoredGame] = []
        self._rows: list[_Row] = []
        self._preview: tuple[object, Preview | None] = (None, None)

    def enter(self) -> None:
        database = self.session.host.database
        self._unfinished = self.session.host.games(self.session.user, unfinished=True, most=_MOST_UNFINISHED)
        self._refill()
        if self.session.room:
            self.session.room.viewers.append(self._room_changed)
            self._room_changed()
        if database.trouble:
            self.complaint = self.words.for_game(None).note("trouble", database.trouble)

    def _close_preview(self) -> None:
        if self._preview[1]:
            self._preview[1].close()
        self._preview = (None, None)

    def leave(self) -> None:
        self._close_preview()
        if self.session.room:
            self.session.room.viewers.remove(self._room_changed)

    def _room_changed(self) -> None:
        tables = self.session.room.open_tables() if self.session.room else ()
        waiting = sum(table.has_free_seat and bool(table.present) for table in tables)
        if waiting != self._waiting:
            self._waiting = waiting
            self.session.shell.redraw()

    def _suits(self, game: str) -> bool:
        entry, players, age = catalogue[game], self._filters["players"], self._filters["age"]
        if self._inviting and entry.players == (1,):
            return False
        return (players is None or players in entry.players) and (age is None or entry.age <= age)

    def _refill(self) -> None:
        """Families stay together, in the order of their best match."""
        found = list(filter(self._suits, search(self._search.text)))
        families = list(dict.fromkeys(catalogue[game].family for game in found))
        found.sort(key=lambda game: families.index(catalogue[game].family))
        unfinished = [_Row(stored.game, stored) for stored in self._unfinished if stored.game in found]
        unfinished = [] if self._inviting else unfinished
        lobby = [_LOBBY] * bool(self.session.room and not self._inviting and not self._search.text)
        self._rows = lobby + unfinished + list(map(_Row, found))
        # Who types a name wants that game, not an old one.
        self._cursor = RowCursor(len(unfinished) if self._search.text else min(len(lobby), len(found)))

    @property
    def _current(self) -> _Row | None:
        """The game under the cursor."""
        return self._rows[self._cursor.at] if self._rows and self._rows[self._cursor.at] != _LOBBY else None

    # Keys and clicks

    def type_key(self, key: str, character: str | None) -> bool:
        before = self._search.text
        if self._filter and key.isdecimal():
            self._filters[self._filter] = int(key) if int(key) in _FILTERS[self._filter] else None
        elif key in ("question_mark", "left", "right", "home", "end") or (
            key == "space" and not self._search.text
        ):
            return False
        elif self._search.type_key(key, character):
            self._filter = None
            if self._search.text == before:
                return True
        else:
            return False
        self._refill()
        return True

    def act(self, press: Press) -> None:
        action, row = press.action, self._current
        if action in ("next", "previous"):
            order = [None, *_FILTERS]
            self._filter = tabbed(order, self._filter, action)
        elif action in ("left", "right", "filter"):
            self._filter = press.value or self._filter or "players"
            self._step_filter(self._filter, -1 if action == "left" else 1)
        elif action == "back":
            self._clear_or_open_menu()
        elif action == "history":
            from tui.screens.history import History

            self.session.show(History(self.session))
        elif action == "rules" and row:
            self.open(rules_reader(row.game, self.words))
        elif self._rows and (action == "choose" or press == Press("row", self._cursor.at)):
            self._open_row(row) if row else self.session.go_to_lobby()
        else:
            self._cursor.steer(press, len(self._rows))

    def _step_filter(self, name: str, by: int) -> None:
        choices = _FILTERS[name]
        self._filters[name] = stepped(choices, self._filters[name], by)
        self._refill()

    @property
    def _narrowed(self) -> bool:
        return bool(self._search.text or self._filter or any(self._filters.values()))

    def _clear_or_open_menu(self) -> None:
        if not self._narrowed:
            self.session.go_to_lobby() if self._inviting else self.open_menu()
            return
        self._search, self._filters, self._filter = LineEdit(longest=30), dict.fromkeys(_FILTERS), None
        self._refill()

    def _open_row(self, row: _Row) -> None:
        # Imported now, so that the picker is there sooner.
        from tui.screens.opening import open_game
        from tui.screens.setup import Setup

        if row.stored:
            self.session.show(
                open_game(self.session, self.session.host.find(self.session.user, row.stored.id))
            )
        else:
            self.session.show(
                Setup(
                    self.session, row.game, back=self, count=self._filters["players"], inviting=self._inviting
                )
            )

    def menu_actions(self) -> Sequence[str]:
        return ("history", "rules", "settings", "quit", *["lobby"] * bool(self.session.room))

    def offers(self) -> Sequence[Offer]:
        words, row = self.words, self._current
        return [
            Offer(
                "choose",
                words("action.continue" if row and row.stored else "action.play" if row else "action.open"),
            ),
            *[Offer("right", words("action.change"))] * bool(self._filter),
            Offer("next", words("action.filter")),
            Offer("rules"),
            Offer(
                "back",
                words(
                    "action.clear" if self._narrowed else "action.back" if self._inviting else "action.menu"
                ),
            ),
            Offer("quit", cap=words("key.ctrl-c")),
        ]

    # Painting

    def heading(self) -> tuple[str, str]:
        count = sum(row.stored is None and row != _LOBBY for row in self._rows)
        games = self.words("picker.inviting" if self._inviting else "picker.games", count=count)
        return "Spielkiste", self.words.shown(" · ".join(filter(None, (self.session.profile.name, games))))

    def paint_body(self, canvas: Canvas) -> None:
        wide = canvas.width >= 70
        width = max(26, min(canvas.width - 54, 36)) if wide else canvas.width
        self._paint_controls(canvas.part(Rect(1, 0, width - 1, 3)))
        self._paint_list(canvas.part(Rect(1, 4, width - 1, canvas.height - 4)))
        if wide and (preview := self._current_preview()):
            room = Rect(width + 1, 0, canvas.width - width - 1, canvas.height)
            preview.paint(canvas.part(room))
            canvas.link(room, "choose")

    def _paint_controls(self, canvas: Canvas) -> None:
        field = Rect(0, 1, canvas.width)
        self._search.paint(canvas, field)
        if not self._search.text:
            canvas.text(2, 1, self.words("picker.search"), colours.MUTED)
        x = 0
        for name, value in self._filters.items():
            label = self.words(f"picker.{name}", value=value or self.words("picker.any"))
            ink = colours.GOLD if value else colours.MUTED
            button = draw_button(
                canvas, x, 2, label, current=name == self._filter, ground=colours.BACKDROP, ink=ink
            )
            canvas.link(button, "filter", name)
            x = button.right

    def _paint_list(self, canvas: Canvas) -> None:
        lines: list[tuple[int | None, str]] = []  # each of a row, by its index, or of a heading
        group = None
        for index, row in enumerate(self._rows):
            heading = self.words(_heading_of(row))
            first, *rest = wrap(self._label(row, canvas.width - 2), canvas.width - 2)
            lines += [(None, heading)] * (heading != group)
            lines += [(index, first), *((index, f"  {line}") for line in rest)]
            group = heading
        if not lines:
            canvas.text(0, 1, fit(self.words("picker.nothing"), canvas.width), colours.MUTED)
            return
        at = [index for index, _ in lines].index(self._cursor.at)
        for y, number in enumerate(self._cursor.window(len(lines), canvas.height, at)):
            owner, text = lines[number]
            if owner is None:
                draw_heading(canvas, 0, y, canvas.width, text)
            else:
                paint_row(canvas, y, text, current=owner == self._cursor.at, pointer=number == at)
                canvas.link(Rect(0, y, canvas.width), "row", owner)

    def _label(self, row: _Row, width: int) -> str:
        """An unfinished game's players are named as far as there is room."""
        if row == _LOBBY:
            waiting = [self.words("picker.seats-free", count=self._waiting)] * bool(self._waiting)
            return ": ".join([self.words("action.lobby"), *waiting])
        title = self.words.title(row.game)
        if row.stored is None:
            return title
        label = self.words.shown(f"{title} · {', '.join(shown_names(row.stored.seats, self.words))}")
        return fit(label, width) if width_of(title) + 7 <= width else title

    def _current_preview(self) -> Preview | None:
        row = self._current
        if row and self._preview[0] != (row, self.words):
            self._close_preview()
            stored = row.stored and Preview.of_stored(self.session, row.stored)
            self._preview = ((row, self.words), stored or Preview.of_game(self.session, row.game))
        return self._preview[1] if row else None

    def paint_prompt(self, canvas: Canvas) -> None:
        row, words = self._current, self.words
        if code := self.session.profile.rejoin_code:
            paint_lines(canvas, words("room.code", code=code), colours.GOLD)
            return
        if row is None:
            paint_lines(canvas, words("lobby.help") if self._rows else "")
            return
        if row.stored:
            names = words.listed(shown_names(row.stored.seats, words))
            paint_lines(
                canvas,
                words("picker.stored", title=words.title(row.game), names=names, count=row.stored.moves),
            )
            return
        blurb, facts = words.for_game(row.game)("blurb"), facts_of(row.game, words)
        paint_lines(canvas, blurb)
        if width_of(" ".join([*wrap(blurb, canvas.width - 2)[1:], "", facts])) <= canvas.width - 2:
            canvas.right(canvas.width - 1, 1, facts, colours.GOLD)


def _heading_of(row: _Row) -> str:
    if row == _LOBBY:
        return "picker.room"
    return "picker.unfinished" if row.stored else f"family.{catalogue[row.game].family}"
