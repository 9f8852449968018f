"""Sets up tables, new or stored, over one database and one pool of thinkers."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy

from rules import Match
from rules.computer.ladder import FIRST_RUNG
from rules.notes import RefusalError
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.people import Names
from tui.model.seats import LOCAL, Seat, Terms, check_distinct
from tui.scoring.cross_table import CrossTable, Fixture
from tui.scoring.ladder import even_seats
from tui.store.database import Database
from tui.store.games import find_stored, list_games
from tui.store.ladder import current_rung
from tui.store.people import read_names
from tui.store.replay import SHORT_GAME, Replay, load_match
from tui.store.saver import GameSaver
from tui.table.director import Director
from tui.table.fair_play import check_no_help
from tui.table.indexes import build_index
from tui.table.lineup import terms_for
from tui.table.running_score import RunningScore
from tui.table.storage import Storage
from tui.table.table import Table
from tui.table.turns import Turns
from tui.thinking.thinker import Thinker

log = logging.getLogger("spielkiste")

_RETRY_SECONDS = 1.0
_RETRY_SHARE = 0.05  # of the time that may go into tries that fail


class Host:
    """All who open the same stored game through one host sit at the same table.

    A table with unsaved moves stays until they are saved, and its game is listed as if they were. One whose
    game goes on unwatched stays too.
    """

    def __init__(self, database: Database, thinker: Thinker | None = None) -> None:
        self.database = database
        self.thinker = thinker or Thinker()
        self.tables: list[Table] = []
        self.director = Director(self)
        self._saved_as: dict[int, int] = {}  # a screen may still know a game by its id from before saving
        self._retry: asyncio.TimerHandle | None = None
        self._retry_seconds = _RETRY_SECONDS
        self._generation = database.generation
        self._names = Names()  # as this app last knew them
        self.note_names()
        database.watchers.append(self.keep_saving)

    # Tables

    def new_table(
        self,
        game: str,
        seats: Sequence[Seat],
        terms: Terms,
        options: Mapping[str, object] | None = None,
        *,
        seed: int | None = None,
        position: str | None = None,
        moves: Sequence[str] = (),
        stechen: tuple[StoredGame, Sequence[int]] | None = None,
        is_rematch: bool = False,
        rematch_in: Evening | None = None,
    ) -> Table:
        """Raises SetupError, and has then stored nothing. A `stechen` is for those seats of that game."""
        seats = self.with_todays_names(seats, terms)
        match = Match(game, [seat.name for seat in seats], options, seed, position)
        terms = self.approve(seats, terms_for(match, seats, terms))
        terms = self.on_todays_rungs(match.game, seats, terms)
        for move in moves:
            match.play(move)
        if position is not None:
            self.check_computer_may_play(match, seats, terms.owner)
        saver = GameSaver(self.database, match)
        if stechen:
            saver.begin_as_stechen(*stechen)
        elif is_rematch:
            saver.begin_as_rematch(rematch_in)
        else:
            for seat in seats:
                if seat.is_person and seat.user == terms.owner:
                    self.check_name(terms.owner, seat.name, kept=terms.kept)
        table = self.add_table(match, seats, terms, saver)
        table.save_and_notify()
        return table

    def table_in_tournament(
        self, game: str, seats: Sequence[Seat], terms: Terms, options: Mapping[str, str], uid: str
    ) -> Table:
        """Its players and rules were approved with the tournament."""
        match = Match(game, [seat.name for seat in seats], options)
        saver = GameSaver(self.database, match)
        saver.begin_with_uid(uid)
        terms = terms_for(match, seats, terms)._replace(tournament=terms.tournament)
        table = self.add_table(match, seats, terms, saver)
        table.save_and_notify()
        return table

    def tell_of_tournament(self, standing: CrossTable, opened: Sequence[Fixture], *, ends: bool) -> None:
        """A room tells its guests that a tournament has changed."""

    def set_table(
        self, match: Match, seats: Sequence[Seat], terms: Terms, stored: StoredGame | None = None
    ) -> Table:
        """A game that is not stored yet will be with its next move."""
        return self.add_table(match, seats, terms, GameSaver(self.database, match, stored))

    def add_table(self, match: Match, seats: Sequence[Seat], terms: Terms, saver: GameSaver) -> Table:
        storage = Storage(saver, RunningScore(self.database, self.unsaved_games), self.changing_evening)
        table = Table(match, seats, terms, self.thinker, storage, self.check_name)
        table.on_result = self.after_result
        self.prepare_table(table)
        self.tables.append(table)
        return table

    def prepare_table(self, table: Table) -> None:
        """A room adds its chat and its news."""

    def after_result(self, table: Table) -> None:
        """A game can end on time while nobody is at its table."""
        self._clear_saved_tables()
        if table.terms.tournament:
            self.director.advance(table.terms.tournament)

    def check_name(self, user: str, name: str, *, kept: bool = False) -> None:
        """A room raises a refusal if this user may not give a seat that name, in a `kept` game or another."""

    def changing_evening(self, id: int | None) -> AbstractContextManager[object]:
        """A room tells the guests whose money in a settled evening changes within this."""
        return nullcontext()

    def check_no_help(self, match: Match, user: str, stored: StoredGame | None = None) -> None:
        """Refuses if the computer's view of this match would help the user in a game without hints."""
        check_no_help(match, stored, self.games(user, unfinished=True), self.replay_at_once)

    def check_may_advise(self, table: Table, user: str) -> None:
        """For a hint, a best move and a review."""
        if not (table.match.over or table.terms.hints):
            raise RefusalError("no-hints")
        self.check_no_help(table.match, user, table.stored)

    def check_computer_may_play(self, match: Match, seats: Sequence[Seat], user: str) -> None:
        """Its move in a position of the user's choosing is as good as a hint. Only guests play without."""
        if user != LOCAL and not all(seat.is_person for seat in seats):
            self.check_no_help(match, user)

    def note_names(self) -> None:
        with suppress(RefusalError):  # the disk does not answer
            self._names = read_names(self.database)

    def with_todays_names(self, seats: Sequence[Seat], terms: Terms) -> list[Seat]:
        """Another copy of the app may have renamed somebody whose old name is still on our screen."""
        known = self._names
        self.note_names()
        if self._names is known:
            return list(seats)
        return list(self._names.renamed(tuple(seats), known.persons(seats, terms)))

    def reload_tables(self) -> None:
        """After stored games were changed away from their tables."""
        for table in self.tables:
            table.reload()
        self.director.note_change()

    def on_todays_rungs(self, game: str, seats: Sequence[Seat], terms: Terms) -> Terms:
        on_ladder = seats if even_seats(seats) else ()
        return terms._replace(rungs=tuple(self.rung_of(game, seat) for seat in on_ladder))

    def rung_of(self, game: str, seat: Seat) -> int:
        """On the ladder of `cpu:even`; 0 for a seat that is nobody's."""
        if seat.guest is None:
            return 0
        with suppress(RefusalError):  # a file that cannot be read does not keep anybody from playing
            return current_rung(self.database, game, seat, self.unsaved_games())
        return FIRST_RUNG

    def approve(self, seats: Sequence[Seat], terms: Terms) -> Terms:
        """The terms on which such a table may open here."""
        check_distinct(seats)
        return terms

    def table_of(self, id: int) -> Table | None:
        id = self._saved_as.get(id, id)
        return next((table for table in self.tables if id in table.storage.ids), None)

    def resume(self, stored: StoredGame) -> Table:
        return self.table_of(stored.id) or self._table_after(Replay(self.database, stored))

    async def resume_in_turns(self, stored: StoredGame) -> Table:
        """As `resume`, but a long game holds nobody else up."""
        if table := self.table_of(stored.id):
            return table
        replay = await self.replay_in_turns(stored)
        return self.table_of(stored.id) or self._table_after(replay)

    def replay_at_once(self, stored: StoredGame) -> Match | None:
        """A match to look at; None if that would take too long."""
        if (table := self.table_of(stored.id)) and table.unsaved:
            return copy(table.match)
        return load_match(self.database, stored) if stored.moves <= SHORT_GAME else None

    async def replay_in_turns(self, stored: StoredGame) -> Replay:
        replay, turns = Replay(self.database, stored), Turns()
        for _ in replay.steps:
            build_index(replay.match)  # or the first painting would do it all at once
            await turns.give_way()
        return replay

    def _table_after(self, replay: Replay) -> Table:
        match, stored = replay.finish(), replay.stored
        seats, terms = stored.seats[: len(match.players)], stored.terms
        if any(terms.rungs) and not match.over:  # or its end would undo the climb that came between
            terms = self.on_todays_rungs(match.game, seats, terms)
        table = self.set_table(match, seats, terms, stored)
        table.notice = replay.shortfall
        if stored.over and not match.over:
            table.renew_seed()
        return table

    def seats_after(self, table: Table, seats: Sequence[Seat], user: str) -> Sequence[Seat]:
        """How these seats are filled in the game that `user` sets up after the one at `table`."""
        return seats

    def seat_if_invited(self, table: Table, user: str) -> Table:
        """A room gives a guest the seat that waits for them."""
        return table

    def waiting_games(self, user: str) -> list[StoredGame]:
        """The unfinished games that this user could go to."""
        return self.games(user, unfinished=True)

    def release(self, table: Table, *, keep: bool = False) -> None:
        """Clears a table that nobody looks at. One that was left before anybody moved is not kept."""
        if table.watched or table not in self.tables:
            return
        keep = keep or table.goes_on_unwatched or table.terms.is_awaited_by_round
        if not (keep or table.match.plies) and not table.others(table.terms.owner):
            table.storage.discard()
        table.released = True
        self._clear_saved_tables()

    def _clear_saved_tables(self) -> None:
        released = [table for table in self.tables if table.released]
        for table in [table for table in released if not (table.unsaved or table.goes_on_unwatched)]:
            self.tables.remove(table)
            if table.id:
                self._saved_as |= {id: table.id for id in table.storage.ids if id < 0}

    # Games

    def unsaved_games(self, user: str | None = None) -> list[StoredGame]:
        """Those with moves that would be lost now; with a user, only theirs."""
        games = self.with_unsaved([], lambda game: user is None or user in game.owners)
        return [game for game in games if game.moves]

    def games(self, user: str, *, unfinished: bool = False, most: int = -1) -> list[StoredGame]:
        """The latest first."""
        stored = list_games(self.database, user, unfinished=unfinished, most=most)
        return self.with_unsaved(stored, lambda game: user in game.owners and not (unfinished and game.over))

    def find(self, user: str, id: int) -> StoredGame:
        game = self._at_table(id)
        if game and user in game.owners:
            return game
        return find_stored(self.database, user, self._saved_as.get(id, id))

    def _at_table(self, id: int) -> StoredGame | None:
        table = self.table_of(id)
        return table.stored if table else None

    def with_unsaved(
        self, stored: Iterable[StoredGame], wanted: Callable[[StoredGame], bool]
    ) -> list[StoredGame]:
        unsaved = {table.stored.id: table.stored for table in self.tables if table.unsaved and table.stored}
        games = [*filter(wanted, unsaved.values()), *(game for game in stored if game.id not in unsaved)]
        return sorted(games, key=lambda game: game.changed, reverse=True)

    # Saving

    def keep_saving(self) -> None:
        """Tries again and again while anything is amiss. Without an event loop, call `catch_up` instead."""
        if self._retry is None and (self.database.trouble or self._generation != self.database.generation):
            with suppress(RuntimeError):
                # A fresh context, or the timer would keep whichever app met the trouble.
                self._retry = asyncio.get_running_loop().call_later(
                    self._retry_seconds, self._try_again, context=contextvars.Context()
                )

    def _try_again(self) -> None:
        began, self._retry = time.monotonic(), None
        self.catch_up()
        self._retry_seconds = max(_RETRY_SECONDS, (time.monotonic() - began) / _RETRY_SHARE)
        self.keep_saving()

    def catch_up(self) -> None:
        waiting = [table for table in self.tables if table.unsaved]
        self.database.catch_up()
        if self.database.is_on_disk and self._generation != self.database.generation:
            self._generation = self.database.generation
            for table in self.tables:
                table.storage.save_after_damage()
        for table in waiting:
            if not table.unsaved:
                table.notify_viewers()
        self._clear_saved_tables()

    def close(self) -> None:
        for table in self.tables:
            table.timekeeper.stop()
            table.opponent.stop()
        self.catch_up()
        if self._retry:
            self._retry.cancel()
        for game in self.unsaved_games():
            log.warning("a game of %s with %d moves ends without being saved", game.game, game.moves)
        self.thinker.close()
        self.database.close()
