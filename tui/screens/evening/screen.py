"""Between two games: the evening's tally, who plays on, and what."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules import catalogue
from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.boards.panels.report import counting_of, evening_name
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.model.tournament import FEWEST_PLAYERS, MOST_PLAYERS, Tournament
from tui.scoring.outcome import Tie
from tui.screens import keys
from tui.screens.commands import Command, passed_to, refuse, unlisted
from tui.screens.dialogs.evening_details import EveningDetails
from tui.screens.dialogs.form import FormDialog
from tui.screens.dialogs.kitty import Cashier
from tui.screens.dialogs.names import NamesDialog
from tui.screens.dialogs.new_tournament import new_tournament
from tui.screens.evening.entries import EveningEntry, card_lines, label_of
from tui.screens.evening.people import PeopleTable
from tui.screens.option_rows import check_options, option_rows
from tui.screens.routes import OpenGame, ShowHistory, ShowReport, ShowTournament, SitDown
from tui.screens.searching import SearchingPage
from tui.session import UserSession
from tui.setup.draft import kinds_of_dice
from tui.setup.evening import EveningDraft, NewTournament
from tui.setup.picks import Pick, find_picks
from tui.styles import sheets
from tui.table.table import Table
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.form import Choice
from tui.widgets.rest import Rest
from tui.widgets.row_list import Row, RowList

_SWITCHES = (Action.NEXT, Action.PREVIOUS, Action.LEFT, Action.RIGHT)
_MOVES = (Action.EARLIER, Action.LATER)
_BOX_COLUMNS = 5  # the pointer and `[x]`


class EveningScreen(SearchingPage):
    """Enter starts the next game that has not been played yet, with the same people."""

    CSS_PATH = sheets("row_table", "evening")
    BINDINGS = keys.EVENING

    def __init__(self, session: UserSession, table: Table | None) -> None:
        super().__init__(session, reserved="?+#=!")
        self._table = table
        self.draft = EveningDraft(session.host, session.settings, session.user, table)
        self._tournaments = self.draft.tournaments()
        self._list = RowList[EveningEntry](focusable=False)
        self._people = PeopleTable(session, self.draft, self.cap_of)
        self._card = Chip(Action.HOUSE_RULES, id="next-game")
        self._played: set[Pick] = set()
        self._rest = Rest(self)
        self._rested: EveningEntry | None = None  # the one whose blurb and house rules are shown
        self._passing: EveningEntry | None = None

    def compose_body(self) -> ComposeResult:
        games = Vertical(self.search, self._list, id="evening-games")
        yield Horizontal(games, Vertical(self._people, self._card, id="evening-side"), id="body")

    def on_mount(self) -> None:
        self.refill()
        self._rested = self._passing = self._list.current
        self.update()
        if not self.draft.people:
            self.call_later(self.action_join)

    @property
    def _on_people(self) -> bool:
        return self.focused is self._people

    def refill(self, current: EveningEntry | None = None) -> None:
        """What is due stands on top: a Stechen, a game that was left, and the one that is suggested."""
        draft, words, typed = self.draft, self.words, self.search.value
        picks = list(filter(draft.suits, find_picks(self.session.settings, typed)))
        rows: list[Row[EveningEntry]] = []
        self._played = draft.played()
        if not typed:
            picks = draft.in_order(picks)
            suggested = draft.suggest(picks)
            due: list[EveningEntry] = [*draft.ties, *draft.unfinished[:2], *self._tournaments[:2]]
            due += filter(None, [suggested])
            rows = [Row(words("action.evening")), *map(self._row, due), Row(words("evening.other-games"))]
            picks = [pick for pick in picks if pick != suggested]
            goes_on = draft.after_stechen or not self._table
            if current not in (*due, *picks, NewTournament()):
                current = due[0] if due and goes_on and due[0] not in self._optional else suggested
        offered = list(map(self._row, draft.new_tournaments(typed)))
        if typed and offered:
            offered.insert(0, Row(words("tournament.as")))
        at = next((at for at, pick in enumerate(picks) if pick.is_new), len(picks))  # before a new free sheet
        listed = list(map(self._row, picks))
        self._list.show_rows([*rows, *listed[:at], *offered, *listed[at:]], current)

    @property
    def _optional(self) -> list[Tie]:
        """A Stechen is only offered, but one that has ended in a tie goes on."""
        return [] if self.draft.after_stechen else self.draft.ties

    def _row(self, entry: EveningEntry) -> Row[EveningEntry]:
        is_played = isinstance(entry, Pick) and entry in self._played
        return Row(label_of(entry, self.words), entry, "✓" if is_played else "")

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The table of people has its own keys for moving. At the end of a search, → is the screen's."""
        wanted = Action(parameters[0]) if action == "perform" else None
        if self._on_people and wanted in (Action.PAGE_UP, Action.PAGE_DOWN, Action.FIRST, Action.LAST):
            return False
        return (wanted is Action.RIGHT and self.search.cursor_at_end) or super().check_action(
            action, parameters
        )

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self.action_choose),
            unlisted(Action.RIGHT, lambda: self.perform(Action.HOUSE_RULES), lambda: not self._on_people),
            *passed_to(lambda _: self._switch_side(), _SWITCHES),
            Command(Action.JOIN, self.action_join),
            unlisted(Action.EARLIER, partial(self._move_person, -1), lambda: self._on_people),
            unlisted(Action.LATER, partial(self._move_person, 1), lambda: self._on_people),
            Command(
                Action.RULES, self.action_rules, lambda: isinstance(self._list.current, Pick | StoredGame)
            ),
            Command(Action.HOUSE_RULES, self.action_house_rules, self._has_house_rules),
            Command(Action.NEW_TOURNAMENT, self._new_tournament, lambda: self.draft.new_tournaments("")),
            Command(Action.DETAILS, self.action_details),
            Command(
                Action.SETTLE,
                self.action_settle,
                lambda: self.draft.report.standings,
                why_not=refuse("nothing-to-settle"),
            ),
            Command(Action.FINE, self._ask_for_fine, lambda: self.draft.evening.kept and self._names()),
            Command(Action.HISTORY, lambda: self.post_message(ShowHistory("evenings"))),
            *super().commands(),
        ]

    def _names(self) -> list[str]:
        return [seat.name for seat, _ in self.draft.people if seat.is_person]

    def _ask_for_fine(self) -> None:
        self.draft.save()  # it may have lapsed, or not be stored yet
        evening = self.draft.evening
        Cashier(self, evening.group, self._read_again, evening).ask_who_is_fined(self._names())

    def _switch_side(self) -> None:
        self.set_focus(self.search if self._on_people else self._people)
        self._people.show_cursor = self._on_people

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """One click on a person is enough. A finger has to mark a name to move it, so it taps the box."""
        if self._list.region.contains_point(event.screen_offset):
            self.set_focus(self.search)
        self._people.show_cursor = self._on_people
        if self._on_people and event.style.meta.get("row", -1) >= 0:
            self._people.go_to(event.style.meta["row"])
            self._people.suppress_click()
            is_on_name = event.screen_x - self._people.region.x > _BOX_COLUMNS and not self._command
            if not (is_on_name and self.session.profile.by_touch):
                with self.guard():
                    self.action_choose()

    @property
    def _command(self) -> Action | None:
        return self._people.command if self._on_people else None

    def action_choose(self) -> None:
        entry, draft, session = self._list.current, self.draft, self.session
        if self._command:
            self.perform(self._command)
        elif self._on_people:
            draft.toggle(self._people.index)
            self.refill(entry)
        elif not draft.people:
            self.action_join()
        elif entry is None:
            raise RefusalError("no-game-fits", count=len(draft.seats))
        elif isinstance(entry, Tie):
            self.post_message(SitDown(draft.open_stechen(entry)))
        elif isinstance(entry, StoredGame):
            self.post_message(OpenGame(session.host.find(session.user, entry.id)))
        elif isinstance(entry, Tournament):
            self.post_message(ShowTournament(entry.uid))
        elif isinstance(entry, NewTournament):
            self._new_tournament(entry.game)
        elif entry.is_blank:
            self.perform(Action.HOUSE_RULES)
        else:
            self._start(entry)

    def _new_tournament(self, game: str | None = None) -> None:
        new_tournament(self, [seat.name for seat in self.draft.seats], game)

    def _start(self, pick: Pick) -> None:
        check_options(catalogue[pick.game], self.draft.options(pick), self.words)
        self.post_message(SitDown(self.draft.open_table(pick)))

    def _next_game_rows(self, pick: Pick) -> list[Choice]:
        draft, words, kinds = self.draft, self.words, kinds_of_dice(catalogue[pick.game])
        starter = words(f"evening.starter.{draft.starter}", name=shown_names(draft.order, words)[0])
        dice, help = words(f"setup.dice.{draft.dice}"), words(f"setup.help.{draft.dice}")
        return [
            *(
                row._replace(spaced=False)
                for row in option_rows(catalogue[pick.game], draft.options(pick), words)
            ),
            Choice(words("evening.starter"), starter, draft.step_starter, help=words("evening.starter.help")),
            Choice(words("setup.dice"), dice, partial(draft.step_dice, kinds), help=help, shown=bool(kinds)),
        ]

    def _has_house_rules(self) -> bool:
        return isinstance(self._list.current, Pick) and bool(self.draft.seats)

    def action_house_rules(self) -> None:
        pick, words = self._list.current, self.words
        assert isinstance(pick, Pick)
        rows, start = partial(self._next_game_rows, pick), partial(self._start, pick)
        self.app.push_screen(FormDialog(self.session, pick.called(words), rows, start, words("action.start")))

    def action_join(self) -> None:
        """Next to the person under the cursor, or else last."""
        people = self.draft.people
        behind = len(people) - self._people.index - 1 if self._on_people and not self._command else 0

        def join(names: list[str]) -> None:
            self.draft.join(names, len(people) - behind)
            self._show_people()

        self.app.push_screen(NamesDialog(self.session, join, many=not self.draft.seats))

    def _show_people(self) -> None:
        self.set_focus(self.search)
        self._people.go_to(0)
        self.refill(self._list.current)
        self._fill_people()

    def action_details(self) -> None:
        def change(**details: Any) -> None:
            self.draft.change(**details)
            self._show_people()

        self.app.push_screen(EveningDetails(self.session, self.draft.evening, change))

    def _move_person(self, by: int) -> None:
        if not self._command:
            self._people.go_to(self.draft.move(self._people.index, by))

    def action_settle(self) -> None:
        self.post_message(ShowReport(self.draft.evening, ending=True, back=self._read_again))

    def _read_again(self) -> None:
        self.draft.read_again()
        self._people.invalidate()

    def action_rules(self) -> None:
        entry = self._list.current
        assert isinstance(entry, Pick | StoredGame)
        self.show_rules(entry.game)

    def action_back(self) -> None:
        table = self._table
        if self.search.value:
            self.search.value = ""
        elif table is None or not table.match.plies:
            self.action_leave()
        elif table.id is None:
            self.post_message(SitDown(table))
        else:
            try:
                self.post_message(OpenGame(self.session.host.find(self.session.user, table.id)))
            except RefusalError:  # it has been deleted
                self.action_leave()

    # What is shown

    def heading(self) -> tuple[str, str]:
        words, evening = self.words, self.draft.evening
        parts = [evening_name(evening, words)]
        if self.app.size.width >= 70:
            parts.append(counting_of(evening, words))
        return words("evening.title"), words.shown(" · ").join(parts)

    def offers(self) -> Sequence[Offer]:
        words = self.words
        if self._on_people:  # by keys the same on every row, or a step would send them all again
            moves = () if self._command and self.session.profile.by_touch else _MOVES
            return [
                Offer(Action.CHOOSE, for_keys=not self._command),
                Offer(Action.NEXT, words("evening.to-games"), for_keys=True),
                *(Offer(way, words(f"evening.{way.value}"), urgent=True) for way in moves),
                Offer(Action.MENU),
                Offer(Action.BACK),
            ]
        return [
            Offer(Action.CHOOSE, words("action.start")),
            Offer(Action.NEXT, words("evening.to-people"), for_keys=True),
            Offer(Action.RULES),
            Offer(Action.HOUSE_RULES, cap=words.key_for(Action.RIGHT)),
            Offer(Action.BACK),
        ]

    def update_body(self) -> None:
        super().update_body()
        self._people.show_cursor = self._on_people
        self.query_one("#body").set_class(self.app.size.width < 60, "narrow")
        self._list.set_class(self._on_people, "resting")
        self._fill_people()
        if self._list.current != self._passing:
            self._passing = self._list.current
            self._rest.then(self._come_to_rest)
        self._card.display = self.app.size.height >= 18
        self._card.show(Content("\n").join(card_lines(self._rested, self.draft, self.words)))

    def _come_to_rest(self) -> None:
        self._rested = self._list.current
        self.session.shell.redraw()

    def _fill_people(self) -> None:
        if self._people.fill():
            self.refill(self._list.current)

    def prompt_lines(self, width: int) -> list[Content]:
        words, draft, entry = self.words, self.draft, self._rested
        if self._on_people:
            help = f"evening.help.{self._command.value}" if self._command else "evening.help"
            return lines_of(words(help), width, "$muted")
        if self._list.current is None:
            nobody = words("refused.no-game-fits", count=len(draft.seats)) if draft.people else ""
            return lines_of(nobody, width, "$muted")
        if ties := [entry] if isinstance(entry, Tie) else draft.ties if not self.search.value else []:
            names = words.listed(shown_names(draft.tied(ties[-1]), words))
            then = words("evening.tie.enter" if isinstance(entry, Tie) else "evening.tie.above")
            return lines_of(f"{words(f'evening.tie.{ties[-1].place}', names=names)} {then}", width, "$gold")
        if isinstance(entry, NewTournament):
            return lines_of(words("tournament.help", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS), width)
        return lines_of(words.for_game(entry.game)("blurb"), width) if isinstance(entry, Pick) else []
