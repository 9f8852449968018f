"""Keeps one stored game up with its match."""

import json
import sqlite3
import time
from collections.abc import Sequence
from itertools import count

from rules import Match
from rules.match import Ply
from rules.notes import RefusalError
from tui.model.clock import Readings
from tui.model.evening import LONGEST_BREAK, Evening
from tui.model.game import StoredGame
from tui.model.ids import new_uid
from tui.model.people import Names
from tui.model.seats import Seat, Terms
from tui.model.trail import Trail
from tui.store.changes import delete_game, rename_in_evening
from tui.store.database import Database
from tui.store.evenings import enter_evening, evening_by_id, evening_for, keep_running
from tui.store.game_rows import (
    copy_uid,
    insert_game,
    match_columns,
    new_game_row,
    read_game,
    read_seats_text,
    seat_columns,
    write_users,
)
from tui.store.games import list_games
from tui.store.merge_games import keep_as_copy
from tui.store.moves import fingerprints, leads_to, read_moves, write_moves
from tui.store.people import names_in, read_names
from tui.store.questions import read_question, write_question
from tui.store.rows import SECOND, Row, as_dict, find_row, stored_time, update_checked
from tui.store.versions import advanced

_spare_ids = count(-time.time_ns(), -1)  # none that an earlier run has used


class GameSaver:
    """Writes only what has changed. What cannot be written waits in the database's `unsaved`.

    If another copy of the app or an import has changed the game's moves meanwhile, ours are the later change,
    and theirs are kept as a copy that does not count. `other_copy` then has the id of that.
    `latest` is the game as it is or will be stored. Until its first row is written, its id is negative.
    """

    def __init__(self, database: Database, match: Match, stored: StoredGame | None = None) -> None:
        self._database = database
        self._match = match
        self.latest = stored
        self.ids = {stored.id} if stored else set()  # all that it has been known by
        self.other_copy: int | None = None
        self.trail = Trail(stored.trail if stored else "")
        self.readings = Readings(stored.clocks if stored else "")
        self.question = read_question(database, stored.id) if stored else ""
        self._first_columns: Row = {}  # what a new game begins with, besides the usual
        self._evening: Evening | None = None  # of a new game, if it is not the usual one
        self._row: Row | None = None  # as it is or will be stored
        self._stored: Row | None = None  # as it was last read or written
        self._seats: Sequence[Seat] = stored.seats if stored else ()  # as the table had them then
        self._wanted: tuple[Sequence[Seat], Terms] | None = None
        self._written: list[Ply] = []
        self._fingerprints = [0]  # after each number of those moves
        self._written_question = self.question
        self._generation = database.generation
        if stored and stored.moves == len(match.plies):
            rows = database.checked_rows("SELECT * FROM games WHERE id = ?", stored.id)
            self._row = self._stored = as_dict(rows[0]) if rows else None
            self._written = list(match.plies)
            self._fingerprints += fingerprints(match.moves)
        elif stored:  # its end could not be replayed, so what is played now is another game
            self._first_columns = {"counts": int(stored.counts and not stored.over)}
        self._was_finished = bool(self._stored and self._stored["over"])

    @property
    def id(self) -> int | None:
        return self.latest.id if self.latest else None

    @property
    def is_behind(self) -> bool:
        return self in self._database.unsaved

    @property
    def counts(self) -> bool:
        return self.latest.counts if self.latest else bool(self._first_columns.get("counts", 1))

    def evening(self) -> Evening | None:
        return evening_by_id(self._database, self.latest.evening) if self.latest else None

    # How a new game begins

    def begin_as_stechen(self, game: StoredGame, tied: Sequence[int]) -> None:
        self._first_columns |= {"settles": game.id, "settles_uid": game.uid, "tied": json.dumps(list(tied))}
        self._evening = evening_by_id(self._database, game.evening)

    def begin_as_rematch(self, evening: Evening | None) -> None:
        self._first_columns["is_rematch"] = 1
        self._evening = evening

    def begin_with_uid(self, uid: str) -> None:
        self._first_columns["uid"] = uid

    def begin_uncounted(self) -> None:
        self._first_columns["counts"] = 0

    # Saving

    def save(self, seats: Sequence[Seat], terms: Terms) -> None:
        now = time.time()
        if self._row is None:
            self._row = (
                new_game_row(new_uid(), stored_time(now)) | {"id": next(_spare_ids)} | self._first_columns
            )
            self._row["stake"] = self._evening_for(terms, now).stake
            self._match.uid, self.ids, self._seats = self._row["uid"], {self._row["id"]}, ()
        if not self._keeps_its_time(seats, now):
            self._row = self._row | {"changed": stored_time(now)}
        self._wanted = list(seats), terms
        self._write()

    def save_after_damage(self) -> None:
        """The new file may lack moves that this match still has."""
        if self._stored and self.latest and self._generation != self._database.generation:
            self._wanted = self._wanted or (self.latest.seats, self.latest.terms)
            self._write()

    def reload(self) -> None:
        """After a change that did not come from its table, such as a rename or another stake."""
        if self._stored and not self.is_behind:
            for row in self._database.checked_rows("SELECT * FROM games WHERE id = ?", self._stored["id"]):
                if row["fingerprint"] == self._stored["fingerprint"]:
                    self._row = self._stored = as_dict(row)
                    self._show(self._stored, read_names(self._database))

    def rename_in_evening(self, old: str, new: str) -> None:
        """In the evening's other games too, so that the person is not split in two."""
        if self._stored:
            evening, writer = self._stored["evening"], self._database.writer
            if not self._database.write(
                lambda connection: rename_in_evening(connection, evening, old, new, writer)
            ):
                raise RefusalError("not-saved")

    def _evening_for(self, terms: Terms, when: float) -> Evening:
        return self._evening or evening_for(self._database, terms, when)

    def _keeps_its_time(self, seats: Sequence[Seat], now: float) -> bool:
        """Correcting a finished game, or a change that is no move, does not make a game the latest."""
        if not self._stored or self._was_finished:
            return self._was_finished
        same_moves = self._written[-1:] == list(self._match.plies[-1:])
        same_users = [seat.user for seat in seats] == [seat.user for seat in self._seats]
        is_old = now - self._stored["changed"] / SECOND > LONGEST_BREAK
        return same_moves and same_users and (is_old or list(seats) == list(self._seats))

    def _show(self, row: Row, names: Names) -> None:
        self.latest = read_game(row, names)

    def _columns(self, current: Row, names: Names) -> Row:
        """What is played. A seat that the table has not renamed keeps the person that `current` has in it."""
        assert self._wanted and self._row
        (wanted, terms), match = self._wanted, self._match
        seats, persons = list(wanted), names.persons(wanted, terms)
        if self._seats:
            kept = zip(
                self._seats, read_seats_text(current["seats"]), json.loads(current["persons"]), strict=False
            )
            for number, (before, stored, person) in zip(range(len(seats)), kept, strict=False):
                if (seats[number].name, seats[number].guest) == (before.name, before.guest):
                    seats[number], persons[number] = seats[number]._replace(name=stored.name), person
        return (
            match_columns(match)
            | seat_columns(seats, persons, terms, over=match.over)
            | {"trail": self.trail.text(len(match.plies)), "changed": self._row["changed"]}
            | {"clocks": self.readings.text(len(match.plies))}
        )

    def _write(self) -> None:
        assert self._wanted and self._row
        plies, written, terms = self._match.plies, self._written, self._wanted[1]
        same = min(len(written), len(plies))
        while same and written[same - 1] is not plies[same - 1]:
            same -= 1
        prints = list(fingerprints((ply.text for ply in plies[same:]), self._fingerprints[same]))
        fingerprint = prints[-1] if prints else self._fingerprints[same]
        evening = None if self._stored else self._evening_for(terms, self._row["started"] / SECOND)
        saved: list[tuple[Row, Names, int | None]] = []

        def change(connection: sqlite3.Connection) -> None:
            saved[:] = [self._write_game(connection, evening, same, fingerprint)]

        if not self._database.write(change):
            self._database.set_retry(self, self._write)
            names = read_names(self._database)
            self._show(self._row | self._columns(self._stored or self._row, names), names)
            return
        row, names, copy = saved[0]
        self._row = self._stored = row
        self._seats = self._wanted[0]
        self._show(row, names)
        self.ids.add(row["id"])
        self.other_copy = copy or self.other_copy
        self._generation, self._written_question = self._database.generation, self.question
        written[same:], self._fingerprints[same + 1 :] = plies[same:], prints
        self._database.set_retry(self, None)

    def _write_game(
        self, connection: sqlite3.Connection, evening: Evening | None, same: int, fingerprint: int
    ) -> tuple[Row, Names, int | None]:
        """The first `same` moves are as we last wrote them. Also returns the id of any copy that was made."""
        assert self._row
        names, plies, copy = names_in(connection), self._match.plies, None
        current = find_row(connection, "games", self._row["uid"])
        columns = self._columns(current or self._row, names) | {"fingerprint": fingerprint}
        if current is None:
            row = self._insert(connection, self._row | columns, evening)
        elif (
            same == len(plies) == len(self._written)
            and current["fingerprint"] != fingerprint
            and self._is_current()
        ):
            row = self._stored or current  # we have no new move, and must not take back another's
        else:
            if current["fingerprint"] != self._fingerprints[-1] or not self._is_current():
                copy, same = self._set_aside(connection, current), 0
            if any(current[name] != columns[name] for name in columns):
                columns |= {"version": advanced(current["version"], self._database.writer), "from_file": 0}
            row = update_checked(connection, "games", current, columns)
            write_moves(
                connection, row["id"], [ply.text for ply in plies[same:]], same, self._fingerprints[same]
            )
            if any(current[name] != row[name] for name in ("seats", "terms", "over")):
                write_users(connection, row)
        if self.question != self._written_question or current is None:
            write_question(connection, row["id"], self.question)
        keep_running(connection, row["evening"], row["changed"] / SECOND)
        return row, names, copy

    def _is_current(self) -> bool:
        return self._generation == self._database.generation

    def _insert(self, connection: sqlite3.Connection, row: Row, evening: Evening | None) -> Row:
        """A new game, or one that is played on although it was deleted or lost."""
        assert self._wanted
        terms, started = self._wanted[1], row["started"] / SECOND
        stored = find_row(connection, "evenings", row["evening_uid"]) or enter_evening(
            connection,
            evening or evening_for(self._database, terms, started),
            kept=terms.kept,
            has_sheet=self._match.rules.has_sheet,
        )
        deletion = find_row(connection, "deletions", row["uid"])
        version = advanced(row["version"], self._database.writer, deletion["stamp"] if deletion else 0)
        links = {"id": None, "evening": stored["id"], "evening_uid": stored["uid"], "version": version}
        return insert_game(connection, row | links, self._match.moves)

    def _set_aside(self, connection: sqlite3.Connection, current: Row) -> int | None:
        """Keeps the stored moves as a copy, unless our match has them. That replaces any copy of our own."""
        moves, ours = read_moves(connection, current["id"]), [ply.text for ply in self._written]
        if leads_to(moves, self._match.moves) or leads_to(moves, ours):
            return None
        earlier = find_row(connection, "games", copy_uid(current["uid"], ours))
        if earlier and earlier["fingerprint"] == self._fingerprints[-1] and not earlier["counts"]:
            delete_game(connection, earlier["uid"])
        return keep_as_copy(connection, current, moves)

    def games_like_it(self, owner: str) -> list[StoredGame]:
        return list_games(self._database, owner, game=self._match.game)

    def discard(self) -> None:
        """Forgets a game that was left before it began, unless another copy of the app has played in it."""
        stored = self._stored

        def change(connection: sqlite3.Connection) -> None:
            assert stored
            if (current := find_row(connection, "games", stored["uid"])) and current["version"] == stored[
                "version"
            ]:
                delete_game(connection, stored["uid"])

        if stored:
            self._database.write(change)
        self.forget()

    def forget(self) -> None:
        """Its row is gone. A further move would store it as a new game."""
        self.ids = set()
        self.latest = self._row = self._stored = None
        self._database.set_retry(self, None)
