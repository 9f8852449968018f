"""Sets a tournament up: first its game is chosen, and then its players and rules."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.players import LONGEST_NAME
from tui.model.seats import seat_in_record
from tui.model.tournament import FEWEST_PLAYERS, MOST_PLAYERS
from tui.scoring.pairing import pairings
from tui.screens.base import AppScreen
from tui.screens.clock_row import clock_row
from tui.screens.dialogs.form import FormDialog
from tui.screens.dialogs.search import SearchDialog
from tui.screens.option_rows import check_options, option_rows
from tui.screens.routes import ShowTournament
from tui.session import UserSession
from tui.setup.tournament import TournamentDraft, games_for_two
from tui.text.words import Words
from tui.widgets.form import Choice, Typing
from tui.widgets.row_list import Row

_NARROW = 60  # columns


class GameForTwoDialog(SearchDialog[str]):
    def __init__(self, session: UserSession, choose: Callable[[str], object]) -> None:
        super().__init__(
            session, session.words("action.new-tournament"), session.words("tournament.at"), choose
        )
        self.find("")

    def update(self) -> None:
        self.found.styles.max_height = max(1, min(12, self.app.size.height - 7))
        super().update()

    def find(self, typed: str) -> None:
        rows = [Row(self.words.title(game), game) for game in games_for_two(typed)]
        self.found.show_rows(rows or [Row(self.words("tournament.no-game"))])


def new_tournament(screen: AppScreen, names: Sequence[str], game: str | None = None) -> None:
    """Opens over that screen, with these players to begin with."""
    session, words = screen.session, screen.words
    if game is None:
        screen.app.push_screen(GameForTwoDialog(session, partial(new_tournament, screen, names)))
        return
    draft = TournamentDraft(session.host, session.settings, session.user, game, names)

    def create() -> None:
        check_options(draft.entry, draft.options, words)
        screen.post_message(ShowTournament(draft.create().uid))

    title, rows = words("tournament.title", title=words.title(game)), partial(_rows, draft, screen)
    screen.app.push_screen(FormDialog(session, title, rows, create, words("action.start")))


def _rows(draft: TournamentDraft, screen: AppScreen) -> list[Choice]:
    session, is_narrow = screen.session, screen.app.size.width < _NARROW
    words, help = session.words, "tournament.help.guest" if session.room else "tournament.help.name"
    days = words("setup.days", count=draft.days) if draft.days else words("setup.live")
    days_help = words("tournament.help.days" if draft.days else "tournament.help.live")
    dice, has_dice = words(f"setup.dice.{draft.dice}"), bool(draft.kinds_of_dice) and not draft.has_guests
    return [
        *(
            _player_row(draft, place, words, words(help), is_narrow=is_narrow)
            for place in range(MOST_PLAYERS)
        ),
        _cycles_row(draft, words),
        clock_row(draft.clock, draft.set_clock, words, shown=draft.takes_clock),
        Choice(words("setup.time"), days, draft.step_days, help=days_help, shown=draft.takes_days),
        Choice(
            words("setup.dice"), dice, draft.step_dice, help=words(f"setup.help.{draft.dice}"), shown=has_dice
        ),
        *option_rows(draft.entry, draft.options, words),
    ]


def _player_row(draft: TournamentDraft, place: int, words: Words, help: str, *, is_narrow: bool) -> Choice:
    name = draft.names[place]
    level = seat_in_record(name).level if name.startswith("cpu:") and name != "cpu:" else None
    value = (
        f"{words('seat.computer-short' if is_narrow else 'seat.computer')}, {words(f'level.{level}')}"
        if level
        else words("tournament.nobody")
    )
    aside = words("setup.aside.invited") if draft.is_guest(name) else ""
    typing = Typing("" if level else name, partial(draft.call, place), LONGEST_NAME, aside=aside)
    label, step = words("seat.player", number=place + 1), partial(draft.step_player, place)
    return Choice(label, value, step, typing, help, shown=place < draft.places_shown)


def _cycles_row(draft: TournamentDraft, words: Words) -> Choice:
    games = pairings(max(FEWEST_PLAYERS, draft.count), draft.cycles)
    help = words("tournament.help.cycles", rounds=games[-1].round, games=len(games))
    value = words(f"tournament.cycles.{draft.cycles}")
    return Choice(words("tournament.cycles"), value, draft.step_cycles, help=help, spaced=True)
