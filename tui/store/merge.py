"""Adds the games of a backup or of records to the games file. What is there already is not added again."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import takewhile
from typing import Literal

from tui.store.evenings import blank_evening, read_evening, suit_counting
from tui.store.seats import LOCAL, player_key
from tui.store.stored_game import StoredGame, insert_game, insert_row, read_game, replace_game
from tui.store.talk import merge_messages, note_visit

Merged = Counter[Literal["added", "updated", "known", "damaged"]]


def _games(connection: sqlite3.Connection) -> Iterator[StoredGame | None]:
    return (read_game(dict(row)) for row in connection.execute("SELECT * FROM games ORDER BY id").fetchall())


def _moves(connection: sqlite3.Connection, id: int) -> list[str]:
    """Up to the first that is lost."""
    rows = connection.execute("SELECT number, text FROM moves WHERE game = ? ORDER BY number", (id,))
    return [row[1] for _, row in takewhile(lambda pair: pair[0] == pair[1][0], enumerate(rows))]


def _leads_to(earlier: Sequence[str], later: Sequence[str]) -> bool:
    """Whether `later` has the same moves, and perhaps more. A newcomer may have been renamed."""
    return len(earlier) <= len(later) and all(
        one == other or str(one)[:5] == str(other)[:5] == "join "
        for one, other in zip(earlier, later, strict=False)
    )


def _people(game: StoredGame) -> tuple[str, ...]:
    return tuple(map(player_key, game.players))


class _BackupMerge:
    """A game is known by the instant at which it began, so also after it was renamed or played on."""

    def __init__(self, connection: sqlite3.Connection, backup: sqlite3.Connection) -> None:
        self._connection = connection
        self._backup = backup
        self._ours: dict[tuple[str, float], list[StoredGame]] = defaultdict(list)
        for game in filter(None, _games(connection)):
            self._ours[game.game, game.started].append(game)
        self._games: dict[int | None, int] = {}  # our ids by theirs
        self._added: set[int] = set()
        self._evenings: dict[int | None, int | None] = {}

    def merge(self, game: StoredGame) -> Literal["added", "updated", "known"]:
        moves = _moves(self._backup, game.id)
        twin, our_moves = self._twin(game, moves)
        if twin is None:
            self._add(game, moves)
            return "added"
        self._games[game.id] = twin.id
        self._evenings.setdefault(game.evening, twin.evening)
        is_behind = _leads_to(moves, our_moves)
        if game.revision <= twin.revision and (is_behind or game.changed <= twin.changed):
            return "known"
        if is_behind and len(moves) == len(our_moves):
            return "known"
        if not _leads_to(our_moves, moves):  # the two have parted: both are kept, and ours counts
            self._add(game._replace(counts=False), moves)
            return "added"
        kept = {name: getattr(twin, name) for name in ("id", "evening", "counts", "settles")}
        replace_game(
            self._connection, game._replace(revision=max(game.revision, twin.revision + 1), **kept), moves
        )
        return "updated"

    def merge_talk(self) -> None:
        """After the games: their chat, and how far each guest had seen those that are new here."""
        merge_messages(self._connection, self._backup, self._games)
        for game, guest, moves in self._backup.execute("SELECT game, guest, moves FROM visits"):
            if game in self._added:
                note_visit(self._connection, self._games[game], guest, moves)

    def _twin(self, game: StoredGame, moves: list[str]) -> tuple[StoredGame | None, list[str]]:
        """Ours that is most like it. Each stands for one game of the backup."""
        ours = self._ours[game.game, game.started]
        best: tuple[StoredGame | None, list[str]] = (None, [])
        likeness = (False, False, False, False)
        for each in ours:
            own = _moves(self._connection, each.id)
            related = _leads_to(own, moves) or _leads_to(moves, own)
            same_seed = game.seed is not None and game.seed == each.seed
            signs = (related and len(own) == len(moves), related, _people(each) == _people(game), same_seed)
            if signs > likeness:
                best, likeness = (each, own), signs
        if best[0]:
            ours.remove(best[0])
        return best

    def _add(self, game: StoredGame, moves: list[str]) -> None:
        if game.evening not in self._evenings:
            self._evenings[game.evening] = self._evening_for(game)
        settles = game.settles and self._games.get(game.settles, -1)
        new = game._replace(id=0, evening=self._evenings[game.evening], settles=settles)
        self._games[game.id] = insert_game(self._connection, new, moves)
        self._added.add(game.id)

    def _evening_for(self, game: StoredGame) -> int:
        row = self._backup.execute("SELECT * FROM evenings WHERE id = ?", (game.evening,)).fetchone()
        evening = (row and read_evening(dict(row))) or blank_evening(game.terms.owner, game.started)
        query = "SELECT id FROM evenings WHERE owner = ? AND started = ?"
        for (id,) in self._connection.execute(query, (evening.owner, evening.started)).fetchall():
            return int(id)
        return insert_row(self._connection, "evenings", evening._replace(id=0).row())


def merge_backup(connection: sqlite3.Connection, backup: sqlite3.Connection) -> Merged:
    """With their evenings and chat, and the settings that have not been made here."""
    merge, merged = _BackupMerge(connection, backup), Merged()
    for game in _games(backup):
        fate = merge.merge(game) if game else "damaged"
        merged[fate] += not (game and game.settles)  # a Stechen is no game of its own
    merge.merge_talk()
    # A name that was freed here stays free.
    connection.executemany(
        """INSERT OR IGNORE INTO settings SELECT ?1, ?2, ?3
        WHERE ?2 != 'claim' OR NOT EXISTS (SELECT 1 FROM settings WHERE owner = ?1 AND name = 'freed')""",
        map(tuple, backup.execute("SELECT owner, name, value FROM settings WHERE name != 'freed'")),
    )
    return +merged


def merge_records(connection: sqlite3.Connection, games: Iterable[tuple[StoredGame, list[str]]]) -> Merged:
    """A record has no time of its own, so it is known by its set-up, its players and its moves."""
    ours: dict[object, list[tuple[StoredGame, list[str]]]] = defaultdict(list)
    games, merged = list(games), Merged()

    def key(game: StoredGame) -> object:
        return (
            game.game,
            _people(game)[: len(game.seats) - game.joined],
            game.position,
            *sorted(game.options.items()),
        )

    wanted = {key(game) for game, _ in games}
    for own in filter(None, _games(connection)):
        if LOCAL in own.owners and key(own) in wanted:
            ours[key(own)].append((own, _moves(connection, own.id)))
    for game, moves in games:
        alike = ours[key(game)]
        twins = [
            (len(own_moves), at)
            for at, (own, own_moves) in enumerate(alike)
            if _leads_to(moves, own_moves) and (game.seed in (None, own.seed) or not game.over)
        ]
        if twins:
            del alike[min(twins)[1]]
        else:
            evening = _evening_of_records(connection, game)
            insert_game(connection, game._replace(evening=evening), moves)
            suit_counting(connection, evening, game)
        merged["known" if twins else "added"] += 1
    return merged


def _evening_of_records(connection: sqlite3.Connection, game: StoredGame) -> int:
    """The records of a day share a closed evening, so that none gets into tonight's standings."""
    query = "SELECT id FROM evenings WHERE date = ? AND +owner = ? AND closed AND NOT by_hand"
    for (id,) in connection.execute(query, (date.fromtimestamp(game.started).isoformat(), LOCAL)).fetchall():
        return int(id)
    return insert_row(connection, "evenings", blank_evening(LOCAL, game.started)._replace(closed=True).row())
