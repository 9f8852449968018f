"""One tournament: its cross table, and the games of each round."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from rules import catalogue
from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.export.tournament import player_names, state_of, terms_of, title_of
from tui.history.tournaments import PLAYED, Tournaments
from tui.model.tournament import Verdict
from tui.paint.canvas import width_of
from tui.scoring.cross_table import Fixture
from tui.screens import keys
from tui.screens.commands import Command, only_while, passed_to, unlisted
from tui.screens.dialogs.export import export_menu
from tui.screens.option_rows import option_rows
from tui.screens.page import Page
from tui.screens.routes import ShowTournaments, SitDown
from tui.screens.tournament.entering import Entering
from tui.screens.tournament.rows import CrossRows, Entry, due_entry, game_rows, invitation_rows, is_own
from tui.screens.tournament.rulings import Rulings, verdict_text
from tui.session import UserSession
from tui.styles import sheets
from tui.widgets.bars import lines_of
from tui.widgets.row_list import RowList
from tui.widgets.row_table import RowTable

_BESIDE_RESULTS = 44  # columns, in a window that has them
_HEAD_ROWS, _ROWS_FOR_A_ROUND = 2, 7


class TournamentScreen(Page):
    """The cursor is on the game that is due, and goes on to the next when that is decided."""

    CSS_PATH = sheets("row_table", "tournament")
    BINDINGS = keys.TOURNAMENT

    def __init__(self, session: UserSession, uid: str) -> None:
        super().__init__(session)
        self._director = session.host.director
        self._tournaments = Tournaments(session.host, session.user)
        self._director.advance(self._tournaments.find(uid).uid)
        self.standing, self._version = self._tournaments.standing(uid), self._director.version
        self._rulings = Rulings(self, self._tournaments)
        self._entering = session.room and Entering(self, session.room, lambda: self.standing.tournament)
        self._cross = RowTable(id="cross", header_height=_HEAD_ROWS)
        self._games = RowList[Entry]()
        self._due: Entry | None = None
        self._listed: object = None

    def compose_body(self) -> ComposeResult:
        yield Vertical(self._cross, self._games, id="body")

    def on_mount(self) -> None:
        self._director.viewers.append(self.session.shell.redraw)
        self.set_focus(self._games)
        self.update()

    def on_unmount(self) -> None:
        self._director.viewers.remove(self.session.shell.redraw)

    @property
    def _on_players(self) -> bool:
        return self.focused is self._cross

    @property
    def _fixture(self) -> Fixture | None:
        """The one under the cursor."""
        entry, fixtures = self._games.current, self.standing.fixtures
        return fixtures[entry.number] if entry and fixtures and not self._on_players else None

    @property
    def _verdicts(self) -> list[Verdict]:
        return (
            self._tournaments.verdicts_for(self.standing.tournament, self._fixture) if self._fixture else []
        )

    # Commands

    def commands(self) -> Iterable[Command]:
        words, rulings = self.words, self._rulings
        once_begun = [
            unlisted(Action.CHOOSE, self._sit_down, self._has_table),
            unlisted(Action.CHOOSE, self._ask_for_verdict, lambda: self._verdicts),
            unlisted(Action.CHOOSE, self._ask_about_player, self._may_rule_on_player),
            *passed_to(lambda _: self._switch_side(), (Action.NEXT, Action.PREVIOUS)),
            Command(Action.RESULT, self._ask_for_verdict, lambda: self._verdicts, label=self._result_label),
            Command(
                Action.RETIRE,
                lambda: rulings.ask_who_withdraws(self.standing),
                lambda: rulings.players_to_withdraw(self.standing),
            ),
            Command(Action.EXPORT, lambda: self.app.push_screen(export_menu(self, self.standing))),
        ]
        return [
            *(self._entering.commands() if self._entering else ()),
            *only_while(lambda: self.standing.tournament.begun, once_begun),
            Command(
                Action.DELETE,
                lambda: rulings.ask_to_delete(self.standing),
                lambda: self.session.user == self.standing.tournament.organiser,
                label=partial(words, "tournament.delete"),
            ),
            Command(Action.HOUSE_RULES, self._show_house_rules, lambda: self.standing.tournament.options),
            Command(Action.RULES, lambda: self.show_rules(self.standing.tournament.game)),
            *super().commands(),
        ]

    def before_input(self) -> None:
        """A key typed ahead is meant for what the one before it has brought about."""
        super().before_input()
        self.update_body()

    def on_option_list_option_selected(self) -> None:
        with self.guard():
            self.perform(Action.CHOOSE)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._cross.show_cursor = self._on_players
        if self._on_players and event.style.meta.get("row", -1) >= 0:
            self._cross.go_to(event.style.meta["row"])

    def _switch_side(self) -> None:
        self.set_focus(self._games if self._on_players else self._cross)

    def _has_table(self) -> bool:
        if (fixture := self._fixture) is None or fixture.source not in (None, "played"):
            return False
        return bool(fixture.game) or self.standing.tournament.is_at_one_keyboard

    def _sit_down(self) -> None:
        assert self._fixture
        uid, pairing = self.standing.tournament.uid, self._fixture.pairing.number
        self.post_message(SitDown(self._tournaments.table_for(uid, pairing)))

    def _ask_for_verdict(self) -> None:
        assert self._fixture
        self._rulings.ask_for_verdict(self.standing, self._fixture)

    def _result_label(self) -> str:
        return self.words("action.result" if PLAYED[0] in self._verdicts else "tournament.forfeit")

    @property
    def _player(self) -> int:
        return self.standing.lines[self._cross.index].player

    def _may_rule_on_player(self) -> bool:
        return self._on_players and self._player in self._rulings.players_to_withdraw(self.standing)

    def _ask_about_player(self) -> None:
        self._rulings.ask_about_player(self.standing, self._player)

    def _show_house_rules(self) -> None:
        from tui.screens.dialogs.reader import Reader

        tournament = self.standing.tournament
        rows = option_rows(catalogue[tournament.game], dict(tournament.options), self.words)
        rules = [f"{row.label}: {row.value}" for row in rows]

        def lay_out(width: int) -> list[Content]:
            return [line for rule in rules for line in lines_of(rule, width)]

        self.app.push_screen(Reader(self.session, self.words("action.house-rules"), lay_out))

    def action_back(self) -> None:
        if self.session.room:
            self.action_lobby()
        else:
            self.post_message(ShowTournaments())

    # What is shown

    def heading(self) -> tuple[str, str]:
        words, tournament = self.words, self.standing.tournament
        title, aside = title_of(tournament, words), words.shown(" · ").join(terms_of(tournament, words))
        return title, aside if width_of(title + aside) + 4 <= self.app.size.width else ""

    def _choose_label(self) -> str:
        tournament, fixture = self.standing.tournament, self._fixture
        if not tournament.begun:
            return self.words("action.accept")
        if self._on_players:
            return self.words(
                "tournament.back-in" if self._player in tournament.withdrawn else "action.retire"
            )
        if fixture is None or not self._has_table():
            return self._result_label()
        if fixture.verdict:
            return self.words("action.look")
        return self.words(
            "tournament.play" if is_own(tournament, fixture, self.session.user) else "action.watch"
        )

    def offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer(Action.CHOOSE, self._choose_label(), urgent=True),
            Offer(Action.DECLINE, words("home.decline")),
            Offer(Action.BEGIN, words("tournament.begin")),
            Offer(Action.INVITE),
            *(
                [Offer(Action.RESULT, self._result_label(), urgent=PLAYED[0] in self._verdicts)]
                if self._has_table()
                else []
            ),
            Offer(Action.NEXT, words("head.games" if self._on_players else "tournament.table")),
            Offer(Action.EXPORT),
            Offer(Action.MENU),
            Offer(Action.BACK),
        ]

    def _read_again(self) -> None:
        self._version = self._director.version
        try:
            self.standing = self._tournaments.standing(self.standing.tournament.uid)
        except RefusalError:  # it has been deleted, or has begun without this user
            self.action_back()

    def update_body(self) -> None:
        if self._version != self._director.version:
            self._read_again()
        standing, (columns, rows) = self.standing, self.app.size
        roomy = _BESIDE_RESULTS + (standing.tournament.cycles + 2) * len(standing.lines)
        width, rows = min(roomy, columns - 2 * (columns >= 60)), rows - self.prompt_rows - 4
        for_games = 0 if self._on_players else _ROWS_FOR_A_ROUND
        self._cross.styles.width = self._games.styles.width = width
        self._cross.styles.height = max(
            _HEAD_ROWS + 1, min(len(standing.lines) + _HEAD_ROWS, rows - for_games)
        )
        self._cross.display, self._cross.show_cursor = standing.tournament.begun, self._on_players
        self._games.set_class(self._on_players, "resting")
        if self._listed != (listed := (standing, self.words, self.session.terminal, width)):
            self._listed = listed
            self._fill(width)

    def _fill(self, width: int) -> None:
        standing, words, user = self.standing, self.words, self.session.user
        if not standing.tournament.begun:
            self._games.show_rows(list(invitation_rows(standing.tournament, words)), self._games.current)
            return
        cross = CrossRows(standing, words, self.app.theme_variables, width)
        self._cross.show_rows(cross.columns, len(standing.lines), cross.row, self._cross.index)
        due = due_entry(standing, user)
        follows = self._due in (None, self._games.current)
        self._games.show_rows(list(game_rows(standing, user, words)), due if follows else self._games.current)
        self._due = due

    def prompt_lines(self, width: int) -> list[Content]:
        standing, words = self.standing, self.words
        if not standing.tournament.begun:
            return lines_of(self._entering.prompt() if self._entering else "", width, "bold")
        state = f"★ {state_of(standing, words)}" if standing.winners else state_of(standing, words)
        return [
            *lines_of(state, width, "bold $gold" if standing.winners else "bold"),
            *lines_of(self._help(), width, "$muted"),
        ]

    def _help(self) -> str:
        words, fixture, tournament = self.words, self._fixture, self.standing.tournament
        if fixture is None:
            return words("tournament.help.table")
        if fixture.verdict:
            names = player_names(tournament, words)
            return verdict_text(fixture.verdict, [names[side] for side in fixture.pairing.sides], words)
        if not self._has_table():
            return words("refused.round-not-open", number=fixture.pairing.round - 1)
        return words("tournament.help.board") if PLAYED[0] in self._verdicts else ""
