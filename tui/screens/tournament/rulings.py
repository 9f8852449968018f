"""The questions by which a result is entered, a player withdraws, and a tournament is deleted."""

from functools import partial

from tui.export.tournament import player_names
from tui.history.tournaments import Tournaments
from tui.model.tournament import Verdict
from tui.scoring.cross_table import FORFEITS, POINTS, CrossTable, Fixture
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.page import Page
from tui.text.words import Words

_KEYS = {"1-0": "1", "1/2-1/2": "0", "0-1": "2"}


def verdict_text(verdict: Verdict, names: list[str], words: Words) -> str:
    """`names` are those of the two sides."""
    first, second = POINTS[verdict]
    if first == second:
        return words("tournament.both-forfeit" if verdict in FORFEITS else "tournament.draw")
    if verdict in FORFEITS:
        return words("tournament.forfeits", name=names[first > second])
    return words("tournament.wins", name=names[first < second])


class Rulings:
    def __init__(self, page: Page, tournaments: Tournaments) -> None:
        self._page = page
        self._tournaments = tournaments

    def ask_for_verdict(self, standing: CrossTable, fixture: Fixture) -> None:
        page, words, tournament = self._page, self._page.words, standing.tournament
        names = [player_names(tournament, words)[player] for player in fixture.pairing.sides]
        rule = partial(self._tournaments.rule, tournament.uid, fixture.pairing.number)
        items = [
            Item(verdict_text(verdict, names, words), partial(rule, verdict), _KEYS.get(verdict, ""))
            for verdict in self._tournaments.verdicts_for(tournament, fixture)
        ]
        if fixture.source == "ruled":
            items.append(Item(words("tournament.take-back"), partial(rule, None)))
        is_under_way = fixture.game and fixture.game.moves and not fixture.verdict
        warning = words("tournament.stops-game") if is_under_way else ""
        page.app.push_screen(Menu(page.session, words.shown(" – ".join(names)), items, warning))

    def players_to_withdraw(self, standing: CrossTable) -> list[int]:
        """Also those whom the user can bring back."""
        tournament = standing.tournament
        away = tournament.withdrawn if self._page.session.user == tournament.organiser else ()
        players = range(len(tournament.players))
        return [each for each in players if each in away or self._tournaments.may_withdraw(standing, each)]

    def ask_who_withdraws(self, standing: CrossTable) -> None:
        page, words, players = self._page, self._page.words, self.players_to_withdraw(standing)
        if len(players) == 1:
            self.ask_about_player(standing, players[0])
            return
        names = player_names(standing.tournament, words)
        for player in standing.tournament.withdrawn:
            names[player] = words("tournament.bring-back", name=names[player])
        items = [Item(names[each], partial(self.ask_about_player, standing, each)) for each in players]
        page.app.push_screen(
            Menu(page.session, words("action.retire"), items, words("tournament.who-withdraws"))
        )

    def ask_about_player(self, standing: CrossTable, player: int) -> None:
        page, words, tournament = self._page, self._page.words, standing.tournament
        is_away, name = player in tournament.withdrawn, player_names(tournament, words)[player]
        change = self._tournaments.bring_back if is_away else self._tournaments.withdraw
        question = words(
            "tournament.bring-back.question" if is_away else "tournament.retire.question", name=name
        )
        page.app.push_screen(Question(page.session, name, question, partial(change, tournament.uid, player)))

    def ask_to_delete(self, standing: CrossTable) -> None:
        page, delete = self._page, partial(self._tournaments.delete, standing.tournament.uid)
        title, question = page.words("tournament.delete"), page.words("tournament.delete.question")
        page.app.push_screen(Question(page.session, title, question, delete))
