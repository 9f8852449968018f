"""The screen that each route leads to. Each is imported when first needed, so that the app starts sooner."""

import pkgutil
from importlib import import_module

from rules import catalogue
from tui import boards, screens
from tui.model.game import StoredGame
from tui.screens import routes
from tui.screens.base import AppScreen
from tui.session import UserSession
from tui.table.table import Table


def import_all_screens() -> None:
    """For a room, where all guests would wait for an import."""
    import_module("markdown_it")
    for package in (screens, boards):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def screen_for(route: routes.Route, session: UserSession) -> AppScreen:
    match route:
        case routes.OpenGame(stored, join):
            return screen_for(routes.SitDown(session.host.resume(stored), join=join), session)
        case routes.SitDown():
            return _table_screen(route, session)
        case routes.SetUp(game, players, inviting, options, guest):
            from tui.screens.picker.setup import SetupScreen

            return SetupScreen(session, game, players, inviting=inviting, options=options, guest=guest)
        case routes.SetUpPosition(game):
            return _position_editor(game, session)
        case routes.ShowHistory() | routes.ShowRatings() | routes.ShowReport():
            return _history_for(route, session)
        case routes.Practise():
            return _practice_for(route, session)
        case routes.ShowEvening(table):
            return _evening_of(table, session)
        case routes.KeepScore(table):
            from tui.screens.evening.screen import EveningScreen

            return EveningScreen(session, table)
        case routes.ShowTournaments() | routes.ShowTournament():
            return _tournament_screen(route, session)
        case routes.ShowLobby() if session.room:
            from tui.screens.lobby.screen import LobbyScreen

            return LobbyScreen(session, session.room, answering=route.answering)
    from tui.screens.picker.screen import PickerScreen

    home = route if isinstance(route, routes.GoHome) else routes.GoHome()
    return PickerScreen(session, inviting=home.inviting, guest=home.guest)


async def review_screen(stored: StoredGame, session: UserSession) -> AppScreen:
    """A long game is replayed in turns with the other guests."""
    from tui.learning.walkthrough import Walkthrough
    from tui.screens.learning.review import ReviewScreen

    room, user = session.room, session.user
    stored = room.find_table(stored.id, user) if room else session.host.find(user, stored.id)
    table = await session.host.resume_in_turns(stored)
    session.host.release(table, keep=True)
    return ReviewScreen(session, Walkthrough(session.host, table, session.user))


def _history_for(
    route: routes.ShowHistory | routes.ShowRatings | routes.ShowReport, session: UserSession
) -> AppScreen:
    match route:
        case routes.ShowHistory(tab, group, back):
            from tui.screens.history.screen import HistoryScreen

            return HistoryScreen(session, tab, group, back)
        case routes.ShowRatings(game):
            from tui.screens.history.ratings import RatingsScreen

            return RatingsScreen(session, game)
        case routes.ShowReport():
            from tui.screens.history.report import ReportScreen

            return ReportScreen(session, route)


def _table_screen(route: routes.SitDown, session: UserSession) -> AppScreen:
    from tui.screens.play.screen import PlayScreen

    if route.join and session.room:
        session.room.take_seat(route.table, session.user)
    return PlayScreen(session, route.table, route.looking_at)


def _position_editor(game: str, session: UserSession) -> AppScreen:
    from tui.screens.picker.sketch import SketchScreen
    from tui.setup.draft import Draft

    words = session.words
    draft = Draft(session.host, session.settings, words, session.profile.seat(words), catalogue[game])
    return SketchScreen(session, draft.opening(), draft.open_table)


def _practice_for(route: routes.Practise, session: UserSession) -> AppScreen:
    from tui.screens.learning.lesson import LessonScreen
    from tui.screens.learning.puzzles import PuzzleScreen

    if isinstance(route, routes.ShowPuzzles):
        return PuzzleScreen(session, route.game, route.number)
    return LessonScreen(session, route.game)


def _tournament_screen(route: routes.Route, session: UserSession) -> AppScreen:
    from tui.screens.tournament.listing import TournamentsScreen
    from tui.screens.tournament.screen import TournamentScreen

    if isinstance(route, routes.ShowTournament):
        return TournamentScreen(session, route.uid)
    return TournamentsScreen(session)


def _evening_of(table: Table, session: UserSession) -> AppScreen:
    from tui.history.book import Book
    from tui.screens.dialogs.standings import StandingsDialog
    from tui.setup.evening import is_past

    book, game = Book(session.host, session.user), table.stored
    evening = book.evening_of(game) if game else book.current()
    if not table.match.over:
        return StandingsDialog(session, table, evening)
    if game and is_past(game, evening):
        return screen_for(routes.ShowReport(evening, game=game.id), session)
    if evening.owner != session.user and not table.is_alone(session.user):
        return StandingsDialog(session, table, evening)  # who keeps the evening chooses the next game
    return screen_for(routes.KeepScore(table), session)
