"""Runs the tournaments of a host: it opens each round's tables, and stops the games that a ruling decides."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol

from rules.match import DRAW
from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.model.seats import Seat, Terms
from tui.model.tournament import Tournament
from tui.scoring.cross_table import POINTS, CrossTable, Fixture
from tui.scoring.pairing import pairings
from tui.store.changes import set_counts
from tui.store.database import Database
from tui.store.tournaments import find_tournament, games_by_uid, note_end, tournaments_since
from tui.table.table import Table
from tui.table.viewers import Viewer


class TournamentHost(Protocol):
    database: Database
    tables: list[Table]

    def table_in_tournament(
        self, game: str, seats: Sequence[Seat], terms: Terms, options: Mapping[str, str], uid: str
    ) -> Table: ...
    def resume(self, stored: StoredGame) -> Table: ...
    def release(self, table: Table, *, keep: bool = False) -> None: ...
    def tell_of_tournament(self, standing: CrossTable, opened: Sequence[Fixture], *, ends: bool) -> None: ...


class Director:
    """All that it knows is stored, so `advance` may be called at any time, and catches up after a crash.

    `version` counts the changes to any tournament, after each of which the `viewers` are called.
    """

    def __init__(self, host: TournamentHost) -> None:
        self._host = host
        self.version = 0
        self.viewers: list[Viewer] = []
        self._is_advancing = False

    def find(self, uid: str) -> Tournament | None:
        return find_tournament(self._host.database, uid) if uid else None

    def cross_table(self, tournament: Tournament) -> CrossTable:
        """With the games that wait to be saved."""
        count = len(pairings(len(tournament.players), tournament.cycles)) if tournament.begun else 0
        games = games_by_uid(self._host.database, list(map(tournament.game_uid, range(count))))
        games += [table.stored for table in self._host.tables if table.unsaved and table.stored]
        return CrossTable(tournament, {game.uid: game for game in games})

    def holds(self, game: StoredGame) -> bool:
        """Whether a tournament rests on this game."""
        tournament = self.find(game.terms.tournament)
        fixtures = self.cross_table(tournament).fixtures if tournament else ()
        return any(each.game and each.game.uid == game.uid for each in fixtures)

    def open_table(self, tournament: Tournament, fixture: Fixture) -> Table:
        """For a pairing without a game. The table belongs to one of its players, and not to the organiser."""
        seats = [tournament.players[player] for player in fixture.pairing.sides]
        users = [seat.user for seat in seats if seat.user is not None]
        private = tournament.terms.shared and tournament.is_at_one_keyboard
        terms = tournament.terms._replace(tournament=tournament.uid, private=private)
        terms = terms._replace(owner=users[0]) if users else terms._replace(clock=None, dice="program")
        uid = tournament.game_uid(fixture.pairing.number)
        return self._host.table_in_tournament(tournament.game, seats, terms, tournament.options, uid)

    def advance_shared(self) -> None:
        """For a room that starts."""
        with suppress(RefusalError):  # the disk does not answer
            for tournament in tournaments_since(self._host.database, time.time()):
                if tournament.terms.shared:
                    self.advance(tournament.uid)

    def advance(self, uid: str) -> None:
        """Brings the tables in line with the results and the rulings, and tells who is concerned."""
        if self._is_advancing:  # a game that it stops has a result too
            return
        self._is_advancing = True
        try:
            with suppress(RefusalError):  # the disk does not answer, and the next change tries again
                if tournament := self.find(uid):
                    self._advance(self.cross_table(tournament))
        finally:
            self._is_advancing = False
        self.note_change()

    def note_change(self) -> None:
        self.version += 1
        for viewer in list(self.viewers):
            viewer()

    def _advance(self, standing: CrossTable) -> None:
        tournament, round, opened = standing.tournament, standing.round, []
        for fixture in standing.fixtures:
            with suppress(RefusalError):  # a damaged game must not hold up the others
                if fixture.verdict:
                    self._stop(fixture)
                elif fixture.game:
                    self._keep_going(fixture.game)
                elif fixture.pairing.round == round and _opens_by_itself(tournament, fixture):
                    table = self.open_table(tournament, fixture)
                    opened.append(fixture._replace(game=table.stored))
                    table.wake_computer()
                    self._host.release(table, keep=True)
        ends = standing.is_over and not tournament.ended
        if standing.is_over != bool(tournament.ended):
            self._host.database.write(partial(note_end, uid=tournament.uid, ended=time.time() if ends else 0))
        self._host.tell_of_tournament(standing, opened, ends=ends)

    @contextmanager
    def _at_table(self, game: StoredGame) -> Iterator[Table]:
        table = self._host.resume(game)
        try:
            if table.notice and len(table.match.plies) < game.moves:  # a move would begin another game
                raise RefusalError("damaged-game", id=game.id)
            yield table
        finally:
            self._host.release(table, keep=True)

    def _set_counts(self, table: Table, *, counts: bool) -> None:
        assert table.stored
        self._host.database.write_for(partial(set_counts, uid=table.stored.uid, counts=counts))
        table.reload()

    def _stop(self, fixture: Fixture) -> None:
        """A game that has begun keeps its moves, but counts in no season."""
        if fixture.game is None or fixture.game.over:
            return
        assert fixture.verdict
        first, second = POINTS[fixture.verdict]
        with self._at_table(fixture.game) as table:
            if table.match.plies:
                self._set_counts(table, counts=False)
                table.timekeeper.stop()
                table.play(DRAW if first == second else f"resign {int(first > second)}", table.terms.owner)
                table.announce("ruled")
            else:
                table.close(discard=True)

    def _keep_going(self, game: StoredGame) -> None:
        """One that was stopped goes on when the ruling is taken back. Computers play on after a restart."""
        if game.counts and any(seat.is_person for seat in game.seats):
            return
        with self._at_table(game) as table:
            if game.broken_off:
                table.reopen()
            if not game.counts:
                self._set_counts(table, counts=True)
            if not table.opponent.is_busy:
                table.wake_computer()

    def clear_away(self, tournament: Tournament) -> None:
        """For one that is deleted: the games in which no person has moved go with it."""
        for fixture in self.cross_table(tournament).fixtures:
            game = fixture.game
            if game and not game.over and not (game.moves and any(seat.is_person for seat in game.seats)):
                with suppress(RefusalError), self._at_table(game) as table:
                    table.close(discard=True)
        self._host.tell_of_tournament(CrossTable(tournament, {}), (), ends=False)
        self.note_change()


def _opens_by_itself(tournament: Tournament, fixture: Fixture) -> bool:
    """At one keyboard a table opens when it is chosen, since the game may be played on a real board."""
    has_person = any(tournament.players[player].is_person for player in fixture.pairing.sides)
    return not (tournament.is_at_one_keyboard and has_person)
