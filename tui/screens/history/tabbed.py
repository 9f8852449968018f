"""A screen of tabs, each of which is a table, a picture or both."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from tui.actions import Action, Leaf, Offer, Press, Target
from tui.cycle import stepped
from tui.history.book import Book
from tui.model.game import StoredGame
from tui.paint.canvas import Canvas, fit
from tui.scoring.kitty import Kitty
from tui.scoring.report import Report
from tui.scoring.season import Season
from tui.screens import keys
from tui.screens.commands import Command, only_while, passed_to, unlisted
from tui.screens.page import Job, Page
from tui.session import UserSession
from tui.styles import sheets
from tui.text.words import Words
from tui.widgets.bars import lines_of
from tui.widgets.canvas_widget import ScoreSheet
from tui.widgets.chip import Chip
from tui.widgets.preview import Preview
from tui.widgets.row_table import Column, RowTable
from tui.widgets.text import Label

_WITH_PREVIEW, _PREVIEW, _TAB = 116, 55, 10  # columns
_ABOVE = 2  # rows, with the tabs


class _ShowTab(Target):
    index: int


class Tab:
    """Its label is `records.<name>`. `index` is the row under the cursor."""

    name: ClassVar[str]

    def __init__(self, page: "TabbedPage") -> None:
        self.page = page
        self.index = 0

    @property
    def words(self) -> Words:
        return self.page.words

    async def load(self) -> None:
        """Before it is first shown, and after each change to what is stored."""

    @property
    def count(self) -> int:
        return 0

    def nothing(self) -> str:
        """In the place of a table without rows."""
        return ""

    def selection(self) -> str:
        """What it is narrowed down to, if it can be."""
        return ""

    def columns(self, width: int) -> list[Column]:
        return []

    def row(self, index: int, width: int) -> Sequence[str]:
        return []

    def picture_rows(self, rows: int) -> int:
        """How many of the rows its picture takes, under the table."""
        return 0

    def paint(self, canvas: Canvas) -> None:
        pass

    def previewed(self) -> StoredGame | None:
        return None

    def prompt(self) -> str:
        return ""

    def commands(self) -> Iterable[Command]:
        """They are available only while this tab is shown and loaded."""
        return ()

    def offers(self) -> list[Offer]:
        """For the footer, the most needed first."""
        return []

    def scroll(self, rows: int) -> None:
        """For a tab whose picture is longer than the screen."""


class TabbedPage(Page):
    CSS_PATH = sheets("row_table", "history")
    BINDINGS = keys.HISTORY

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self.book = Book(session.host, session.user)
        self.tabs: Sequence[Tab] = ()
        self.tab = Tab(self)
        self.loaded: set[Tab] = set()
        self._table = RowTable()
        self._selection = Chip(Action.FILTER, id="selection")
        self._nothing = Label(id="nothing")
        self._picture = ScoreSheet()
        self._preview = Preview(session)
        self._listed: object = None

    def compose_body(self) -> ComposeResult:
        self._chips = [Chip(_ShowTab(index)) for index in range(len(self.tabs))]
        tabs = Horizontal(*self._chips, id="tabs")
        with Horizontal(id="body"):
            yield Vertical(tabs, self._selection, self._nothing, self._table, self._picture, id="past")
            yield self._preview

    def on_mount(self) -> None:
        self.show_tab(self.tab)
        self.update()

    def before_input(self) -> None:
        super().before_input()
        self._fill_table()

    # What the tabs need

    def show_tab(self, tab: Tab) -> None:
        self.tab, self._listed = tab, None
        if tab not in self.loaded:
            self.in_turns(self._load)

    async def _load(self) -> None:
        tab = self.tab
        await tab.load()
        self.loaded.add(tab)
        self._listed = None

    def changed(self, change: Job | None = None) -> None:
        """Makes any `change`, and has the tabs load anew what is stored and selected."""
        self._note_cursor()
        self.loaded.clear()
        self._listed = None
        self.in_turns(change, self._load)

    def export(self, subject: Report | Season | Kitty) -> None:
        from tui.screens.dialogs.export import export_menu

        self.app.push_screen(export_menu(self, subject))

    # Keys and clicks

    @property
    def _is_ready(self) -> bool:
        return self.tab in self.loaded

    def _note_cursor(self) -> None:
        if self._listed and self._table.display:
            self.tab.index = self._table.index

    def perform(self, press: Press) -> None:
        self._note_cursor()
        super().perform(press)

    def commands(self) -> Iterable[Command]:
        for tab in self.tabs:
            yield from only_while(partial(self._shows, tab), tab.commands())
        yield from passed_to(lambda _: self._step_tab(1), (Action.NEXT, Action.RIGHT))
        yield from passed_to(lambda _: self._step_tab(-1), (Action.PREVIOUS, Action.LEFT))
        yield unlisted(Action.UP, lambda: self.tab.scroll(-1))
        yield unlisted(Action.DOWN, lambda: self.tab.scroll(1))
        yield from super().commands()

    def _shows(self, tab: Tab) -> bool:
        return tab is self.tab and self._is_ready

    def _step_tab(self, by: int) -> None:
        self.show_tab(stepped(self.tabs, self.tab, by))

    def act_on(self, target: Target) -> None:
        if isinstance(target, _ShowTab):
            self.show_tab(self.tabs[target.index])
        elif isinstance(target, Leaf):
            self.tab.scroll(target.rows)

    def on_data_table_row_selected(self) -> None:
        with self.guard():
            self.perform(Action.CHOOSE)

    # What is shown

    def offers(self) -> Sequence[Offer]:
        following = Offer(Action.NEXT, self.words(f"records.{stepped(self.tabs, self.tab, 1).name}"))
        own = [offer for offer in self.tab.offers() if self.can(offer.action)] if self._is_ready else []
        other_tab = [following._replace(for_keys=True)] if len(self.tabs) > 1 else []
        return [*own[:1], *other_tab, *own[1:], Offer(Action.MENU), Offer(Action.BACK)]

    def update_body(self) -> None:
        self._note_cursor()
        for tab, chip in zip(self.tabs, self._chips, strict=True):
            chip.show(self.words(f"records.{tab.name}"), layout=True)
            chip.set_class(tab is self.tab, "current")
        self.query_one("#tabs").display = len(self.tabs) > 1
        self.query_one("#tabs").set_class(len(self.tabs) * _TAB > self.app.size.width, "narrow")
        self._fill_table()
        self._preview.follow(self.tab.previewed() if self._is_ready else None)
        (columns, rows), selection = self.app.size, self.tab.selection()
        self._selection.display = bool(selection)
        self._selection.show(fit(selection, columns - 4), layout=True)
        room = rows - 2 - self.prompt_rows - _ABOVE - 2 * bool(selection)
        height = max(0, self.tab.picture_rows(room)) if self._is_ready else 0
        self._picture.display, self._picture.styles.height = height > 0, height
        if height:
            canvas = Canvas(columns - 2, height, self.session.terminal)
            self.tab.paint(canvas)
            self._picture.show(canvas)

    def _fill_table(self) -> None:
        tab, width = self.tab, self.app.size.width
        if self._listed == (listed := (self.words, width, self._is_ready)):
            return
        self._note_cursor()
        self._listed, count = listed, tab.count if self._is_ready else 0
        tab.index = max(0, min(tab.index, count - 1)) if count else tab.index
        self._preview.display = width >= _WITH_PREVIEW and bool(count) and tab.previewed() is not None
        width -= _PREVIEW if self._preview.display else 0
        nothing = "" if count else tab.nothing() if self._is_ready else self.words("records.counting")
        self._nothing.show(nothing, layout=True)
        self._nothing.display, self._table.display = bool(nothing), bool(count)
        if count:
            self._table.show_rows(tab.columns(width), count, partial(tab.row, width=width), tab.index)
        self.set_focus(self._table if count else None)

    def prompt_lines(self, width: int) -> list[Content]:
        return lines_of(self.tab.prompt() if self._is_ready else "", width, "$muted")
