"""The book of a regular round: one user's evenings and seasons, and what may be changed in them."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from typing import Any

from rules.notes import RefusalError, excerpt
from rules.players import check_name, is_text
from rules.stechen import stechen
from tui.model.evening import HIGHEST_STAKE, LONGEST_GROUP, Evening, blank_evening, kept_evening
from tui.model.game import StoredGame
from tui.scoring.kinds import GameKind
from tui.scoring.outcome import Outcome, Tie, outcomes_of
from tui.scoring.report import Report
from tui.scoring.season import Season, SeasonCounter, Span
from tui.store import changes, evenings
from tui.store.database import Change
from tui.store.games import games_of_evenings, kinds_played
from tui.store.kitty import entries_of, fines_of
from tui.table.host import Host
from tui.table.table import Table
from tui.table.turns import Turns

_GAMES_A_TURN = 100


class Book:
    """In a room, a guest sees all of each kept evening in which they sat, and else only their own games."""

    def __init__(self, host: Host, user: str) -> None:
        self.host = host
        self.user = user
        self._database = host.database

    @contextmanager
    def _changing(self, evening: int | None) -> Iterator[None]:
        """If that changes what guests pay for a settled evening, they are told."""
        with self.host.changing_evening(evening):
            yield
        self.host.reload_tables()

    def write(self, change: Change, evening: int | None = None) -> None:
        with self._changing(evening):
            self._database.write_for(change)

    # Finding evenings

    def running(self) -> Evening | None:
        return next(iter(evenings.running_evenings(self._database, self.user, time.time())), None)

    def last_kept(self) -> Evening | None:
        return evenings.last_kept(self._database, self.user)

    def kept(self, group: str, most: int) -> list[Evening]:
        """The latest of a group."""
        return evenings.kept_evenings(self._database, self.user, group, most)

    def to_keep(self) -> Evening:
        """The running evening of keeping score, or else one like the last that is not stored yet."""
        running = self.running()
        return running if running and running.kept else kept_evening(self.user, time.time(), self.last_kept())

    def current(self) -> Evening:
        return self.running() or self.to_keep()

    def find(self, id: int) -> Evening:
        if abs(id) < 2**63 and (evening := evenings.evening_of_user(self._database, self.user, id)):
            return evening
        raise RefusalError("no-such-evening", id=excerpt(id))

    def evening_of(self, game: StoredGame) -> Evening:
        if game.evening is None:  # it waits to be saved
            return evenings.evening_for(self._database, game.terms, game.started)
        with suppress(RefusalError):
            return self.find(game.evening)
        return blank_evening(game.terms.owner, game.started)

    def evenings(
        self, group: str | None = None, first: date | None = None, last: date | None = None
    ) -> list[Evening]:
        """Those with games, the latest first."""
        return [evening for page in self._pages(Span(group, first, last)) for evening in page][::-1]

    def _pages(self, span: Span) -> Iterator[list[Evening]]:
        """The oldest first."""
        self._database.check()  # a damaged index would hide games without a word
        for page in evenings.evening_pages(
            self._database, self.user, span.first or date.min, span.last or date.max
        ):
            yield [evening for evening in page if span.includes(evening.group, evening.date)]

    def groups(self) -> list[str]:
        """The latest first."""
        return evenings.groups_of(self._database, self.user)

    def kinds(self) -> list[GameKind]:
        return kinds_played(self._database, self.user)

    # Changing an evening

    def save(self, evening: Evening, *, restake: bool = False, **details: Any) -> Evening:
        """Changes these details and no others, and stores the evening if it is new.

        The stake holds for the games to come, and with `restake` for those that have begun too.
        """
        if evening.owner != self.user:
            raise RefusalError("not-your-evening")
        details = check_details(details)
        if details.keys() - {"closed"}:
            details["by_hand"] = True
            if not self.belongs_to_its_players(evening):
                details["kept"] = True
            elif details.get("stake") or details.get("dues"):
                raise RefusalError("no-keeper")
        changed = evening._replace(**details)
        with self._changing(evening.id):
            id = self._database.write_for(
                partial(changes.save_evening, evening=changed, fields=details, restake=restake)
            )
        if details.get("closed"):
            self._database.take_snapshot()
        return self.find(id)

    def belongs_to_its_players(self, evening: Evening) -> bool:
        """Games between guests do not become a keeper's, who could delete them or show them to others."""
        return not evening.kept and any(game.owners != {self.user} for game in self._games(evening))

    # Reckoning

    def _games(self, evening: Evening) -> list[StoredGame]:
        return [game for page in games_of_evenings(self._database, self.user, [evening]) for game in page]

    def report(self, evening: Evening) -> Report:
        """With the games and moves that wait to be saved."""
        games = {game.id: game for game in self._games(evening)}
        for game in self.host.unsaved_games(None if evening.kept else self.user):
            id = self.evening_of(game).id if game.evening is None else game.evening
            if id == evening.id and (id or game.terms.owner == evening.owner):
                games[game.id] = game
        return Report(evening, games.values(), fines_of(self._database, evening.uid))

    async def outcomes(self, span: Span) -> AsyncIterator[tuple[Evening, list[Outcome]]]:
        """The oldest evening first. It takes turns, so that a large season holds nobody else up."""
        turns = Turns()
        for page in self._pages(span):
            games = defaultdict(list)
            for part in games_of_evenings(self._database, self.user, page):
                for game in part:
                    games[game.evening].append(game)
                await turns.give_way()
            for evening in page:
                yield evening, outcomes_of(games[evening.id], evening.counting)
                await turns.give_way()

    async def season(self, span: Span) -> Season:
        while True:
            generation, counter, turns = self._database.generation, SeasonCounter(span), Turns()
            async for evening, outcomes in self.outcomes(span):
                for number, outcome in enumerate(outcomes, 1):
                    counter.add_game(outcome, evening)
                    if number % _GAMES_A_TURN == 0:
                        await turns.give_way()
                counter.add_dues(outcomes, evening)
                if evening.owner != self.user:
                    counter.add_fines(fines_of(self._database, evening.uid))
            counter.add_fines(entries_of(self._database, self.user))
            if generation == self._database.generation:  # or else the file was rescued on the way
                return counter.season()

    # Games

    def game(self, id: int, evening: Evening | None = None) -> StoredGame:
        """One of the user's own, or one of that evening."""
        try:
            return self.host.find(self.user, id)
        except RefusalError:
            for game in self._games(evening) if evening else ():
                if game.id == id:
                    return game
            raise

    def stechen(self, id: int, tie: Tie) -> Table:
        """A table for those who tie in that game; the one that they have begun, if there is one."""
        game = self.host.find(self.user, id)
        if game.id < 0:
            raise RefusalError("not-saved")
        evening = self.evening_of(game)
        outcome = self.report(evening).outcome(game.id)
        if outcome is None or tie not in outcome.ties:
            raise RefusalError("no-tie")
        game = outcome.game
        for begun in outcome.stechen:
            if not begun.over and tuple(begun.tied) == tie.seats:
                return self.host.resume(begun)
        if evening.kept and evening.owner != self.user:
            raise RefusalError("only-the-keeper")
        kind, options = stechen(game.game, game.options)
        seats, terms = (
            [game.seats[seat] for seat in tie.seats],
            game.terms._replace(owner=self.user, clock=None),
        )
        return self.host.new_table(kind, seats, terms, options, stechen=(game, tie.seats))

    def may_change(self, game: StoredGame) -> bool:
        """A kept game is its keeper's. Any other belongs to all who sat at it."""
        return game.terms.owner == self.user if game.terms.kept else game.owners == {self.user}

    def check_may_change(self, game: StoredGame) -> None:
        if not self.may_change(game):
            raise RefusalError("only-the-keeper" if game.terms.kept else "not-yours-alone")
        if self.host.director.holds(game):
            raise RefusalError("part-of-tournament")

    def _changeable(self, id: int) -> StoredGame:
        self.check_may_change(game := self.host.find(self.user, id))
        if game.id < 0:
            raise RefusalError("not-saved")
        return game

    def set_counts(self, id: int, counts: bool) -> None:
        game = self._changeable(id)
        self.write(partial(changes.set_counts, uid=game.uid, counts=counts), game.evening)

    def delete(self, id: int) -> None:
        """With any Stechen that settles it."""
        game = self._changeable(id)
        self.write(partial(changes.delete_game, uid=game.uid), game.evening)
        self._database.take_snapshot()  # or a rescue could bring it back
        for table in list(self.host.tables):
            if table.stored and game.id in (table.stored.id, table.stored.settles):
                table.close_as_deleted(self.user)
                self.host.release(table)


def check_details(details: dict[str, Any]) -> dict[str, Any]:
    """Of an evening. Returns them as they will be stored."""
    details = dict(details)
    if "group" in details:
        details["group"] = check_group(details["group"])
    if "people" in details:
        details["people"] = tuple(map(check_name, details["people"]))
    if not all(0 <= details.get(name, 0) <= HIGHEST_STAKE for name in ("stake", "dues")):
        raise RefusalError("bad-stake", most=HIGHEST_STAKE // 100)
    return details


def check_group(name: str) -> str:
    group = " ".join(name.split())
    if len(group) > LONGEST_GROUP or not all(map(is_text, group)):
        raise RefusalError("bad-group", most=LONGEST_GROUP)
    return group
