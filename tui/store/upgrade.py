"""Carries the games and evenings of formats 1 and 2 into format 3.

The old formats have no ids. Each is derived from what two machines that shared a game both have of it.
"""

import filecmp
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple, get_args

from rules import Match
from rules.game import Game
from rules.match import places_of
from rules.notes import RefusalError
from rules.players import check_name, is_text
from tui.model.evening import HIGHEST_STAKE, LONGEST_BREAK, Counting, Evening, blank_evening
from tui.model.game import LATEST_TIME, StoredGame, owners_of
from tui.model.ids import derived_uid
from tui.model.people import Names
from tui.model.seats import player_key
from tui.store.connection import connect_as_is
from tui.store.copies import copy_to
from tui.store.evenings import EVENING_FIELDS, evening_row
from tui.store.files import replacing
from tui.store.game_rows import (
    NO_GAME,
    UNREADABLE,
    copy_uid,
    insert_game,
    is_break_off,
    new_game_row,
    read_game,
    read_seats_text,
    read_terms,
    seat_columns,
)
from tui.store.moves import anonymous, fingerprint_of
from tui.store.rows import Row, as_dict, insert_checked, stored_time
from tui.store.versions import inherited, write_stamps

_NOBODY_RENAMED = Names()
_TELLING_MOVES = 10  # so many tell one game of a day from another, whatever its players are called by now
_UNCHANGED = (
    *("id", "game", "seats", "options", "seed", "position", "terms", "moves", "over", "winners", "losers"),
    *("scores", "places", "joined", "turn", "trail", "tied", "counts", "settles"),
)


class OldFile(NamedTuple):
    games: list[Row]
    moves: dict[int, list[str]]
    evenings: list[Row]
    last_ids: list[tuple[str, int]]


def keep_copy(path: Path, version: int) -> None:
    """Call it with the write lock held. The copy never replaces another."""
    names = (Path(f"{path}.format-{version}" + (f"-{n}" if n > 1 else "")) for n in count(1))
    earlier = list(takewhile(Path.exists, names))
    name = Path(f"{path}.format-{version}" + (f"-{len(earlier) + 1}" if earlier else ""))
    with replacing(name) as draft, closing(connect_as_is(path)) as source:
        copy_to(source, draft).close()
    if any(filecmp.cmp(name, each, shallow=False) for each in earlier):  # of a try that was killed
        name.unlink()


def read_format_2(connection: sqlite3.Connection) -> OldFile:
    moves: dict[int, list[str]] = defaultdict(list)
    for game, number, text in connection.execute("SELECT * FROM moves ORDER BY game, number"):
        if number == len(moves[game]) and isinstance(text, str):
            moves[game].append(text)
    games, evenings = (
        list(map(as_dict, connection.execute(f"SELECT * FROM {table} ORDER BY id")))
        for table in ("games", "evenings")
    )
    return OldFile(
        games, moves, evenings, list(map(tuple, connection.execute("SELECT * FROM sqlite_sequence")))
    )


def write_format_3(connection: sqlite3.Connection, old: OldFile) -> None:
    connection.execute("DELETE FROM sqlite_sequence")
    connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", old.last_ids)
    games = [_OldGame(row, old.moves[row["id"]]) for row in old.games]
    evenings = _evenings_of(old, games)
    _identify(games, evenings)
    uids = Counter[str]()
    for id, evening in evenings.items():
        uid = derived_uid("evening", evening.owner, evening.started)
        uids[uid] += 1
        evenings[id] = evening = evening._replace(uid=uid if uids[uid] == 1 else derived_uid(uid, uids[uid]))
        stamps = dict.fromkeys(EVENING_FIELDS if evening.by_hand else (), 1)  # a choice outweighs a default
        row = evening_row(evening, _NOBODY_RENAMED, here=True)
        insert_checked(connection, "evenings", row | {"stamps": write_stamps(stamps)})
    game_uids = {game.row["id"]: game.uid for game in games}
    for game in games:
        insert_game(connection, game.converted(evenings[game.evening], game_uids), game.moves)


class _OldGame:
    """`stored` is None for a row that cannot be read. That is carried over as it is."""

    def __init__(self, row: Row, moves: list[str]) -> None:
        self.row = row
        self.moves = moves
        self.evening: int = row["evening"]
        self.uid = ""
        self.from_file = False
        self.started, self.changed = (_time(row[name]) for name in ("started", "changed"))
        self._columns = new_game_row("", stored_time(self.started)) | {name: row[name] for name in _UNCHANGED}
        self._columns |= {
            "persons": "[]",
            "feats": "{}",
            "broken_off": 0,
            "changed": stored_time(self.changed),
        }
        self.stored = read_game(self._columns, _NOBODY_RENAMED)
        self.owner = ""
        with suppress(*UNREADABLE):
            self.owner = str(read_terms(row["terms"]).owner)

    @property
    def has_sheet(self) -> bool:
        return self.stored is not None and self.stored.rules().has_sheet

    @property
    def is_kept(self) -> bool:
        return self.stored is not None and self.stored.terms.dice != "program" and self.has_sheet

    def converted(self, evening: Evening, game_uids: dict[int, str]) -> Row:
        row, fingerprint = self.row, fingerprint_of(self.moves)
        revision = row["revision"] if isinstance(row["revision"], int) else 0
        # What somebody chose outweighs what another machine has by default.
        chosen = [*([] if row["counts"] else ["counts"]), *(["origin", "stake"] if evening.by_hand else [])]
        columns = self._columns | {
            "uid": self.uid,
            "title": "",
            "fingerprint": fingerprint,
            "broken_off": int(bool(row["over"] and self.moves) and is_break_off(self.moves[-1])),
            "is_rematch": int(row["wins_before"] != "[]"),
            "settles": row["settles"] and (row["settles"] if row["settles"] in game_uids else NO_GAME),
            "settles_uid": game_uids.get(row["settles"]),
            "shared": 0,
            "free_seat": 0,
            "against_even": 0,
            "from_file": int(self.from_file),
            # Correcting a finished game did not change its time, only its revision.
            "version": write_stamps({inherited(fingerprint): stored_time(self.changed) + revision}),
            "evening": evening.id,
            "evening_uid": evening.uid,
            "stake": evening.stake,
            "stamps": write_stamps(dict.fromkeys(chosen, 1)),
        }
        with suppress(*UNREADABLE):
            seats, terms = read_seats_text(row["seats"]), read_terms(row["terms"])
            terms = terms._replace(kept=evening.kept and terms.owner == evening.owner)
            columns |= seat_columns(
                seats, _NOBODY_RENAMED.persons(seats, terms), terms, over=bool(row["over"])
            )
            columns["title"] = str(json.loads(row["options"]).get("title", ""))
        if self.stored and row["evening"] is None:
            columns |= _missing_in_format_1(self.stored, self.moves)
        return columns


def _time(value: object) -> float:
    return float(value) if isinstance(value, int | float) and 0 <= value < LATEST_TIME else 0.0


def _read_evening(row: Row) -> Evening | None:
    """None if the row is damaged."""
    with suppress(*UNREADABLE):
        evening = blank_evening(row["owner"], _time(row["started"]))._replace(
            id=row["id"],
            active=_time(row["active"]),
            date=date.fromisoformat(row["date"]),
            group=row["group"],
            counting=row["counting"],
            stake=row["stake"],
            people=tuple(map(check_name, json.loads(row["people"]))),
            closed=bool(row["closed"]),
            kept=bool(row["by_hand"]),
            by_hand=bool(row["by_hand"]),
        )
        is_plain = all(map(is_text, evening.owner + evening.group))
        if is_plain and evening.counting in get_args(Counting) and evening.stake in range(HIGHEST_STAKE + 1):
            return evening
    return None


def _evenings_of(old: OldFile, games: Sequence[_OldGame]) -> dict[int, Evening]:
    """By their ids. Each game is given one."""
    evenings = {each.id: each for each in map(_read_evening, old.evenings) if each}
    ids = count(1 + max([0, *evenings, *(id for table, id in old.last_ids if table == "evenings")]))
    latest: dict[str, _OldGame] = {}
    # Games without an evening are grouped by the breaks between their starts.
    for game in sorted(
        (each for each in games if each.evening not in evenings), key=lambda each: each.started
    ):
        before, latest[game.owner] = latest.get(game.owner), game
        game.evening = (
            before.evening if before and game.started - before.started < LONGEST_BREAK else next(ids)
        )
        evening = evenings.get(game.evening) or blank_evening(game.owner, game.started)._replace(
            id=game.evening
        )
        active = game.changed if game.changed - game.started < LONGEST_BREAK else game.started
        counting = "last" if game.has_sheet else evening.counting
        evenings[game.evening] = evening._replace(active=max(evening.active, active), counting=counting)
    for game in games:
        if game.is_kept and not _is_of_records(evening := evenings[game.evening]):
            evenings[game.evening] = evening._replace(kept=True)
    for id, private in _private_games(games, evenings).items():
        apart = evenings[id]._replace(id=next(ids), kept=False)
        evenings[apart.id] = apart
        for game in private:
            game.evening = apart.id
    return evenings


def _is_of_records(evening: Evening) -> bool:
    return evening.closed and not evening.by_hand


def _private_games(games: Sequence[_OldGame], evenings: dict[int, Evening]) -> dict[int, list[_OldGame]]:
    """By the kept evening that they must leave, since all who sat in that will see it whole."""
    users: dict[int, set[str]] = defaultdict(set)
    shared = [(game, game.stored) for game in games if game.stored and game.stored.terms.shared]
    for game, stored in shared:
        users[game.evening] |= owners_of(stored.seats, stored.terms)
    private = defaultdict(list)
    for game, stored in shared:
        is_hidden = stored.terms.private and not game.is_kept and users[game.evening] - stored.owners
        if is_hidden and evenings[game.evening].kept:
            private[game.evening].append(game)
    return private


def _identify(games: Sequence[_OldGame], evenings: dict[int, Evening]) -> None:
    """A game that was played is known by the instant at which it began, also after a rename or a correction.

    Games from one file share their time, so they are known by their moves.
    """
    alike: dict[tuple[object, float], list[_OldGame]] = defaultdict(list)
    for game in games:
        game.from_file = _is_of_records(evenings[game.evening])
        alike[str(game.row["game"]), game.started].append(game)
    seen = Counter[str]()
    for (kind, started), same in alike.items():
        first = derived_uid("game", kind, started)
        for at, game in enumerate(sorted(same, key=lambda each: not each.row["counts"])):
            if game.from_file and (len(same) > 1 or started.is_integer()):
                uid = derived_uid(first, list(map(anonymous, game.moves)), _telling_names(game))
            else:
                uid = copy_uid(first, game.moves) if at else first
            seen[uid] += 1
            game.uid = uid if seen[uid] == 1 else derived_uid(uid, seen[uid])


def _telling_names(game: _OldGame) -> list[str]:
    is_short = len(game.moves) < _TELLING_MOVES
    return list(map(player_key, game.stored.players)) if game.stored and is_short else []


def _missing_in_format_1(game: StoredGame, moves: Sequence[str]) -> Row:
    """The places and the turn. Replaying is slow, so it is done only where the row does not tell them."""
    rules, match = game.rules(), None
    if (len(game.seats) > 2 and type(rules).merits is not Game.merits) if game.over else game.terms.shared:
        with suppress(RefusalError):
            match = _replayed(game, moves)
    if not game.over:
        return {"turn": match.turn if match else None}
    if match and match.over and match.winners == game.winners:
        return {"places": json.dumps(match.places)}
    scores = game.scores if len(game.scores) == len(game.seats) else [0] * len(game.seats)
    merits = [-score for score in scores] if rules.lowest_wins else scores
    return {"places": json.dumps(places_of(game.winners, game.losers, merits))}


def _replayed(game: StoredGame, moves: Sequence[str]) -> Match:
    match = game.set_up()
    for move in moves:
        match.play(move)
    return match
