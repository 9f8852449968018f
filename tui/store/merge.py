"""Takes a backup into the games file. After an exchange both ways, two files hold the same."""

import json
import sqlite3
from collections.abc import Iterator

from tui.store.changes import delete_game, note_deletion
from tui.store.evenings import EVENING_FIELDS
from tui.store.game_rows import NO_GAME, insert_game
from tui.store.merge_games import apply_deletion, keep_if_unseen, merge_game
from tui.store.merge_settings import merge_settings
from tui.store.merged import Fate, Merged
from tui.store.moves import read_moves
from tui.store.namesakes import part_namesakes
from tui.store.people import names_in
from tui.store.records import GameIndex
from tui.store.rows import Row, as_dict, find_row, insert_checked, is_intact, select_rows, update_checked
from tui.store.schema import GAME_COLUMNS
from tui.store.talk import merge_messages, note_visit
from tui.store.versions import advanced, is_deleted, later_fields, stamp_after

_TRAVELLING = [name for name in GAME_COLUMNS if name not in ("evening", "settles")]


def merge_backup(
    connection: sqlite3.Connection, backup: sqlite3.Connection, *, restoring_by: str | None = None
) -> Merged:
    """With a writer in `restoring_by`, the games and tournaments that were deleted here come back."""
    return _BackupMerge(connection, backup, restoring_by).run()


def is_same_home(one: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    """Whether one file is a copy or a backup of the other."""
    ours, theirs = ([uid for (uid,) in each.execute("SELECT uid FROM home")] for each in (one, other))
    return ours == theirs


class _BackupMerge:
    def __init__(self, connection: sqlite3.Connection, backup: sqlite3.Connection, restoring_by: str | None):
        self._connection = connection
        self._backup = backup
        self._restoring_by = restoring_by
        self._merged = Merged()
        self._their_evenings: dict[str, Row] = {}
        self._evenings: dict[str, int] = {}  # our ids by their uids
        self._games: dict[int | None, int] = {}  # our ids by theirs
        self._added: dict[int, Fate] = {}  # by our ids

    def run(self) -> Merged:
        self._merge_people()
        self._merge_evenings()
        self._merge_kitty()
        self._merge_tournaments()
        self._merge_deletions()
        for row in self._theirs(
            "games", "max(id, coalesce(settles, 0)), settles"
        ):  # a Stechen after its game
            self._count(row, self._merge_game(row))
        self._drop_records_of_known_games()
        self._merged.parted = part_namesakes(self._connection)
        self._merge_talk()
        self._merged.others += merge_settings(
            self._connection, self._backup.execute("SELECT * FROM settings")
        )
        self._merged.games = +self._merged.games
        return self._merged

    def _theirs(self, table: str, order: str = "id") -> Iterator[Row]:
        for row in self._backup.execute(f"SELECT * FROM {table} ORDER BY {order}"):
            if is_intact(row):
                yield as_dict(row)
            else:
                self._merged.games["damaged"] += 1

    def _count(self, game: Row, fate: Fate) -> None:
        if game["settles"] is None:
            self._merged.games[fate] += 1
        else:
            self._merged.others += fate in ("added", "updated", "deleted-there", "restored")

    def _take(self, table: str, ours: Row | None, changes: Row) -> int:
        """Returns our id of the row."""
        if ours is None:
            self._merged.others += 1
            return int(insert_checked(self._connection, table, changes | {"id": None})["id"])
        self._merged.others += any(ours[name] != changes[name] for name in changes if "stamp" not in name)
        return int(update_checked(self._connection, table, ours, changes)["id"])

    # People, evenings, the kitty and tournaments

    def _merge_people(self) -> None:
        for theirs in self._theirs("people"):
            if ours := find_row(self._connection, "people", theirs["uid"]):
                former = sorted({*json.loads(ours["former"]), *json.loads(theirs["former"])})
                self._take(
                    "people", ours, _later(ours, theirs, but="former") | {"former": json.dumps(former)}
                )
            else:
                self._take("people", None, theirs)

    def _merge_evenings(self) -> None:
        """One that is new here is only taken when a game or a fine needs it."""
        for theirs in self._theirs("evenings"):
            self._their_evenings[theirs["uid"]] = theirs
            if ours := find_row(self._connection, "evenings", theirs["uid"]):
                changes = later_fields(ours, theirs, EVENING_FIELDS)
                changes |= {name: max(ours[name], theirs[name]) for name in ("active", "kept", "by_hand")}
                changes["started"] = min(ours["started"], theirs["started"])
                self._evenings[theirs["uid"]] = self._take("evenings", ours, changes)

    def _evening(self, uid: str) -> int | None:
        """None if the backup has lost it."""
        if uid not in self._evenings:
            if ours := find_row(self._connection, "evenings", uid):
                self._evenings[uid] = ours["id"]
            elif theirs := self._their_evenings.get(uid):
                row = insert_checked(self._connection, "evenings", theirs | {"id": None, "here": 0})
                self._evenings[uid] = row["id"]
        return self._evenings.get(uid)

    def _merge_kitty(self) -> None:
        for theirs in self._theirs("kitty"):
            if theirs["evening_uid"]:
                self._evening(theirs["evening_uid"])
            ours = find_row(self._connection, "kitty", theirs["uid"])
            self._take("kitty", ours, _later(ours, theirs) if ours else theirs)

    def _merge_tournaments(self) -> None:
        for theirs in self._theirs("tournaments"):
            ours = find_row(self._connection, "tournaments", theirs["uid"])
            changes = _later(ours, theirs) if ours else theirs
            if ours and self._restoring_by and changes["deleted"] > theirs["deleted"]:
                changes |= {"deleted": 0, "stamp": stamp_after(changes["stamp"])}
            self._take("tournaments", ours, changes)
        for theirs in self._theirs("rulings"):
            ours = find_row(self._connection, "rulings", theirs["uid"])
            self._take("rulings", ours, _later(ours, theirs) if ours else theirs)

    # Games

    def _merge_deletions(self) -> None:
        for theirs in self._theirs("deletions"):
            deletion = note_deletion(self._connection, theirs)
            if (ours := find_row(self._connection, "games", theirs["uid"])) and is_deleted(ours, deletion):
                self._note_copy(apply_deletion(self._connection, ours, deletion), None)
                self._count(ours, "deleted-there")

    def _note_copy(self, copy: int | None, game: int | None) -> None:
        if copy:
            self._merged.copies.append((copy, game))

    def _merge_game(self, theirs: Row) -> Fate:
        connection, their_id = self._connection, theirs["id"]
        if ours := find_row(connection, "games", theirs["uid"]):
            self._games[their_id] = ours["id"]
            if all(ours[name] == theirs[name] for name in _TRAVELLING) and self._has_all_moves(ours):
                return "known"
        deletion = None if ours else find_row(connection, "deletions", theirs["uid"])
        settled = theirs["settles_uid"] and find_row(connection, "games", theirs["settles_uid"])
        if not (settled or ours or theirs["settles"] in (None, NO_GAME)):
            return "still-deleted"  # with the game that it settles
        moves, evening = read_moves(self._backup, their_id), self._evening(theirs["evening_uid"])
        if evening is None or (ours and len(moves) < theirs["moves"]):
            return "damaged"
        theirs |= {
            "id": None,
            "evening": evening,
            "settles": settled["id"] if settled else theirs["settles"] and NO_GAME,
        }
        if ours:
            changed, copy = merge_game(connection, ours, theirs, moves)
            self._note_copy(copy, ours["id"])
            return "updated" if changed else "known"
        fate: Fate = "added"
        if deletion and is_deleted(theirs, deletion):
            if self._restoring_by is None:
                self._note_copy(keep_if_unseen(connection, theirs, moves, deletion), None)
                return "still-deleted"
            fate, theirs["version"] = (
                "restored",
                advanced(theirs["version"], self._restoring_by, deletion["stamp"]),
            )
        self._games[their_id] = id = insert_game(connection, theirs, moves)["id"]
        self._added[id] = fate
        self._merged.games["damaged"] += len(moves) < theirs["moves"]
        return fate

    def _has_all_moves(self, game: Row) -> bool:
        query = "SELECT 1 FROM moves WHERE game = ? AND number = ?"
        return not game["moves"] or bool(
            self._connection.execute(query, (game["id"], game["moves"] - 1)).fetchone()
        )

    def _drop_records_of_known_games(self) -> None:
        """One side has a game only from a record without an id, and the other has the game itself."""
        connection = self._connection
        if not (self._added and connection.execute("SELECT 1 FROM games WHERE from_file").fetchone()):
            return
        theirs = set(self._games.values())
        games = select_rows(connection, "games", "settles IS NULL ORDER BY uid")
        new = [row for row in games if row["id"] in self._added]
        old = [row for row in games if row["id"] not in theirs]
        for records, others in ((new, old), (old, new)):
            index = GameIndex(
                connection, names_in(connection), [row for row in others if not row["from_file"]]
            )
            for record in records:
                if (
                    record["from_file"]
                    and record["moves"]
                    and index.take(record, read_moves(connection, record["id"]))
                ):
                    delete_game(connection, record["uid"])
                    self._games = {their: our for their, our in self._games.items() if our != record["id"]}
                    self._merged.games[self._added.get(record["id"], "added")] -= 1
                    self._merged.games["known" if records is new else "updated"] += 1

    def _merge_talk(self) -> None:
        """The chat, and how far each guest had seen the games that are new here."""
        self._merged.messages = merge_messages(self._connection, self._backup, self._games)
        for game, guest, moves in self._backup.execute("SELECT game, guest, moves FROM visits"):
            if self._games.get(game) in self._added:
                note_visit(self._connection, self._games[game], guest, moves)


def _later(ours: Row, theirs: Row, but: str = "") -> Row:
    """The columns of the row that was changed last."""
    rows = [
        {name: row[name] for name in row if name not in ("id", "checksum", but)} for row in (ours, theirs)
    ]
    return max(rows, key=lambda row: (row["stamp"], ascii(row)))
