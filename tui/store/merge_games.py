"""Takes another file's copy of a game into ours. The later change wins, and no moves are lost."""

import sqlite3
from collections.abc import Sequence

from tui.store.changes import remove_game
from tui.store.game_rows import GAME_FIELDS, PLAY_COLUMNS, insert_game, uncounted_copy, write_users
from tui.store.moves import leads_to, read_moves, write_moves
from tui.store.rows import Row, find_row, update_checked
from tui.store.versions import (
    covers,
    inherited,
    is_inherited,
    joined,
    later_fields,
    latest,
    read_stamps,
    write_stamps,
)


def keep_as_copy(connection: sqlite3.Connection, row: Row, moves: Sequence[str]) -> int | None:
    """Returns the id of the uncounted copy; None if that is here already, or has been deleted."""
    copy = uncounted_copy(row, moves)
    if find_row(connection, "games", copy["uid"]) or find_row(connection, "deletions", copy["uid"]):
        return None
    return int(insert_game(connection, copy, moves)["id"])


def apply_deletion(connection: sqlite3.Connection, ours: Row, deletion: Row) -> int | None:
    """Changes that whoever deleted the game had not seen are kept in a copy, whose id is returned."""
    copy = keep_if_unseen(connection, ours, read_moves(connection, ours["id"]), deletion)
    remove_game(connection, ours)
    return copy


def keep_if_unseen(
    connection: sqlite3.Connection, row: Row, moves: Sequence[str], deletion: Row
) -> int | None:
    version = read_stamps(row["version"])
    if covers(read_stamps(deletion["version"]), version) or is_inherited(version) or not moves:
        return None
    return keep_as_copy(connection, row, moves)


def _rank(row: Row) -> tuple[int, int, str]:
    return latest(read_stamps(row["version"])), row["moves"], ascii([row[name] for name in PLAY_COLUMNS])


def _is_outgrown(row: Row, moves: Sequence[str], other: Row, other_moves: Sequence[str]) -> bool:
    """Whether the other copy has all that this one has, or is known to have grown out of it."""
    if inherited(row["fingerprint"]) in read_stamps(other["version"]):
        return is_inherited(read_stamps(row["version"])) or leads_to(moves, other_moves)
    may_lag = is_inherited(read_stamps(row["version"])) or len(moves) == len(other_moves) or not moves
    return may_lag and leads_to(moves, other_moves)


def merge_game(
    connection: sqlite3.Connection, ours: Row, theirs: Row, their_moves: Sequence[str]
) -> tuple[bool, int | None]:
    """`theirs` must have our numbers for its evening and for any game that it settles.

    Returns whether our game has changed, and the id of any copy that was made.
    """
    our_version, their_version = read_stamps(ours["version"]), read_stamps(theirs["version"])
    version, our_moves, copy = joined(our_version, their_version), read_moves(connection, ours["id"]), None
    if covers(our_version, their_version) != covers(their_version, our_version):
        takes_theirs = covers(their_version, our_version)
    elif ours["fingerprint"] == theirs["fingerprint"]:
        takes_theirs = _rank(theirs) > _rank(ours)
    else:
        sides = sorted([(ours, our_moves), (theirs, their_moves)], key=lambda side: _rank(side[0]))
        (earlier, earlier_moves), (later, later_moves) = sides
        went_further = len(earlier_moves) > len(later_moves) and leads_to(later_moves, earlier_moves)
        if went_further and is_inherited(read_stamps(earlier["version"])):  # its time does not show it
            version[inherited(earlier["fingerprint"])] = latest(version) + 1
            takes_theirs = earlier is theirs
        else:
            takes_theirs = later is theirs
            if not _is_outgrown(earlier, earlier_moves, later, later_moves):
                copy = keep_as_copy(connection, earlier, earlier_moves)
    changes = later_fields(ours, theirs, GAME_FIELDS)
    if changes.get("evening_uid", ours["evening_uid"]) != ours["evening_uid"]:
        changes["evening"] = theirs["evening"]
    if takes_theirs:
        changes |= {name: theirs[name] for name in (*PLAY_COLUMNS, "settles")}
    # After a rescue, one of two equal copies may lack its last moves.
    fuller = ours["fingerprint"] == theirs["fingerprint"] and len(their_moves) > len(our_moves)
    if fuller or (takes_theirs and ours["fingerprint"] != theirs["fingerprint"]):
        write_moves(connection, ours["id"], their_moves)
    merged = update_checked(connection, "games", ours, changes | {"version": write_stamps(version)})
    write_users(connection, merged)
    return fuller or any(merged[name] != ours[name] for name in changes if name != "stamps"), copy
