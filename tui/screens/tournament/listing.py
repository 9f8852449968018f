"""All the tournaments that a user can see."""

from collections.abc import Iterable, Sequence
from datetime import date

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tui.actions import Action, Offer
from tui.export.tournament import player_names, state_of
from tui.history.tournaments import Tournaments
from tui.model.tournament import FEWEST_PLAYERS, MOST_PLAYERS, Tournament
from tui.screens import keys
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.new_tournament import new_tournament
from tui.screens.page import Page
from tui.screens.routes import ShowTournament
from tui.session import UserSession
from tui.styles import sheets
from tui.text.figures import day
from tui.widgets.bars import lines_of
from tui.widgets.row_list import Row, RowList

_NEW = "new"


class TournamentsScreen(Page):
    """Only the tournament under the cursor has its games read, so that a long list opens at once."""

    CSS_PATH = sheets("tournament")
    BINDINGS = keys.TOURNAMENTS

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self._tournaments = Tournaments(session.host, session.user)
        self._all = {each.uid: each for each in self._tournaments.all()}
        self._list = RowList[str]()

    def compose_body(self) -> ComposeResult:
        yield Vertical(self._list, id="body")

    def on_mount(self) -> None:
        self.set_focus(self._list)
        self.update()

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self.action_choose),
            Command(Action.NEW_TOURNAMENT, self._new),
            *super().commands(),
        ]

    def on_option_list_option_selected(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        if (uid := self._list.current) and uid != _NEW:
            self.post_message(ShowTournament(uid))
        else:
            self._new()

    def _new(self) -> None:
        new_tournament(self, [self.session.profile.name])

    def action_back(self) -> None:
        self.go_to_start()

    def heading(self) -> tuple[str, str]:
        return self.words("action.tournaments"), ""

    def offers(self) -> Sequence[Offer]:
        return [Offer(Action.CHOOSE), Offer(Action.NEW_TOURNAMENT), Offer(Action.MENU), Offer(Action.BACK)]

    def _row(self, tournament: Tournament) -> Row[str]:
        words = self.words
        names = words.shown(" · ").join(player_names(tournament, words))
        title, when = words.title(tournament.game, tournament.options), date.fromtimestamp(tournament.made)
        return Row(title, tournament.uid, day(when, words), names)

    def update_body(self) -> None:
        rows: list[Row[str]] = []
        for name, has_ended in (("running", False), ("ended", True)):
            if found := [self._row(each) for each in self._all.values() if bool(each.ended) == has_ended]:
                rows += [Row(self.words(f"tournament.{name}")), *found, Row()]
            if not has_ended:
                rows += [Row(self.words("action.new-tournament"), _NEW), Row()]
        self._list.show_rows(rows, self._list.current)

    def prompt_lines(self, width: int) -> list[Content]:
        if tournament := self._all.get(self._list.current or ""):
            return lines_of(state_of(self.session.host.director.cross_table(tournament), self.words), width)
        return lines_of(
            self.words("tournament.help", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS), width, "$muted"
        )
