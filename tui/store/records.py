"""Takes games from records and from other programs' files. A game that is here already is not added again."""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from rules import Match, catalogue
from tui.model.evening import blank_evening
from tui.model.ids import derived_uid
from tui.model.people import Names
from tui.model.seats import LOCAL, Seat, Terms, player_key
from tui.store.evenings import enter_evening
from tui.store.game_rows import (
    GAME_FIELDS,
    PLAY_COLUMNS,
    UNREADABLE,
    insert_game,
    match_columns,
    named_seats,
    new_game_row,
    read_seats_text,
    seat_columns,
)
from tui.store.merge_games import keep_as_copy
from tui.store.merged import Fate, Merged
from tui.store.moves import anonymous, fingerprint_of, fingerprints, leads_to, read_moves, write_moves
from tui.store.people import names_in
from tui.store.rows import SECOND, Row, find_row, select_rows, stored_time, update_checked
from tui.store.versions import advanced, inherited, write_stamps

_OWN = "EXISTS (SELECT 1 FROM owners WHERE owners.game = games.id AND owner = ?)"
_RESULT_COLUMNS = (
    "moves",
    "fingerprint",
    "over",
    "broken_off",
    "winners",
    "losers",
    "scores",
    "places",
    "feats",
    "turn",
)


class RecordedGame(NamedTuple):
    match: Match
    seats: Sequence[Seat]
    terms: Terms
    day: date | None  # if the file says when it was played
    counts: bool = True


@lru_cache(maxsize=256)
def _house_rules(game: str, options: str) -> str:
    """Only the options that a set-up offers, since an old game lacks the others."""
    entry = catalogue[game]
    settled = entry.resolve_options(entry.as_recorded(json.loads(options)))
    return json.dumps({name: settled[name] for name in entry.options})


def _set_up(row: Row) -> tuple[object, ...]:
    return row["game"], _house_rules(row["game"], row["options"]), row["position"]


def _starters(row: Row, seats: Sequence[Seat]) -> list[str]:
    return [seat.name for seat in seats[: len(seats) - row["joined"]]]


def _day(row: Row) -> date:
    return date.fromtimestamp(row["started"] / SECOND)


class GameIndex:
    """Finds the game that a record without an id is of: by its set-up, its people and its moves."""

    def __init__(self, connection: sqlite3.Connection, names: Names, games: Iterable[Row]) -> None:
        self._connection = connection
        self._names = names
        self._taken: set[int] = set()
        self._by_company: dict[object, list[Row]] = defaultdict(list)
        self._by_moves: dict[object, dict[tuple[int, int], list[Row]]] = {}
        for row in games:
            try:
                people = _starters(row, named_seats(names, row["seats"], row["persons"]))
                self._by_company[_set_up(row), *map(player_key, people)].append(row)
            except UNREADABLE:
                continue

    def _passing_through(self, company: object, moves: Sequence[str]) -> list[Row]:
        """The shortest last. A company's moves are read once, and only when a record has that company."""
        if company not in self._by_moves:
            index = self._by_moves[company] = defaultdict[tuple[int, int], list[Row]](list)
            for row in sorted(self._by_company.get(company, ()), key=lambda row: -row["moves"]):
                for point in enumerate([0, *fingerprints(read_moves(self._connection, row["id"]))]):
                    index[point].append(row)
        return self._by_moves[company].get((len(moves), fingerprint_of(moves)), [])

    def take(self, record: Row, moves: Sequence[str], day: date | None = None) -> bool:
        """Whether there is such a game. Each stands for one record only."""
        written = _starters(record, read_seats_text(record["seats"]))
        for people in (written, [self._names.formerly(LOCAL, name) for name in written]):
            games = self._passing_through((_set_up(record), *map(player_key, people)), moves)
            for at in reversed(range(len(games))):
                if games[at]["id"] in self._taken:
                    del games[at]
                elif self._fits(games[at], record, moves, day):
                    self._taken.add(games.pop(at)["id"])
                    return True
        return False

    def _fits(self, game: Row, record: Row, moves: Sequence[str], day: date | None) -> bool:
        same_dice = record["seed"] in (None, game["seed"]) or not record["over"]
        return (
            same_dice
            and day in (None, _day(game))
            and leads_to(moves, read_moves(self._connection, game["id"]))
        )


def merge_records(connection: sqlite3.Connection, games: Sequence[RecordedGame], writer: str) -> Merged:
    return _RecordMerge(connection, games, writer).run()


class _RecordMerge:
    def __init__(self, connection: sqlite3.Connection, games: Sequence[RecordedGame], writer: str) -> None:
        self._connection = connection
        self._games = games
        self._writer = writer
        self._names = names_in(connection)
        self._merged = Merged()
        self._now = time.time()
        self._seen = Counter[str]()
        kinds = json.dumps(sorted({game.match.game for game in games}))
        where = f"game IN (SELECT value FROM json_each(?)) AND {_OWN}"
        self._index = GameIndex(
            connection, self._names, select_rows(connection, "games", where, kinds, LOCAL)
        )

    def run(self) -> Merged:
        for number, game in enumerate(self._games):
            self._merged.games[self._merge(game, self._row_of(game, number))] += 1
        return self._merged

    def _row_of(self, game: RecordedGame, number: int) -> Row:
        """It began at noon of its day, or else now. All that it says gives way to a backup of the game."""
        match, seats, terms, day, counts = game
        noon = datetime(day.year, day.month, day.day, 12).timestamp() if day else self._now
        fingerprint = fingerprint_of(match.moves)
        return (
            new_game_row(
                match.uid or "", stored_time(min(noon, self._now) if day == date.today() else noon) + number
            )  # in the order of the file
            | match_columns(match)
            | seat_columns(seats, self._names.persons(seats, terms), terms, over=match.over)
            | {
                "fingerprint": fingerprint,
                "counts": int(counts),
                "version": write_stamps({inherited(fingerprint): 1}),
                "stamps": write_stamps(dict.fromkeys(GAME_FIELDS, -1)),
            }
        )

    def _merge(self, game: RecordedGame, row: Row) -> Fate:
        connection, moves = self._connection, game.match.moves
        ours = find_row(connection, "games", row["uid"])
        if ours and self._is_same_set_up(ours, row):
            return self._merge_into(ours, row, moves)
        if ours or not row["uid"]:  # with another set-up, the record was only a pattern for a new game
            row |= {"uid": self._derived_uid(game, row), "from_file": 1}
            # The game of that uid may have been corrected here since, and so not be found by its moves.
            if self._index.take(row, moves, game.day) or find_row(connection, "games", row["uid"]):
                return "known"
        if deletion := find_row(connection, "deletions", row["uid"]):
            row["version"] = advanced(row["version"], self._writer, deletion["stamp"])
        # The records of a day share a closed evening, so that none gets into tonight's standings.
        evening = blank_evening(LOCAL, row["started"] / SECOND)._replace(closed=True)
        evening = evening._replace(uid=derived_uid("records", evening.date.isoformat()))
        stored = enter_evening(connection, evening, kept=False, has_sheet=game.match.rules.has_sheet)
        insert_game(connection, row | {"evening": stored["id"], "evening_uid": stored["uid"]}, moves)
        return "restored" if deletion else "added"

    def _derived_uid(self, game: RecordedGame, row: Row) -> str:
        """The same on every machine that imports this file."""
        match = game.match
        people, moves = list(map(player_key, match.starters)), list(map(anonymous, match.moves))
        uid = derived_uid("record", _set_up(row), people, moves, row["seed"], str(game.day))
        self._seen[uid] += 1
        return derived_uid(uid, self._seen[uid])

    def _is_same_set_up(self, ours: Row, record: Row) -> bool:
        """And some of the same people."""
        try:
            known = {
                player_key(seat.name) for seat in named_seats(self._names, ours["seats"], ours["persons"])
            }
            written = [seat.name for seat in read_seats_text(record["seats"])]
            named = {
                player_key(each) for name in written for each in (name, self._names.formerly(LOCAL, name))
            }
            starters = [len(_starters(row, read_seats_text(row["seats"]))) for row in (ours, record)]
            return _set_up(ours) == _set_up(record) and starters[0] == starters[1] and bool(known & named)
        except UNREADABLE:
            return False

    def _merge_into(self, ours: Row, record: Row, moves: Sequence[str]) -> Fate:
        """A record has no time. It can lengthen our game, and where it differs, ours stays."""
        connection, our_moves = self._connection, read_moves(self._connection, ours["id"])
        if leads_to(moves, our_moves):
            return "known"
        if leads_to(our_moves, moves) and ours["joined"] == record["joined"]:
            changes = {name: record[name] for name in _RESULT_COLUMNS}
            changes |= {"version": advanced(ours["version"], self._writer), "from_file": 0}
            update_checked(connection, "games", ours, changes)
            write_moves(connection, ours["id"], moves)
            return "updated"
        theirs = ours | {
            name: record[name] for name in PLAY_COLUMNS if name not in ("changed", "settles_uid", "tied")
        }
        if copy := keep_as_copy(connection, theirs, moves):
            self._merged.copies.append((copy, ours["id"]))
        return "known"
