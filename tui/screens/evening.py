"""Between two games: the evening's tally, who plays on, and what."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules import catalogue
from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Action, Offer, Press
from tui.screens.dialogs.ask import Ask
from tui.screens.keys import bind
from tui.screens.routes import OpenGame, SitDown
from tui.screens.searching import SearchingPage
from tui.session import UserSession
from tui.store.seats import shown_names
from tui.styles import sheets
from tui.table.evening import Evening
from tui.table.lineup import remember_players, usual_rules
from tui.table.table import Table
from tui.text.lookup import search
from tui.widgets.bars import lines_of
from tui.widgets.field import Field
from tui.widgets.rest import Rest
from tui.widgets.row_list import Row, RowList
from tui.widgets.row_table import Column, RowTable
from tui.widgets.text import Label, heading

_SWITCHES = (Action.NEXT, Action.PREVIOUS, Action.LEFT, Action.RIGHT)


class EveningScreen(SearchingPage):
    """Enter starts the next game of the box that has not been played yet, with the same people."""

    CSS_PATH = sheets("row_table", "evening")
    BINDINGS: ClassVar[list[BindingType]] = [bind(Action.JOIN, "plus", "+", priority=True)]

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session, reserved="?+")
        self._table = table
        self._evening = Evening(session.host, session.user, table)
        self._list = RowList[str](focusable=False)
        self._people = RowTable(id="people", header_height=2)
        self._listed: object = None
        self._heading, self._facts = Label(), Label()
        self._rest = Rest(self)
        self._rested: str | None = None  # the game whose blurb is shown
        self._passing: str | None = None

    def compose_body(self) -> ComposeResult:
        games = Vertical(self.search, self._heading, self._list, self._facts, id="evening-games")
        yield Horizontal(games, self._people, id="body")

    def on_mount(self) -> None:
        self.refill()
        games = [row.value for row in self._list.rows if row.value]
        self._list.show_rows(self._list.rows, self._evening.suggest(games))
        self._rested = self._list.current
        self.update()

    @property
    def _on_people(self) -> bool:
        return self.focused is self._people

    def refill(self) -> None:
        """The cursor stays on its game if it can."""
        played = {game.game for game in self._evening.played}
        games = filter(self._evening.suits, search(self.search.value))
        rows = [Row(self.words.title(game), game, "✓" if game in played else "") for game in games]
        self._list.show_rows(rows, None if self.search.value else self._list.current)

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The table of people has its own keys for moving."""
        moves = (Action.PAGE_UP, Action.PAGE_DOWN, Action.FIRST, Action.LAST)
        if self._on_people and action == "perform" and Action(parameters[0]) in moves:
            return False
        return super().check_action(action, parameters)

    def act(self, press: Press) -> None:
        if press in _SWITCHES:
            self.set_focus(self.search if self._on_people else self._people)
            self._people.show_cursor = self._on_people
        else:
            super().act(press)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """One click on a person is enough."""
        if self._list.region.contains_point(event.screen_offset):
            self.set_focus(self.search)
        self._people.show_cursor = self._on_people
        if self._on_people and event.style.meta.get("row", -1) >= 0:
            self._people.go_to(event.style.meta["row"])
            self._people.suppress_click()
            self.action_choose()

    def action_choose(self) -> None:
        game, evening = self._list.current, self._evening
        if self._on_people and self._people.index == len(evening.people):
            self.action_join()
        elif self._on_people:
            evening.toggle(self._people.index)
            self.refill()
        elif game is None:
            raise RefusalError("no-game-fits", count=len(evening.seats))
        else:
            table = evening.open_table(game, usual_rules(self.session.settings, catalogue[game])[1])
            remember_players(self.session.settings, evening.seats)
            self.post_message(SitDown(table))

    def action_join(self) -> None:
        """Next to the person under the cursor, or else last."""
        index = self._people.index + 1 if self._on_people else len(self._evening.people)

        def join(name: str) -> None:
            self._evening.join(name, index)
            self.set_focus(self.search)
            self._people.go_to(0)
            self.refill()
            self._fill_people()

        words, field = self.words, Field(longest=LONGEST_NAME)
        self.app.push_screen(Ask(self.session, words("action.join"), words("evening.who"), field, join))

    def action_rules(self) -> None:
        if self._list.current:
            self.show_rules(self._list.current)

    def action_back(self) -> None:
        if self.search.value:
            self.search.value = ""
        elif self._table.id is None:
            self.post_message(SitDown(self._table))
        else:
            self.post_message(OpenGame(self.session.host.find(self.session.user, self._table.id)))

    # What is shown

    def heading(self) -> tuple[str, str]:
        return self.words("evening.title"), self.words("evening.games", count=len(self._evening.played))

    def offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer(Action.CHOOSE, words("evening.toggle" if self._on_people else "action.start")),
            Offer(Action.NEXT, words("evening.to-games" if self._on_people else "evening.to-people")),
            Offer(Action.JOIN),
            Offer(Action.RULES),
            Offer(Action.BACK),
        ]

    def update_body(self) -> None:
        super().update_body()
        self._people.show_cursor = self._on_people
        narrow, words = self.app.size.width < 60, self.words
        self.query_one("#body").set_class(narrow, "narrow")
        self._heading.show(heading(words("action.evening"), self.app.size.width))
        self._facts.display = not narrow
        length = words("evening.length", minutes=catalogue[self._rested].minutes) if self._rested else ""
        self._facts.show(Content.styled(length, "$muted"))
        self._list.set_class(self._on_people, "resting")
        self._fill_people()

    def _fill_people(self) -> None:
        words, people = self.words, list(self._evening.people)
        columns, rows = self.app.size
        self._people.row_height = 2 if columns >= 60 and 2 * len(people) <= rows - 11 else 1
        if (listed := (people, words, self._people.row_height)) != self._listed:
            self._listed = listed
            heads = [Column(words(f"records.{head}"), 8, right=True) for head in ("won", "lost")]
            self._people.show_rows(
                [Column(""), *heads], len(people) + 1, self._person_row, self._people.index
            )
            self._list.show_rows(
                [row._replace(text=words.title(row.value or "")) for row in self._list.rows],
                self._list.current,
            )

    def _person_row(self, index: int) -> list[Text]:
        evening, inks = self._evening, self.app.theme_variables
        if index >= len(evening.people):
            return [Text(f"+ {self.words('action.join')}", inks["pencil"]), Text(), Text()]
        (seat, plays), names = (
            evening.people[index],
            shown_names([seat for seat, _ in evening.people], self.words),
        )
        tally, leads = evening.tally(seat), evening.leads(seat)
        return [
            Text(f"[x] {names[index]}", "bold") if plays else Text(f"[ ] {names[index]}", inks["pencil"]),
            Text(
                f"★ {tally.won}" if leads else str(tally.won),
                f"bold {inks['red-ink' if leads else 'blue-ink']}",
            ),
            Text(str(tally.lost), inks["blue-ink"]),
        ]

    def _show_blurb(self) -> None:
        self._rested = self._list.current
        self.session.shell.redraw()

    def prompt_lines(self, width: int) -> list[Content]:
        words, game = self.words, self._list.current
        if self._on_people:
            return lines_of(words("evening.help"), width, "$muted")
        if game != self._passing:
            self._passing = game
            self._rest.then(self._show_blurb)
        if game and self._rested:
            return lines_of(words.for_game(self._rested)("blurb"), width)
        if game:
            return []
        return lines_of(words("refused.no-game-fits", count=len(self._evening.seats)), width, "$muted")
