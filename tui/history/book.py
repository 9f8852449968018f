"""The book of a regular round: one user's evenings and seasons, and what may be changed in them."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from rules.notes import RefusalError, excerpt
from rules.players import check_name, is_text
from rules.stechen import stechen
from tui.store.changes import Renaming, delete_game
from tui.store.database import Change
from tui.store.evenings import (
    HIGHEST_STAKE,
    LONGEST_GROUP,
    RUNNING,
    Evening,
    blank_evening,
    keep_running,
    read_evening,
)
from tui.store.games import broken_off, games_in_pages, games_of_evening
from tui.store.seats import player_key, read_seat
from tui.store.settings import Settings
from tui.store.standings import Kind, Report, Season, Span, Standings, Tie, kind_of, outcomes_of
from tui.store.stored_game import StoredGame, insert_row
from tui.table.host import Host
from tui.table.table import Table
from tui.table.turns import Turns

_GAMES = "SELECT 1 FROM games WHERE games.evening = evenings.id"
_PLAYED = (
    f"EXISTS ({_GAMES} AND EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owners.owner = ?1))"
)
_PAGE = 100


class Book:
    """In a room a guest sees the evenings in which they played, and of those only their own games."""

    def __init__(self, host: Host, user: str) -> None:
        self._host = host
        self._database = host.database
        self._user = user

    def _read(self, query: str, *values: object) -> list[Evening]:
        """The user is the query's first value."""
        rows = self._database.rows(query, self._user, *values)
        return [evening for row in rows if (evening := read_evening(dict(row)))]

    def _write(self, change: Change) -> None:
        if not self._database.write(change):
            raise RefusalError("not-saved")

    # Evenings

    def running(self) -> Evening | None:
        return next(iter(self._read(RUNNING, time.time())), None)

    def last_kept(self) -> Evening | None:
        """The latest that was set up by hand."""
        query = "SELECT * FROM evenings WHERE owner = ? AND by_hand = 1 ORDER BY active DESC, id DESC LIMIT 1"
        return next(iter(self._read(query)), None)

    def kept(self, group: str, most: int) -> list[Evening]:
        """The latest of a group that were set up by hand, or played with real dice."""
        query = f"""SELECT * FROM evenings WHERE owner = ?1 AND "group" = ?2 AND {_PLAYED}
            AND (by_hand OR EXISTS ({_GAMES} AND terms NOT LIKE '%"dice": "program"%'))
            ORDER BY date DESC, started DESC LIMIT ?3"""
        return self._read(query, group, most)

    def current(self) -> Evening:
        """The running evening, or else one like the last that is not stored yet."""
        if running := self.running():
            return running
        new = blank_evening(self._user, time.time())._replace(counting="last")
        if last := self.last_kept():
            return new._replace(
                group=last.group, counting=last.counting, stake=last.stake, people=last.people
            )
        return new

    def find(self, id: int) -> Evening:
        query = f"SELECT * FROM evenings WHERE id = ?2 AND (owner = ?1 OR {_PLAYED})"
        for evening in self._read(query, id) if abs(id) < 2**63 else ():
            return evening
        raise RefusalError("no-such-evening", id=excerpt(id))

    def evening_of(self, game: StoredGame) -> Evening:
        if game.evening is None:  # it waits to be saved
            return self.current()
        with suppress(RefusalError):
            return self.find(game.evening)
        return blank_evening(self._user, game.started)

    def save(self, evening: Evening) -> Evening:
        """Stores its date, group, counting, stake and people, and whether it is closed. Id 0 begins one."""
        group = " ".join(evening.group.split())
        if len(group) > LONGEST_GROUP or not all(map(is_text, group)):
            raise RefusalError("bad-group", most=LONGEST_GROUP)
        if not 0 <= evening.stake <= HIGHEST_STAKE:
            raise RefusalError("bad-stake", most=HIGHEST_STAKE // 100)
        if evening.id and self.find(evening.id).owner != self._user:
            raise RefusalError("not-your-evening")
        people = tuple(map(check_name, evening.people))
        row = evening._replace(owner=self._user, group=group, people=people, by_hand=True).row()
        chosen = ("date", "group", "counting", "stake", "people", "closed", "by_hand")
        id, now = evening.id, time.time()

        def change(connection: sqlite3.Connection) -> None:
            nonlocal id
            if evening.id:
                settings = ", ".join(f'"{name}" = :{name}' for name in chosen)
                connection.execute(f"UPDATE evenings SET {settings} WHERE id = :id", row)
                keep_running(connection, id, now)
            else:
                connection.execute(
                    f"UPDATE evenings SET closed = 1 WHERE id = (SELECT id FROM ({RUNNING}))",
                    (self._user, now),
                )
                id = insert_row(connection, "evenings", row | {"started": now, "active": now})

        self._write(change)
        return self.find(id)

    def evenings(
        self, group: str | None = None, first: date | None = None, last: date | None = None
    ) -> list[Evening]:
        """Those with games, the latest first."""
        return [evening for page in self._pages(Span(group, first, last)) for evening in page][::-1]

    def _pages(self, span: Span) -> Iterator[list[Evening]]:
        """The oldest first. Only the evenings between the two dates are read."""
        query = f"""SELECT * FROM evenings WHERE date BETWEEN ?2 AND ?4 AND (date, started, id) > (?2, ?3, ?5)
            AND {_PLAYED} ORDER BY date, started, id LIMIT {_PAGE}"""
        day, started, id = (span.first or date.min).isoformat(), -1, 0
        group = None if span.group is None else player_key(span.group)
        while rows := self._database.rows(
            query, self._user, day, started, (span.last or date.max).isoformat(), id
        ):
            evenings = filter(None, (read_evening(dict(row)) for row in rows))
            yield [evening for evening in evenings if group in (None, player_key(evening.group))]
            day, started, id = (rows[-1][name] for name in ("date", "started", "id"))

    def groups(self) -> list[str]:
        """The latest first."""
        query = f"""SELECT max(date), * FROM evenings WHERE "group" != '' AND {_PLAYED}
            GROUP BY "group" ORDER BY 1 DESC"""
        groups: dict[str, str] = {}
        for row in self._database.rows(query, self._user):
            groups.setdefault(player_key(str(row["group"])), str(row["group"]))
        return list(groups.values())

    def kinds(self) -> list[Kind]:
        """All that the user has played to the end."""
        query = """SELECT max(id) FROM games JOIN owners ON owners.game = id WHERE owners.owner = ?
            AND games.over AND settles IS NULL
            GROUP BY games.game, CASE WHEN options LIKE '%"title"%' THEN options END"""
        kinds = {}
        for (id,) in self._database.rows(query, self._user):
            with suppress(RefusalError):  # it is damaged
                kind = kind_of(self._host.find(self._user, id))
                kinds[kind.game, player_key(kind.title)] = kind
        return list(kinds.values())

    def report(self, evening: Evening) -> Report:
        """With the games and moves that wait to be saved."""
        games = {game.id: game for game in games_of_evening(self._database, self._user, evening.id)}
        for game in self._host.unsaved_games(self._user):
            if game.evening == evening.id or (game.evening is None and evening.running):
                games[game.id] = game._replace(counts=games.get(game.id, game).counts)
        return Report(evening, games.values())

    async def season(self, span: Span) -> Season:
        """In turns, so that a large one holds nobody else up."""
        standings, evenings, count, turns = Standings(), [], 0, Turns()
        for page in self._pages(span):
            await turns.give_way()
            for evening in page:
                games, before, partial = [], count, broken_off(self._database, evening.id)
                for game in games_of_evening(self._database, self._user, evening.id):
                    games.append(game)
                    await turns.give_way()
                for outcome in outcomes_of(games, evening.counting):
                    if outcome.counted and (span.game is None or kind_of(outcome.game).is_named(span.game)):
                        standings.add(outcome, evening, whole=outcome.game.id not in partial)
                        count += 1
                    await turns.give_way()
                if count > before:
                    evenings.append(evening)
        ranked = standings.ranked(lambda standing: (-standing.wins, standing.marks))
        return Season(span, evenings, count, list(standings.kinds.values()), ranked)

    # Games

    def stechen(self, id: int, tie: Tie) -> Table:
        """A table for those who tie in that game; the one that they have begun, if there is one."""
        game = self._host.find(self._user, id)
        if game.id < 0:
            raise RefusalError("not-saved")
        outcome = self.report(self.evening_of(game)).outcome(game.id)
        if outcome is None or tie not in outcome.ties:
            raise RefusalError("no-tie")
        game = outcome.game
        for begun in outcome.stechen:
            if not begun.over and tuple(begun.tied) == tie.seats:
                return self._host.resume(begun)
        kind, options = stechen(game.game, game.options)
        seats, terms = [game.seats[seat] for seat in tie.seats], game.terms._replace(owner=self._user)
        return self._host.new_table(kind, seats, terms, options, stechen=(game, tie.seats))

    def set_counts(self, id: int, counts: bool) -> None:
        game = self._own(id)
        self._write(
            lambda connection: connection.execute(
                "UPDATE games SET counts = ? WHERE id = ?", (counts, game.id)
            )
        )
        if (table := self._host.table_of(game.id)) and table.saver and table.saver.latest:
            table.saver.latest = table.saver.latest._replace(counts=counts)

    def delete(self, id: int) -> None:
        """With any Stechen that settles it."""
        game = self._own(id)
        self._write(lambda connection: delete_game(connection, game))
        for table in list(self._host.tables):
            if (latest := table.saver and table.saver.latest) and game.id in (latest.id, latest.settles):
                assert table.saver
                table.saver.forget()
                self._host.release(table)

    def _own(self, id: int) -> StoredGame:
        """What other guests have played in is their past too."""
        game = self._host.find(self._user, id)
        if game.owners != {self._user}:
            raise RefusalError("not-yours-alone")
        if game.id < 0:
            raise RefusalError("not-saved")
        return game

    # Players

    async def rename(self, old: str, new: str, settings: Settings | None = None) -> int:
        """In all games that are the user's alone, and in the names that `settings` remember.

        If the new name is in use, the two players become one. Returns the number of games with the old name.
        """
        seat = read_seat(" ".join(new.split()), self._user)
        if not seat.is_person:
            raise RefusalError("name-of-computer", name=new)
        if self._host.unsaved_games(self._user):
            raise RefusalError("not-saved")
        renaming = Renaming(old, seat.name)
        ids = await self._spellings(renaming)
        count = sum(player_key(name) == player_key(old) for name in ids.values())
        if not count:
            raise RefusalError("no-such-player", name=excerpt(old))

        def change(connection: sqlite3.Connection) -> None:
            for id in ids:
                renaming.in_game(connection, id)
            renaming.in_evenings(connection, self._user)

        self._write(change)
        for table in self._host.tables:
            for number in renaming.seats_in(table.seats) if table.id in ids else ():
                table.rename(self._user, number, seat.name)
        for name in ("players", "waiting"):
            with suppress(TypeError):  # the setting may be damaged
                if settings and settings.get(name):
                    settings.set(name, renaming.names(settings.get(name)))
        return count

    async def _spellings(self, renaming: Renaming) -> dict[int, str]:
        """By the id of each game that has one of the two names."""
        found, turns = {}, Turns()
        for page in games_in_pages(self._database, self._user, _PAGE):
            for game in page:
                names = [game.players[number] for number in renaming.seats_in(game.seats)]
                if names and game.owners == {self._user}:
                    if len(names) > 1:
                        raise RefusalError("sat-together", one=names[0], other=names[1], id=game.id)
                    found[game.id] = names[0]
            await turns.give_way()
        return found
