"""Reads what waits for a guest of a room. Each query goes by an index, whatever the size of the room."""

from tui.model.game import StoredGame
from tui.store.database import Database
from tui.store.games import select_games
from tui.store.talk import Channel, Message, sound_messages


def messages_at(database: Database, channel: Channel) -> list[Message]:
    query = "SELECT * FROM messages WHERE game IS ? AND pair = ? ORDER BY said, id"
    return sound_messages(database.rows(query, *channel))


def unread_by(database: Database, guest: str) -> list[Message]:
    """The oldest first."""
    query = "SELECT messages.* FROM unread JOIN messages ON id = message WHERE guest = ? ORDER BY id"
    return sound_messages(database.rows(query, guest))


def moves_seen(database: Database, game: int, guest: str) -> int | None:
    rows = database.rows("SELECT moves FROM visits WHERE game = ? AND guest = ?", game, guest)
    return next((moves for (moves,) in rows if isinstance(moves, int)), None)


def games_to_visit(database: Database, guest: str) -> list[StoredGame]:
    """Their unfinished games, and those whose end they have not seen."""
    query = """SELECT games.* FROM owners CROSS JOIN games ON id = owners.game WHERE owner = ?1
        AND (NOT over OR EXISTS (SELECT 1 FROM visits WHERE visits.game = id AND guest = ?1))"""
    return select_games(database, query, guest)


def invitations_of(database: Database, guest: str) -> list[StoredGame]:
    query = "SELECT games.* FROM invitations CROSS JOIN games ON id = invitations.game WHERE guest = ?"
    return select_games(database, query, guest)
