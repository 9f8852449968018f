"""What can be done with a tournament between guests before it begins."""

from collections.abc import Callable, Iterable
from functools import partial

from tui.actions import Action
from tui.export.tournament import terms_of
from tui.model.tournament import FEWEST_PLAYERS, MOST_PLAYERS, Tournament
from tui.room import tournaments
from tui.room.room import Room
from tui.screens.commands import Command, only_while, unlisted
from tui.screens.dialogs.menu import Question
from tui.screens.dialogs.people import PeopleDialog
from tui.screens.page import Page
from tui.screens.routes import ShowLobby


class Entering:
    def __init__(self, page: Page, room: Room, tournament: Callable[[], Tournament]) -> None:
        self._page = page
        self._room = room
        self._tournament = tournament
        self._user = page.session.user

    def commands(self) -> Iterable[Command]:
        words, tournament, user = self._page.words, self._tournament, self._user

        def organises() -> bool:
            return user == tournament().organiser

        rows = [
            unlisted(
                Action.CHOOSE, partial(self._do, tournaments.accept), lambda: user in tournament().invited
            ),
            Command(
                Action.INVITE, self._invite, lambda: organises() and len(tournament().players) < MOST_PLAYERS
            ),
            Command(Action.BEGIN, self._ask_to_begin, organises, label=lambda: words("tournament.begin")),
            Command(
                Action.DECLINE, self._decline, lambda: not organises(), label=lambda: words("home.decline")
            ),
        ]
        return only_while(lambda: not tournament().begun, rows)

    def _do(self, change: Callable[[Room, str, str], object]) -> None:
        change(self._room, self._tournament().uid, self._user)

    def _invite(self) -> None:
        page, tournament = self._page, self._tournament()
        invite = partial(tournaments.invite, self._room, tournament.uid, self._user)
        page.app.push_screen(
            PeopleDialog(page.session, page.words("action.invite"), invite, tournament.users)
        )

    def _ask_to_begin(self) -> None:
        page, words, players = self._page, self._page.words, self._tournament().players
        waiting = [words.shown(seat.name) for seat in players if seat.is_free]
        begin = partial(self._do, tournaments.begin)
        if waiting and len(players) - len(waiting) >= FEWEST_PLAYERS:
            question = words("tournament.begin.question", names=words.listed(waiting))
            page.app.push_screen(Question(page.session, words("tournament.begin"), question, begin))
        else:
            begin()

    def _decline(self) -> None:
        self._do(tournaments.decline)
        self._page.post_message(ShowLobby())

    def prompt(self) -> str:
        words, tournament = self._page.words, self._tournament()
        if self._user in tournament.invited:
            name = words.shown(self._room.people.name(tournament.organiser))
            return words("tournament.invites", name=name, terms=", ".join(terms_of(tournament, words)))
        if tournament.invited:
            return words("tournament.waiting")
        return words("tournament.waiting-for", name=words.shown(self._room.people.name(tournament.organiser)))
