"""The tournaments that one user can see, and what they may do in them."""

from functools import partial

from rules.notes import RefusalError
from tui.model.seats import LOCAL
from tui.model.tournament import Tournament, Verdict
from tui.scoring.cross_table import FORFEITS, CrossTable, Fixture
from tui.store.database import Change
from tui.store.tournaments import all_tournaments, delete_tournament, write_verdict, write_withdrawal
from tui.table.host import Host
from tui.table.table import Table

PLAYED: tuple[Verdict, ...] = ("1-0", "1/2-1/2", "0-1")


class Tournaments:
    """Each change is checked against what is stored at that moment, since a screen may be behind."""

    def __init__(self, host: Host, user: str) -> None:
        self._host = host
        self._user = user

    def _sees(self, tournament: Tournament) -> bool:
        """A whole room can follow a tournament between its guests."""
        is_public = tournament.begun and not tournament.is_at_one_keyboard and self._user != LOCAL
        return is_public or self._user in tournament.users

    def all(self) -> list[Tournament]:
        """The latest first."""
        return list(filter(self._sees, all_tournaments(self._host.database)))

    def find(self, uid: str) -> Tournament:
        if (tournament := self._host.director.find(uid)) and self._sees(tournament):
            return tournament
        raise RefusalError("no-such-tournament")

    def standing(self, uid: str) -> CrossTable:
        return self._host.director.cross_table(self.find(uid))

    def _change(self, uid: str, change: Change) -> None:
        self._host.database.write_for(change)
        self._host.director.advance(uid)

    def check_organises(self, tournament: Tournament) -> None:
        if self._user != tournament.organiser:
            raise RefusalError("only-the-organiser")

    # Games

    def table_for(self, uid: str, pairing: int) -> Table:
        """To play or to watch at. At one keyboard the games can be played in any order."""
        standing = self.standing(uid)
        tournament, fixture = standing.tournament, standing.fixtures[pairing]
        if fixture.game:
            return self._host.resume(fixture.game)
        if fixture.verdict:
            raise RefusalError("no-game-played")
        if not tournament.is_at_one_keyboard:
            raise RefusalError("round-not-open", number=fixture.pairing.round - 1)
        return self._host.director.open_table(tournament, fixture)

    def verdicts_for(self, tournament: Tournament, fixture: Fixture) -> list[Verdict]:
        """What this user may enter. A real board's result is for two people at the organiser's keyboard."""
        if self._user != tournament.organiser or fixture.source in ("played", "withdrawal"):
            return []
        is_here = all(tournament.players[player].user == self._user for player in fixture.pairing.sides)
        return [*(PLAYED if is_here else ()), *FORFEITS]

    def rule(self, uid: str, pairing: int, verdict: Verdict | None) -> None:
        """With None, an earlier ruling is taken back."""
        standing = self.standing(uid)
        self.check_organises(standing.tournament)
        if verdict and verdict not in self.verdicts_for(standing.tournament, standing.fixtures[pairing]):
            raise RefusalError("already-decided")
        self._change(uid, partial(write_verdict, uid=uid, pairing=pairing, verdict=verdict))

    # Players

    def may_withdraw(self, standing: CrossTable, player: int) -> bool:
        tournament = standing.tournament
        is_entitled = self._user in (tournament.organiser, tournament.players[player].user)
        return is_entitled and standing.has_games_left(player)

    def withdraw(self, uid: str, player: int) -> None:
        standing = self.standing(uid)
        if self._user != standing.tournament.players[player].user:
            self.check_organises(standing.tournament)
        if not self.may_withdraw(standing, player):
            raise RefusalError("no-games-left")
        self._change(uid, partial(write_withdrawal, uid=uid, player=player, withdrawn=True))

    def bring_back(self, uid: str, player: int) -> None:
        self.check_organises(self.find(uid))
        self._change(uid, partial(write_withdrawal, uid=uid, player=player, withdrawn=False))

    def delete(self, uid: str) -> None:
        """The games that have been played stay, as ordinary ones."""
        self.check_organises(tournament := self.find(uid))
        self._host.database.write_for(partial(delete_tournament, uid=uid))
        self._host.database.take_snapshot()  # or a rescue could bring it back
        self._host.director.clear_away(tournament)
